package score

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// A Partition is a set of points in clusters. Empty clusters are ignored.
type Partition struct {
	// Cancel, once closed, cuts short the scores that can take long. Their
	// values are then NaN, and must not be kept.
	Cancel <-chan struct{}

	points *mat.Dense
	labels []int
	sizes  []int
	means  [][]float64 // nil for an empty cluster
}

// NewPartition puts each row of points in the cluster that labels gives it. It
// keeps both arguments. Means may be nil, or save the work of computing them:
// it then holds the mean of each cluster, row by row.
func NewPartition(points *mat.Dense, labels []int, means []float64) *Partition {
	p := &Partition{points: points, labels: labels, sizes: countLabels(labels)}
	if means == nil {
		p.means = clusterMeans(points, labels)
		return p
	}
	_, d := points.Dims()
	p.means = make([][]float64, len(p.sizes))
	for cluster, size := range p.sizes {
		if size > 0 {
			p.means[cluster] = means[cluster*d:][:d]
		}
	}
	return p
}

// clusterMeans returns the mean of the rows of each label, or nil for a label
// that no row has. It leaves out rows whose label is negative.
func clusterMeans(points *mat.Dense, labels []int) [][]float64 {
	// Offsets from a cluster's first point keep the digits of data that lies
	// far from the origin, and give copies of one point exactly that point.
	k := max(0, slices.Max(labels)+1)
	means := make([][]float64, k)
	origins := make([][]float64, k)
	sizes := make([]float64, k)
	for i, label := range labels {
		if label < 0 {
			continue
		}
		row := points.RawRowView(i)
		if origins[label] == nil {
			origins[label] = row
			means[label] = make([]float64, len(row))
		}
		addOffset(means[label], row, origins[label])
		sizes[label]++
	}
	for label, mean := range means {
		for j := range mean {
			mean[j] = mean[j]/sizes[label] + origins[label][j]
		}
	}
	return means
}

// addOffset adds point − origin to sum.
func addOffset(sum, point, origin []float64) {
	sum, origin = sum[:len(point)], origin[:len(point)]
	for j, v := range point {
		sum[j] += v - origin[j]
	}
}

// ClassMeans returns the mean of each class that has any points, for
// [CentroidIndex]. Noise has none.
func ClassMeans(points *mat.Dense, classes []int) [][]float64 {
	return withoutEmpty(clusterMeans(points, classes))
}

// Means returns the mean of each cluster that has any points.
func (p *Partition) Means() [][]float64 { return withoutEmpty(p.means) }

func withoutEmpty(means [][]float64) [][]float64 {
	return slices.DeleteFunc(slices.Clone(means), func(mean []float64) bool { return mean == nil })
}

// Clusters counts the clusters that have any points.
func (p *Partition) Clusters() int { return len(p.Means()) }

// squaresToMeans returns each point's squared distance to its cluster's mean.
func (p *Partition) squaresToMeans() []float64 {
	squares := make([]float64, len(p.labels))
	raw := p.points.RawMatrix()
	row := func(i int) []float64 { return raw.Data[i*raw.Stride:][:raw.Cols] }
	mean := func(i int) []float64 { return p.means[p.labels[i]][:raw.Cols] }

	// Four sums at once hide the latency of addition, and each keeps its order.
	i := 0
	for ; i+4 <= len(squares); i += 4 {
		x0, x1, x2, x3 := row(i), row(i+1), row(i+2), row(i+3)
		m0, m1, m2, m3 := mean(i), mean(i+1), mean(i+2), mean(i+3)
		var s0, s1, s2, s3 float64
		for j := range x0 {
			s0 += square(x0[j] - m0[j])
			s1 += square(x1[j] - m1[j])
			s2 += square(x2[j] - m2[j])
			s3 += square(x3[j] - m3[j])
		}
		squares[i], squares[i+1], squares[i+2], squares[i+3] = s0, s1, s2, s3
	}
	for ; i < len(squares); i++ {
		squares[i] = geometry.Distance(row(i), mean(i))
	}
	return squares
}

// square rounds its result, so that no CPU fuses it with an addition.
func square(v float64) float64 { return float64(v * v) }

func (p *Partition) cancelled() bool {
	select {
	case <-p.Cancel:
		return true
	default:
		return false
	}
}

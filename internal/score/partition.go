package score

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A Partition is a set of points in clusters. Empty clusters are ignored.
type Partition struct {
	points *mat.Dense
	labels []int
	sizes  []int
	means  [][]float64 // nil for an empty cluster
}

// NewPartition puts each row of points in the cluster that labels gives it. It
// keeps both arguments. Means may be nil, or save the work of computing them:
// it then holds the mean of each cluster, row by row.
func NewPartition(points *mat.Dense, labels []int, means []float64) *Partition {
	_, d := points.Dims()
	k := slices.Max(labels) + 1
	p := &Partition{points: points, labels: labels, sizes: make([]int, k), means: make([][]float64, k)}
	for _, label := range labels {
		p.sizes[label]++
	}
	if means == nil {
		means = p.computeMeans(d)
	}
	for c, size := range p.sizes {
		if size > 0 {
			p.means[c] = means[c*d:][:d]
		}
	}
	return p
}

// computeMeans adds up offsets from the first point, which keeps the digits of
// data that lies far from the origin.
func (p *Partition) computeMeans(d int) []float64 {
	means, origin := make([]float64, len(p.sizes)*d), p.points.RawRowView(0)
	for i, label := range p.labels {
		for j, v := range p.points.RawRowView(i) {
			means[label*d+j] += v - origin[j]
		}
	}
	for i := range means {
		means[i] = means[i]/float64(max(1, p.sizes[i/d])) + origin[i%d]
	}
	return means
}

// Means returns the mean of each cluster that has any points.
func (p *Partition) Means() [][]float64 {
	return slices.DeleteFunc(slices.Clone(p.means), func(mean []float64) bool { return mean == nil })
}

// Shape holds the measures of a partition that need no classes.
type Shape struct {
	// DaviesBouldin is the index of Davies and Bouldin (1979). Lower is better.
	DaviesBouldin float64
	// CalinskiHarabasz is the variance ratio of Caliński and Harabasz (1974).
	// Higher is better.
	CalinskiHarabasz float64
	// Sim is the mean over the clusters of the mean squared distance to the
	// cluster's mean, and Diff the sum of the distances between pairs of means
	// (Liu, Ye and Liu 2015).
	Sim, Diff float64
}

// Shape measures the partition in one sweep over its points.
func (p *Partition) Shape() Shape {
	k := len(p.sizes)
	sums := make([]float64, 3*k)
	squares, radii, worst := sums[:k], sums[k:2*k], sums[2*k:]
	raw := p.points.RawMatrix()
	for i, c := range p.labels {
		dist := geometry.Distance(raw.Data[i*raw.Stride:][:raw.Cols], p.means[c])
		squares[c] += dist
		radii[c] += math.Sqrt(dist)
	}

	var s Shape
	var clusters, within, between float64
	for a, mean := range p.means {
		if mean == nil {
			continue
		}
		size := float64(p.sizes[a])
		clusters++
		within += squares[a]
		s.Sim += squares[a] / size
		radii[a] /= size
		for b, other := range p.means[:a] {
			if other == nil {
				continue
			}
			dist := geometry.Distance(mean, other)
			between += float64(size * float64(p.sizes[b]) * dist)
			dist = math.Sqrt(dist)
			s.Diff += dist
			if dist > 0 {
				overlap := (radii[a] + radii[b]) / dist
				worst[a], worst[b] = max(worst[a], overlap), max(worst[b], overlap)
			}
		}
	}
	s.Sim /= clusters
	s.DaviesBouldin, s.CalinskiHarabasz = math.NaN(), math.NaN()
	if n := float64(len(p.labels)); clusters > 1 {
		s.DaviesBouldin = repro.Sum(worst) / clusters
		if within > 0 {
			s.CalinskiHarabasz = between / n / (clusters - 1) / (within / (n - clusters))
		}
	}
	return s
}

// CentroidIndex counts the clusters that two sets of centres place differently
// (Fränti, Rezaei and Zhao 2014): the centres of one set that are the nearest
// to none of the other, in whichever direction gives more.
func CentroidIndex(a, b [][]float64) int {
	return max(orphans(a, b), orphans(b, a))
}

func orphans(from, to [][]float64) int {
	chosen := make([]bool, len(to))
	left := len(to)
	for _, center := range from {
		nearest, least := 0, math.Inf(1)
		for j, other := range to {
			if dist := geometry.Distance(center, other); dist < least {
				nearest, least = j, dist
			}
		}
		if !chosen[nearest] {
			chosen[nearest] = true
			left--
		}
	}
	return left
}

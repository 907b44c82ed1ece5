package score

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// SilhouetteSample is the most points that [Partition.Silhouette] looks at.
const SilhouetteSample = 5000

// Silhouette returns the mean silhouette width (Rousseeuw 1987), from -1 to 1.
// Its cost is quadratic in the points, so above [SilhouetteSample] of them it
// is that of a sample of that size, which the seed decides.
func (p *Partition) Silhouette(seed uint64) float64 {
	rows := Sample(len(p.labels), SilhouetteSample, seed)
	_, d := p.points.Dims()
	points := make([]float64, 0, len(rows)*d)
	labels := make([]int, len(rows))
	sizes := make([]float64, len(p.sizes))
	for i, row := range rows {
		points = append(points, p.points.RawRowView(row)...)
		labels[i] = p.labels[row]
		sizes[labels[i]]++
	}
	if sizes[labels[0]] == float64(len(rows)) {
		return math.NaN()
	}

	var total float64
	distances := make([]float64, len(sizes))
	for i, own := range labels {
		if p.cancelled() {
			return math.NaN()
		}
		clear(distances)
		for j, label := range labels {
			distances[label] += math.Sqrt(geometry.Distance(points[i*d:][:d], points[j*d:]))
		}
		total += silhouetteWidth(own, distances, sizes)
	}
	return total / float64(len(rows))
}

// silhouetteWidth takes a point's cluster, and the sum of its distances to the
// points of each cluster.
func silhouetteWidth(own int, distances, sizes []float64) float64 {
	if sizes[own] == 1 {
		return 0
	}
	inside := distances[own] / (sizes[own] - 1)
	outside := math.Inf(1)
	for cluster, size := range sizes {
		if cluster != own && size > 0 {
			outside = min(outside, distances[cluster]/size)
		}
	}
	if inside == outside {
		return 0
	}
	return (outside - inside) / max(inside, outside)
}

// Sample returns at most size of the numbers below n, in order, each as likely
// as any other.
func Sample(n, size int, seed uint64) []int {
	random := repro.NewRand(seed)
	chosen := make([]int, 0, min(n, size))
	for i := 0; i < n && len(chosen) < size; i++ {
		if random.IntN(n-i) < size-len(chosen) {
			chosen = append(chosen, i)
		}
	}
	return chosen
}

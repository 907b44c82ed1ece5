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
	points, labels := make([]float64, 0, len(rows)*d), make([]int, len(rows))
	sizes := make([]float64, len(p.sizes))
	for i, row := range rows {
		points, labels[i] = append(points, p.points.RawRowView(row)...), p.labels[row]
		sizes[labels[i]]++
	}
	if sizes[labels[0]] == float64(len(rows)) {
		return math.NaN()
	}

	var total float64
	distances := make([]float64, len(sizes))
	for i, own := range labels {
		if sizes[own] == 1 {
			continue // a lone point has width 0
		}
		clear(distances)
		for j, label := range labels {
			distances[label] += math.Sqrt(geometry.Distance(points[i*d:][:d], points[j*d:]))
		}
		inside, outside := distances[own]/(sizes[own]-1), math.Inf(1)
		for c, size := range sizes {
			if c != own && size > 0 {
				outside = min(outside, distances[c]/size)
			}
		}
		if inside != outside {
			total += (outside - inside) / max(inside, outside)
		}
	}
	return total / float64(len(rows))
}

// Sample returns at most size of the numbers below n, in order, each as likely
// as any other.
func Sample(n, size int, seed uint64) []int {
	rng := repro.NewRand(seed)
	chosen := make([]int, 0, min(n, size))
	for i := 0; i < n && len(chosen) < size; i++ {
		if rng.IntN(n-i) < size-len(chosen) {
			chosen = append(chosen, i)
		}
	}
	return chosen
}

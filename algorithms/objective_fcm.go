package algorithms

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// fuzzyMeans is the objective of fuzzy c-means, with its memberships eliminated.
type fuzzyMeans struct {
	M float64 `param:"m" min:"1.01" max:"20" help:"fuzzifier of fuzzy c-means"`
}

func newFuzzyMeans() fuzzyMeans { return fuzzyMeans{M: 2} }

func (fuzzyMeans) Info() ObjectiveInfo {
	return ObjectiveInfo{Name: FCM, Title: "fuzzy c-means objective", Formula: "Σᵢ (Σⱼ dᵢⱼ^(−2/(m−1)))^(1−m)"}
}

func (f fuzzyMeans) Cost(data *Data, centers []float64) float64 {
	return f.Step(data, centers, slices.Clone(centers))
}

func (f fuzzyMeans) Step(data *Data, centers, next []float64) float64 {
	d, k := data.points.D, data.countOf(centers)
	shares, weights, cost := make([]float64, k), make([]float64, k), 0.0
	clear(next)
	for i := range data.points.N {
		for j := range shares {
			shares[j] = geometry.Distance(data.points.Row(i), centers[j*d:]) + 1e-300
		}
		least := slices.Min(shares)
		for j := range shares {
			shares[j] = repro.Pow(least/shares[j], 1/(f.M-1))
		}
		total := repro.Sum(shares)
		cost += float64((least - 1e-300) * repro.Pow(total, 1-f.M))
		for j, share := range shares {
			weight := repro.Pow(share/total, f.M)
			weights[j] += weight
			for t, x := range data.points.Row(i) {
				next[j*d+t] += float64(weight * (x - centers[j*d+t]))
			}
		}
	}
	for i, c := range centers {
		next[i] = c + next[i]/max(weights[i/d], 1e-300)
	}
	return cost
}

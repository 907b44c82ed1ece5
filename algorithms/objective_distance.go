package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// sumOfDistances is the "sum of intra-cluster distances" of most papers on metaheuristics.
type sumOfDistances struct{}

func (sumOfDistances) Info() ObjectiveInfo {
	return ObjectiveInfo{Name: Distance, Title: "sum of distances", Formula: "Σᵢ minⱼ dᵢⱼ"}
}

func (f sumOfDistances) Cost(data *Data, centers []float64) float64 {
	return f.Step(data, centers, slices.Clone(centers))
}

func (sumOfDistances) Step(data *Data, centers, next []float64) float64 {
	d := data.points.D
	weights, cost := make([]float64, len(centers)/d), 0.0
	clear(next)
	for i, j := range data.Partition(centers).Labels {
		distance := math.Sqrt(geometry.Distance(data.points.Row(i), centers[j*d:]))
		cost += distance
		if distance > 0 {
			weights[j] += 1 / distance
			for t, x := range data.points.Row(i) {
				next[j*d+t] += (x - centers[j*d+t]) / distance
			}
		}
	}
	for i, c := range centers {
		next[i] = c + next[i]/max(weights[i/d], 1e-300)
	}
	return cost
}

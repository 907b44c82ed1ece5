package bound_test

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// enumerate returns the least cost of any partition into at most k clusters.
func enumerate(data *mat.Dense, k int, clusterCost func(points [][]float64) float64) float64 {
	n, _ := data.Dims()
	single := make([]float64, 1<<n)
	for set := 1; set < len(single); set++ {
		first := data.RawRowView(bits.TrailingZeros(uint(set)))
		var points [][]float64
		for i := range n {
			if set>>i&1 == 1 {
				points = append(points, floats.SubTo(make([]float64, len(first)), data.RawRowView(i), first))
			}
		}
		single[set] = clusterCost(points)
	}
	least := single
	for range k - 1 {
		next := make([]float64, len(single))
		for set := range next {
			next[set] = least[set]
			for part := set; part > 0; part = (part - 1) & set {
				next[set] = min(next[set], single[part]+least[set&^part])
			}
		}
		least = next
	}
	return least[len(least)-1]
}

// sumOfSquares goes by pairs, so that nothing cancels.
func sumOfSquares(points [][]float64) float64 {
	sum := 0.0
	for i, a := range points {
		for _, b := range points[:i] {
			sum += math.Pow(floats.Distance(a, b, 2), 2)
		}
	}
	return sum / float64(len(points))
}

// sumOfDistances tries each point as the centre, and Weiszfeld's iteration from the mean.
func sumOfDistances(points [][]float64) float64 {
	costAt := func(center []float64) (sum float64) {
		for _, point := range points {
			sum += floats.Distance(point, center, 2)
		}
		return sum
	}
	least, center := math.Inf(1), make([]float64, len(points[0]))
	for _, point := range points {
		least = min(least, costAt(point))
		floats.AddScaled(center, 1/float64(len(points)), point)
	}
	next := make([]float64, len(center))
	for range 150 {
		clear(next)
		weight := 0.0
		for _, point := range points {
			distance := floats.Distance(point, center, 2)
			if distance < 1e-200 {
				return least
			}
			floats.AddScaled(next, 1/distance, point)
			weight += 1 / distance
		}
		floats.ScaleTo(center, 1/weight, next)
	}
	return min(least, costAt(center))
}

package geometry

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// Cost returns the sum of squared distances to the nearest of some Usable centres.
func (s *Scanner) Cost(centers []float64) float64 {
	if s.tracksCost(centers) {
		return s.trackedCost(centers, func(square float64) float64 { return square })
	}
	s.run(centers, nearestOnly, squaresPass{})
	return repro.Sum(s.groupSums)
}

type squaresPass struct{}

func (squaresPass) commit(int) {}

func (squaresPass) scan(w *worker, g int, list []int32) {
	var sums [lanes]float64
	w.eachBlock(g, list, func(b int, list []int32) {
		w.Path.Cost(w.block(b), w.D, w.centers, list, w.weights(b), w.work, &sums)
	})
	w.groupSums[g] = kernel.Total(&sums)
}

// SumOfDistances is Cost for plain distances.
func (s *Scanner) SumOfDistances(centers []float64) float64 {
	if s.tracksCost(centers) {
		return s.trackedCost(centers, math.Sqrt)
	}
	s.run(centers, nearestOnly, distancesPass{})
	return repro.Sum(s.groupSums)
}

type distancesPass struct{}

func (distancesPass) commit(int) {}

func (distancesPass) scan(w *worker, g int, list []int32) {
	var sums [lanes]float64
	w.eachBlock(g, list, func(b int, list []int32) {
		w.Path.RootCost(w.block(b), w.D, w.centers, list, w.weights(b), w.work, &sums)
	})
	w.groupSums[g] = kernel.Total(&sums)
}

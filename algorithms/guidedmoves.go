package algorithms

import (
	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// The moves of guided-swap. Each changes the trial, which begins as a copy of the
// current clustering.

// begin readies the trial and the guide for a move. It returns false if the budget has ended.
func (s *swapSearch) begin() bool {
	s.seen = s.current.clusters()
	if s.seen == nil {
		return false
	}
	s.guide.update(s.seen)
	s.trial.copyFrom(s.current)
	s.moves++
	return true
}

// swap moves a centre that is cheap to lose into a cluster with much error, to
// split it or to take its outliers.
func (s *swapSearch) swap(failures int) {
	from := s.guide.byLoss[s.drawRank(failures)]
	into := s.guide.worst(s.drawRank(failures))
	share := 1.0
	if from != into && s.rand.IntN(2) == 0 {
		share = s.splittingShare()
	}
	s.trial.relocate(from, s.between(into, share))
}

// drawRank favours the first ranks, and the less so the more moves have failed.
func (s *swapSearch) drawRank(failures int) int {
	const firstMean = 0.3
	if !s.hasGuide() {
		return s.rand.IntN(s.k)
	}
	widestMean := float64(s.k+2) / 4
	mean := min(widestMean, firstMean+float64(float64(failures)/2))
	return int(-mean*repro.Log(s.rand.Float64())) % s.k
}

// A cluster with so many times the median error is plainly bad.
const plainlyBad = 1.5

// swapPlainly pairs the centres cheapest to lose with the clusters of most
// error, while a split should pay for the loss. It returns the number of swaps.
func (s *swapSearch) swapPlainly(most int) (swaps int) {
	const gainOfSplit = 0.5 // as a share of the cluster's error, at best
	g := &s.guide
	median := g.errors[g.byError[s.k/2]]
	taken := make([]bool, s.k)
	for _, from := range g.byLoss[:s.k/2] {
		into := g.worst(swaps)
		pays := g.losses[from] <= gainOfSplit*g.errors[into]
		due := swaps == 0 || g.errors[into] >= plainlyBad*median
		if swaps == most || !pays || !due {
			break
		}
		if taken[from] || from == into {
			continue
		}
		taken[from] = true
		taken[into] = true
		taken[g.partners[from]] = true // a centre is cheap to lose only while its partner stays
		s.trial.relocate(from, s.between(into, s.splittingShare()))
		swaps++
	}
	return swaps
}

// nudge redraws some borders. It moves a centre onto a point of its own, or else
// moves it and its partner part of the way to such points.
func (s *swapSearch) nudge() {
	first := s.rand.IntN(s.k)
	if s.rand.IntN(2) == 0 {
		s.trial.relocate(first, s.between(first, 1))
		return
	}
	share := s.rand.Float64()
	for _, j := range [2]int{first, s.guide.partners[first]} {
		s.trial.relocate(j, s.between(j, share))
	}
}

// between returns the place a share of the way from centre j to a point of its cluster.
func (s *swapSearch) between(j int, share float64) []float64 {
	return s.along(s.seen.Center(j), s.outlyingPoint(j), share)
}

// along returns, in scratch space, the place a share of the way from one vector to another.
func (s *swapSearch) along(from, to []float64, share float64) []float64 {
	for t, v := range from {
		s.place[t] = v + float64(share*(to[t]-v))
	}
	return s.place
}

// splittingShare is how far towards a point a new centre should go to split a
// cluster. Among many dimensions, a centre on a point wins that point alone.
func (s *swapSearch) splittingShare() float64 { return min(1, 2/float64(s.scanner.D)) }

// outlyingPoint draws from a few points of a cluster, by squared distance.
func (s *swapSearch) outlyingPoint(j int) []float64 {
	const few = 8
	s.members = s.seen.Members(s.members[:0], j)
	if len(s.members) == 0 || !s.Charge(few) {
		return s.randomPoint()
	}
	var points [few][]float64
	var distances [few]float64
	for i := range points {
		slot := s.members[s.rand.IntN(len(s.members))]
		points[i] = s.scanner.At(int(slot))
		distances[i] = geometry.Distance(points[i], s.seen.Center(j))
	}
	return points[s.rand.Weighted(distances[:])]
}

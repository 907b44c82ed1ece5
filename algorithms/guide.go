package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// A guide ranks the clusters of a partition. It looks at centres and sums only,
// never at points.
type guide struct {
	errors          []float64 // each cluster's sum of squares, in the partition last seen
	losses          []float64 // what merging with the partner would add to that
	partners        []int     // the cluster that is cheapest to merge with
	byLoss, byError []int     // both ascending
	stale           []bool
}

func newGuide(k int) guide {
	g := guide{
		errors:   slices.Repeat([]float64{math.NaN()}, k),
		losses:   make([]float64, k),
		partners: make([]int, k),
		stale:    make([]bool, k),
	}
	g.byLoss = ascending(g.losses)
	g.byError = ascending(g.losses)
	return g
}

// update looks again at the clusters whose error has changed, and at their partners.
func (g *guide) update(part *geometry.Partition) {
	if slices.Equal(g.errors, part.Costs) {
		return
	}
	changed := func(j int) bool { return g.errors[j] != part.Costs[j] }
	for j, partner := range g.partners {
		g.stale[j] = changed(j) || changed(partner)
		if g.stale[j] {
			g.losses[j] = math.Inf(1)
		}
	}
	for j, stale := range g.stale {
		if stale {
			g.findPartner(part, j)
		}
	}
	copy(g.errors, part.Costs)
	sortBy(g.byLoss, g.losses)
	sortBy(g.byError, g.errors)
}

func (g *guide) findPartner(part *geometry.Partition, j int) {
	for other, stale := range g.stale {
		// Two stale clusters are paired once, when the later has its turn.
		if other < j || !stale {
			g.pair(part, j, other)
		}
	}
}

// pair prices a merger by Ward's formula.
func (g *guide) pair(part *geometry.Partition, j, other int) {
	a, b := float64(part.Sizes[j]), float64(part.Sizes[other])
	loss := a * b / max(1, a+b) * part.Between(part.Center(j), part.Center(other))
	if loss < g.losses[j] {
		g.losses[j], g.partners[j] = loss, other
	}
	if loss < g.losses[other] {
		g.losses[other], g.partners[other] = loss, j
	}
}

// worst returns the cluster with the most error, or at a later rank the next.
func (g *guide) worst(rank int) int { return g.byError[len(g.byError)-1-rank] }

package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// emptyRule says what a Lloyd step does with a cluster that has no points.
type emptyRule bool

const (
	keepEmpty   emptyRule = false // it keeps its centre
	refillEmpty emptyRule = true  // it takes the point farthest from its centre
)

// noise is the relative change in a cost that rounding could explain.
const noise = 1e-12

// improves reports whether cost is lower than old by more than noise.
func improves(cost, old float64) bool { return cost < old*(1-noise) }

// Lloyd improves centres in place by at most so many Lloyd steps, of one pass
// each, and stops early once no point moves. An empty cluster takes the point
// farthest from its centre. It returns the sum of squares of the last clusters
// around their means, which are the new centres.
func (p *Problem) Lloyd(centers []float64, steps int) float64 {
	return p.DescendUnder(Objective{}, centers, steps)
}

// startFrom returns the problem's one spare partition, reset to the centres.
func (p *Problem) startFrom(centers []float64) *geometry.Partition {
	if p.partition == nil {
		p.partition = p.scanner.NewPartition()
	}
	p.partition.Reset(centers)
	return p.partition
}

// step takes one Lloyd step. It returns false if the budget did not allow it,
// or if no point moved.
func (p *Problem) step(part *geometry.Partition, rule emptyRule) bool {
	if !p.chargeFor(part.Centers) {
		return false
	}
	part.Assign()
	if rule == refillEmpty {
		part.Refill()
	}
	if part.Centered() {
		return false
	}
	part.Settle()
	return true
}

// descend takes Lloyd steps, proposing as it goes, until one gains no more
// than tolerance. It returns the cost, or +Inf if the budget allowed no step.
func (p *Problem) descend(part *geometry.Partition, rule emptyRule, tolerance float64) float64 {
	cost := math.Inf(1)
	for i := 0; i < longestDescent && p.step(part, rule); i++ {
		before := cost
		if cost = part.Cost(); len(part.Sizes) == p.k {
			p.Propose(part.Centers, cost)
		}
		if tolerance > 0 && before-cost <= tolerance {
			break
		}
	}
	return cost
}

// converge runs Lloyd from the centres until no point moves.
func (p *Problem) converge(centers []float64) (*geometry.Partition, float64) {
	part := p.startFrom(centers)
	return part, p.descend(part, refillEmpty, 0)
}

// sweep offers every point Hartigan's move, for one pass. It returns false if
// the budget did not allow it, or if it gained nothing: far from the origin, the
// rounding of the means can swing a point between two equal homes for ever.
func (p *Problem) sweep(part *geometry.Partition) bool {
	before := part.Cost()
	if !p.chargeFor(part.Centers) || !part.Sweep() {
		return false
	}
	cost := part.Settle()
	p.Propose(part.Centers, cost)
	return improves(cost, before)
}

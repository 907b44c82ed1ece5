package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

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

// converge descends from any number of centres to a local optimum of the sum of
// squares. The partition is the problem's spare one.
func (p *Problem) converge(centers []float64, search localSearch) (*geometry.Partition, float64) {
	part := p.startFrom(centers)
	return part, p.descend(part, search.toOptimum())
}

// descend lowers the sum of squares of a partition. It returns the cost reached,
// or +Inf if the budget allowed no step.
func (p *Problem) descend(part *geometry.Partition, rule descentRule) float64 {
	d := p.newSquaresDescent(part, rule)
	if d.relax() {
		d.sharpen()
	}
	return d.cost
}

// A squaresDescent lowers the sum of squares of a partition in two stages: relax
// takes Lloyd steps, and sharpen Hartigan sweeps. Each returns false if the
// budget ended or it gave up.
type squaresDescent struct {
	p    *Problem
	part *geometry.Partition
	rule descentRule // whose steps count down
	cost float64
}

func (p *Problem) newSquaresDescent(part *geometry.Partition, rule descentRule) squaresDescent {
	return squaresDescent{p: p, part: part, rule: rule, cost: math.Inf(1)}
}

// The fast descent, as tuned on the instances of the studies hard and state-of-the-art.
const (
	// Each centre goes this many times as far as to its mean. Any factor under 2 lowers the cost.
	overshoot = 1.9
	// Steps crawl once they gain less than this share of the mean cost of a cluster.
	crawling = 0.002
	// What Hartigan's rule may yet gain, in mean costs of a point.
	gainOfSweeps     = 2
	gainOfLateSweeps = 0.05
)

// pay charges the next step or sweep.
func (d *squaresDescent) pay() bool {
	if d.rule.steps <= 0 || !d.p.chargeFor(d.part.Centers) {
		return false
	}
	d.rule.steps--
	d.p.steps++
	return true
}

// assign gives the points to their nearest centres, and reports whether it had to refill a cluster.
func (d *squaresDescent) assign() (refilled bool) {
	d.part.Assign()
	return d.rule.empty == refillEmpty && d.part.Refill()
}

// settle moves the centres to their means, and returns the gain since it last did.
func (d *squaresDescent) settle() (gain float64) {
	before := d.cost
	d.cost = d.part.Settle()
	d.p.reached(d.part.Centers, d.cost, d.rule)
	return before - d.cost
}

// pointCosts returns so many times the mean cost of a point.
func (d *squaresDescent) pointCosts(count float64) float64 { return count * d.cost / float64(d.part.N) }

func (d *squaresDescent) relax() bool {
	if d.rule.kind == fastDescent && d.part.Wide() {
		return d.glide()
	}
	if d.rule.kind == fastDescent {
		return d.overshoot()
	}
	for d.pay() {
		d.assign()
		if d.part.Centered() {
			return true
		}
		gain := d.settle()
		if d.rule.satisfied(gain) {
			return true
		}
		if d.rule.hopeless(d.cost, gain, d.pointCosts(gainOfSweeps)) {
			return false
		}
	}
	return false
}

// crawl is the share of the cost below which a step's gain ends the fast descent's steps.
func (d *squaresDescent) crawl() float64 {
	return max(crawling/float64(len(d.part.Sizes)), gainOfSweeps/float64(d.part.N))
}

func (d *squaresDescent) overshoot() bool {
	crawl := d.crawl()
	stride := 1.0 // the first step is long enough
	for d.pay() {
		refilled := d.assign()
		if !refilled {
			d.p.reached(d.part.Centers, d.part.Cost(), d.rule)
		}
		before := d.cost
		d.cost = max(0, d.part.Overshoot(stride))
		gain := before - d.cost
		if gain <= crawl*d.cost || d.rule.satisfied(gain) {
			d.settle()
			return !d.rule.hopeless(d.cost, crawl*d.cost, d.pointCosts(gainOfSweeps))
		}
		if d.rule.hopeless(d.cost, gain, d.pointCosts(gainOfSweeps)) {
			return false
		}
		stride = overshoot
	}
	if !math.IsInf(d.cost, 1) {
		d.settle()
	}
	return false
}

func (d *squaresDescent) sharpen() bool {
	if d.rule.kind != hartiganDescent && d.rule.kind != fastDescent {
		return true
	}
	d.cost = d.part.Cost()
	for d.pay() {
		if !d.part.Sweep() {
			return true
		}
		before := d.cost
		gain := d.settle()
		// Far from the origin, rounded means can swing a point between two equal homes for ever.
		if !improves(d.cost, before) || d.rule.satisfied(gain) {
			return true
		}
		if d.rule.hopeless(d.cost, gain, d.pointCosts(gainOfLateSweeps)) {
			return false
		}
	}
	return false
}

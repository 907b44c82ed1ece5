package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// guidedSwap is this project's own method. A move takes a centre that would be
// little missed into a cluster with much error, or nudges two neighbours.
// Overshooting Lloyd steps and Hartigan sweeps then repair the partition. They
// touch only the region that changed, and give up once the move cannot pay.
type guidedSwap struct {
	Effort float64 `param:"effort" min:"0" max:"1e6" help:"multiplies how long it keeps looking"`
}

func newGuidedSwap() guidedSwap { return guidedSwap{Effort: 1} }

func (guidedSwap) Info() Info {
	return Info{
		Name: "guided-swap", Revision: 1, Source: Original, Objective: SSE,
		Summary: "moves centres from where they are least missed to where the error is, repairs locally, and anneals",
	}
}

// Changes in cost are measured against the mean cost of a cluster.
const (
	// A smaller change only shifts a border; a larger one rearranges clusters.
	rearranging = 0.002
	// A descent that gains less in a step is handed to Hartigan's rule.
	crawling = 0.002
	// The mean loss that annealing accepts at first.
	firstHeat = 0.08
)

const (
	nudgeShare = 0.4 // of the moves
	// A descent rarely has more to gain than this many times its last step.
	hope = 6
	// Hartigan's rule gains about the mean cost of this many points after a move.
	hartiganGain = 2
)

// A span is an amount of search, in moves and in work, whichever ends first.
// Work counts distances as computed, not as charged, so that it follows the
// time taken and yet is the same on every machine. 3e8 is about a second.
type span struct{ moves, work float64 }

// Data is large if a pass is more work than this.
const largePass = 5e6

func (a span) shareOf(b span) float64 { return max(a.moves/b.moves, a.work/b.work) }

type swapSearch struct {
	*Problem
	current, trial *geometry.Partition
	guide          guide
	moves, steps   float64
}

func (a guidedSwap) Run(p *Problem) error {
	s := &swapSearch{Problem: p, current: p.startFrom(p.roughCenters())}
	if s.relax(s.current, math.Inf(1)) {
		s.search(a.Effort)
	}
	if p.answer.centers == nil {
		p.RandomRows()
	}
	return nil
}

// roughCenters arranges the centres on a sample first, where the data is large.
func (p *Problem) roughCenters() []float64 {
	const thinning, pointsPerCenter = 8, 30
	if p.passWork() <= largePass || p.scanner.N/thinning < pointsPerCenter*p.k {
		return p.spreadRows()
	}
	// It spends this problem's budget, but its proposals go nowhere.
	sample := &Problem{meter: p.meter, k: p.k, rand: p.rand, scanner: p.scanner.Sample(thinning), answer: answer{claim: math.Inf(1)}}
	s := &swapSearch{Problem: sample, current: sample.startFrom(sample.roughCenters())}
	if s.relax(s.current, math.Inf(1)) && p.k > 1 {
		s.mendCoarsely()
		s.climb(span{40, p.passWork()}, rearranging)
	}
	p.meter = sample.meter
	return s.current.Centers
}

func (s *swapSearch) search(effort float64) {
	s.mendCoarsely()
	s.sharpen(s.current, math.Inf(1))
	if s.k == 1 || effort == 0 || s.Done() {
		return
	}
	k, pass := float64(s.k), s.passWork()
	patience := span{float64(effort * (40 + float64(2*k))), float64(effort * 3 * max(largePass, pass))}
	mended := s.moves
	if s.climb(patience, rearranging); pass > largePass && s.moves-mended < 4 {
		return // annealing needs many moves, and here each takes several long passes
	}
	length := span{effort * 11 * math.Sqrt(s.perPass), effort * max(2e8, 30*pass)}
	s.anneal(length, span{4 * patience.moves, 2 * patience.work})
	s.climb(patience, 0)
}

func (p *Problem) workOf(blocks int) float64 { return float64(blocks * (p.scanner.D + 4)) }

// passWork is the work of a pass that rules out nothing.
func (p *Problem) passWork() float64 { return p.workOf(p.k * (p.scanner.N + 31) / 32) }

// since returns the search done after a mark; the zero mark is the start.
func (s *swapSearch) since(mark span) span {
	bookkeeping := float64(s.steps * float64(100+4*s.k))
	return span{s.moves - mark.moves, s.workOf(s.scanner.Effort()) + bookkeeping - mark.work}
}

func (s *swapSearch) finished() bool { return s.Done() || s.current.Cost() == 0 }

// mendCoarsely makes the swaps that are plainly due, many at a time, without
// the cost of sharpening a partition that the next swap will change.
func (s *swapSearch) mendCoarsely() {
	for most := s.k; most > 0 && s.k > 3 && !s.finished(); {
		s.guide.update(s.current)
		s.begin()
		swaps := s.swapPlainly(most)
		if swaps == 0 {
			return
		}
		bar := s.current.Cost() * (1 - 10*rearranging/float64(s.k))
		if s.relax(s.trial, bar) && s.trial.Cost() < bar {
			s.current, s.trial = s.trial, s.current
		} else {
			most = swaps / 2
		}
	}
}

// climb keeps every gain, until none above least has come for a while.
func (s *swapSearch) climb(patience span, least float64) {
	for mark := s.since(span{}); s.since(mark).shareOf(patience) < 1 && !s.finished(); {
		if change := s.try(int(s.since(mark).moves), 0); change < -least {
			mark = s.since(span{})
		}
	}
}

// anneal also accepts losses, smaller and smaller, and then returns to the best
// partition that it met. It ends early if no other arrangement is within reach.
func (s *swapSearch) anneal(length, patience span) {
	best := s.scanner.NewPartition()
	best.CopyFrom(s.current)
	start := s.since(span{})
	for mark := start; s.since(mark).shareOf(patience) < 1 && !s.finished(); {
		heat := firstHeat * (1 - s.since(start).shareOf(length))
		if heat <= 0 {
			break
		}
		if change := s.try(s.k, -heat*repro.Log(s.rand.Float64())); math.Abs(change) > rearranging {
			mark = s.since(span{})
		}
		if improves(s.current.Cost(), best.Cost()) {
			best.CopyFrom(s.current)
		}
	}
	s.current = best
}

func (s *swapSearch) begin() {
	if s.trial == nil {
		s.trial = s.scanner.NewPartition()
	}
	s.trial.CopyFrom(s.current)
	s.moves++
}

// try makes one move, and keeps it if it loses less than the allowance. It
// returns the change in cost. Both are in mean costs of a cluster.
func (s *swapSearch) try(failures int, allowance float64) float64 {
	s.guide.update(s.current)
	s.begin()
	if s.rand.Float64() < nudgeShare {
		s.nudge()
	} else {
		s.swap(failures)
	}
	cost := s.current.Cost()
	unit := cost / float64(s.k)
	bar := cost + float64(allowance*unit)
	if !s.relax(s.trial, bar) || !s.sharpen(s.trial, bar) || !improves(s.trial.Cost(), bar) {
		return 0
	}
	s.current, s.trial = s.trial, s.current
	return (s.current.Cost() - cost) / unit
}

// hopeless reports whether a descent that has just gained so much will stay
// above the bar, even if it also gains the mean cost of some points.
func (s *swapSearch) hopeless(cost, gain, points, bar float64) bool {
	return cost-bar > float64(hope*gain)+points*cost/float64(s.scanner.N)
}

// relax takes Lloyd steps until they crawl. It returns false if it gave up.
func (s *swapSearch) relax(part *geometry.Partition, bar float64) bool {
	const overshoot = 1.9
	crawl := max(crawling/float64(s.k), hartiganGain/float64(part.N))
	for cost, stride := math.Inf(1), 1.0; ; stride = overshoot {
		if s.steps++; !s.chargeFor(part.Centers) {
			return false
		}
		if part.Assign(); !part.Refill() {
			s.Propose(part.Centers, part.Cost())
		}
		before := cost
		cost = max(0, part.Overshoot(stride))
		gain := before - cost
		if gain <= crawl*cost {
			cost = part.Settle()
			return !s.hopeless(cost, crawl*cost, hartiganGain, bar)
		}
		if s.hopeless(cost, gain, hartiganGain, bar) {
			return false
		}
	}
}

// sharpen takes Hartigan sweeps until they gain nothing. It returns false if it gave up.
func (s *swapSearch) sharpen(part *geometry.Partition, bar float64) bool {
	cost := part.Cost()
	for i := 0; i < longestDescent && s.sweep(part); i++ {
		s.steps++
		before := cost
		if cost = part.Cost(); s.hopeless(cost, before-cost, 0.05, bar) {
			return false
		}
	}
	if s.Done() {
		return false
	}
	s.Propose(part.Centers, part.Cost())
	return true
}

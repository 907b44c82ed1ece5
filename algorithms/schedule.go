package algorithms

import "math"

// passesUsed returns the passes that the trial has spent.
func (p *Problem) passesUsed() float64 { return p.spent / p.perPass }

// passesInReach returns the passes that the budget still allows, or +Inf. Under a
// limit of time it is an estimate, from the pace so far.
func (p *Problem) passesInReach() float64 {
	passes, seconds := p.Remaining()
	if math.IsInf(seconds, 1) || p.spent == 0 {
		return passes
	}
	return min(passes, seconds*p.passesUsed()/p.elapsed().Seconds())
}

// cutShortByBudget is CutShort, unless the trial was stopped for another reason,
// such as a hit.
func (p *Problem) cutShortByBudget() {
	if !p.stopped && p.ctx.Err() == nil {
		p.CutShort()
	}
}

// A schedule tells how much of a run is over, for a method whose run lasts as
// long as the budget.
type schedule struct {
	p               *Problem
	passesBefore    float64
	passes, seconds float64 // the length of the run; either may be +Inf
}

// newSchedule starts a run. With no budget, it lasts so many passes.
func newSchedule(p *Problem, ownPasses int) schedule {
	s := schedule{p: p, passesBefore: p.passesUsed()}
	s.passes, s.seconds = p.Remaining()
	if math.IsInf(s.passes, 1) && math.IsInf(s.seconds, 1) {
		s.passes = float64(ownPasses)
	}
	return s
}

// progress runs from 0 to 1.
func (s schedule) progress() float64 {
	share := (s.p.passesUsed() - s.passesBefore) / s.passes
	if !math.IsInf(s.seconds, 1) && s.seconds > 0 {
		_, secondsLeft := s.p.Remaining()
		share = max(share, 1-secondsLeft/s.seconds)
	}
	return min(share, 1)
}

// hasPasses reports whether the run is short of its length in passes.
func (s schedule) hasPasses() bool { return s.p.passesUsed()-s.passesBefore < s.passes }

func (s schedule) running() bool { return !s.p.Done() && s.progress() < 1 }

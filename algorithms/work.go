package algorithms

import "github.com/swarmbench/swarmbench/internal/kernel"

// Work counts distances as they are computed, not as they are charged, so that it
// follows the time taken and yet is the same on every machine. 3e8 is about a second.

// workOf returns the work of so many distances from a block of points to a centre.
func (p *Problem) workOf(blocks int) float64 {
	const overhead = 4 // in attributes
	return float64(blocks * (p.scanner.D + overhead))
}

// passWork is the work of a pass that rules out nothing.
func (p *Problem) passWork() float64 {
	return p.workOf(p.k * (p.scanner.N + kernel.Block - 1) / kernel.Block)
}

// work returns all that the trial has done.
func (p *Problem) work() float64 {
	const perStep, perStepAndCenter = 100, 4 // of bookkeeping
	bookkeeping := float64(p.steps * float64(perStep+perStepAndCenter*p.k))
	return p.workOf(p.scanner.Effort()) + bookkeeping + p.otherWork
}

// An effort is an amount of search, counted both in moves and in work.
type effort struct{ moves, work float64 }

func (e effort) times(factor float64) effort {
	return effort{moves: float64(factor * e.moves), work: float64(factor * e.work)}
}

func (e effort) less(earlier effort) effort {
	return effort{moves: e.moves - earlier.moves, work: e.work - earlier.work}
}

// shareOf says how much of a limit is used up, by whichever count is further along.
func (e effort) shareOf(limit effort) float64 { return max(e.moves/limit.moves, e.work/limit.work) }

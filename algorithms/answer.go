package algorithms

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// An answer is the best proposal of a trial so far.
type answer struct {
	centers []float64
	labels  []int   // nil unless the method proposed them
	claim   float64 // its cost, by the method's own word
}

// Propose offers centres with their cost under the method's objective, and the
// lowest is kept. An answer at +Inf stands only until any other comes. Proposing
// is free, but an answer that comes after the budget's time does not count.
func (p *Problem) Propose(centers []float64, objective float64) {
	if p.whole(centers) && p.wants(objective) {
		p.offer(answer{centers: centers, claim: objective})
	}
}

// ProposeLabels is Propose for a method that gives each point a cluster, from 0
// to k−1, by a rule of its own. Measures of the partition take the labels as
// they are. If centers is nil, the centres are the means of the clusters.
func (p *Problem) ProposeLabels(labels []int, centers []float64, objective float64) {
	if err := p.data.CheckLabels(labels, p.k); err != nil {
		p.fail(err)
		return
	}
	if centers != nil && !p.whole(centers) || !p.wants(objective) {
		return
	}
	if centers == nil {
		p.offTheClock(func() { centers = p.data.Labelled(labels, p.k).Means })
	}
	p.offer(answer{centers: centers, labels: labels, claim: objective})
}

// CutShort notes that the budget ended before the method's schedule did, which
// reports then say. It counts only in the first run, since a budget nearly always
// ends in the middle of some restart.
func (p *Problem) CutShort() { p.cutShort = p.cutShort || p.restarts == 0 }

// wants reports whether an answer with this claim would replace the standing one.
func (p *Problem) wants(claim float64) bool {
	if p.stopped {
		return false
	}
	if math.IsNaN(claim) {
		p.fail(errors.New("the objective proposed is NaN"))
		return false
	}
	return claim < p.answer.claim || math.IsInf(p.answer.claim, 1)
}

func (p *Problem) offer(a answer) {
	if !geometry.Usable(a.centers) {
		if !math.IsInf(a.claim, 1) {
			p.fail(errors.New("the centres proposed hold NaN, Inf or a value beyond 1e120"))
		}
		return
	}
	var elapsed time.Duration
	if p.end > 0 || p.observe != nil {
		elapsed = p.elapsed()
	}
	if p.end > 0 && elapsed >= p.end {
		p.missedDeadline = true
		return
	}
	p.accept(a, elapsed)
}

// accept takes an answer that came after so much time.
func (p *Problem) accept(a answer, elapsed time.Duration) {
	p.answer.centers = append(p.answer.centers[:0], a.centers...)
	p.answer.labels = slices.Clone(a.labels)
	p.answer.claim = a.claim
	p.claimedIn = p.objective
	if p.observe != nil {
		p.stopClockAt(elapsed, func() { p.stopped = p.observe(p.result(elapsed)) || p.stopped })
	}
}

func (p *Problem) result(elapsed time.Duration) Result {
	return Result{
		Centers:   p.answer.centers,
		Labels:    p.answer.labels,
		Objective: p.answer.claim,
		ClaimedIn: p.claimedIn,
		CutShort:  p.cutShort,
		Passes:    p.spent / p.perPass,
		Seconds:   elapsed.Seconds(),
	}
}

// errNoAnswer says why a trial has ended with no answer.
func (p *Problem) errNoAnswer() error {
	if p.missedDeadline {
		return fmt.Errorf("%w: the method proposed no centres within its time", ErrInvalid)
	}
	return fmt.Errorf("%w: the method proposed no centres", ErrInvalid)
}

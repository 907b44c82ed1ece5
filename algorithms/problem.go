package algorithms

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// Rand draws the same numbers on every machine. Its methods are Float64, which
// lies strictly between 0 and 1, Uint64, IntN, Normal, Shuffle and Weighted.
type Rand = repro.Rand

// A Problem is one trial's view of the data: it evaluates centres, counts the
// work and keeps the best proposal. It serves one goroutine.
//
// Once the budget is spent, evaluations do nothing and return +Inf, so a method
// needs to look at Done only in its outer loop.
type Problem struct {
	meter
	data *Data
	k    int
	rand *Rand

	scanner   *geometry.Scanner
	partition *geometry.Partition
	coverage  *geometry.Coverage
	harmonic  *harmonicDescent

	answer    []float64
	objective float64
	fault     error
	observe   func(Progress) bool
}

// Dims returns the numbers of points and of attributes.
func (p *Problem) Dims() (n, d int) { return p.data.Dims() }

// K returns the number of clusters.
func (p *Problem) K() int { return p.k }

// Rand returns the trial's generator, the only randomness that replays.
func (p *Problem) Rand() *Rand { return p.rand }

// Context ends when the trial is cancelled.
func (p *Problem) Context() context.Context { return p.ctx }

// Bounds returns the least and greatest value of each attribute.
func (p *Problem) Bounds() (low, high []float64) {
	return slices.Clone(p.scanner.Low), slices.Clone(p.scanner.High)
}

// Point appends point i to dst. A method that computes distances to points by
// itself owes a Charge for them.
func (p *Problem) Point(dst []float64, i int) []float64 { return p.data.Point(dst, i) }

// Done reports whether the budget is spent or the trial has been stopped.
func (p *Problem) Done() bool { return p.done() }

// Remaining returns the passes and seconds left, each +Inf if it is not limited.
func (p *Problem) Remaining() (passes, seconds float64) {
	seconds = math.Inf(1)
	if p.deadline > 0 {
		seconds = max(0, (p.deadline - time.Since(p.start)).Seconds())
	}
	return (p.limit - p.spent) / p.perPass, seconds
}

// Charge pays for distances that the method is about to compute by itself;
// n·k of them make a pass. It returns false, and ends the trial, if they do not fit.
func (p *Problem) Charge(distances int) bool { return p.charge(float64(distances)) }

// chargeFor pays for the distances from every point to some centres.
func (p *Problem) chargeFor(centers []float64) bool {
	return p.charge(float64(p.scanner.N) * float64(len(centers)/p.scanner.D))
}

// evaluable charges a pass for a candidate, and says whether it has a finite cost.
func (p *Problem) evaluable(centers []float64) bool {
	return p.whole(centers) && p.chargeFor(centers) && geometry.Usable(centers)
}

func (p *Problem) whole(centers []float64) bool {
	if len(centers) != p.k*p.scanner.D {
		p.fail(fmt.Errorf("got %d values for %d centres of %d attributes", len(centers), p.k, p.scanner.D))
	}
	return p.fault == nil
}

func (p *Problem) fail(err error) {
	if p.fault == nil {
		p.fault, p.stopped = fmt.Errorf("%w: %w", ErrInvalid, err), true
	}
}

// Cost returns the sum of squared distances to the nearest centre, for one pass.
// It is +Inf for centres that have diverged.
func (p *Problem) Cost(centers []float64) float64 {
	if !p.evaluable(centers) {
		return math.Inf(1)
	}
	return p.scanner.Cost(centers)
}

// Quantization returns the mean over clusters of the mean distance to the
// centre, for one pass. It is +Inf if a cluster is empty.
func (p *Problem) Quantization(centers []float64) float64 {
	if !p.evaluable(centers) {
		return math.Inf(1)
	}
	return p.cover().Quantization(centers)
}

// Propose offers an answer with the method's own objective, and the lowest is
// kept. An answer at +Inf stands only until any other comes. Proposing is free.
func (p *Problem) Propose(centers []float64, objective float64) {
	switch unrated := math.IsInf(p.objective, 1); {
	case !p.whole(centers) || p.stopped:
	case math.IsNaN(objective):
		p.fail(errors.New("the objective proposed is NaN"))
	case objective >= p.objective && !unrated:
	case geometry.Usable(centers):
		p.accept(centers, objective)
	case !math.IsInf(objective, 1):
		p.fail(errors.New("the centres proposed hold NaN, Inf or a value beyond 1e120"))
	}
}

func (p *Problem) accept(centers []float64, objective float64) {
	p.answer, p.objective = append(p.answer[:0], centers...), objective
	if p.observe != nil {
		now := time.Now()
		p.stopped = p.observe(p.resultAt(now)) || p.stopped
		p.start = p.start.Add(time.Since(now))
	}
}

func (p *Problem) result() Result { return p.resultAt(time.Now()) }

func (p *Problem) resultAt(now time.Time) Result {
	return Result{p.answer, p.objective, p.spent / p.perPass, now.Sub(p.start).Seconds()}
}

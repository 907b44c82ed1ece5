package algorithms

import (
	"context"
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

	objective  Objective // what the method minimises
	evaluator  evaluator // of that objective
	evaluators map[string]evaluator

	given    []float64 // first centres from the caller, until a method takes them
	ownsTree bool      // it has paid for the order of the slots

	steps     float64 // of descents; see work
	otherWork float64

	answer         answer
	claimedIn      Objective
	restarts       int
	cutShort       bool
	missedDeadline bool // with some proposal
	fault          error
	observe        func(Progress) bool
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
		seconds = max(0, (p.deadline - p.elapsed()).Seconds())
	}
	return (p.limit - p.spent) / p.perPass, seconds
}

// Timeout returns the time after which the trial fails, or 0 if it has no such limit.
func (p *Problem) Timeout() time.Duration { return p.timeout }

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
		p.fault = fmt.Errorf("%w: %w", ErrInvalid, err)
		p.stopped = true
	}
}

// aside returns a problem on the same points, or on a sample of them, whose proposals
// go nowhere. It has a copy of the meter, which the caller must takeBack.
func (p *Problem) aside(scanner *geometry.Scanner, objective Objective) *Problem {
	aside := &Problem{
		meter:    p.meter,
		data:     &Data{points: scanner.Points},
		k:        p.k,
		rand:     p.rand,
		scanner:  scanner,
		ownsTree: p.ownsTree,
		answer:   answer{claim: math.Inf(1)},
	}
	aside.aimAt(objective)
	return aside
}

func (p *Problem) takeBack(aside *Problem) {
	p.meter = aside.meter
	p.fault = aside.fault
}

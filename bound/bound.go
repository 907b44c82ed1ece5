package bound

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bound/certificate"
)

const (
	// DefaultGap is the gap that the command asks for: 0.01%.
	DefaultGap = 1e-4
	// SmallestGap is as close as a proof tries to come. Rounding takes about as much.
	SmallestGap = 1e-9
	// WorkPerSecond is roughly the work of one core with AVX-512 in a second.
	WorkPerSecond = 4e9
)

// Options say what to prove, and when to give up. With no limit, a proof that
// cannot reach its gap may run for days.
type Options struct {
	K int
	// Objective must be one that [Supports] accepts. The zero value is the sum of squares.
	Objective algorithms.Objective
	// Centers are the best known, one after another. If there are none,
	// guided-swap finds some, in at most a third of Time.
	Centers []float64
	// Gap ends the proof once 1 − lower/upper is no more than this, or than SmallestGap.
	Gap float64
	// Time, if positive, limits the whole call, except for the principal-axes bound.
	Time time.Duration
	// Work, if positive, limits the proof by a count of its operations, which does
	// not depend on the machine or its load. It leaves out the first search for centres.
	Work float64
	// Workers is the most goroutines to use. It changes the result only through Time.
	Workers int
	Seed    uint64
	// Progress, if set, is called whenever a bound improves, and if the proof becomes overdue.
	Progress func(Progress)
}

// Progress is an interval that holds the optimum.
type Progress struct {
	// Upper is the cost of the best centres found, and Lower is proved.
	Upper, Lower float64
	// Seconds is the time of the proof, without the first search for centres.
	Seconds float64
	// Cases is the number of cases that have been bounded: 1 without branching.
	Cases int
	// Overdue says that the time is up, and that the proof goes on only to the principal-axes bound.
	Overdue bool
}

// Gap returns 1 − Lower/Upper.
func (p Progress) Gap() float64 {
	if p.Lower >= p.Upper {
		return 0
	}
	return 1 - p.Lower/p.Upper
}

// A Result is a proved interval, with the evidence for both of its ends.
type Result struct {
	Progress
	// Centers cost Upper.
	Centers     []float64
	Certificate *certificate.Certificate
	// Reached reports whether the gap is as small as was asked.
	Reached bool
	// Reason says, in sentences, why the proof ended where it did.
	Reason string
	// Work is in the units of Options.Work.
	Work float64
}

// Supports reports whether bounds can be proved for an objective.
func Supports(o algorithms.Objective) bool {
	return o.Known() && (o.Name() == algorithms.SSE || o.Name() == algorithms.Distance)
}

// Prove bounds the least cost of k centres for data with a row for each point.
//
// For the sum of squares, it first takes the principal-axes bound, even if that
// outlasts Options.Time. Only where n·d·min(n, d) exceeds 2·10⁹ can the end of
// ctx, or too little Options.Work, forgo it and leave the bound 0.
//
// Reaching a limit, or the end of ctx, is no error: the result then holds what
// was proved so far.
func Prove(ctx context.Context, data mat.Matrix, o Options) (Result, error) {
	if !Supports(o.Objective) {
		return Result{}, fmt.Errorf("bounds can be proved for sse and distance, but not for %s", o.Objective)
	}
	if !(o.Gap >= 0 && o.Gap < 1) {
		return Result{}, fmt.Errorf("the gap is %v; it must be at least 0 and less than 1, such as 1e-4", o.Gap)
	}
	if o.Time < 0 || !(o.Work >= 0) {
		return Result{}, errors.New("a limit is negative")
	}
	timed := ctx
	if o.Time > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, o.Time)
		defer cancel()
	}
	points, isDense := data.(*mat.Dense)
	if !isDense {
		points = mat.DenseCopyOf(data)
	}
	best, err := firstIncumbent(timed, points, o)
	if err != nil {
		return Result{}, err
	}
	p := &prover{options: o, caller: ctx, crew: newCrew(timed, o.Workers, o.Work), began: time.Now(), best: best, cases: 1}
	return p.prove(points), nil
}

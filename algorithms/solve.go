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

// A Budget ends a trial at whichever of its limits comes first. A method that
// stops earlier is restarted, and keeps its best by its own objective.
// The zero Budget runs it once, under its own stopping rule.
type Budget struct {
	Passes float64
	Time   time.Duration
}

// Options are the settings of one trial.
type Options struct {
	K      int
	Seed   uint64
	Budget Budget
	// Workers is the most goroutines that share a large pass. Below 2 there is
	// no sharing. It never changes the result.
	Workers int
	// Observe, if set, is called off the clock whenever the answer changes.
	// It must not keep the centres. It returns true to end the trial.
	Observe func(Progress) (stop bool)
}

// A Result is an answer, and what it cost.
type Result struct {
	Centers []float64
	// Objective is the method's own, or +Inf if it had no time to evaluate its answer.
	Objective float64
	Passes    float64
	Seconds   float64
}

// Progress is the result so far.
type Progress = Result

// Solve wraps these, for a method that misbehaves.
var (
	ErrPanic   = errors.New("panic")
	ErrInvalid = errors.New("invalid answer")
)

// polishShare is the part of a budget kept back for polish=true.
const polishShare = 0.1

// Solve runs one trial. If ctx ends first, it returns the best answer so far
// together with the context's error. A method's panic comes back as an error.
func Solve(ctx context.Context, m Method, data *Data, o Options) (Result, error) {
	if err := m.Check(data, o.K); err != nil {
		return Result{}, err
	}
	if !(o.Budget.Passes >= 0) || o.Budget.Time < 0 {
		return Result{}, errors.New("the budget is negative")
	}
	a := m.algorithm
	if preparer, ok := a.(Preparer); ok {
		ready, release, err := preparer.Prepare(ctx, data, o.K)
		if err != nil {
			return Result{}, err
		}
		defer release()
		a = ready
	}
	p := &Problem{data: data, k: o.K, rand: repro.NewRand(o.Seed), observe: o.Observe, objective: math.Inf(1)}
	p.meter = meter{ctx: ctx, perPass: float64(data.points.N) * float64(o.K), start: time.Now()}
	p.scanner = geometry.NewScanner(data.points, o.Workers)
	err := p.search(a, o.Budget, m.common.Polish)
	result := p.result()
	switch {
	case ctx.Err() != nil && !errors.Is(err, context.Cause(ctx)):
		err = context.Cause(ctx)
	case err == nil && p.answer == nil:
		err = fmt.Errorf("%w: the method proposed no centres", ErrInvalid)
	}
	return result, err
}

func (p *Problem) search(a Algorithm, budget Budget, polish bool) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrPanic, cause)
		}
	}()
	p.allow(budget, 1)
	if polish {
		p.allow(budget, 1-polishShare)
	}
	for {
		before := p.spent
		if err := errors.Join(a.Run(p), p.fault); err != nil {
			return err
		}
		// A method that is charged nothing would never spend its passes.
		if budget == (Budget{}) || p.Done() || budget.Time == 0 && p.spent == before {
			break
		}
	}
	if polish && p.answer != nil {
		p.allow(budget, 1)
		p.polish()
	}
	return nil
}

// polish replaces the answer whatever the method's own objective says of it,
// so the objective becomes the sum of squares.
func (p *Problem) polish() {
	part := p.startFrom(slices.Clone(p.answer))
	for i := 0; i < longestDescent && p.step(part, refillEmpty); i++ {
		p.accept(part.Centers, part.Cost())
	}
}

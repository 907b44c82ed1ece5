package algorithms

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/swarmbench/swarmbench/internal/clock"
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
	K    int
	Seed uint64
	// Objective is the contest's. The zero value is the sum of squares.
	Objective Objective
	Budget    Budget
	// Start, if set, is k centres from which the first run begins, for a method
	// that has the choice of start that kmeans has. Others ignore it.
	Start []float64
	// Timeout, if positive, ends the trial with ErrTimeout after so much of the
	// method's own time, of which Observe is no part.
	Timeout time.Duration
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
	// Labels give each point a cluster. They are nil unless the method proposed them.
	Labels []int
	// Objective is the cost that the method claims, or +Inf if it had no time to
	// evaluate its answer. A Lloyd step claims the sum of squares of its clusters,
	// which is above the cost of their means if any point has yet to move.
	Objective float64
	// ClaimedIn is the objective of that claim: the method's, or after polishing the contest's.
	ClaimedIn Objective
	// CutShort is set if the budget ended before the method's schedule did, or before its polish.
	CutShort bool
	Passes   float64
	Seconds  float64
}

// Progress is the result so far.
type Progress = Result

// Solve wraps these, for a method that misbehaves.
var (
	ErrPanic   = errors.New("panic")
	ErrInvalid = errors.New("invalid answer")
	ErrTimeout = errors.New("timed out")
)

// polishShare is the part of a budget kept back for polish=true.
const polishShare = 0.1

// Solve runs one trial. If ctx ends first, it returns the best answer so far
// together with the context's error. A method's panic comes back as an error.
func Solve(ctx context.Context, m Method, data *Data, o Options) (Result, error) {
	if err := m.CheckUnder(o.Objective, data, o.K); err != nil {
		return Result{}, err
	}
	if !(o.Budget.Passes >= 0) || o.Budget.Time < 0 {
		return Result{}, errors.New("the budget is negative")
	}
	if o.Start != nil && (len(o.Start) != o.K*data.points.D || !geometry.Usable(o.Start)) {
		return Result{}, fmt.Errorf("the start must be %d finite centres of %d attributes", o.K, data.points.D)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var alarm *time.Timer
	if o.Timeout > 0 {
		alarm = time.AfterFunc(o.Timeout, func() { cancel(fmt.Errorf("%w after %v", ErrTimeout, o.Timeout)) })
		defer alarm.Stop()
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
	p := newProblem(ctx, data, o)
	p.alarm = alarm
	p.aimAt(m.Objective(o.Objective))
	p.claimedIn = p.objective
	err := p.search(a, o, m.common.Polish)
	result := p.result(p.elapsed())
	switch {
	case ctx.Err() != nil && !errors.Is(err, context.Cause(ctx)):
		err = context.Cause(ctx)
	case err == nil && p.answer.centers == nil:
		err = p.errNoAnswer()
	}
	return result, err
}

func newProblem(ctx context.Context, data *Data, o Options) *Problem {
	p := &Problem{
		meter: meter{
			ctx:     ctx,
			perPass: float64(data.points.N) * float64(o.K),
			start:   clock.Now(),
			timeout: o.Timeout,
		},
		data:    data,
		k:       o.K,
		rand:    repro.NewRand(o.Seed),
		scanner: geometry.NewScanner(data.points, o.Workers),
		answer:  answer{claim: math.Inf(1)},
		given:   o.Start,
		observe: o.Observe,
	}
	if data.points.Wide() {
		p.scanner.Unclocked = p.offTheClock
	}
	return p
}

func (p *Problem) aimAt(o Objective) {
	p.objective = o
	p.evaluator = p.evaluatorOf(o)
}

func (p *Problem) search(a Algorithm, o Options, polish bool) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrPanic, cause)
		}
	}()
	if !polish {
		p.allow(o.Budget, 1)
		return p.restart(a, o.Budget)
	}
	p.allow(o.Budget, 1-polishShare)
	if err := p.restart(a, o.Budget); err != nil || p.answer.centers == nil {
		return err
	}
	p.allow(o.Budget, 1)
	p.polish(o.Objective)
	return p.fault
}

// restart runs a method again and again, until the budget is spent.
func (p *Problem) restart(a Algorithm, budget Budget) error {
	for ; ; p.restarts++ {
		before := p.spent
		if err := errors.Join(a.Run(p), p.fault); err != nil {
			return err
		}
		// A method that is charged nothing would never spend its passes.
		idle := budget.Time == 0 && p.spent == before
		if budget == (Budget{}) || p.Done() || idle {
			return nil
		}
	}
}

// polish replaces the answer, whatever the method's own objective says of it.
func (p *Problem) polish(contest Objective) {
	unpolished := p.answer.claim
	p.aimAt(contest)
	p.answer.claim = math.Inf(1)
	p.improve(slices.Clone(p.answer.centers), defaultLocalSearch.toOptimum())
	if math.IsInf(p.answer.claim, 1) {
		p.answer.claim = unpolished
	}
	p.cutShort = p.cutShort || !p.stopped && (p.refused || p.late())
}

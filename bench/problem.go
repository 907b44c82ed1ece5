package bench

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/measure"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/score"
)

// A Problem is a data set laid out for clustering, at any k. A study's trials
// run on one, and so does [Problem.Solve]. It is safe for concurrent use.
type Problem struct {
	set        *datasets.Instance
	data       *algorithms.Data
	classMeans [][]float64
}

// NewProblem checks a data set and lays it out.
func NewProblem(set *datasets.Instance) (*Problem, error) {
	return newProblem(set, map[*mat.Dense]outcome[*algorithms.Data]{})
}

// newProblem shares the layout of a matrix between the instances that have it.
func newProblem(set *datasets.Instance, laidOut map[*mat.Dense]outcome[*algorithms.Data]) (*Problem, error) {
	data, err := remember(laidOut, set.Data, func() (*algorithms.Data, error) { return algorithms.NewData(set.Data) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", set.Label, err)
	}
	p := &Problem{set: set, data: data}
	if set.Classes != nil {
		p.classMeans = score.ClassMeans(set.Data, set.Classes)
	}
	return p, nil
}

// Data returns the points as the methods see them.
func (p *Problem) Data() *algorithms.Data { return p.data }

// Check reports why a method cannot run with these options, if so.
func (p *Problem) Check(m algorithms.Method, o algorithms.Options) error {
	if m.Info().Unmetered && o.Budget.Passes > 0 {
		return fmt.Errorf("the method works outside the meter, so passes cannot limit it; "+
			"give --time or --budget own, or a budget to it alone, as in %s:budget=own", m.Label())
	}
	if err := m.CheckUnder(o.Objective, p.data, o.K); err != nil {
		return err
	}
	return o.Objective.Check(p.data, o.K)
}

// Known returns what the catalogue knows of the lowest cost at some k. Its Status
// is empty if that is no value.
func (p *Problem) Known(objective algorithms.Objective, k int) model.Reference {
	known := p.lookUp(objective, k)
	known.Total = p.total(objective)
	return known
}

func (p *Problem) lookUp(objective algorithms.Objective, k int) (known model.Reference) {
	known.Value, known.Status, _ = p.set.BestUnder(objective.String(), k)
	known.Lower, _ = p.set.LowerBound(objective.String(), k)
	return known
}

// total returns the cost of one centre at the mean, or 0 if that is not finite.
func (p *Problem) total(objective algorithms.Objective) float64 {
	mean := p.data.Partition(p.data.Point(nil, 0)).Means
	total := p.data.Cost(objective, mean)
	if !isFinite(total) {
		return 0
	}
	return total
}

// SolveOptions are the settings of [Problem.Solve].
type SolveOptions struct {
	algorithms.Options
	// Measures names the measures to score beyond the usual ones, such as "silhouette".
	Measures []string
}

// An Outcome is the answer of one trial, with its scores.
type Outcome struct {
	measure.Answer
	// Scores holds the cost and each other measure by its name, with NaN where
	// one does not apply.
	Scores map[string]float64
	// Reference is the best-known cost, or nil.
	Reference       *model.Reference
	Passes, Seconds float64
	// FalseClaim and CutShort are as in [model.Record].
	FalseClaim *float64
	CutShort   bool
}

// Solve runs and scores one trial as a study would, and stores nothing. If ctx
// ends after the method has any answer, that comes back with the error.
func (p *Problem) Solve(ctx context.Context, m algorithms.Method, o SolveOptions) (*Outcome, error) {
	if err := p.Check(m, o.Options); err != nil {
		return nil, err
	}
	result, err := algorithms.Solve(ctx, m, p.data, o.Options)
	interrupted := err != nil && ctx.Err() != nil
	if result.Centers == nil || err != nil && !interrupted {
		return nil, err
	}
	// Only a score that is stored must keep its last bits from version to version.
	judged := p.judgeBy(p.data.QuickPartition, result.Centers, result.Labels)
	if !interrupted {
		judged.Cancel = ctx.Done()
	}
	scores := map[string]float64{model.Cost: judged.cost(o.Objective, o.Objective.String())}
	for _, m := range measure.All() {
		scores[m.Name] = math.NaN()
		if !m.OnRequest || slices.Contains(o.Measures, m.Name) && !interrupted {
			scores[m.Name] = judged.score(m)
		}
	}
	known := p.lookUp(o.Objective, o.K)
	if p.set.GivenBest != nil {
		known.Value, known.Status = *p.set.GivenBest, model.Given
	}
	outcome := &Outcome{
		Answer: judged.Answer, Scores: scores, Passes: result.Passes, Seconds: result.Seconds,
		FalseClaim: judged.falseClaim(result), CutShort: result.CutShort,
	}
	if known.Status != "" {
		known.Total = p.total(o.Objective)
		outcome.Reference = &known
	}
	return outcome, cmp.Or(err, ctx.Err())
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

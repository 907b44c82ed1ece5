// Package cluster clusters one data set with one method, for the sake of the
// clusters themselves: it is the command "swarmbench cluster" as a library.
//
// [Run] takes an instance and one or more values of k. Each k is one trial, run
// and scored as in a study. The [Result] gives a summary for people, JSON, labels
// that line up with the input's rows, centres in the input's units, and pictures.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/datasets"
)

// Options are the settings of [Run].
type Options struct {
	// Ks lists the numbers of clusters to try. If empty, it is the instance's K.
	Ks   []int
	Seed uint64
	// Objective is what the answers are judged by, and what a general-purpose
	// method minimises. The zero value is the sum of squares.
	Objective algorithms.Objective
	// Budget is for each k. The zero value is the method's own stopping rule.
	Budget algorithms.Budget
	// Workers is the most goroutines to use. They take a k each, or share the
	// passes of one. Their number changes a result only through a limit on time.
	Workers int
	// Silhouette asks for that slow score at a single k. Several always get it.
	Silhouette bool
	// Bound asks for a proved lower bound at each k, in at most [BoundTime] each.
	Bound bool
	// BoundProgress, if set, hears how the proof for a single k goes.
	BoundProgress func(bound.Progress)
}

// A Result holds a clustering for each k, in rising order.
type Result struct {
	Instance    *datasets.Instance
	Method      string
	Objective   algorithms.Objective
	Seed        uint64
	Clusterings []*Clustering
	// Interrupted says that the context ended first. Clusterings that were under
	// way are then only the best so far, and later values of k are lacking.
	Interrupted bool

	several   bool                 // more than one k was asked for
	minimised algorithms.Objective // by the method
}

// Run checks every k, and then clusters the instance at each. If ctx ends after
// the method has any answer, that answer is returned and the error is nil.
func Run(ctx context.Context, in *datasets.Instance, m algorithms.Method, o Options) (*Result, error) {
	j, err := newJob(in, m, o)
	if err != nil {
		return nil, err
	}
	clusterings := make([]*Clustering, len(j.Ks))
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(j.sideBySide())
	for i, k := range j.Ks {
		group.Go(func() (err error) {
			clusterings[i], err = j.cluster(working, k)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	clusterings = slices.DeleteFunc(clusterings, func(c *Clustering) bool { return c == nil })
	if len(clusterings) == 0 {
		return nil, errors.Join(errors.New("interrupted before there was any answer"), context.Cause(ctx))
	}
	return &Result{
		Instance:    in,
		Method:      m.Label(),
		Objective:   o.Objective,
		Seed:        o.Seed,
		Clusterings: clusterings,
		Interrupted: ctx.Err() != nil,
		several:     len(j.Ks) > 1,
		minimised:   m.Objective(o.Objective),
	}, nil
}

// A job is a call of [Run], checked and with its data laid out.
type job struct {
	Options  // with Ks in order, and not empty
	instance *datasets.Instance
	method   algorithms.Method
	problem  *bench.Problem
	totalSSE float64 // around the mean of the data
}

func newJob(in *datasets.Instance, m algorithms.Method, o Options) (*job, error) {
	o.Ks = slices.Compact(slices.Sorted(slices.Values(o.Ks)))
	if len(o.Ks) == 0 {
		if err := in.NeedK(); err != nil {
			return nil, err
		}
		o.Ks = []int{in.K}
	}
	if in.GivenBest != nil && len(o.Ks) > 1 {
		return nil, fmt.Errorf("%s: best= holds for one k; give a single k, or leave it out", in.Label)
	}
	if o.Bound && !bound.Supports(o.Objective) {
		return nil, fmt.Errorf("no bound can be proved for the objective %s", o.Objective.Name())
	}
	problem, err := bench.NewProblem(in)
	if err != nil {
		return nil, err
	}
	j := &job{Options: o, instance: in, method: m, problem: problem}
	// The largest k is the likeliest to be refused, and its message gives the limit.
	for _, k := range slices.Backward(o.Ks) {
		if err := problem.Check(m, j.trial(k).Options); err != nil {
			return nil, fmt.Errorf("%s: %w", in.Label, err)
		}
	}
	problem.Data().ShareScoring(j.workersForEach())
	j.totalSSE = problem.Data().TotalSSE()
	return j, nil
}

// sideBySide returns how many values of k run at the same time.
func (j *job) sideBySide() int { return max(1, min(j.Workers, len(j.Ks))) }

func (j *job) workersForEach() int { return max(1, j.Workers/j.sideBySide()) }

func (j *job) trial(k int) bench.SolveOptions {
	trial := bench.SolveOptions{Options: algorithms.Options{
		K: k, Seed: j.Seed, Objective: j.Objective, Budget: j.Budget, Workers: j.workersForEach(),
	}}
	if j.Silhouette || len(j.Ks) > 1 {
		trial.Measures = []string{silhouette}
	}
	return trial
}

// cluster returns nil, and no error, if ctx ends before there is an answer.
func (j *job) cluster(ctx context.Context, k int) (*Clustering, error) {
	interrupted := func() bool { return ctx.Err() != nil }
	if interrupted() {
		return nil, nil //nolint:nilnil // see above
	}
	outcome, err := j.problem.Solve(ctx, j.method, j.trial(k))
	if err != nil && !interrupted() {
		return nil, fmt.Errorf("%s at k=%d: %w", j.method.Label(), k, err)
	}
	if outcome == nil {
		return nil, nil //nolint:nilnil // see above
	}
	c := j.describe(outcome)
	if j.Bound && !interrupted() {
		err = j.prove(ctx, c, outcome.Centers)
	}
	if err != nil && !interrupted() {
		return nil, fmt.Errorf("the bound at k=%d: %w", k, err)
	}
	return c, nil
}

package bench

import (
	"context"
	"fmt"
	"io"

	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"

	"github.com/swarmbench/swarmbench/bench/model"
)

// tasks lists the kinds of problem that a study can pose.
func tasks() []task {
	return []task{clustering{}, discretization{}}
}

// A task is all that differs between clustering and discretisation. Planning,
// running, storing, replaying and exporting are shared.
type task interface {
	describe() model.Task
	// check refuses settings that mean nothing for the task.
	check(model.Settings) error
	// method resolves a name with options.
	method(ctx context.Context, spec string, r *resolver) (method, error)
	// instance prepares a data set, and completes its description.
	instance(set *datasets.Instance, info *model.Instance, r *resolver) (instance, error)
}

// A method is an algorithm with its parameters set. Its describe, like an
// instance's, returns the same pointer each time.
type method interface {
	describe() *model.Method
	io.Closer
}

// An instance is loaded data, shared by all trials.
type instance interface {
	describe() *model.Instance
	// solver checks that a method of the same task can run on the instance.
	solver(method, model.Settings) (solver, error)
}

// A solver runs a trial and scores it. It is called from many goroutines, and
// sets the record's passes, seconds, scores, solution and trace. Its error is
// the method's failure.
type solver func(context.Context, trial) (model.Record, error)

// A trial is what tells one run of a cell from another.
type trial struct {
	run  int
	seed uint64
	// sharedSeed is the same for every method in this run on this instance.
	sharedSeed uint64
}

func taskNamed(name string) (task, error) {
	var names []string
	for _, t := range tasks() {
		if t.describe().Name == name {
			return t, nil
		}
		names = append(names, t.describe().Name)
	}
	return nil, fmt.Errorf("unknown task %q; %s", name, param.Remedy(name, names))
}

// TaskOf returns the task that a built-in algorithm belongs to, and
// [study.Clustering] for any other name.
func TaskOf(algorithm string) string {
	name, _ := param.Split(algorithm)
	for _, t := range tasks() {
		if _, err := t.method(context.Background(), name, new(resolver)); err == nil {
			return t.describe().Name
		}
	}
	return study.Clustering
}

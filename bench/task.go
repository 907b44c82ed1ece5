package bench

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"
)

// tasks lists the kinds of problem that a study can pose. The first is the usual one.
func tasks() []task {
	return []task{clustering{}, discretization{}}
}

// A task is all that differs between clustering and discretisation: its methods,
// defaults, rules and measures. Planning, running, storing and replaying are shared.
type task interface {
	name() string
	builtins() []Builtin
	// describe returns the task with its measures, the user's included.
	describe(r *resolver) (model.Task, error)
	// contests returns an empty group for each contest that a study's group
	// holds, or refuses settings that mean nothing for the task.
	contests(asked *study.Group, r *resolver) ([]*model.Group, error)
	// request has a group score a measure, which it adds to t if need be.
	request(name string, t *model.Task, g *model.Group, r *resolver) error
	// method resolves a name with options.
	method(ctx context.Context, spec string, r *resolver) (method, error)
	// instance prepares a data set, and completes its description.
	instance(set *datasets.Instance, info *model.Instance, r *resolver) (instance, error)
}

// A method has its parameters set. Its describe, like an instance's, returns the
// same pointer each time.
type method interface {
	describe() *model.Method
	io.Closer
}

// An instance is loaded data, shared by all trials.
type instance interface {
	describe() *model.Instance
	// enter notes in the description what is known of the instance in a group.
	enter(g *model.Group) error
	// solver checks that a cell on this instance can run.
	solver(c *cell) (solver, error)
	// rescorer returns a function that scores stored answers as a group does,
	// or nil if the task has no measure that can be added later.
	rescorer(t *model.Task, g *model.Group) rescorer
}

// A solver runs a trial and scores it, in the layout of its cell. It is called
// from many goroutines, and leaves the run and the seed to its caller. Its error
// is the method's failure.
type solver func(context.Context, attempt) (model.Trial, error)

// A rescorer returns some measures of a stored answer.
type rescorer func(ctx context.Context, r *model.Record, measures []model.Measure) ([]float64, error)

// An attempt is what tells one run of a cell from another.
type attempt struct {
	seed uint64
	// sharedSeed is the same for every method in this run on this instance.
	sharedSeed uint64
	settings   model.Settings
}

func taskNamed(name string) (task, error) {
	if name == "" {
		return tasks()[0], nil
	}
	spelling := strings.Replace(strings.ToLower(name), "isation", "ization", 1)
	var names []string
	for _, t := range tasks() {
		if t.name() == spelling {
			return t, nil
		}
		names = append(names, t.name())
	}
	return nil, fmt.Errorf("unknown task %q; %s", name, param.Remedy(spelling, names))
}

// A Builtin is a built-in method of any task, with its parameters set.
type Builtin interface {
	Info() algorithms.Info
	Label() string
	Key() string
	Parameters() []algorithms.Parameter
}

// A Listing is a task with its built-in methods, at their defaults, and measures.
type Listing struct {
	Task     string
	Methods  []Builtin
	Measures []model.Measure
}

// Builtins lists the built-in methods of every task.
func Builtins() []Listing {
	var listings []Listing
	for _, t := range tasks() {
		described, _ := t.describe(newResolver(Environment{}, nil)) // only a user's measure can be at fault
		listings = append(listings, Listing{Task: t.name(), Methods: t.builtins(), Measures: described.All()})
	}
	return listings
}

// ParseBuiltin returns the built-in method that a name with options describes,
// in each task that has one.
func ParseBuiltin(ctx context.Context, spec string) ([]Builtin, error) {
	var found []Builtin
	var refusal error
	for _, t := range tasks() {
		m, err := t.method(ctx, spec, newResolver(Environment{}, nil))
		if builtin, ok := m.(Builtin); ok && err == nil {
			found = append(found, builtin)
		} else if t == taskOf(spec) {
			refusal = err
		}
	}
	if found == nil {
		return nil, refusal
	}
	return found, nil
}

// TaskOf returns the first task that has all of some built-in methods, or else
// that of the first method. For other names it is [study.Clustering].
func TaskOf(specs ...string) string {
	for _, t := range tasks() {
		if !slices.ContainsFunc(specs, func(spec string) bool { return !hasMethod(t, spec) }) {
			return t.name()
		}
	}
	return taskOf(specs[0]).name()
}

func taskOf(spec string) task {
	for _, t := range tasks() {
		if hasMethod(t, spec) {
			return t
		}
	}
	return tasks()[0]
}

func hasMethod(t task, spec string) bool {
	name, _ := param.Split(spec)
	return slices.ContainsFunc(t.builtins(), func(m Builtin) bool { return strings.EqualFold(m.Info().Name, name) })
}

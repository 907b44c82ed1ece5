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
		names := newResolver(Environment{}, nil)
		described, _ := t.describe(names) // only a user's measure can be at fault
		for _, f := range algorithms.ObjectiveFunctions() {
			// A task that cannot score an objective refuses it, and so does not list it.
			_ = t.request(f.Info().Name, &described, &model.Group{Costs: map[string]model.Objective{}}, names)
		}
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

// TasksOf returns the tasks that have all of some built-in methods, with their
// options. If there is none, it returns the task of the first method, which for
// any other name is [study.Clustering].
func TasksOf(specs ...string) []string {
	var names []string
	for _, t := range tasks() {
		if !slices.ContainsFunc(specs, func(spec string) bool { return !takes(t, spec) }) {
			names = append(names, t.name())
		}
	}
	if names == nil {
		return []string{taskOf(specs...).name()}
	}
	return names
}

// takes reports whether a task has a built-in method of a spec's name, with each of its options.
func takes(t task, spec string) bool {
	m := builtinOf(t, spec)
	if m == nil {
		return false
	}
	_, options := param.Split(spec)
	for _, o := range options {
		isIt := func(p algorithms.Parameter) bool { return strings.EqualFold(p.Name, o.Key) }
		if !slices.ContainsFunc(m.Parameters(), isIt) {
			return false
		}
	}
	return true
}

// taskOf returns the first task that has methods of all these names, or else the
// first that has the first of them, or else the usual task.
func taskOf(specs ...string) task {
	for _, wanted := range [][]string{specs, specs[:1]} {
		for _, t := range tasks() {
			if !slices.ContainsFunc(wanted, func(spec string) bool { return builtinOf(t, spec) == nil }) {
				return t
			}
		}
	}
	return tasks()[0]
}

// builtinOf returns the task's method that has the name in a spec, or nil.
func builtinOf(t task, spec string) Builtin {
	name, _ := param.Split(spec)
	for _, m := range t.builtins() {
		if strings.EqualFold(m.Info().Name, name) {
			return m
		}
	}
	return nil
}

package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/external"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"

	"github.com/swarmbench/swarmbench/bench/model"
)

// An Environment is what the names in a study are looked up in. The zero value
// has the built-in algorithms and data sets, and says nothing.
type Environment struct {
	// Algorithms are the caller's own, which a study names like built-in ones.
	Algorithms []algorithms.Algorithm
	// Stdin is read for a data set named "-".
	Stdin io.Reader
	// Notify, if set, gets each notice for the user as a sentence.
	Notify func(notice string)
	// TrustFolder lets [Reopen] and [Verify] start the external programs that a
	// folder of results names. A study's own programs need no such leave.
	TrustFolder bool
}

func (e *Environment) notifyf(format string, args ...any) {
	if e.Notify != nil {
		e.Notify(fmt.Sprintf(format, args...))
	}
}

// A resolver looks up names for one plan, and keeps what its methods and
// instances share.
type resolver struct {
	Environment
	programs []study.Program
	started  map[string]outcome[*external.Program]
	loader   *datasets.Loader
	laidOut  map[*mat.Dense]outcome[*layout]
}

func newResolver(env Environment, programs []study.Program) *resolver {
	r := &resolver{
		Environment: env,
		programs:    programs,
		started:     map[string]outcome[*external.Program]{},
		loader:      datasets.NewLoader(),
		laidOut:     map[*mat.Dense]outcome[*layout]{},
	}
	r.loader.Stdin, r.loader.Notify = env.Stdin, env.Notify
	return r
}

type outcome[T any] struct {
	value T
	err   error
}

// remember computes the outcome for a key only once.
func remember[K comparable, T any](memo map[K]outcome[T], key K, compute func() (T, error)) (T, error) {
	o, ok := memo[key]
	if !ok {
		o.value, o.err = compute()
		memo[key] = o
	}
	return o.value, o.err
}

// close ends the programs that were started.
func (r *resolver) close() error {
	var err error
	for _, program := range r.started {
		if program.err == nil {
			err = errors.Join(err, program.value.Close())
		}
	}
	return err
}

// ParseMethod is [algorithms.Parse] for a spec that may name one of some external
// programs, which it then starts. Close the method after use.
func ParseMethod(ctx context.Context, spec string, programs []study.Program) (algorithms.Method, error) {
	r := newResolver(Environment{}, programs)
	m, _, err := r.parse(ctx, spec)
	if err != nil {
		err = errors.Join(err, r.close())
	}
	return m, err
}

// parse returns the method of a spec, and its program if it is external.
func (r *resolver) parse(ctx context.Context, spec string) (algorithms.Method, study.Program, error) {
	name, _ := param.Split(spec)
	i := slices.IndexFunc(r.programs, func(p study.Program) bool { return strings.EqualFold(p.Name, name) })
	if i < 0 {
		m, err := algorithms.Parse(spec, r.Algorithms...)
		return m, study.Program{}, err
	}
	p := r.programs[i]
	program, err := remember(r.started, p.Name, func() (*external.Program, error) { return external.Open(ctx, p.Name, p.Args, p.Dir) })
	if err != nil {
		return algorithms.Method{}, p, err
	}
	m, err := algorithms.Parse(spec, append(slices.Clip(r.Algorithms), program)...)
	return m, p, err
}

// A configured algorithm, of any task, can be described in a manifest.
type configured interface {
	Info() algorithms.Info
	Label() string
	Key() string
	Parameters() []algorithms.Parameter
}

func describeMethod(m configured) *model.Method {
	info := m.Info()
	d := &model.Method{
		Label: m.Label(), Key: m.Key(), Name: info.Name, Revision: info.Revision,
		Summary: info.Summary, Source: string(info.Source), Notes: info.Notes, Citation: info.Citation,
		Objective: info.Objective, Unmetered: info.Unmetered,
	}
	for _, p := range m.Parameters() {
		d.Parameters = append(d.Parameters, model.Parameter{Name: p.Name, Value: p.Value})
	}
	return d
}

// load returns a task's instance of a data set, whose paths start from dir.
func (r *resolver) load(ctx context.Context, t task, dir, spec string) (instance, error) {
	set, err := r.loader.LoadIn(ctx, dir, spec)
	if err != nil {
		return nil, err
	}
	info := &model.Instance{
		Label: set.Label, Dataset: set.Name, Spec: spec, Hash: set.Hash, ClassHash: set.ClassHash,
		Scale: set.Scaling.Name, Credit: set.Credit, ClassNote: set.ClassNote, Notes: set.Notes,
	}
	info.N, info.D = set.Data.Dims()
	if len(set.Files) > 0 {
		info.Dir = dir
	}
	if set.Classes != nil {
		info.Classes = slices.Max(set.Classes) + 1
	}
	return t.instance(set, info, r)
}

package bench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/external"
	"github.com/swarmbench/swarmbench/bench/measure"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/fingerprint"
	"github.com/swarmbench/swarmbench/internal/param"
)

// A resolver looks up names for one plan, and keeps what its methods and
// instances share. It serves one goroutine.
type resolver struct {
	Environment
	programs     []study.Program
	loader       *datasets.Loader
	measures     []measure.Measure
	started      map[string]outcome[*external.Program]
	laidOut      map[*mat.Dense]outcome[*algorithms.Data]
	objectives   map[string]outcome[algorithms.Objective]
	fingerprints map[string]outcome[string]
}

func newResolver(env Environment, programs []study.Program) *resolver {
	r := &resolver{
		Environment:  env,
		programs:     programs,
		loader:       datasets.NewLoader(),
		measures:     append(measure.All(), env.Measures...),
		started:      map[string]outcome[*external.Program]{},
		laidOut:      map[*mat.Dense]outcome[*algorithms.Data]{},
		objectives:   map[string]outcome[algorithms.Objective]{},
		fingerprints: map[string]outcome[string]{},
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
	m, err := r.parseMethod(ctx, spec)
	if err != nil {
		err = errors.Join(err, r.close())
	}
	return m, err
}

func (r *resolver) parseMethod(ctx context.Context, spec string) (algorithms.Method, error) {
	extras := algorithms.Extras{Algorithms: r.Algorithms, Objectives: r.Objectives}
	name, _ := param.Split(spec)
	if p, ok := r.program(name); ok {
		program, err := remember(r.started, p.Name, func() (*external.Program, error) {
			return external.Open(ctx, p.Name, p.Args, p.Dir, external.Ignore(r.outputs()...))
		})
		if err != nil {
			return algorithms.Method{}, err
		}
		extras.Algorithms = append(slices.Clip(r.Algorithms), program)
	}
	return extras.Parse(spec)
}

func (r *resolver) program(name string) (study.Program, bool) {
	for _, p := range r.programs {
		if strings.EqualFold(p.Name, name) {
			return p, true
		}
	}
	return study.Program{}, false
}

func describeMethod(m Builtin) *model.Method {
	info := m.Info()
	return &model.Method{
		Label: m.Label(), Key: m.Key(), Name: info.Name, Revision: info.Revision,
		Parameters: describeParameters(m.Parameters()),
		Summary:    info.Summary, Source: string(info.Source), Notes: info.Notes, Citation: info.Citation,
		Unmetered: info.Unmetered,
	}
}

func describeParameters(parameters []algorithms.Parameter) []model.Parameter {
	var described []model.Parameter
	for _, p := range parameters {
		described = append(described, model.Parameter{Name: p.Name, Value: p.Value})
	}
	return described
}

// describeCode adds to the description of a user's method what identifies its code.
func (r *resolver) describeCode(m *model.Method) (err error) {
	if p, ok := r.program(m.Name); ok {
		m.Program, m.ProgramDir = p.Args, p.Dir
		m.Fingerprint = fmt.Sprintf("%012x", m.Revision) // a program's revision is a hash of its files
		return describeSources(m, r.started[p.Name].value)
	}
	for _, a := range r.Algorithms {
		if a.Info().Name == m.Name {
			m.Fingerprint, err = r.fingerprint("algorithm "+m.Name, a)
		}
	}
	return err
}

// describeSources lists a program's files, by paths that start from its folder.
func describeSources(m *model.Method, program *external.Program) error {
	start, err := filepath.Abs(m.ProgramDir)
	if err != nil {
		return err
	}
	for _, path := range program.Files() {
		relative, err := filepath.Rel(start, path)
		if err != nil { // it is on another drive
			relative = path
		}
		m.Sources = append(m.Sources, filepath.ToSlash(relative))
		m.SourceDigests = append(m.SourceDigests, program.Digest(path))
	}
	return nil
}

// fingerprint identifies the code of something of the user's.
func (r *resolver) fingerprint(what string, value any) (string, error) {
	return remember(r.fingerprints, what, func() (string, error) {
		code, err := fingerprint.Of(value)
		if err != nil {
			return "", fmt.Errorf("%s: %w", what, err)
		}
		return code, nil
	})
}

func (r *resolver) parseObjective(spec string) (algorithms.Objective, error) {
	return remember(r.objectives, spec, func() (algorithms.Objective, error) {
		return algorithms.ParseObjective(spec, r.Objectives...)
	})
}

// describeObjectives returns the objective of an entry, or those of its grid.
func (r *resolver) describeObjectives(entry study.Entry) ([]model.Objective, error) {
	specs, _, err := entry.Expand()
	if err != nil {
		return nil, err
	}
	var all []model.Objective
	for _, spec := range specs {
		objective, err := r.parseObjective(spec)
		if err != nil {
			return nil, entry.Locate(err)
		}
		described, err := r.describeObjective(objective)
		if err != nil {
			return nil, err
		}
		all = append(all, described)
	}
	return all, nil
}

func (r *resolver) describeObjective(o algorithms.Objective) (described model.Objective, err error) {
	described = model.Objective{
		Spec: o.String(), Name: o.Name(), Title: o.Title(), Unchecked: !o.Known(),
		Parameters: describeParameters(o.Parameters()),
	}
	for _, f := range r.Objectives {
		if f.Info().Name == described.Name {
			described.Fingerprint, err = r.fingerprint("objective "+described.Name, f)
		}
	}
	return described, err
}

// objective returns the function that a description stands for.
func (r *resolver) objective(described model.Objective) (algorithms.Objective, error) {
	objective, err := r.parseObjective(described.Spec)
	if err != nil {
		return objective, fmt.Errorf("this program cannot compute %s: %w", described.Spec, err)
	}
	if described.Fingerprint == "" {
		return objective, nil
	}
	now, err := r.describeObjective(objective)
	if err == nil && now.Fingerprint != described.Fingerprint {
		err = fmt.Errorf("the code of the objective %s has changed; use the version that made the results", described.Spec)
	}
	return objective, err
}

// load returns a task's instance of a data set, whose paths start from dir. It
// also returns the value of the option best=, if there is one.
func (r *resolver) load(ctx context.Context, t task, dir, spec string) (in instance, given *float64, err error) {
	set, err := r.loader.LoadIn(ctx, dir, spec)
	if err != nil {
		return nil, nil, err
	}
	info := &model.Instance{
		Label: set.Label, Dataset: set.Name, Spec: spec, Hash: set.Hash, ClassHash: set.ClassHash,
		Classes: len(set.ClassNames),
		Scale:   set.Scaling.Name, Credit: set.Credit, ClassNote: set.ClassNote, Notes: set.Notes,
	}
	info.N, info.D = set.Data.Dims()
	if len(set.Files) > 0 {
		info.Dir = dir
	}
	in, err = t.instance(set, info, r)
	return in, set.GivenBest, err
}

// loadStored returns the data of a stored instance, which must be what it was.
func (r *resolver) loadStored(ctx context.Context, stored *model.Instance) (*datasets.Instance, error) {
	set, err := r.loader.LoadIn(ctx, store.StartDir(stored.Folder, stored.Dir), stored.Spec)
	if err != nil {
		return nil, fmt.Errorf("%w (paths start from the folder in which the study was run)", err)
	}
	if set.Hash != stored.Hash || set.ClassHash != stored.ClassHash {
		return nil, fmt.Errorf("the data of %s has changed since the study was run; restore it, or start a new study",
			stored.Spec)
	}
	same := *set
	same.K = stored.K
	return &same, nil
}

// restore returns a task's instance for a stored one, which stays its description.
func (r *resolver) restore(ctx context.Context, t task, stored *model.Instance) (instance, error) {
	set, err := r.loadStored(ctx, stored)
	if err != nil {
		return nil, err
	}
	return t.instance(set, stored, r)
}

package bench

import (
	"context"
	"errors"
	"fmt"

	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"

	"github.com/swarmbench/swarmbench/bench/model"
)

// ErrUntrusted means that a folder names an external program, and that
// [Environment].TrustFolder is not set.
var ErrUntrusted = errors.New("a program named in a folder of results is started only with --allow-programs")

// Reopen returns the plan of the study in a folder, so that it can be finished.
// Its methods and data must still be what they were. Close the plan after use.
func Reopen(ctx context.Context, dir string, env Environment) (*Plan, error) {
	m, err := store.ReadManifest(dir)
	if err != nil {
		return nil, err
	}
	r, err := newRestorer(m, env)
	if err != nil {
		return nil, err
	}
	for _, g := range m.Groups {
		for _, stored := range g.Cells {
			c, err := r.cell(ctx, g, stored)
			if err != nil {
				return nil, errors.Join(err, r.Close())
			}
			r.addCell(c)
		}
	}
	r.Task = r.task.describe() // new records have today's measures
	return r.Plan, nil
}

// A restorer makes stored cells runnable, and tries each name only once.
type restorer struct {
	*Plan
	resolved map[*model.Method]outcome[method]
	loaded   map[*model.Instance]outcome[instance]
}

func newRestorer(m *model.Manifest, env Environment) (*restorer, error) {
	task, err := taskNamed(m.Task.Name)
	if err != nil {
		return nil, err
	}
	var programs []study.Program
	for _, method := range m.Methods {
		if env.TrustFolder && len(method.Program) > 0 {
			programs = append(programs, study.Program{Name: method.Name, Args: method.Program, Dir: method.ProgramDir})
		}
	}
	return &restorer{
		Plan:     &Plan{Manifest: *m, env: newResolver(env, programs), task: task, byID: map[string]*cell{}},
		resolved: map[*model.Method]outcome[method]{},
		loaded:   map[*model.Instance]outcome[instance]{},
	}, nil
}

func (r *restorer) cell(ctx context.Context, g *model.Group, stored *model.Cell) (*cell, error) {
	m, err := remember(r.resolved, stored.Method, func() (method, error) { return r.method(ctx, stored.Method) })
	if err != nil {
		return nil, err
	}
	in, err := remember(r.loaded, stored.Instance, func() (instance, error) { return r.instance(ctx, stored.Instance) })
	if err != nil {
		return nil, err
	}
	if err := r.task.check(g.Settings); err != nil {
		return nil, err
	}
	c, err := newCell(r.Task.Name, m, in, g.Settings, stored.Runs)
	if err == nil && c.ID != stored.ID {
		return nil, fmt.Errorf("the stored settings of %s are not those that its trials were run with", stored)
	}
	return c, err
}

func (r *restorer) method(ctx context.Context, stored *model.Method) (method, error) {
	if len(stored.Program) > 0 && !r.env.TrustFolder {
		return nil, fmt.Errorf("%s runs %q, and %w", stored.Name, stored.Program, ErrUntrusted)
	}
	m, err := r.task.method(ctx, stored.Label, r.env)
	if err != nil {
		return nil, fmt.Errorf("this program cannot run %s: %w", stored.Label, err)
	}
	r.methods = append(r.methods, m)
	if now := m.describe().Key; now != stored.Key {
		return nil, fmt.Errorf("%s has changed from %s to %s; use the version that made the results", stored.Label, stored.Key, now)
	}
	return m, nil
}

func (r *restorer) instance(ctx context.Context, stored *model.Instance) (instance, error) {
	in, err := r.env.load(ctx, r.task, stored.Dir, stored.Spec)
	if err != nil {
		return nil, fmt.Errorf("%w (paths start from the folder in which the study was run)", err)
	}
	now := in.describe()
	if !now.SameData(stored) {
		return nil, fmt.Errorf("the data of %s has changed since the study was run; restore it, or start a new study", stored.Spec)
	}
	if now.Best != nil && stored.Best != nil && now.Best.Value != stored.Best.Value {
		r.env.notifyf("The results take %.12g as the best-known value of %s; it is now %.12g.", stored.Best.Value, stored.Label, now.Best.Value)
	}
	now.Label, now.Best, now.Reference = stored.Label, stored.Best, stored.Best
	stored.Picture = now.Picture
	return in, nil
}

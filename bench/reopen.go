package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"
)

// ErrUntrusted means that a folder names an external program, and that
// [Environment].TrustFolder is not set.
var ErrUntrusted = errors.New("a program named in a folder of results is started only with --allow-programs")

// Reopen returns the plan of the study in a folder, so that it can be finished
// or extended. A method or a data set that cannot be had here, or has changed,
// is an error only once a trial of it has to run. Close the plan after use.
func Reopen(ctx context.Context, dir string, env Environment) (*Plan, error) {
	m, err := store.ReadManifest(dir)
	if err != nil {
		return nil, err
	}
	p, err := restorePlan(ctx, m, env)
	if err != nil {
		return nil, err
	}
	if err := p.upgrade(); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	p.makeCells()
	return p, nil
}

// restorePlan finds what the descriptions in a stored plan stand for.
func restorePlan(ctx context.Context, m *model.Manifest, env Environment) (*Plan, error) {
	var programs []study.Program
	for _, method := range m.Methods {
		if env.TrustFolder && len(method.Program) > 0 {
			dir := store.StartDir(m.Folder, method.ProgramDir)
			programs = append(programs, study.Program{Name: method.Name, Args: method.Program, Dir: dir})
		}
	}
	p, err := newPlan(m.Task.Name, env, programs)
	if err != nil {
		return nil, err
	}
	p.Manifest = *m
	for _, stored := range m.Methods {
		restored, err := p.restoreMethod(ctx, stored)
		p.methods[stored] = outcome[method]{value: restored, err: err}
	}
	for _, stored := range m.Instances {
		restored, err := p.names.restore(ctx, p.task, stored)
		p.instances[stored] = outcome[instance]{value: restored, err: err}
	}
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), p.Close())
	}
	return p, nil
}

// restoreMethod also brings the description up to date, if the method is the same.
func (p *Plan) restoreMethod(ctx context.Context, stored *model.Method) (method, error) {
	if len(stored.Program) > 0 && !p.names.TrustFolder {
		return nil, fmt.Errorf("%s runs %q, and %w", stored.Name, stored.Program, ErrUntrusted)
	}
	m, err := p.resolveMethod(ctx, stored.Label)
	if err != nil {
		return nil, fmt.Errorf("this program cannot run %s: %w", stored.Label, err)
	}
	now := m.describe()
	switch {
	case now.SameSearch(stored):
		now.ProgramDir = stored.ProgramDir
		*stored = *now
		return m, nil
	case stored.Fingerprint != "" && now.Fingerprint != stored.Fingerprint:
		return nil, fmt.Errorf("the code of %s has changed; use the version that made the results", stored.Label)
	case now.Revision != stored.Revision:
		return nil, fmt.Errorf("%s has changed from revision %d to %d; use the version that made the results",
			stored.Label, stored.Revision, now.Revision)
	}
	return nil, fmt.Errorf("%s has changed from %s to %s; use the version that made the results",
		stored.Label, stored.Key, now.Key)
}

// upgrade gives a stored plan today's measures, and keeps any others that it has.
func (p *Plan) upgrade() error {
	stored := p.Task
	today, err := p.task.describe(p.names)
	if err != nil {
		return err
	}
	for _, m := range stored.Measures {
		if _, ok := today.Measure(m.Name); !ok {
			today.Measures = append(today.Measures, m)
		}
	}
	if p.Measure == stored.Traced {
		p.Measure = today.Traced
	}
	p.Task = today
	p.chooseRankings()
	return nil
}

// An Extension is what [Plan.Extend] adds to a stored study.
type Extension struct {
	// Algorithms join every group, on all its instances. They may name Programs.
	Algorithms []string
	Programs   []study.Program
	// Measures are scored for every trial, from the stored answers.
	Measures []string
	// Runs raises the runs of every cell that has fewer.
	Runs int
	// Rename adds names for print.
	Rename map[string]string
}

// Extend adds to a reopened plan, and keeps all that it has. New methods leave
// out, with a notice, the instances whose data cannot be had here.
func (p *Plan) Extend(ctx context.Context, e Extension) error {
	if len(p.Tunings) > 0 && len(e.Algorithms) > 0 {
		return errors.New("the study's methods were tuned, so a new one must be too; " +
			"add it to the study file, and run that with --out and this folder")
	}
	p.names.programs = slices.Concat(e.Programs, p.names.programs)
	pl := newPlanner(p)
	added := request{Group: &study.Group{Algorithms: study.Entries(e.Algorithms...)}}
	if err := pl.resolveMethods(ctx, &added); err != nil {
		return err
	}
	for _, g := range p.Groups {
		if err := pl.extendGroup(g, &added, e); err != nil {
			return err
		}
	}
	if len(added.methods) > 0 {
		if err := p.noteAbsentData(); err != nil {
			return err
		}
	}
	if len(added.methods) > 0 || e.Runs > 0 {
		p.Command = nil // no one command makes this study
	}
	p.makeCells()
	return p.Rename(e.Rename)
}

func (pl *planner) extendGroup(g *model.Group, added *request, e Extension) error {
	for _, name := range e.Measures {
		if err := pl.task.request(name, &pl.Task, g, pl.names); err != nil {
			return err
		}
	}
	runs := 0
	for _, c := range g.Cells {
		c.Runs = max(c.Runs, e.Runs)
		runs = max(runs, c.Runs)
	}
	for _, grid := range added.grids {
		g.AddGrid(grid)
	}
	isAbsent := func(in *model.Instance) bool { return pl.instances[in].err != nil }
	return pl.addCells(g, added.methods, slices.DeleteFunc(g.Instances(), isAbsent), runs)
}

// noteAbsentData says which instances new methods do without, which must not be all.
func (p *Plan) noteAbsentData() error {
	var labels []string
	var cause error
	for _, in := range p.Instances {
		if p.instances[in].err != nil {
			labels = append(labels, in.Label)
			cause = p.instances[in].err
		}
	}
	if len(labels) == len(p.Instances) {
		return cause
	}
	if cause != nil {
		p.names.notifyf("The new methods run without %s: %v.", strings.Join(labels, ", "), cause)
	}
	return nil
}

package bench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"

	"github.com/swarmbench/swarmbench/bench/model"
)

// maxTrials is the most trials that one study can have.
const maxTrials = 50_000_000

// A Plan is a study whose data is loaded and whose names are all checked.
type Plan struct {
	model.Manifest

	env     *resolver
	task    task
	methods []method
	cells   []*cell // one for each ID
	byID    map[string]*cell
}

// NewPlan checks a study and loads its data. An optional data set that cannot
// be had is left out and listed in Skipped. Close the plan after use.
func NewPlan(ctx context.Context, s *study.Study, env Environment) (*Plan, error) {
	task, err := taskNamed(s.Task)
	if err != nil {
		return nil, err
	}
	p := &Plan{env: newResolver(env, s.Programs), task: task, byID: map[string]*cell{}, Manifest: model.Manifest{
		Name: s.Name, Title: s.Title, Description: s.Description, Claims: s.Claims, Command: s.Command, Task: task.describe(),
	}}
	pl := planner{Plan: p, study: s, labelled: map[string]method{}, loaded: map[[2]string]instance{}}
	if err := pl.plan(ctx); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Close ends any external programs that the plan's trials started.
func (p *Plan) Close() error {
	err := p.env.close()
	for _, m := range p.methods {
		err = errors.Join(err, m.Close())
	}
	p.methods = nil
	return err
}

// Trial runs one run of one of the plan's cells, and stores nothing. A failure
// of the method is in the record; the error is that of ctx.
func (p *Plan) Trial(ctx context.Context, c *model.Cell, run int) (model.Record, error) {
	planned := p.byID[c.ID]
	if planned == nil {
		return model.Record{}, fmt.Errorf("%s is not in the plan", c)
	}
	return planned.trial(ctx, run)
}

// addCell registers a cell, or raises the runs of an equal one.
func (p *Plan) addCell(c *cell) {
	if same := p.byID[c.ID]; same == nil {
		p.byID[c.ID], p.cells = c, append(p.cells, c)
	} else if c.Runs > same.Runs {
		same.Cell = c.Cell
	}
}

// A planner holds what is needed only while a plan is made.
type planner struct {
	*Plan
	study    *study.Study
	labelled map[string]method
	// loaded holds instances by study file and spec, and nil for one that was skipped.
	loaded    map[[2]string]instance
	instances []instance
	trials    int
}

// A block is a study's group with its names resolved.
type block struct {
	*study.Group
	methods   []method
	instances []instance
	grids     []model.Grid
}

func (pl *planner) plan(ctx context.Context) error {
	// Names of methods come first, since a slip in one should not wait for a download.
	blocks := make([]block, len(pl.study.Groups))
	for i := range blocks {
		blocks[i].Group = &pl.study.Groups[i]
		if err := pl.resolveMethods(ctx, &blocks[i]); err != nil {
			return err
		}
	}
	if err := errors.Join(pl.resolveControl(ctx), pl.resolveMeasure()); err != nil {
		return err
	}
	for i := range blocks {
		if err := pl.resolveInstances(ctx, &blocks[i]); err != nil {
			return err
		}
		if err := pl.addBlock(&blocks[i]); err != nil {
			return err
		}
	}
	pl.Groups = slices.DeleteFunc(pl.Groups, func(g *model.Group) bool { return len(g.Cells) == 0 })
	if len(pl.Groups) == 0 {
		return errors.New(strings.Join(append([]string{"the study has nothing to run."}, pl.SkipWarnings()...), " "))
	}
	for _, warning := range pl.SkipWarnings() {
		pl.env.notifyf("%s", warning)
	}
	pl.SetReferences()
	return nameGroups(pl.Groups)
}

func (pl *planner) resolveMethods(ctx context.Context, b *block) error {
	if err := b.Check(); err != nil {
		return err
	}
	if err := pl.task.check(b.Settings); err != nil {
		return err
	}
	for _, entry := range b.Algorithms {
		specs, axes, err := entry.Expand()
		if err != nil {
			return err
		}
		grid := model.Grid{Axes: axes}
		for _, spec := range specs {
			m, err := pl.method(ctx, spec)
			if err != nil {
				return entry.Locate(err)
			}
			b.methods = append(b.methods, m)
			grid.Algorithm, grid.Labels = m.describe().Name, append(grid.Labels, m.describe().Label)
		}
		if len(axes) > 0 {
			b.grids = append(b.grids, grid)
		}
	}
	return nil
}

// method returns the plan's one method for all spellings of a spec.
func (pl *planner) method(ctx context.Context, spec string) (method, error) {
	m, err := pl.task.method(ctx, spec, pl.env)
	if err != nil {
		if other := TaskOf(spec); other != pl.Task.Name && other != study.Clustering {
			return nil, fmt.Errorf("%s is a method of %s, and this study's task is %s; give each task a study of its own", spec, other, pl.Task.Name)
		}
		return nil, err
	}
	if same, ok := pl.labelled[m.describe().Label]; ok {
		return same, nil
	}
	pl.labelled[m.describe().Label] = m
	pl.methods, pl.Methods = append(pl.methods, m), append(pl.Methods, m.describe())
	return m, nil
}

func (pl *planner) resolveControl(ctx context.Context) error {
	control := pl.study.Control
	if control.Spec == "" {
		return nil
	}
	m, err := pl.task.method(ctx, control.Spec, pl.env)
	switch {
	case err == nil && pl.labelled[m.describe().Label] != nil:
		pl.Control = m.describe().Label
	case control.Optional:
	case err != nil:
		return control.Locate(fmt.Errorf("the control: %w", err))
	default:
		return control.Locate(fmt.Errorf("the control %s is not one of the study's methods; add it to the algorithms", control.Spec))
	}
	return nil
}

func (pl *planner) resolveMeasure() error {
	asked := pl.study.Measure
	if asked.Spec == "" {
		pl.Measure = pl.Task.Rankings[0]
		return nil
	}
	m, ok := pl.Task.Measure(asked.Spec)
	if !ok {
		var names []string
		for _, m := range pl.Task.All() {
			names = append(names, m.Name)
		}
		return asked.Locate(fmt.Errorf("unknown measure %q; %s", asked.Spec, param.Remedy(asked.Spec, names)))
	}
	if m.Name == "silhouette" && slices.ContainsFunc(pl.study.Groups, func(g study.Group) bool { return !g.Silhouette }) {
		return asked.Locate(errors.New("the silhouette is scored only on request; add silhouette = true"))
	}
	pl.Measure = m.Name
	return nil
}

func (pl *planner) resolveInstances(ctx context.Context, b *block) error {
	for _, entry := range b.Data {
		specs, axes, err := entry.Expand()
		if err != nil {
			return err
		}
		grid := model.Grid{Axes: axes}
		for _, spec := range specs {
			in, err := pl.instance(ctx, spec, entry)
			if err != nil {
				return entry.Locate(err)
			}
			if in == nil {
				continue
			}
			d := in.describe()
			b.instances = append(b.instances, in)
			grid.Dataset, grid.Labels = d.Dataset, append(grid.Labels, d.Label)
		}
		if len(axes) > 0 && len(grid.Labels) > 0 {
			b.grids = append(b.grids, grid)
		}
	}
	return nil
}

// instance returns the plan's one instance for all specs of the same data, or
// nil if an optional one cannot be had.
func (pl *planner) instance(ctx context.Context, spec string, entry study.Entry) (instance, error) {
	key := [2]string{entry.File, spec}
	if in, ok := pl.loaded[key]; ok && (in != nil || entry.Optional) {
		return in, nil
	}
	in, err := pl.env.load(ctx, pl.task, filepath.Dir(entry.File), spec)
	if entry.Optional && errors.Is(err, datasets.ErrUnavailable) {
		pl.loaded[key] = nil
		pl.skip(spec)
		return nil, nil //nolint:nilnil // doing without is no error
	} else if err != nil {
		return nil, err
	}
	d := in.describe()
	for _, other := range pl.instances {
		o := other.describe()
		if o.SameData(d) {
			if o.Label != d.Label {
				pl.env.notifyf("%s is the same instance as %s, and counts once.", d.Label, o.Label)
			}
			pl.loaded[key] = other
			return other, nil
		}
		if o.Label == d.Label { // such as two files of one name
			d.Label = d.Spec
		}
	}
	for _, note := range d.Notes {
		pl.env.notifyf("%s: %s", d.Label, note)
	}

	pl.loaded[key], pl.instances, pl.Instances = in, append(pl.instances, in), append(pl.Instances, d)
	return in, nil
}

func (pl *planner) skip(spec string) {
	name, _ := param.Split(spec)
	skipped := model.Skipped{Dataset: name, Reason: `the files are not here, and could not be downloaded. ` +
		`Run "swarmbench fetch" with the network on, or point SWARMBENCH_DATA at a folder that has them, and run the study again`}
	if !slices.Contains(pl.Skipped, skipped) {
		pl.Skipped = append(pl.Skipped, skipped)
	}
}

// addBlock adds the cells of a block to the group that it belongs to.
func (pl *planner) addBlock(b *block) error {
	if pl.trials += len(b.methods) * len(b.instances) * b.Runs; pl.trials > maxTrials {
		return fmt.Errorf("the study has more than %d trials; ask for fewer runs, or split it", maxTrials)
	}
	i := slices.IndexFunc(pl.Groups, func(g *model.Group) bool { return g.Name == b.Name && g.Settings == b.Settings })
	if i < 0 {
		i, pl.Groups = len(pl.Groups), append(pl.Groups, &model.Group{Name: b.Name, Settings: b.Settings})
	}
	g := pl.Groups[i]
	for _, grid := range b.grids {
		g.AddGrid(grid)
	}
	present := map[string]*model.Cell{}
	for _, c := range g.Cells {
		present[c.ID] = c
	}
	for _, in := range b.instances {
		for _, m := range b.methods {
			c, err := newCell(pl.Task.Name, m, in, b.Settings, b.Runs)
			if err != nil {
				return err
			}
			if same := present[c.ID]; same != nil {
				same.Runs = max(same.Runs, c.Runs)
				c.Cell = same
			} else {
				present[c.ID], g.Cells = c.Cell, append(g.Cells, c.Cell)
			}
			pl.addCell(c)
		}
	}
	return nil
}

// nameGroups names unnamed groups by their settings, if there are several.
func nameGroups(groups []*model.Group) error {
	samePower := !slices.ContainsFunc(groups, func(g *model.Group) bool { return g.Settings.KHMPower != groups[0].Settings.KHMPower })
	for i, g := range groups {
		if g.Name == "" && len(groups) > 1 {
			if g.Name = g.Settings.Budget(); !samePower {
				g.Name += fmt.Sprintf(", p=%v", g.Settings.KHMPower)
			}
		}
		if slices.ContainsFunc(groups[:i], func(other *model.Group) bool { return other.Name == g.Name }) {
			return fmt.Errorf("two groups would both be called %q, but their settings differ; give each a name of its own", g.Name)
		}
	}
	return nil
}

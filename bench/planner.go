package bench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/param"
)

// maxTrials is the most trials that one study can have.
const maxTrials = 50_000_000

// A planner turns the names in a study into a plan's methods, instances and groups.
type planner struct {
	*Plan
	labelled map[string]*model.Method
	loaded   map[dataName]loadedData
	trials   int
}

// A dataName is the spec of a data set, with the study file that has it.
type dataName struct{ file, spec string }

type loadedData struct {
	// info is nil for an optional data set that was skipped.
	info  *model.Instance
	given *float64
}

func newPlanner(p *Plan) *planner {
	pl := &planner{Plan: p, labelled: map[string]*model.Method{}, loaded: map[dataName]loadedData{}}
	for _, m := range p.Methods {
		pl.labelled[m.Label] = m
	}
	return pl
}

// A request is a study's group with its names resolved.
type request struct {
	*study.Group
	// contests has a group without cells for each objective.
	contests  []*model.Group
	methods   []*model.Method
	instances []*model.Instance
	grids     []model.Grid
}

func (pl *planner) plan(ctx context.Context, s *study.Study) (err error) {
	pl.Task, err = pl.task.describe(pl.names)
	if err != nil {
		return err
	}
	// Data comes last, since a slip in any other name should not wait for a download.
	requests := make([]request, len(s.Groups))
	for i := range requests {
		requests[i].Group = &s.Groups[i]
		if err := pl.resolveRequest(ctx, &requests[i], s.Measure); err != nil {
			return err
		}
	}
	if err := errors.Join(pl.resolveControl(ctx, s.Control), pl.resolveLead(s.Measure, requests)); err != nil {
		return err
	}
	for i := range requests {
		if err := pl.resolveInstances(ctx, &requests[i]); err != nil {
			return err
		}
		if err := pl.addRequest(&requests[i]); err != nil {
			return err
		}
	}
	pl.Groups = slices.DeleteFunc(pl.Groups, func(g *model.Group) bool { return len(g.Cells) == 0 })
	if len(pl.Groups) == 0 {
		return errors.New(strings.Join(append([]string{"the study has nothing to run."}, pl.SkipWarnings()...), " "))
	}
	for _, warning := range pl.SkipWarnings() {
		pl.names.notifyf("%s", warning)
	}
	pl.chooseRankings()
	return errors.Join(nameGroups(pl.Groups), pl.setPrint(s.Print))
}

// resolveRequest resolves everything but the data.
func (pl *planner) resolveRequest(ctx context.Context, r *request, lead study.Entry) (err error) {
	if err := r.Check(); err != nil {
		return err
	}
	if err := pl.resolveMethods(ctx, r); err != nil {
		return err
	}
	asked := *r.Group
	if len(asked.Objectives) == 0 {
		asked.Objectives = impliedObjective(lead.Spec, r.methods)
	}
	r.contests, err = pl.task.contests(&asked, pl.names)
	if err != nil {
		return err
	}
	measures := r.Measures
	if lead.Spec != "" {
		measures = append(slices.Clip(measures), lead)
	}
	for _, g := range r.contests {
		for _, entry := range measures {
			if err := pl.task.request(entry.Spec, &pl.Task, g, pl.names); err != nil {
				return entry.Locate(err)
			}
		}
	}
	return nil
}

// impliedObjective returns the objective of a group that names none, if its
// report leads with the one that all its methods are bound to. Its gaps and
// curves are then in the terms of its tables.
func impliedObjective(lead string, methods []*model.Method) []study.Entry {
	shared := methods[0].Own
	if shared == nil || shared.Unchecked {
		return nil
	}
	differs := func(m *model.Method) bool { return m.Own == nil || m.Own.Spec != shared.Spec }
	leads := strings.EqualFold(lead, model.OwnObjective) || strings.EqualFold(lead, shared.Name)
	if !leads || slices.ContainsFunc(methods, differs) {
		return nil
	}
	return study.Entries(shared.Spec)
}

func (pl *planner) resolveMethods(ctx context.Context, r *request) error {
	for _, entry := range r.Algorithms {
		specs, axes, err := entry.Expand()
		if err != nil {
			return err
		}
		grid := model.Grid{Axes: axes}
		for _, spec := range specs {
			m, err := pl.addMethod(ctx, spec)
			if err != nil {
				return entry.Locate(err)
			}
			r.methods = append(r.methods, m)
			grid.Algorithm = m.Name
			grid.Labels = append(grid.Labels, m.Label)
		}
		if len(axes) > 0 {
			r.grids = append(r.grids, grid)
		}
	}
	return nil
}

// addMethod returns the plan's one method for all spellings of a spec.
func (pl *planner) addMethod(ctx context.Context, spec string) (*model.Method, error) {
	m, err := pl.resolveMethod(ctx, spec)
	if err != nil {
		if other := taskOf(spec); other != pl.task && other != tasks()[0] {
			return nil, fmt.Errorf("%s is a method of %s, and this study's task is %s; give each task a study of its own",
				spec, other.name(), pl.task.name())
		}
		return nil, err
	}
	info := m.describe()
	if same := pl.labelled[info.Label]; same != nil {
		return same, nil
	}
	pl.labelled[info.Label] = info
	pl.methods[info] = outcome[method]{value: m}
	pl.Methods = append(pl.Methods, info)
	return info, nil
}

func (pl *planner) resolveControl(ctx context.Context, control study.Entry) error {
	if control.Spec == "" {
		return nil
	}
	m, err := pl.resolveMethod(ctx, control.Spec)
	switch {
	case err == nil && pl.labelled[m.describe().Label] != nil:
		pl.Control = m.describe().Label
	case control.Optional:
	case err != nil:
		return control.Locate(fmt.Errorf("the control: %w", err))
	default:
		return control.Locate(fmt.Errorf("the control %s is not one of the study's methods; add it to the algorithms",
			control.Spec))
	}
	return nil
}

// resolveLead sets the measure that the report leads with. One that is the cost
// under another name, in every contest, becomes the cost, which has gaps and curves.
func (pl *planner) resolveLead(lead study.Entry, requests []request) error {
	if lead.Spec == "" {
		pl.Measure = pl.Task.Rankings[0]
		return nil
	}
	name, _ := param.Split(lead.Spec)
	m, err := pl.Task.Find(name)
	if err != nil {
		return lead.Locate(err)
	}
	pl.Measure = m.Name
	for _, r := range requests {
		for _, g := range r.contests {
			if !isCost(m, g, r.methods) {
				return nil
			}
		}
	}
	pl.Measure = model.Cost
	return nil
}

func isCost(m model.Measure, g *model.Group, methods []*model.Method) bool {
	if m.Name == model.OwnObjective {
		return !slices.ContainsFunc(methods, g.Outsider)
	}
	return g.ScoreKey(m) == g.Objective.CostKey()
}

// chooseRankings keeps the value of an objective among the rankings only if some
// method minimises it, and it has no contest of its own.
func (p *Plan) chooseRankings() {
	p.Task.Rankings = slices.DeleteFunc(slices.Clone(p.Task.Rankings), func(name string) bool {
		_, isCost := p.Groups[0].Costs[name]
		minimised := slices.ContainsFunc(p.Methods, func(m *model.Method) bool { return m.Own != nil && m.Own.Name == name })
		contested := slices.ContainsFunc(p.Groups, func(g *model.Group) bool { return g.Objective.Name == name })
		return isCost && (!minimised || contested)
	})
}

func (pl *planner) resolveInstances(ctx context.Context, r *request) error {
	for _, entry := range r.Data {
		specs, axes, err := entry.Expand()
		if err != nil {
			return err
		}
		grid := model.Grid{Axes: axes}
		for _, spec := range specs {
			data, err := pl.load(ctx, spec, entry)
			if err == nil && data.info != nil {
				err = pl.enter(data, r.contests)
			}
			if err != nil {
				return entry.Locate(err)
			}
			if data.info != nil {
				r.instances = append(r.instances, data.info)
				grid.Dataset = data.info.Dataset
				grid.Labels = append(grid.Labels, data.info.Label)
			}
		}
		if len(axes) > 0 && len(grid.Labels) > 0 {
			r.grids = append(r.grids, grid)
		}
	}
	return nil
}

// enter notes what is known of an instance in some contests. A value given by
// best= is in the objective of the first.
func (pl *planner) enter(data loadedData, contests []*model.Group) error {
	for _, g := range contests {
		if err := pl.instances[data.info].value.enter(g); err != nil {
			return err
		}
	}
	if data.given == nil {
		return nil
	}
	objective := contests[0].Objective.Spec
	known, ok := data.info.Known[objective]
	switch {
	case !ok:
		return fmt.Errorf("%s has no gaps, so best= means nothing; leave it out", pl.task.name())
	case known.Status == model.Given && known.Value != *data.given:
		return fmt.Errorf("%s has two values of best= under %s; keep one", data.info.Label, objective)
	case known.Impossible(*data.given):
		return fmt.Errorf("best=%v is impossible on %s, where no %s is below the proved bound of %.10g",
			*data.given, data.info.Label, contests[0].Objective.Title, known.Lower)
	}
	known.Value, known.Status = *data.given, model.Given
	data.info.Known[objective] = known
	return nil
}

// load returns the plan's one instance for all specs of the same data.
func (pl *planner) load(ctx context.Context, spec string, entry study.Entry) (loadedData, error) {
	name := dataName{file: entry.File, spec: spec}
	data, seen := pl.loaded[name]
	if seen && (data.info != nil || entry.Optional) {
		return data, nil
	}
	in, given, err := pl.names.load(ctx, pl.task, filepath.Dir(entry.File), spec)
	switch {
	case entry.Optional && errors.Is(err, datasets.ErrUnavailable):
		pl.skip(spec)
	case err != nil:
		return data, err
	default:
		data = loadedData{info: pl.addInstance(in), given: given}
	}
	pl.loaded[name] = data
	return data, nil
}

func (pl *planner) addInstance(in instance) *model.Instance {
	info := in.describe()
	for _, other := range pl.Instances {
		if other.SameData(info) {
			if other.Label != info.Label {
				pl.names.notifyf("%s is the same instance as %s, and counts once.", info.Label, other.Label)
			}
			return other
		}
		if other.Label == info.Label { // such as two files of one name
			info.Label = info.Spec
		}
	}
	for _, note := range info.Notes {
		pl.names.notifyf("%s: %s", info.Label, note)
	}
	pl.instances[info] = outcome[instance]{value: in}
	pl.Instances = append(pl.Instances, info)
	return info
}

const skipReason = `the files are not here, and could not be downloaded. Run "swarmbench fetch" with the network on, ` +
	`or point SWARMBENCH_DATA at a folder that has them, and run the study again`

func (pl *planner) skip(spec string) {
	name, _ := param.Split(spec)
	skipped := model.Skipped{Dataset: name, Reason: skipReason}
	if !slices.Contains(pl.Skipped, skipped) {
		pl.Skipped = append(pl.Skipped, skipped)
	}
}

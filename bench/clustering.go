package bench

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/measure"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/datasets"
	"github.com/swarmbench/swarmbench/internal/fingerprint"
	"github.com/swarmbench/swarmbench/internal/param"
)

// clustering is the task of splitting points into k clusters.
type clustering struct{}

// What a clustering study gets unless it says otherwise.
const (
	defaultPasses    = 2000
	defaultObjective = algorithms.SSE
	// alwaysScored is the objective whose value every answer gets, whatever its contest.
	alwaysScored = algorithms.KHM
)

func (clustering) name() string { return study.Clustering }

func (clustering) builtins() []Builtin {
	var methods []Builtin
	for _, a := range algorithms.All() {
		m, _ := algorithms.Parse(a.Info().Name) // a built-in name parses
		methods = append(methods, m)
	}
	return methods
}

func (c clustering) describe(r *resolver) (model.Task, error) {
	t := model.Task{
		Name:     c.name(),
		Rankings: []string{model.Cost, alwaysScored, "ari"},
		Traced:   model.Cost,
		Solution: "centers",
		Measures: []model.Measure{{Name: model.Cost, Title: "cost", Relative: true}},
	}
	for _, m := range measure.All() {
		t.Measures = append(t.Measures, describeMeasure(m))
	}
	scored, err := r.parseObjective(alwaysScored)
	if err != nil {
		return t, err
	}
	t.Measures = append(t.Measures,
		costMeasure(scored),
		model.Measure{Name: model.OwnObjective, Title: "method's own objective", Relative: true})
	for _, m := range r.Measures {
		if err := checkMeasure(m, &t); err != nil {
			return t, err
		}
		described := describeMeasure(m)
		described.Fingerprint, err = fingerprint.Of(m.Score)
		if err != nil {
			return t, fmt.Errorf("measure %s: %w", m.Name, err)
		}
		t.Measures = append(t.Measures, described)
	}
	return t, nil
}

func describeMeasure(m measure.Measure) model.Measure {
	title := m.Title
	if title == "" {
		title = m.Name
	}
	return model.Measure{
		Name: m.Name, Title: title, HigherIsBetter: m.HigherIsBetter, Relative: m.Relative,
		NeedsClasses: m.NeedsClasses, Benchmark: m.Benchmark, OnRequest: m.OnRequest,
	}
}

// costMeasure returns the measure that is the value of an objective.
func costMeasure(o algorithms.Objective) model.Measure {
	return model.Measure{Name: o.Name(), Title: o.Info().Title, Relative: true}
}

var measureName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// exportColumns are the names that an export has beside the measures.
const exportColumns = "algorithm dataset k run seed status gap hit instance group budget error machine"

func checkMeasure(m measure.Measure, t *model.Task) error {
	_, taken := t.Measure(m.Name)
	switch {
	case !measureName.MatchString(m.Name):
		return fmt.Errorf("a measure is named %q; use lower-case letters, digits and underscores", m.Name)
	case taken || slices.Contains(strings.Fields(exportColumns), m.Name):
		return fmt.Errorf("the name %s is taken; give your measure another", m.Name)
	case m.Score == nil:
		return fmt.Errorf("the measure %s has no Score", m.Name)
	}
	return nil
}

func (clustering) contests(asked *study.Group, r *resolver) ([]*model.Group, error) {
	// A bare name takes the parameters that the group gives its measure.
	specs := map[string]study.Entry{}
	for _, entry := range asked.Costs {
		name, _ := param.Split(entry.Spec)
		specs[name] = entry
	}
	entries := asked.Objectives
	if len(entries) == 0 {
		entries = study.Entries(defaultObjective)
	}
	var objectives []model.Objective
	for _, entry := range entries {
		if set, ok := specs[strings.ToLower(entry.Spec)]; ok && entry.Grid == nil {
			entry = set
		}
		expanded, err := r.describeObjectives(entry)
		if err != nil {
			return nil, err
		}
		objectives = append(objectives, expanded...)
	}
	var groups []*model.Group
	for _, objective := range objectives {
		scored, err := scoredBeside(objective, objectives, specs, r)
		if err != nil {
			return nil, err
		}
		g := &model.Group{
			Objective: objective,
			Settings:  asked.SettingsOr(defaultPasses),
			Costs:     map[string]model.Objective{alwaysScored: scored},
		}
		groups = append(groups, g)
	}
	return groups, nil
}

// scoredBeside returns the parameters that alwaysScored has in a contest: those
// that the study sets, or else those of a contest in it, or else its defaults.
func scoredBeside(
	contest model.Objective, all []model.Objective, specs map[string]study.Entry, r *resolver,
) (model.Objective, error) {
	entry, set := specs[alwaysScored]
	if !set {
		for _, objective := range append([]model.Objective{contest}, all...) {
			if objective.Name == alwaysScored {
				return objective, nil
			}
		}
		entry = study.Entry{Spec: alwaysScored}
	}
	described, err := r.describeObjectives(entry)
	if err != nil {
		return model.Objective{}, err
	}
	return described[0], nil
}

// request also takes the name of an objective, whose value is then a measure.
func (clustering) request(name string, t *model.Task, g *model.Group, r *resolver) error {
	m, unknown := t.Find(name)
	if unknown == nil && !m.OnRequest {
		return nil
	}
	isPartitions := func(own measure.Measure) bool { return strings.EqualFold(own.Name, name) }
	objective, err := r.parseObjective(name)
	switch {
	case err == nil && !slices.ContainsFunc(r.measures, isPartitions):
		m = costMeasure(objective)
		m.OnRequest = true
		if _, ok := t.Measure(m.Name); !ok {
			t.Measures = append(t.Measures, m)
		}
		if err := setCost(g, objective, name, r); err != nil {
			return err
		}
	case unknown != nil:
		return unknown
	}
	if !slices.Contains(g.Requested, m.Name) {
		g.Requested = append(g.Requested, m.Name)
	}
	return nil
}

// setCost gives the measure of an objective its parameters in a group. A spec
// without options leaves them as the group has them.
func setCost(g *model.Group, objective algorithms.Objective, spec string, r *resolver) error {
	described, err := r.describeObjective(objective)
	if err != nil {
		return err
	}
	_, options := param.Split(spec)
	_, present := g.Costs[described.Name]
	switch {
	case len(options) > 0:
	case present:
		return nil
	case g.Objective.Name == described.Name:
		described = g.Objective
	}
	g.Costs[described.Name] = described
	return nil
}

type clusteringMethod struct {
	algorithms.Method
	info *model.Method
}

func (m *clusteringMethod) describe() *model.Method { return m.info }

func (clustering) method(ctx context.Context, spec string, r *resolver) (method, error) {
	m, err := r.parseMethod(ctx, spec)
	if err != nil {
		return nil, err
	}
	info := describeMethod(m)
	polish, _ := info.Parameter("polish")
	info.Polished = polish == "true"
	if !strings.EqualFold(m.Info().Objective, algorithms.Contest) {
		own, err := r.describeObjective(m.Objective(algorithms.Objective{}))
		if err != nil {
			return nil, err
		}
		info.Own = &own
	}
	return &clusteringMethod{Method: m, info: info}, r.describeCode(info)
}

func (clustering) instance(set *datasets.Instance, info *model.Instance, r *resolver) (instance, error) {
	if err := set.NeedK(); err != nil {
		return nil, err
	}
	problem, err := newProblem(set, r.laidOut)
	if err != nil {
		return nil, err
	}
	if err := problem.data.CheckK(set.K); err != nil {
		return nil, fmt.Errorf("%s: %w", info.Label, err)
	}
	info.K = set.K
	if set.WhyK() != "" {
		info.Notes = slices.Concat(info.Notes, []string{set.WhyK()})
	}
	if info.Known == nil {
		info.Known = map[string]model.Reference{}
	}
	return &clusteringInstance{Problem: problem, info: info, names: r}, nil
}

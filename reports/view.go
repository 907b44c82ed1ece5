package reports

import (
	"cmp"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/contest"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// A view is a group analysed by one measure.
type view struct {
	present.View
	measure model.Measure
	role    role
}

// A role says how much of a report a measure gets.
type role int

const (
	described role = iota // a table, and a column in each instance's section
	ranked                // also mean ranks and tests
	headline              // also a finding
)

// addViews analyses the measures that the report shows.
func (g *group) addViews() error {
	task := &g.study.Task
	names := slices.Concat([]string{g.lead.Name}, task.Rankings, describe(task).alsoShown, []string{"seconds"})
	if g.Group != g.study.Groups[0] && g.study.trialsServeAll() {
		names = []string{g.lead.Name, task.Traced} // the first group has the other measures
	}
	for _, name := range names {
		m, ok := g.contest.Measure(name)
		_, seen := g.view(m.Name)
		if !ok || seen || g.contest.Obstacle(m) != nil {
			continue
		}
		table := g.contest.Table(m)
		isLead := m.Name == g.lead.Name
		if isLead && len(table.Uncounted) > 0 {
			g.notices = append(g.notices, doc.T(g.where(), "Left out of the ranking, as passes do not count ",
				"all their work: ", present.Join(present.Map(table.Uncounted, g.study.print.name)), "."))
		}
		if isLead && len(table.Runs) == 0 {
			return nil
		}
		if len(table.Runs) == 0 {
			continue
		}
		if isLead {
			table.Options.Equivalence = g.study.options.Equivalence
		}
		analysis, err := table.Analyze(g.study.options.Level)
		if err != nil {
			return err
		}
		g.views = append(g.views, g.newView(m, analysis))
	}
	return nil
}

func (g *group) newView(m model.Measure, analysis *compare.Analysis) view {
	v := view{View: g.study.print.view(analysis, g.order, g.study.styles), measure: m}
	v.ID = func(kind string) string { return g.measureID(kind, m) }
	if m.Name == "seconds" {
		v.Title = "time"
	}
	instances := map[string]*model.Instance{}
	for i := range v.Instances {
		instances[v.Instances[i].Name] = g.instance(&v.Instances[i])
	}
	if g.isCost(m) {
		v.Gap = func(instance string, cost float64) float64 { return g.Gap(instances[instance], cost) }
	} else if objective, ok := g.ObjectiveOf(m); ok {
		minimises := func(method *model.Method) bool { return g.Minimised(method).Spec == objective.Spec }
		v.Optimisers = present.Map(filter.Keep(g.Methods(), minimises), g.name)
	}
	if m.NeedsClasses {
		scored := present.Map(v.Instances, func(in compare.Instance) *model.Instance { return instances[in.Name] })
		v.Caveats = g.study.classNotes(scored)
	}
	v.role = g.roleOf(v)
	return v
}

// roleOf makes a headline only of what was asked for, or what some method minimises.
func (g *group) roleOf(v view) role {
	task := &g.study.Task
	_, isObjective := g.ObjectiveOf(v.measure)
	switch {
	case v.measure.Name == g.lead.Name || g.isCost(v.measure):
		return headline
	case !slices.Contains(task.Rankings, v.measure.Name):
		return described
	case len(v.Optimisers) > 0 || task.Traced == "":
		return headline
	case isObjective:
		return described
	}
	return ranked
}

// isCost reports whether a measure is the one that gaps, hits and traces are in.
func (g *group) isCost(m model.Measure) bool { return m.Name == g.study.Task.Traced }

// measureID returns the ID of a table or figure of one measure, such as "ranks
// ari". The cost goes by the name of its objective, unless a measure of that
// name leads.
func (g *group) measureID(kind string, m model.Measure) string {
	if !g.isCost(m) || g.lead.Name == g.Objective.Name {
		return g.id(kind + " " + m.Name)
	}
	id := kind + " " + cmp.Or(g.Objective.Name, m.Name)
	if contest.OneForEachObjective(g.study.Groups) {
		return id // the name of the objective tells the groups apart
	}
	return g.id(id)
}

// summary makes the classic table of a view.
func (g *group) summary(v view) doc.Table {
	laterObjective := g.prefix != "" && contest.OneForEachObjective(g.study.Groups)
	if g.isCost(v.measure) && !laterObjective {
		return v.Summary(g.id("summary " + model.Cost))
	}
	return v.Summary(v.ID("summary"))
}

// view returns the analysis of a measure, if there is one.
func (g *group) view(measure string) (view, bool) {
	for _, v := range g.views {
		if v.measure.Name == measure {
			return v, true
		}
	}
	return view{}, false
}

// costView returns the analysis of the group's objective, if there is one.
func (g *group) costView() (view, bool) { return g.view(g.study.Task.Traced) }

// viewsFrom returns the views whose role is at least the given one.
func (g *group) viewsFrom(least role) []view {
	return filter.Keep(g.views, func(v view) bool { return v.role >= least })
}

// classNotes gives each caveat on classes once, with the instances that it concerns.
func (s *study) classNotes(instances []*model.Instance) []doc.Text {
	noted := filter.Keep(distinct.Of(instances), func(in *model.Instance) bool { return in.ClassNote != "" })
	byNote := groupBy(noted, func(in *model.Instance) string { return in.ClassNote })
	return present.Map(byNote, func(same []*model.Instance) doc.Text {
		return doc.T("Agreement with the classes of ", s.instanceNames(same), ": ", sentence(same[0].ClassNote))
	})
}

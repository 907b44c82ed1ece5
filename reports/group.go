package reports

import (
	"cmp"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/contest"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// A group is one contest of a study, analysed once for the whole report.
type group struct {
	*model.Group
	study   *study
	contest *contest.Contest
	// title and prefix are empty if the study has no other group. The prefix
	// starts the IDs of tables and figures.
	title, prefix string
	footnotes     []compare.Footnote
	// order has the labels of the methods, before the options for print reorder them.
	order []string
	// cells has those with records, by the printed names of method and instance.
	cells map[[2]string]*model.Cell

	// lead is the measure that the report leads with.
	lead model.Measure
	// views has the leading measure first, then those that rank, then the rest.
	// A large grid of settings has none.
	views  []view
	times  runningTimes
	sweeps []sweep
	// sensitivity holds the other readings of the runs.
	sensitivity []question
	// notices say why a measure is left out.
	notices []doc.Text
}

func newGroup(s *study, stored *model.Group) (*group, error) {
	g := &group{Group: stored, study: s, contest: contest.New(s.Results, stored), cells: map[[2]string]*model.Cell{}}
	g.title, g.prefix = s.groupNames(stored)
	g.footnotes = g.contest.Footnotes()
	g.order = s.methodOrder()
	for _, c := range g.contest.Cells {
		g.cells[[2]string{g.name(c.Method), g.instanceName(c.Instance)}] = c
	}
	if err := g.chooseLead(); err != nil {
		return nil, err
	}
	if g.testsPairs() {
		if err := g.addViews(); err != nil {
			return nil, err
		}
	}
	g.times = g.timeToHit()
	g.sweeps = g.findSweeps()
	g.sensitivity = g.questions()
	return g, nil
}

// groupNames returns a group's title and prefix. Where groups differ in their
// objective alone, the first has the IDs that it would have by itself.
func (s *study) groupNames(g *model.Group) (title, prefix string) {
	groups := s.Groups
	if len(groups) == 1 {
		return "", ""
	}
	title, prefix, isTwin := s.twinNames(g)
	if isTwin {
		return title, prefix
	}
	if contest.OneForEachObjective(groups) {
		title = present.Capital(g.Objective.Title)
		if g.Name != "" && g.Name != g.Objective.Spec && g.Name != g.Objective.Name {
			title = present.Capital(g.Name)
		}
		if g == groups[0] {
			return title, ""
		}
		return title, g.Objective.Name
	}
	title = present.Capital(g.Settings.Budget())
	if slices.ContainsFunc(groups, func(other *model.Group) bool { return other.Objective.Spec != g.Objective.Spec }) {
		title += ", " + g.Objective.Title
	}
	title = cmp.Or(g.Name, title)
	return title, title
}

// chooseLead takes the measure that was asked for or, if the group cannot be
// ranked by that, the task's first.
func (g *group) chooseLead() error {
	usual, _ := g.contest.Measure(g.study.Task.Rankings[0])
	lead, ok := g.contest.Measure(g.study.Measure)
	if !ok || g.leavesToAnother(lead) {
		lead = usual
	}
	g.lead = lead
	obstacle := g.contest.Obstacle(lead)
	if obstacle == nil || len(g.contest.Cells) == 0 {
		return nil
	}
	if g.study.options.Measure != "" && g.title == "" {
		return optionErrorf("the methods cannot be ranked by %s: %v", lead.Title, obstacle)
	}
	g.notices = append(g.notices, doc.T(g.where(), "The methods are not ranked by ", lead.Title, ": ", obstacle, "."))
	g.lead = usual
	return nil
}

// leavesToAnother reports whether a measure is the objective of another group,
// in which the methods meet on it.
func (g *group) leavesToAnother(m model.Measure) bool {
	hasIt := func(other *model.Group) bool { return other != g.Group && other.Objective.Name == m.Name }
	return contest.OneForEachObjective(g.study.Groups) && slices.ContainsFunc(g.study.Groups, hasIt)
}

// mostTestedSettings is the most settings of grids that are tested pair by pair.
const mostTestedSettings = 12

// testsPairs reports whether the methods are ranked and tested. A grid has curves
// and heat maps instead, unless it is small and complete and is set against
// something: another method, a control, or the user's own choice. It is all or
// none, since a test among some of the methods would have another p-value.
func (g *group) testsPairs() bool {
	methods := g.Methods()
	inGrid := g.gridMethods()
	settings := len(filter.Keep(methods, func(m *model.Method) bool { return inGrid[m.Label] }))
	if settings < 2 {
		return true
	}
	o := g.study.options
	asked := o.Control != "" || len(o.Methods) > 0 || g.study.Control != "" && g.title == ""
	complete := len(g.Cells) == len(methods)*len(g.Instances())
	hasRivals := len(distinct.By(methods, func(m *model.Method) string { return m.Name })) > 1
	return settings <= mostTestedSettings && (asked || complete && hasRivals)
}

// gridMethods returns the labels of the methods that are settings of a grid.
func (g *group) gridMethods() map[string]bool {
	var labels []string
	for _, grid := range g.Grids {
		if grid.Algorithm != "" {
			labels = append(labels, grid.Labels...)
		}
	}
	return setOf(labels)
}

// name returns the name of a method for print, with its marks.
func (g *group) name(m *model.Method) string { return g.study.print.marked(m.Label, g.footnotes) }

func (g *group) instanceName(in *model.Instance) string { return g.study.print.name(in.Label) }

// cell finds a cell with records by the printed names, or returns nil.
func (g *group) cell(method, instance string) *model.Cell {
	return g.cells[[2]string{method, instance}]
}

// cellsOn returns the cells of a view's methods on an instance, in their order.
func (g *group) cellsOn(v view, in *compare.Instance) []*model.Cell {
	return present.Map(v.Cells(in), func(c *compare.Cell) *model.Cell { return g.cell(c.Algorithm, in.Name) })
}

// instance returns what an instance of an analysis stands for.
func (g *group) instance(in *compare.Instance) *model.Instance {
	return g.cell(in.Cells[0].Algorithm, in.Name).Instance
}

// id returns the ID of one of the group's tables or figures.
func (g *group) id(name string) string { return g.prefix + " " + name }

// where opens a sentence about the trials of one group among several.
func (g *group) where() string {
	if g.title == "" || g.study.trialsServeAll() {
		return ""
	}
	return g.title + ": "
}

// budget words the limits of the trials.
func (g *group) budget() string {
	s := g.Settings
	var limits []string
	if s.Passes > 0 {
		limits = append(limits, plural.Count(s.Passes, "pass"))
	}
	if s.Time > 0 {
		limits = append(limits, s.Time.String())
	}
	text := "at an equal budget of " + strings.Join(limits, " or ")
	if s.OwnRule() {
		text = "under each method’s own stopping rule"
	}
	if s.UntilHit {
		text += ", ending at the best-known value"
	}
	unequal := filter.Keep(g.Methods(), g.HasOwnBudget)
	if len(unequal) > 0 {
		text += " (but for " + present.Join(present.Map(unequal, g.name)) + ")"
	}
	return text
}

package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/compare/source"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// mostGridMethods is the most methods that are still compared pair by pair when
// some of them are settings of a grid.
const mostGridMethods = 12

// A group is the trials that share their settings, analysed once for the whole
// report.
type group struct {
	*model.Group
	task *model.Task
	// title is empty if the study has no other group.
	title string
	// fair holds the cells that have results and kept to the budget. The
	// methods of the others are unmetered.
	fair, unranked []*model.Cell
	// compared is fair without the settings of most grids.
	compared []*model.Cell
	byLabels map[[2]string]*model.Cell
	// oneMachine says that seconds can be compared.
	oneMachine bool

	lead model.Measure
	// views has the leading measure first, then those that rank, then the rest.
	views    []present.View
	rankings int
	times    runningTimes
	sweeps   []sweep
	// notices say why a measure is left out.
	notices []doc.Text
}

func newGroup(res *model.Results, stored *model.Group, title string, o Options) (*group, error) {
	g := &group{Group: stored, task: &res.Task, title: title, byLabels: map[[2]string]*model.Cell{}}
	g.sortCells()
	g.compared = g.toCompare(o.Control != "" || len(o.Methods) > 0 || res.Control != "" && title == "")
	g.lead, _ = g.task.Measure(res.Measure)
	if why := g.obstacle(g.lead); why != "" && len(g.fair) > 0 {
		if o.Measure != "" && title == "" {
			return nil, optionErrorf("the methods cannot be ranked by %s: %s", g.lead.Title, why)
		}
		g.notices = append(g.notices, doc.T(g.where(), "The methods are not ranked by ", g.lead.Title, ": ", why, "."))
		g.lead, _ = g.task.Measure(g.task.Rankings[0])
	}

	options := compare.Options{Level: o.Level, Equivalence: o.Equivalence}
	methods := distinct.By(g.compared, func(c *model.Cell) string { return c.Method.Label })
	if slices.Contains(methods, res.Control) {
		options.Control = res.Control
	}
	if g.task.Paired {
		options.Paired = &compare.Splits{TestShare: g.task.TestShare}
	}
	styles := figure.Styles(methods)
	ranking := distinct.Of(slices.Concat([]string{g.lead.Name}, g.task.Rankings))
	for i, name := range distinct.Of(slices.Concat(ranking, describe(g.task).alsoShown, []string{"seconds"})) {
		m, ok := g.task.Measure(name)
		if !ok || g.obstacle(m) != "" {
			continue
		}
		runs := source.Observe(g.compared, m, m.Name == g.task.Traced)
		if len(runs) == 0 {
			continue
		}
		options.Measure, options.Hits = source.Measure(m), m.Name == g.task.Traced
		analysis, err := compare.Analyze(runs, options)
		if err != nil {
			return nil, err
		}
		options.Equivalence = nil
		g.views = append(g.views, g.newView(m, analysis, styles))
		if i < len(ranking) {
			g.rankings++
		}
	}
	if g.rankings == 0 {
		g.views = nil
	}
	g.times, g.sweeps = g.timeToHit(), g.findSweeps()
	return g, nil
}

func (g *group) sortCells() {
	machines := map[model.Machine]bool{}
	var last *model.Session
	for _, c := range g.Cells {
		switch {
		case len(c.Records) == 0:
			continue
		case c.Method.Unmetered && g.Settings.Passes > 0:
			g.unranked = append(g.unranked, c)
		default:
			g.fair = append(g.fair, c)
		}
		g.byLabels[[2]string{c.Method.Label, c.Instance.Label}] = c
		for i := range c.Records {
			if s := c.Records[i].Session; s != last && s != nil {
				machines[s.Machine], last = true, s
			}
		}
	}
	g.oneMachine = len(machines) <= 1
}

// toCompare returns the cells that are tested pair by pair. A grid has curves
// and heat maps instead, unless it is small and complete, and the report sets
// it against something: another algorithm, a control, or the user's own choice.
func (g *group) toCompare(asked bool) []*model.Cell {
	methods := g.Methods()
	algorithms := distinct.By(methods, func(m *model.Method) string { return m.Name })
	complete := len(g.Cells) == len(methods)*len(g.Instances())
	if len(methods) <= mostGridMethods && (asked || complete && len(algorithms) > 1) {
		return g.fair
	}
	inGrid := g.gridMethods()
	if len(present.Filter(methods, func(m *model.Method) bool { return inGrid[m.Label] })) < 2 {
		return g.fair
	}
	others := present.Filter(g.fair, func(c *model.Cell) bool { return !inGrid[c.Method.Label] })
	if !slices.ContainsFunc(others, func(c *model.Cell) bool { return c.Method != others[0].Method }) {
		return nil // a lone baseline is shown beside the best setting
	}
	return others
}

func (g *group) gridMethods() map[string]bool {
	var labels []string
	for _, grid := range g.Grids {
		if grid.Algorithm != "" {
			labels = append(labels, grid.Labels...)
		}
	}
	return setOf(labels)
}

// obstacle says why the methods cannot be compared by a measure, or is empty.
func (g *group) obstacle(m model.Measure) string {
	switch {
	case m.Name == "seconds" && !g.oneMachine:
		return "the trials ran on unlike machines; run them on one kind, or compare passes"
	case m.Name == "passes" && !g.metered():
		return "some methods work outside the meter; compare seconds"
	case m.Name == "objective" && len(distinct.By(g.fair, func(c *model.Cell) string { return objectiveOf(c.Method) })) > 1:
		return "they minimise different objectives, or the KHM objective at different p; choose a measure that scores them all alike"
	case !slices.ContainsFunc(g.fair, func(c *model.Cell) bool { return source.Applies(m, c) }):
		if m.NeedsClasses {
			return "no instance has known classes; name them with class=COLUMN"
		}
		return "no trial has that score; ask for it in the study and run it again"
	}
	return ""
}

// metered reports whether passes count all the work of the ranked methods.
func (g *group) metered() bool {
	return !slices.ContainsFunc(g.fair, func(c *model.Cell) bool { return c.Method.Unmetered })
}

func (g *group) newView(m model.Measure, analysis *compare.Analysis, styles map[string]figure.Style) present.View {
	v := present.View{Analysis: analysis, Title: g.titleOf(m), Prefix: g.title, Styles: styles}
	instances := map[string]*model.Instance{}
	for _, in := range distinct.By(g.compared, func(c *model.Cell) *model.Instance { return c.Instance }) {
		instances[in.Label] = in
	}
	if m.Name == g.task.Traced {
		v.Gap = func(instance string, value float64) float64 { return instances[instance].Gap(value) }
	}
	if m.NeedsClasses {
		v.Caveats = classNotes(present.Map(analysis.Instances, func(in compare.Instance) *model.Instance { return instances[in.Name] }))
	}

	var otherPower []string
	for _, method := range distinct.By(g.compared, func(c *model.Cell) *model.Method { return c.Method }) {
		switch p, ok := powerOf(method); {
		case method.Objective != m.Name:
		case ok && p != g.Settings.KHMPower:
			otherPower = append(otherPower, method.Label)
		default:
			v.Optimisers = append(v.Optimisers, method.Label)
		}
	}
	if otherPower != nil {
		v.Caveats = append(v.Caveats, doc.T("All centres are scored at p = ", number.Exact(g.Settings.KHMPower), ", though ",
			present.Join(otherPower), present.Pick(len(otherPower), " minimises", " minimise"), " the KHM objective at another p."))
	}
	return v
}

func (g *group) titleOf(m model.Measure) string {
	switch m.Name {
	case khmMeasure:
		return m.Title + " at p = " + number.Exact(g.Settings.KHMPower)
	case "seconds":
		return "time"
	}
	return m.Title
}

// classNotes gives each caveat on classes once, with the instances that it concerns.
func classNotes(instances []*model.Instance) []doc.Text {
	noted := present.Filter(instances, func(in *model.Instance) bool { return in.ClassNote != "" })
	return present.Map(distinct.By(noted, func(in *model.Instance) string { return in.ClassNote }), func(note string) doc.Text {
		concerned := present.Filter(noted, func(in *model.Instance) bool { return in.ClassNote == note })
		return doc.T("Agreement with the classes of ", present.Join(present.Map(concerned, instanceLabel)), ": ", sentence(note))
	})
}

const khmMeasure = "khm"

// powerOf returns the p of a method that minimises the KHM objective.
func powerOf(m *model.Method) (float64, bool) {
	text, _ := m.Parameter("p")
	p, err := strconv.ParseFloat(text, 64)
	return p, err == nil && m.Objective == khmMeasure
}

func objectiveOf(m *model.Method) string {
	if p, ok := powerOf(m); ok {
		return fmt.Sprintf("%s at p = %v", m.Objective, p)
	}
	return cmp.Or(m.Objective, "not stated")
}

// view returns the analysis of a measure, if there is one.
func (g *group) view(measure string) (present.View, bool) {
	i := slices.IndexFunc(g.views, func(v present.View) bool { return v.Measure.Name == measure })
	if i < 0 {
		return present.View{}, false
	}
	return g.views[i], true
}

func (g *group) cell(method, instance string) *model.Cell {
	return g.byLabels[[2]string{method, instance}]
}

// where opens a sentence about one group of several.
func (g *group) where() string {
	if g.title == "" {
		return ""
	}
	return g.title + ": "
}

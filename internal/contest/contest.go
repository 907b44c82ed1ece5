// Package contest is the one way from stored records to a table of runs, and
// from that table to an analysis. Reports, the papers' claims and the compare
// command all take it, so a comparison has the same p-value in each.
//
// A contest is a group of a study. All its methods form one family of tests,
// whichever of them a caller goes on to show.
package contest

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/param"
)

// A Contest is the finished trials of one group.
type Contest struct {
	// Cells are those of the group that have records.
	Cells []*model.Cell
	// Machines are the kinds of machine that ran them.
	Machines []model.Machine

	group   *model.Group
	task    *model.Task
	control string
}

// New returns the contest of one of a study's groups.
func New(res *model.Results, g *model.Group) *Contest {
	c := &Contest{group: g, task: &res.Task, control: controlIn(res, g)}
	var last *model.Session
	for _, cell := range g.Cells {
		if len(cell.Records) > 0 {
			c.Cells = append(c.Cells, cell)
		}
		for i := range cell.Records {
			session := cell.Records[i].Session
			if session != nil && session != last && !slices.Contains(c.Machines, session.Machine) {
				c.Machines = append(c.Machines, session.Machine)
			}
			last = session
		}
	}
	return c
}

// Obstacle says why the methods cannot be compared by a measure, or is nil.
func (c *Contest) Obstacle(m model.Measure) error {
	scored := slices.ContainsFunc(c.Cells, func(cell *model.Cell) bool { return applies(m, cell) })
	objectives := c.objectives(c.group.Methods())
	switch {
	case m.Name == "seconds" && len(c.Machines) > 1:
		return errors.New("the trials ran on unlike machines; run them on one kind, or compare passes")
	case m.Name == model.OwnObjective && len(objectives) > 1:
		return errors.New("they minimise different objectives, or one objective with different parameters; " +
			"choose a measure that scores them all alike")
	case m.Name == model.OwnObjective && len(objectives) == 1 && objectives[0].Unchecked:
		return errors.New("its values are only the methods' word; choose a measure that swarmbench computes")
	case !scored && m.NeedsClasses:
		return errors.New("no instance has known classes; name them with class=COLUMN")
	case !scored:
		return errors.New("no trial has that score; ask for it in the study and run it again")
	}
	return nil
}

// objectives returns, once each, the objectives that some methods minimise.
func (c *Contest) objectives(methods []*model.Method) []model.Objective {
	var objectives []model.Objective
	for _, method := range methods {
		objective := c.group.Minimised(method)
		if !slices.ContainsFunc(objectives, func(o model.Objective) bool { return o.Spec == objective.Spec }) {
			objectives = append(objectives, objective)
		}
	}
	return objectives
}

// Measure finds a measure by its name, with the title that it has in this
// contest. Any name for the contest's objective gives the cost.
func (c *Contest) Measure(name string) (model.Measure, bool) {
	m, found := c.task.Measure(name)
	objective, isCost := c.group.ObjectiveOf(m)
	sameObjective := isCost && objective.Spec == c.group.Objective.Spec
	namesObjective := strings.EqualFold(name, c.group.Objective.Name) || strings.EqualFold(name, model.Cost)
	if sameObjective || !found && namesObjective {
		m, found = c.task.Measure(c.task.Traced)
	}
	return c.group.Measure(m), found
}

// A Table is the runs of a contest under one measure, with all that the study
// says about how to compare them.
type Table struct {
	Runs    []compare.Observation
	Options compare.Options
	// Uncounted names the methods that are left out of a table of passes,
	// since passes do not count all their work.
	Uncounted []string
}

// Table lists the runs on the instances where a measure applies. A run that has
// no value there counts as failed, so that none is dropped.
func (c *Contest) Table(m model.Measure) Table {
	t := Table{Options: compare.Options{Measure: Compared(c.group.Measure(m)), Footnotes: c.Footnotes()}}
	if m.Name == c.task.Traced {
		t.Options.Hits = true
		t.Options.Measure.Objective = c.group.Objective.Name
	}
	if c.task.Paired {
		t.Options.Paired = &compare.Splits{TestShare: c.task.TestShare}
	}
	scored := map[*model.Instance]bool{}
	total := 0
	for _, cell := range c.Cells {
		scored[cell.Instance] = scored[cell.Instance] || applies(m, cell)
		total += len(cell.Records)
	}
	t.Runs = make([]compare.Observation, 0, total)
	for _, cell := range c.Cells {
		switch {
		case m.Name == "passes" && cell.Method.Unmetered:
			t.Uncounted = append(t.Uncounted, cell.Method.Label)
		case scored[cell.Instance]:
			t.add(c.group, cell, m)
			if cell.Method.Label == c.control {
				t.Options.Control = c.control
			}
		}
	}
	t.Uncounted = distinct.Of(t.Uncounted)
	return t
}

func (t *Table) add(g *model.Group, cell *model.Cell, m model.Measure) {
	for i, value := range cell.Values(m) {
		t.Runs = append(t.Runs, compare.Observation{
			Algorithm: cell.Method.Label,
			Instance:  cell.Instance.Label,
			Run:       cell.Records[i].Run,
			Value:     value,
			Failed:    math.IsNaN(value) || math.IsInf(value, 0),
			Hit:       t.Options.Hits && g.Hit(cell.Instance, value),
		})
	}
}

// Analyze tests the table at a level, or at the usual one if that is 0. A table
// without runs gives an analysis without instances.
func (t Table) Analyze(level float64) (*compare.Analysis, error) {
	t.Options.Level = level
	if len(t.Runs) == 0 {
		return &compare.Analysis{Options: t.Options}, nil
	}
	return compare.Analyze(t.Runs, t.Options)
}

// Compared returns a stored measure as an analysis takes it.
func Compared(m model.Measure) compare.Measure {
	return compare.Measure{Name: m.Name, Title: m.Title, HigherIsBetter: m.HigherIsBetter, Relative: m.Relative}
}

// applies reports whether a cell has values of a measure, or would but for failures.
func applies(m model.Measure, cell *model.Cell) bool {
	finished := false
	for i := range cell.Records {
		r := &cell.Records[i]
		if !math.IsNaN(m.Of(r)) {
			return true
		}
		finished = finished || r.OK()
	}
	return !finished && (!m.NeedsClasses || cell.Instance.Classes > 0)
}

// UnknownMeasure is the error for a name that [Contest.Measure] does not find.
func UnknownMeasure(task *model.Task, name string) error {
	var known []string
	for _, m := range task.All() {
		known = append(known, m.Name)
	}
	return fmt.Errorf("unknown measure %q; %s", name, param.Remedy(name, known))
}

// Foremost returns the place of the group that stands for a study with one group
// for each objective: the one whose objective has the name of the measure asked
// for, or else the first.
func Foremost(groups []*model.Group, measure string) int {
	named := func(g *model.Group) bool { return strings.EqualFold(g.Objective.Name, measure) }
	return max(slices.IndexFunc(groups, named), 0)
}

// OneForEachObjective reports whether there are several groups, which have the
// same settings and each an objective of another name.
func OneForEachObjective(groups []*model.Group) bool {
	settings := distinct.By(groups, func(g *model.Group) model.Settings { return g.Settings })
	objectives := distinct.By(groups, func(g *model.Group) string { return g.Objective.Name })
	return len(groups) > 1 && len(settings) == 1 && len(objectives) == len(groups)
}

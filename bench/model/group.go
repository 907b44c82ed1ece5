package model

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/distinct"
)

// A Group is a contest: cells that can be compared, since they share an objective
// and their settings. A method need not have a cell on every instance of its group.
type Group struct {
	// Name is unique in a study. It may be empty if there is only one group.
	Name string `json:"name"`
	// Objective is what the group's costs, traces, references and gaps are in.
	// It is zero in a task that has none of these.
	Objective Objective `json:"objective,omitzero"`
	Settings  Settings  `json:"settings"`
	// Costs gives, by a measure's name, the objective that it is the value of
	// in this group. The measure "khm" has its p from here.
	Costs map[string]Objective `json:"costs,omitempty"`
	// Requested names the measures that are scored only on request, and were asked for.
	Requested []string `json:"requested,omitempty"`
	// Grids lists the options that the study gave as lists or ranges.
	Grids []Grid  `json:"grids,omitempty"`
	Cells []*Cell `json:"cells"`
}

// Measure returns a measure of the task as it is in this group: one that is the
// value of an objective, as "cost" is, has that objective's title.
func (g *Group) Measure(m Measure) Measure {
	objective, ok := g.ObjectiveOf(m)
	if ok {
		m.Title = objective.Title
	}
	return m
}

// ObjectiveOf returns the objective that a measure is the value of, if any.
func (g *Group) ObjectiveOf(m Measure) (Objective, bool) {
	if m.Name == Cost {
		return g.Objective, true
	}
	objective, ok := g.Costs[m.Name]
	return objective, ok
}

// Scored returns the measures that the group scores for every trial.
func (g *Group) Scored(task *Task) []Measure {
	return slices.DeleteFunc(task.All()[:len(task.Measures)], func(m Measure) bool {
		return m.OnRequest && !slices.Contains(g.Requested, m.Name)
	})
}

// Minimised returns the objective that a method minimises in the group.
func (g *Group) Minimised(m *Method) Objective {
	if m.Own != nil {
		return *m.Own
	}
	return g.Objective
}

// Outsider reports whether a method is bound to an objective other than the
// group's. It takes part, and is marked wherever it appears.
func (g *Group) Outsider(m *Method) bool {
	return g.Objective.Spec != "" && g.Minimised(m).Spec != g.Objective.Spec
}

// HasOwnBudget reports whether a method's budget differs from the group's. It is
// g.Settings.For(m).
func (g *Group) HasOwnBudget(m *Method) bool { return g.Settings.For(m) != g.Settings }

// Methods returns the group's methods, in the study's order.
func (g *Group) Methods() []*Method {
	return distinct.By(g.Cells, func(c *Cell) *Method { return c.Method })
}

// Instances returns the group's instances, in the study's order.
func (g *Group) Instances() []*Instance {
	return distinct.By(g.Cells, func(c *Cell) *Instance { return c.Instance })
}

// Cell returns the cell of a method on an instance, or nil.
func (g *Group) Cell(m *Method, in *Instance) *Cell {
	i := slices.IndexFunc(g.Cells, func(c *Cell) bool { return c.Method == m && c.Instance == in })
	if i < 0 {
		return nil
	}
	return g.Cells[i]
}

// A Grid names the options over which one method or one data set varies.
type Grid struct {
	// Exactly one of Algorithm and Dataset is set, to a bare name.
	Algorithm string `json:"algorithm,omitempty"`
	Dataset   string `json:"dataset,omitempty"`
	// Axes are the names of the options, such as "c1" and "c2", or "k".
	Axes []string `json:"axes"`
	// Labels are those of the methods or instances that make up the grid.
	Labels []string `json:"labels"`
}

// AddGrid adds a grid, or joins it to one that has the same axes and overlaps
// it, as when a study tries different swarm sizes on different data.
func (g *Group) AddGrid(grid Grid) {
	for i, old := range g.Grids {
		if old.Algorithm != grid.Algorithm || old.Dataset != grid.Dataset || !slices.Equal(old.Axes, grid.Axes) {
			continue
		}
		isOld := func(label string) bool { return slices.Contains(old.Labels, label) }
		added := slices.DeleteFunc(slices.Clone(grid.Labels), isOld)
		if len(added) < len(grid.Labels) {
			g.Grids[i].Labels = slices.Concat(old.Labels, added)
			return
		}
	}
	g.Grids = append(g.Grids, grid)
}

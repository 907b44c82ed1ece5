package store

import (
	"fmt"
	"maps"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/distinct"
)

// A joiner adds the cells of other plans to one.
type joiner struct {
	*model.Manifest
	methods   map[string]*model.Method
	instances map[string]*model.Instance
}

// join adds the cells of another folder's study that fit this one, and describes
// those that do not. It notes in from which of our cells each of theirs became.
func join(m, other *model.Manifest, from source) (foreign []string) {
	j := joiner{Manifest: m, methods: map[string]*model.Method{}, instances: map[string]*model.Instance{}}
	for _, method := range m.Methods {
		j.methods[method.Label] = method
	}
	for _, in := range m.Instances {
		j.instances[in.Label] = in
	}
	for _, theirs := range other.Groups {
		foreign = append(foreign, j.addGroup(theirs, other.Task.Name, from)...)
	}
	if m.Task.Name == other.Task.Name {
		j.addMeasures(other)
	}
	m.Groups = slices.DeleteFunc(m.Groups, func(g *model.Group) bool { return len(g.Cells) == 0 })
	m.Skipped = slices.DeleteFunc(m.Skipped, func(s model.Skipped) bool {
		return slices.ContainsFunc(m.Instances, func(in *model.Instance) bool { return in.Dataset == s.Dataset })
	})
	return foreign
}

// addMeasures gives the study every measure of the other. If only the other has
// costs, the joined study is in its terms.
func (j *joiner) addMeasures(other *model.Manifest) {
	theirs := other.Task
	if theirs.Traced == model.Cost && j.Task.Traced != model.Cost {
		if j.Measure == j.Task.Traced {
			j.Measure = model.Cost
		}
		j.Task, theirs = theirs, j.Task
	}
	j.Task.Measures = slices.Clip(j.Task.Measures)
	for _, m := range theirs.Measures {
		if _, ok := j.Task.Measure(m.Name); !ok {
			j.Task.Measures = append(j.Task.Measures, m)
		}
	}
}

func (j *joiner) addGroup(theirs *model.Group, task string, from source) (foreign []string) {
	g, misfit := j.groupFor(theirs, task)
	type place struct {
		method   *model.Method
		instance *model.Instance
	}
	present := map[place]*model.Cell{}
	for _, c := range g.Cells {
		present[place{method: c.Method, instance: c.Instance}] = c
	}
	for _, c := range theirs.Cells {
		method, in, reason := j.counterparts(c)
		ours := present[place{method: method, instance: in}]
		switch {
		case misfit != "":
			reason = misfit
		case reason != "":
		case ours == nil:
			j.addCell(g, c, method, in, from.cells[c.ID].id)
		case model.SameTrials(g, ours, theirs, c):
			from.cells[c.ID] = sourceCell{id: ours.ID, renamed: c.Renamed}
			if c.Runs > ours.Runs {
				ours.Runs, j.Command = c.Runs, nil
			}
		default:
			reason = "another best-known value to stop at"
		}
		if reason != "" {
			foreign = append(foreign, fmt.Sprintf("%s in %s has %s", c, from.dir, reason))
		}
	}
	if foreign == nil {
		g.Requested = distinct.Of(slices.Concat(g.Requested, theirs.Requested))
		j.addGrids(g, theirs.Grids)
		if g.Costs != nil {
			maps.Copy(g.Costs, theirs.Costs)
		}
	}
	return foreign
}

func (j *joiner) addGrids(g *model.Group, grids []model.Grid) {
	isRelabelled := func(label string) bool { return j.instances[label] == nil }
	for _, grid := range grids {
		if grid.Dataset == "" || !slices.ContainsFunc(grid.Labels, isRelabelled) {
			g.AddGrid(grid)
		}
	}
}

// groupFor returns our group for one of theirs, and why its cells cannot go there.
func (j *joiner) groupFor(theirs *model.Group, task string) (g *model.Group, misfit string) {
	if task != j.Task.Name {
		return new(model.Group), "another task, " + task
	}
	i := slices.IndexFunc(j.Groups, func(g *model.Group) bool { return g.Name == theirs.Name })
	if i < 0 && theirs.Name != "" && j.Groups[0].Name != "" {
		added := *theirs
		added.Cells, added.Grids = nil, nil
		j.Groups = append(j.Groups, &added)
		return &added, ""
	}
	if i < 0 {
		i = max(0, slices.IndexFunc(j.Groups, func(g *model.Group) bool { return difference(g, theirs) == "" }))
	}
	return j.Groups[i], difference(j.Groups[i], theirs)
}

// difference says what keeps two groups from being one contest, or is empty.
func difference(ours, theirs *model.Group) string {
	switch {
	case ours.Settings.Budget() != theirs.Settings.Budget():
		return fmt.Sprintf("another budget (%s, not %s)", theirs.Settings.Budget(), ours.Settings.Budget())
	case ours.Settings.Seed != theirs.Settings.Seed:
		return fmt.Sprintf("another seed (%d, not %d)", theirs.Settings.Seed, ours.Settings.Seed)
	case ours.Objective.Key() != theirs.Objective.Key():
		return fmt.Sprintf("another objective (%s, not %s)", theirs.Objective.Key(), ours.Objective.Key())
	case ours.Settings.Timeout != theirs.Settings.Timeout || ours.Settings.SharedSeeds != theirs.Settings.SharedSeeds:
		return "another timeout, or seeds shared in another way"
	}
	for name, objective := range theirs.Costs {
		if own, ok := ours.Costs[name]; ok && own.Key() != objective.Key() {
			return fmt.Sprintf("other scoring (%s, not %s)", objective.Key(), own.Key())
		}
	}
	return ""
}

// counterparts returns our method and instance for a cell of theirs, each nil if
// we have none, or says why the cell cannot join.
func (j *joiner) counterparts(c *model.Cell) (method *model.Method, in *model.Instance, misfit string) {
	method, in = j.methods[c.Method.Label], j.instances[c.Instance.Label]
	if i := slices.IndexFunc(j.Instances, c.Instance.SameData); i >= 0 {
		in = j.Instances[i] // whatever it is called there
	}
	switch {
	case method != nil && !method.SameSearch(c.Method):
		misfit = "another revision of the method"
	case in != nil && !in.SameData(c.Instance):
		misfit = "other data under the same name"
	case in != nil:
		for objective, known := range c.Instance.Known {
			if ours, ok := in.Known[objective]; !ok || ours.Fingerprint == known.Fingerprint {
				in.Learn(objective, known)
			}
		}
	}
	return method, in, misfit
}

func (j *joiner) addCell(g *model.Group, c *model.Cell, method *model.Method, in *model.Instance, id string) {
	if method == nil {
		method = c.Method
		j.methods[method.Label] = method
		j.Methods = append(j.Methods, method)
	}
	if in == nil {
		in = c.Instance
		j.instances[in.Label] = in
		j.Instances = append(j.Instances, in)
	}
	g.Cells = append(g.Cells, &model.Cell{ID: id, Method: method, Instance: in, Runs: c.Runs})
	j.Command = nil // no one command made this study
}

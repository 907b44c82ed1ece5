package bench

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/param"
)

// addRequest adds the cells of a study's group to each of its contests.
func (pl *planner) addRequest(r *request) error {
	for _, contest := range r.contests {
		contest.Name = r.Name
		if r.Name != "" && len(r.contests) > 1 {
			contest.Name += ", " + contest.Objective.Spec
		}
		g := pl.groupFor(contest)
		for _, grid := range r.grids {
			g.AddGrid(grid)
		}
		if err := pl.addCells(g, r.methods, r.instances, r.Runs); err != nil {
			return err
		}
	}
	return nil
}

// groupFor returns the plan's group that is the same contest, adding it if need be.
func (pl *planner) groupFor(contest *model.Group) *model.Group {
	for _, g := range pl.Groups {
		same := g.Name == contest.Name && g.Settings == contest.Settings &&
			g.Objective.Key() == contest.Objective.Key() && slices.Equal(costSpecs(g), costSpecs(contest))
		if same {
			g.Requested = distinct.Of(append(g.Requested, contest.Requested...))
			return g
		}
	}
	pl.Groups = append(pl.Groups, contest)
	return contest
}

// costSpecs lists the objectives that a group scores beside its own.
func costSpecs(g *model.Group) []string {
	var specs []string
	for _, name := range slices.Sorted(maps.Keys(g.Costs)) {
		specs = append(specs, g.Costs[name].Spec)
	}
	return specs
}

// addCells gives a group a cell of each method on each instance, or raises the
// runs of one that it has.
func (pl *planner) addCells(g *model.Group, methods []*model.Method, instances []*model.Instance, runs int) error {
	pl.trials += len(methods) * len(instances) * runs
	if pl.trials > maxTrials {
		return fmt.Errorf("the study has more than %d trials; ask for fewer runs, or split it", maxTrials)
	}
	type place struct {
		method   *model.Method
		instance *model.Instance
	}
	present := map[place]*model.Cell{}
	for _, c := range g.Cells {
		present[place{method: c.Method, instance: c.Instance}] = c
	}
	for _, in := range instances {
		for _, m := range methods {
			at := place{method: m, instance: in}
			if present[at] == nil {
				present[at] = &model.Cell{Method: m, Instance: in}
				g.Cells = append(g.Cells, present[at])
			}
			present[at].Runs = max(present[at].Runs, runs)
		}
	}
	return nil
}

// nameGroups names unnamed groups, if there are several, by what sets them apart.
func nameGroups(groups []*model.Group) error {
	budget := func(g *model.Group) string { return g.Settings.Budget() }
	objective := func(g *model.Group) string { return g.Objective.Spec }
	varies := func(trait func(*model.Group) string) bool { return len(distinct.By(groups, trait)) > 1 }
	traits := []func(*model.Group) string{budget}
	switch {
	case varies(objective) && varies(budget):
		traits = append(traits, objective)
	case varies(objective):
		traits[0] = objective
	case varies(costOptions):
		traits = append(traits, costOptions)
	}
	for i, g := range groups {
		if g.Name == "" && len(groups) > 1 {
			var words []string
			for _, trait := range traits {
				words = append(words, trait(g))
			}
			g.Name = strings.Join(words, ", ")
		}
		if slices.ContainsFunc(groups[:i], func(other *model.Group) bool { return other.Name == g.Name }) {
			return fmt.Errorf("two groups would both be called %q, but their settings differ; give each a name of its own",
				g.Name)
		}
	}
	return nil
}

// costOptions writes the parameters of the objectives that a group scores, as "p=3".
func costOptions(g *model.Group) string {
	var words []string
	for _, spec := range costSpecs(g) {
		_, options := param.Split(spec)
		for _, o := range options {
			words = append(words, o.Key+"="+o.Value)
		}
	}
	return strings.Join(words, ", ")
}

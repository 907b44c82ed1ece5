package source

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/contest"
)

func (in *Input) readFolder(ctx context.Context, o Options) error {
	res, err := bench.Open(ctx, bench.Environment{}, []string{o.Measure}, in.Path)
	if err != nil {
		return err
	}
	if err := in.readResults(res, o); err != nil {
		return fmt.Errorf("%s: %w", in.Path, err)
	}
	return nil
}

func (in *Input) readResults(res *model.Results, o Options) error {
	measure := cmp.Or(o.Measure, res.Measure)
	for _, warning := range res.Warnings() {
		in.notef("%s", warning)
	}
	for _, g := range res.Groups {
		in.Groups = append(in.Groups, g.Name)
	}
	picked, err := pickGroups(in.Groups, o.Group)
	if err != nil {
		return err
	}
	if o.Group == "" && contest.OneForEachObjective(res.Groups) {
		g := res.Groups[contest.Foremost(res.Groups, measure)]
		picked = []string{g.Name}
		in.notef("Comparing the contest in the %s; choose another with --group.", g.Objective.Title)
	}

	in.Groups = picked
	in.Numbered = true
	in.terms = map[string]terms{}
	for _, g := range res.Groups {
		if !slices.Contains(in.Groups, g.Name) {
			continue
		}
		if err := in.addGroup(res, g, measure); err != nil {
			return err
		}
	}
	if len(in.Observations) == 0 {
		return fmt.Errorf("no trial has a value of %s; finish the study, or choose another --measure", measure)
	}
	return nil
}

func (in *Input) addGroup(res *model.Results, g *model.Group, measure string) error {
	c := contest.New(res, g)
	m, ok := c.Measure(measure)
	if !ok {
		return contest.UnknownMeasure(&res.Task, measure)
	}
	table := c.Table(m)
	if len(table.Runs) == 0 {
		return nil
	}
	if err := c.Obstacle(m); err != nil {
		return fmt.Errorf("the methods cannot be compared by %s: %w", m.Title, err)
	}
	if isTime(m.Name) && len(c.Machines) == 1 {
		in.machine = c.Machines[0].CPU
	}
	if len(table.Uncounted) > 0 {
		in.notef("Left out, as passes do not count all their work: %s.", strings.Join(table.Uncounted, ", "))
	}
	in.noteIncidents(&res.Task, g, c.Cells)
	in.Options = table.Options
	for _, cell := range c.Cells {
		in.terms[in.qualified(cell.Instance.Label, g.Name)] = termsOf(g, cell.Instance, m)
	}
	for _, run := range table.Runs {
		run.Instance = in.qualified(run.Instance, g.Name)
		in.Observations = append(in.Observations, run)
	}
	return nil
}

// noteIncidents names the methods whose runs the study's report warns of.
func (in *Input) noteIncidents(task *model.Task, g *model.Group, cells []*model.Cell) {
	note := func(what string, test contest.Test) {
		var labels []string
		for _, incident := range contest.Incidents(cells, test) {
			labels = append(labels, incident.Method.Label)
		}
		if len(labels) > 0 {
			in.notef("Some runs of %s %s; swarmbench report has the details.", strings.Join(labels, ", "), what)
		}
	}
	if clusters, ok := task.Measure(model.Clusters); ok {
		note("leave clusters empty", contest.EmptyClusters(clusters))
	}
	note("were cut short by the budget", contest.CutShort)
	note("claim a false value of their objective", contest.FalseClaims(g))
}

func termsOf(g *model.Group, instance *model.Instance, m model.Measure) terms {
	t := terms{data: fmt.Sprint(instance.Hash, " k=", instance.K), budget: g.Settings.Budget()}
	if objective, ok := g.ObjectiveOf(m); ok {
		t.data += " " + objective.Spec
	}
	if m.NeedsClasses {
		t.data += " " + instance.ClassHash
	}
	return t
}

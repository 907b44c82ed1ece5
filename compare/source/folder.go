package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/contest"
	"github.com/swarmbench/swarmbench/internal/param"
)

func (in *Input) readFolder(o Options) error {
	res, err := store.Open(in.Path)
	if err != nil {
		return err
	}
	if err := in.readResults(res, o); err != nil {
		return fmt.Errorf("%s: %w", in.Path, err)
	}
	return nil
}

func (in *Input) readResults(res *model.Results, o Options) error {
	m, err := storedMeasure(res, o.Measure)
	if err != nil {
		return err
	}
	for _, warning := range res.Warnings() {
		in.notef("%s", warning)
	}
	for _, g := range res.Groups {
		in.Groups = append(in.Groups, g.Name)
	}
	in.Groups, err = pickGroups(in.Groups, o.Group)
	if err != nil {
		return err
	}

	in.Numbered = true
	in.terms = map[string]terms{}
	for _, g := range res.Groups {
		if !slices.Contains(in.Groups, g.Name) {
			continue
		}
		if err := in.addGroup(res, g, m); err != nil {
			return err
		}
	}
	if len(in.Observations) == 0 {
		return fmt.Errorf("no trial has a value of %s; finish the study, or choose another --measure", m.Name)
	}
	return nil
}

func storedMeasure(res *model.Results, wanted string) (model.Measure, error) {
	m, ok := res.Task.Measure(cmp.Or(wanted, res.Measure))
	if ok {
		return m, nil
	}
	var known []string
	for _, m := range res.Task.All() {
		known = append(known, m.Name)
	}
	return m, fmt.Errorf("unknown measure %q; %s", wanted, param.Remedy(wanted, known))
}

func (in *Input) addGroup(res *model.Results, g *model.Group, m model.Measure) error {
	c := contest.New(res, g)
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

func termsOf(g *model.Group, instance *model.Instance, m model.Measure) terms {
	t := terms{data: fmt.Sprint(instance.Hash, " k=", instance.K), budget: g.Settings.Budget()}
	if m.Name == "khm" {
		t.data += fmt.Sprint(" p=", g.Settings.KHMPower)
	}
	if m.NeedsClasses {
		t.data += " " + instance.ClassHash
	}
	return t
}

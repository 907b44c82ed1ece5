package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/param"

	"github.com/swarmbench/swarmbench/bench/model"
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
	in.Options = compare.Options{Measure: Measure(m), Hits: m.Name == res.Task.Traced}
	if res.Task.Paired {
		in.Options.Paired = &compare.Splits{TestShare: res.Task.TestShare}
	}
	if machines := res.Machines(); isTime(m.Name) && len(machines) > 1 {
		return errors.New("the trials ran on unlike machines, so their seconds cannot be compared; compare passes")
	} else if isTime(m.Name) && len(machines) == 1 {
		in.machine = machines[0].CPU
	}
	for _, warning := range res.Warnings() {
		in.notef("%s", warning)
	}

	for _, g := range res.Groups {
		in.Groups = append(in.Groups, g.Name)
	}
	if in.Groups, err = pickGroups(in.Groups, o.Group); err != nil {
		return err
	}
	in.Numbered, in.terms = true, map[string]terms{}
	for _, g := range res.Groups {
		if slices.Contains(in.Groups, g.Name) {
			if err := in.addGroup(g, m); err != nil {
				return err
			}
		}
	}
	if len(in.Observations) == 0 {
		return fmt.Errorf("no trial has a value of %s; finish the study, or choose another --measure", m.Name)
	}
	if slices.ContainsFunc(in.Observations, func(run compare.Observation) bool { return run.Algorithm == res.Control }) {
		in.Options.Control = res.Control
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

func (in *Input) addGroup(g *model.Group, m model.Measure) error {
	var cells []*model.Cell
	var unmetered, objectives []string
	for _, c := range g.Cells {
		if c.Method.Unmetered && (g.Settings.Passes > 0 || m.Name == "passes") {
			unmetered = append(unmetered, c.Method.Label)
			continue
		}
		p, _ := c.Method.Parameter("p")
		cells, objectives = append(cells, c), append(objectives, c.Method.Objective+p)
		t := terms{data: fmt.Sprint(c.Instance.Hash, " k=", c.Instance.K), budget: g.Settings.Budget()}
		if m.Name == "khm" {
			t.data += fmt.Sprint(" p=", g.Settings.KHMPower)
		}
		if m.NeedsClasses {
			t.data += " " + c.Instance.ClassHash
		}
		in.terms[in.qualified(c.Instance.Label, g.Name)] = t
	}
	if m.Name == "objective" && len(distinct.Of(objectives)) > 1 {
		return errors.New("the methods minimise different objectives; choose a --measure that scores them all alike")
	}
	if unmetered != nil {
		in.notef("Left out, as passes do not count all their work: %s.", strings.Join(distinct.Of(unmetered), ", "))
	}
	for _, o := range Observe(cells, m, in.Options.Hits) {
		o.Instance = in.qualified(o.Instance, g.Name)
		in.Observations = append(in.Observations, o)
	}
	return nil
}

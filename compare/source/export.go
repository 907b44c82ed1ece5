package source

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// This file makes the CSV of "swarmbench export" give what its folder would.

// firstTestShare is that of every discretisation study whose export has no column test_share.
const firstTestShare = "0.3"

// chooseContest keeps the rows of the group that was asked for or, where groups
// differ only in their objective, of the foremost. It returns the measure's column.
func (in *Input) chooseContest(t *table.Table, o Options) (*table.Table, string, error) {
	groups, objectives := namesIn(t, "group"), namesIn(t, "cost_of")
	for i, spec := range objectives {
		objectives[i], _ = param.Split(spec)
	}
	measure, wanted := o.Measure, o.Group
	if defaults := namesIn(t, "default_measure"); measure == "" && defaults != nil {
		measure = defaults[0]
	}
	oneEach := len(groups) > 1 && len(distinct.Of(objectives)) == len(groups)
	if wanted == "" && oneEach {
		foremost := max(0, slices.Index(objectives, strings.ToLower(measure)))
		wanted = groups[foremost]
		in.notef("Comparing the contest in the objective %s; choose another with --group.", objectives[foremost])
	}
	if wanted != "" {
		if groups == nil {
			groups = []string{""}
		}
		picked, err := pickGroups(groups, wanted)
		if err != nil {
			return nil, "", err
		}
		t, _, err = selectRows(t, []Condition{{Column: "group", Value: picked[0]}})
		if err != nil {
			return nil, "", err
		}
		objectives = namesIn(t, "cost_of")
	}
	if len(objectives) == 1 && strings.EqualFold(strings.Split(objectives[0], ":")[0], measure) && isCost(t, measure) {
		measure = model.Cost
	}
	return t, measure, nil
}

// isCost reports whether an objective's name stands for the cost. The column sse
// never does, as it is of the partition, and khm may have another p.
func isCost(t *table.Table, objective string) bool {
	own, err := t.Find(objective)
	if err != nil {
		return true
	}
	cost, err := t.Find(model.Cost)
	return err == nil && own.Name != "sse" && own.Text(0) == cost.Text(0)
}

// namesIn lists the different cells under a heading, or is nil if there is no such column.
func namesIn(t *table.Table, heading string) []string {
	c, err := t.Find(heading)
	if err != nil {
		return nil
	}
	var names []string
	for _, row := range c.Levels().First {
		names = append(names, table.Tidy(c.Text(row)))
	}
	return names
}

// followStudy leaves out the results that a folder would, and fails the runs without a value.
func (r *tableReader) followStudy(results []result) ([]result, error) {
	if !r.isExport {
		return results, nil
	}
	measure := r.measure
	var uncounted []string
	scored := map[string]bool{}
	results = slices.DeleteFunc(results, func(res result) bool {
		scored[res.Instance] = scored[res.Instance] || !res.Failed && !math.IsNaN(res.Value)
		if measure != "passes" || r.detail("unmetered", res.row) != "1" {
			return false
		}
		uncounted = append(uncounted, res.Algorithm)
		return true
	})
	if uncounted != nil {
		r.in.notef("Left out, as passes do not count all their work: %s.", strings.Join(distinct.Of(uncounted), ", "))
	}
	// An instance without a value, on which a run has finished, is one where the measure does not apply.
	inapplicable := map[string]bool{}
	for i, res := range results {
		if math.IsNaN(res.Value) {
			inapplicable[res.Instance] = !scored[res.Instance]
			results[i].Value, results[i].Failed = 0, true
		}
	}
	results = slices.DeleteFunc(results, func(res result) bool { return inapplicable[res.Instance] })
	if len(results) == 0 {
		return nil, fmt.Errorf("no trial has a value of %s; choose another --measure", measure)
	}
	return results, nil
}

func (r *tableReader) detail(name string, row int) string {
	return table.Tidy(cell(r.details[name], row))
}

// valuesOf lists the different values of a detail among some results.
func (r *tableReader) valuesOf(name string, results []result) []string {
	c := r.details[name]
	if c == nil {
		return nil
	}
	levels := c.Levels()
	var values []string
	for _, level := range distinct.By(results, func(res result) int32 { return levels.Of[res.row] }) {
		values = append(values, r.detail(name, levels.First[level]))
	}
	return values
}

// describeMeasure sets the options of the analysis, and refuses what a folder would.
func (r *tableReader) describeMeasure(results []result) error {
	name, in, row := r.measure, r.in, results[0].row
	d, settled := roles.DirectionOf(name)
	if r.isExport {
		d, settled = ownDirectionOf(name)
	}
	in.setMeasure(name, d, settled)
	hasCost := r.details["costof"] != nil
	in.Options.Hits = r.details["hit"] != nil &&
		(hasCost && name == model.Cost || !hasCost && strings.EqualFold(name, "sse"))
	if !r.isExport {
		return nil
	}

	in.stored = true
	testShare := r.detail("testshare", row)
	if _, err := r.table.Find("gamma_loss"); err == nil && testShare == "" {
		testShare = firstTestShare
	}
	control, _ := r.shared.spellings.name(r.detail("control", row))
	if !slices.ContainsFunc(results, func(res result) bool { return res.Algorithm == control }) {
		control = ""
	}
	in.setDesign(testShare, control)
	in.terms = map[string]terms{}
	oneGroup := len(r.valuesOf("group", results)) <= 1
	objectives := r.valuesOf("costof", results)
	switch {
	case !oneGroup: // each is compared only with itself
	case isTime(name) && len(r.valuesOf("machine", results)) > 1:
		return errors.New("the trials ran on unlike machines, so their seconds cannot be compared; compare passes")
	case name == model.OwnObjective && len(r.valuesOf("objectiveof", results)) != 1:
		return errors.New("the methods may minimise different objectives; choose a --measure that scores them all alike")
	case name == model.Cost && len(objectives) > 1:
		return fmt.Errorf("the costs are of different objectives, %s; select one with --where cost_of=%s",
			table.Listed(objectives), objectives[0])
	case name == model.Cost && len(objectives) == 1:
		in.Options.Measure.Objective = objectives[0]
	}
	if oneGroup && r.details["budget"] != nil {
		budget := r.usualBudget(results)
		for _, res := range results {
			in.terms[res.Instance] = terms{budget: budget}
		}
	}
	return nil
}

// usualBudget is that of the group, since few methods have one of their own.
func (r *tableReader) usualBudget(results []result) string {
	levels := r.details["budget"].Levels()
	counts := make([]int, len(levels.First))
	for _, res := range results {
		counts[levels.Of[res.row]]++
	}
	return r.detail("budget", levels.First[slices.Index(counts, slices.Max(counts))])
}

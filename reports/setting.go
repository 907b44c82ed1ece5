package reports

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A choice is the best setting of a grid on one instance. It is chosen on the
// odd runs and estimated on the even ones, since the runs that pick a winner
// flatter it.
type choice struct {
	grid *family
	cell *model.Cell
	// ties counts the settings that did as well on the odd runs, itself included.
	ties int
}

const (
	evenRuns = 0
	oddRuns  = 1
)

func half(c *model.Cell, m model.Measure, parity int) []float64 {
	var values []float64
	for i := range c.Records {
		if r := &c.Records[i]; r.Run%2 == parity {
			values = append(values, m.Of(r))
		}
	}
	return values
}

func (g *group) choices() []choice {
	var choices []choice
	for _, s := range g.sweeps {
		if s.methods.axes == nil {
			continue
		}
		cells := present.Map(s.points, func(p sweepPoint) *model.Cell { return p.cell })
		for _, rivals := range groupBy(cells, func(c *model.Cell) *model.Instance { return c.Instance }) {
			if best, ties := choose(rivals, g.lead); best != nil {
				choices = append(choices, choice{s.methods, best, ties})
			}
		}
	}
	return choices
}

// choose prefers fewer failures, then the better mean, then fewer passes.
func choose(cells []*model.Cell, m model.Measure) (best *model.Cell, ties int) {
	type candidate struct {
		cell                 *model.Cell
		failed, cost, passes float64
	}
	var candidates []candidate
	for _, c := range cells {
		s := summarize(half(c, m, oddRuns), m)
		if s.Runs == s.Failed {
			continue
		}
		entry := candidate{cell: c, failed: float64(s.Failed) / float64(s.Runs), cost: s.Mean}
		if m.HigherIsBetter {
			entry.cost = -s.Mean
		}
		for i := range c.Records {
			if r := &c.Records[i]; r.Run%2 == oddRuns {
				entry.passes += r.Passes / float64(s.Runs)
			}
		}
		candidates = append(candidates, entry)
	}
	if len(candidates) == 0 {
		return nil, 0
	}
	for i, cost := range compare.SettleTies(present.Map(candidates, func(c candidate) float64 { return c.cost })) {
		candidates[i].cost = cost
	}
	first := slices.MinFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.failed, b.failed), cmp.Compare(a.cost, b.cost), cmp.Compare(a.passes, b.passes))
	})
	return first.cell, len(present.Filter(candidates, func(c candidate) bool { return c.failed == first.failed && c.cost == first.cost }))
}

func (c choice) setting() string {
	return setting(c.grid.axes, methodSetting(c.cell.Method, c.grid.axes))
}

// mean writes the mean gap, or else the mean of the leading measure, of half the runs.
func (g *group) mean(c *model.Cell, parity int) string {
	s := summarize(half(c, g.lead, parity), g.lead)
	text := number.Digits(s.Mean, 5)
	if g.lead.Name == g.task.Traced {
		text = number.Format{Digits: 3, Percent: true}.Text(c.Instance.Gap(s.Mean))
	}
	switch {
	case math.IsInf(s.Mean, 0):
		return "failed"
	case s.Failed > 0:
		return text + " (" + number.Count(s.Failed) + " failed)"
	}
	return text
}

func (g *group) meanTitle() string {
	if g.lead.Name == g.task.Traced {
		return "mean gap"
	}
	return "mean " + g.titleOf(g.lead)
}

func (g *group) gridFindings() []doc.Text {
	const spelledOut = 3
	var findings []doc.Text
	for _, choices := range groupBy(g.choices(), func(c choice) *family { return c.grid }) {
		grid := choices[0].grid
		text := doc.T("The best of ", present.Count(len(grid.labels), "setting"), " of ", grid.name, ", chosen on the odd runs")
		for i, c := range choices[:min(len(choices), spelledOut)] {
			text = doc.T(text, present.Pick(i+1, ":", ";"), " on ", c.cell.Instance.Label, ", ", doc.Bold(c.setting()))
			if c.ties > 1 {
				text = doc.T(text, ", one of ", c.ties, " that tie")
			}
			if len(half(c.cell, g.lead, evenRuns)) > 0 {
				text = doc.T(text, " (", g.meanTitle(), " ", g.mean(c.cell, evenRuns), " on the even runs)")
			}
		}
		if len(choices) > spelledOut {
			text = doc.T(text, "; the table of best settings has the other instances")
		}
		findings = append(findings, doc.T(text, "."))
	}
	return findings
}

// bestSettings sets each choice beside the methods that are in no grid.
func (g *group) bestSettings() []doc.Block {
	choices := g.choices()
	if len(choices) == 0 {
		return nil
	}
	t := doc.Table{
		ID: g.title + " best settings",
		Caption: doc.T("The best setting on each instance, by ", g.meanTitle(), ". It is chosen on the odd runs, which flatter it, ",
			"and estimated on the even runs, which do not. Of settings that tie, the one with the fewest passes is named."),
		Columns: slices.Concat(present.Columns("instance"), present.Columns("method"), present.Columns("setting", "tied", "odd runs", "even runs")),
	}
	hits := g.lead.Name == g.task.Traced
	if hits {
		t.Columns = append(t.Columns, doc.Column{Title: "hit rate, even runs"})
	}
	row := func(c *model.Cell, method, setting string, ties any) {
		cells := []any{c.Instance.Label, method, setting, ties, g.mean(c, oddRuns), doc.Bold(g.mean(c, evenRuns))}
		if even := half(c, g.lead, evenRuns); len(even) == 0 {
			t.Notes = []doc.Text{doc.T("An estimate needs at least 2 runs.")}
		} else if hits {
			cells = append(cells, shareWithInterval(hitRate(c.Instance, even)))
		}
		t.Row(cells...)
	}
	inGrid := g.gridMethods()
	others := present.Filter(g.fair, func(c *model.Cell) bool { return !inGrid[c.Method.Label] })
	for _, onInstance := range groupBy(choices, func(c choice) *model.Instance { return c.cell.Instance }) {
		for _, c := range onInstance {
			row(c.cell, c.grid.name, c.setting(), c.ties)
		}
		for _, c := range others {
			if c.Instance == onInstance[0].cell.Instance {
				row(c, c.Method.Label, "", "")
			}
		}
	}
	return []doc.Block{t}
}

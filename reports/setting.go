package reports

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/finding"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// A choice is the best setting of a grid on one instance.
type choice struct {
	finding.Choice
	grid *family
}

func (g *group) choices() []choice {
	var choices []choice
	for _, s := range g.sweeps {
		if s.methods.axes == nil {
			continue
		}
		cells := present.Map(s.points, func(p sweepPoint) *model.Cell { return p.cell })
		for _, rivals := range groupBy(cells, func(c *model.Cell) *model.Instance { return c.Instance }) {
			best := finding.Choose(rivals, g.lead)
			if best.Cell != nil {
				choices = append(choices, choice{Choice: best, grid: s.methods})
			}
		}
	}
	return choices
}

func (c choice) setting() string {
	return setting(c.grid.axes, methodSetting(c.Cell.Method, c.grid.axes))
}

// mean writes the mean gap, or else the mean of the leading measure, of half the runs.
func (g *group) mean(c *model.Cell, half finding.Half) string {
	s := finding.Summarize(half.Values(c, g.lead), g.lead)
	digits := g.study.print.Digits
	text := number.Digits(s.Mean, cmp.Or(digits, 5))
	if g.isCost(g.lead) {
		text = number.Format{Digits: cmp.Or(digits, 3), Percent: true}.Text(g.Gap(c.Instance, s.Mean))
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
	if g.isCost(g.lead) {
		return "mean gap"
	}
	return "mean " + g.lead.Title
}

// gridFindings names the best setting of each grid on the first few instances.
func (g *group) gridFindings() []doc.Text {
	var findings []doc.Text
	for _, choices := range groupBy(g.choices(), func(c choice) *family { return c.grid }) {
		grid := choices[0].grid
		text := doc.T("The best of ", plural.Count(len(grid.labels), "setting"), " of ", grid.name, " by ", g.lead.Title,
			", chosen on the odd runs")
		separator := ":"
		for _, c := range choices[:min(len(choices), mostInstancesNamed)] {
			text = doc.T(text, separator, " ", g.wordChoice(c))
			separator = ";"
		}
		if len(choices) > mostInstancesNamed {
			text = doc.T(text, "; the table of best settings has the other instances")
		}
		findings = append(findings, doc.T(text, "."))
	}
	return findings
}

func (g *group) wordChoice(c choice) doc.Text {
	text := doc.T("on ", g.instanceName(c.Cell.Instance), ", ", doc.Bold(c.setting()))
	if c.Ties > 1 {
		text = doc.T(text, ", one of ", c.Ties, " that tie")
	}
	if len(finding.EvenRuns.Values(c.Cell, g.lead)) > 0 {
		text = doc.T(text, " (", g.meanTitle(), " ", g.mean(c.Cell, finding.EvenRuns), " on the even runs)")
	}
	return text
}

// bestSettings sets each choice beside the methods that are in no grid.
func (g *group) bestSettings() []doc.Block {
	choices := g.choices()
	if len(choices) == 0 {
		return nil
	}
	t := doc.Table{
		ID: g.id("best settings"),
		Caption: doc.T("The best setting on each instance, by ", g.lead.Title, ", with its ", g.meanTitle(), ". ",
			"It is chosen on the odd runs, which flatter it, and estimated on the even runs, which do not. ",
			"Of settings that tie, the one with the fewest passes is named."),
		Columns: slices.Concat(present.Columns("instance"), present.Columns("method"),
			present.Columns("setting", "tied", "odd runs", "even runs")),
	}
	if g.isCost(g.lead) {
		t.Caption = doc.T(t.Caption, " A hit is a ", hitRule(), ".")
		t.Columns = append(t.Columns, doc.Column{Title: "hit rate, even runs"})
	}
	addRow := func(c *model.Cell, method, setting, ties string) {
		row := []any{
			g.instanceName(c.Instance), method, setting, ties,
			g.mean(c, finding.OddRuns), g.mean(c, finding.EvenRuns),
		}
		even := finding.EvenRuns.Values(c, g.lead)
		if len(even) == 0 {
			t.Notes = []doc.Text{doc.T("An estimate needs at least 2 runs.")}
		} else if g.isCost(g.lead) {
			row = append(row, shareWithInterval(g.hitRate(c.Instance, even)))
		}
		t.Row(row...)
	}
	inGrid := g.gridMethods()
	others := filter.Keep(g.contest.Cells, func(c *model.Cell) bool { return !inGrid[c.Method.Label] })
	for _, onInstance := range groupBy(choices, func(c choice) *model.Instance { return c.Cell.Instance }) {
		for _, c := range onInstance {
			addRow(c.Cell, c.grid.name, c.setting(), number.Count(c.Ties))
		}
		for _, c := range others {
			if c.Instance == onInstance[0].Cell.Instance {
				addRow(c, g.name(c.Method), "", "")
			}
		}
	}
	return []doc.Block{t}
}

func setting(axes, values []string) string {
	parts := make([]string, len(axes))
	for i, axis := range axes {
		parts[i] = axis + " = " + values[i]
	}
	return strings.Join(parts, ", ")
}

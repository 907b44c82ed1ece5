package reports

import (
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/compare/source"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// notices lists what a reader must know before any figure.
func notices(res *model.Results, groups []*group, o Options) []doc.Text {
	list := present.Map(res.Warnings(), func(warning string) doc.Text { return doc.T(warning) })
	if o.subset() {
		list = append(list, doc.T("This report covers a part of the study: ", present.Join(present.Map(res.Methods, methodLabel)),
			" on ", present.Join(present.Map(res.Instances, instanceLabel)), "."))
	}
	standIns := present.Filter(res.Instances, func(in *model.Instance) bool { return in.Best == nil && in.Reference != nil })
	if len(standIns) > 0 {
		list = append(list, doc.T("There is no best-known value for ", present.Join(present.Map(standIns, instanceLabel)),
			". The study’s own best stands in, so a hit there need not be an optimum."))
	}
	for _, g := range groups {
		list = append(list, g.notices...)
		if names := distinct.By(g.unranked, func(c *model.Cell) string { return c.Method.Label }); len(names) > 0 {
			list = append(list, doc.T(g.where(), present.Join(names), present.Pick(len(names), " works", " work"),
				" outside the meter, and so cannot be ranked at a budget of passes. Run the study with ", doc.Code("--time"), " or ", doc.Code("--budget own"), " for that."))
		}
		if len(g.views) > 0 {
			for _, missing := range g.views[0].Warned(compare.MissingCells) {
				list = append(list, doc.T(g.where(), missing))
			}
		}
	}
	return list
}

// unmetered describes the methods that could not be ranked.
func (g *group) unmetered() []doc.Block {
	if len(g.unranked) == 0 {
		return nil
	}
	t := doc.Table{
		ID:      g.title + " unmetered",
		Caption: doc.T("Medians of the methods that the budget does not bind. They take part in no test."),
		Columns: append(present.Columns("instance"), present.Columns("method", "runs")...),
	}
	var measures []model.Measure
	for _, name := range distinct.Of(slices.Concat(g.task.Rankings, []string{"seconds"})) {
		if m, ok := g.task.Measure(name); ok && (name != "seconds" || g.oneMachine) {
			measures, t.Columns = append(measures, m), append(t.Columns, doc.Column{Title: g.titleOf(m)})
		}
	}
	for _, c := range g.unranked {
		row := []any{c.Instance.Label, c.Method.Label, len(c.Records)}
		for _, m := range measures {
			median := summarize(c.Values(m), m).Median
			switch {
			case math.IsInf(median, 0):
				row = append(row, number.Missing)
			case m.Name == "seconds":
				row = append(row, number.Seconds(median))
			case m.Relative:
				row = append(row, number.Digits(median, 6))
			default:
				row = append(row, number.Digits(median, 3))
			}
		}
		t.Row(row...)
	}
	t.Notes = classNotes(distinct.By(g.unranked, func(c *model.Cell) *model.Instance { return c.Instance }))
	return []doc.Block{t}
}

// summarize describes values of which NaN stands for a failed run.
func summarize(values []float64, m model.Measure) compare.Summary {
	s, err := compare.Summarize(present.Map(values, func(v float64) float64 {
		if math.IsNaN(v) {
			return math.Inf(1)
		}
		return v
	}), source.Measure(m))
	if err != nil { // there are no values
		return compare.Summary{Mean: math.NaN(), Median: math.NaN()}
	}
	return s
}

// failures counts the failed trials of each cell, with the first one's cause.
func failures(res *model.Results) []doc.Block {
	const mostRows, mostLetters = 40, 200
	t := doc.Table{
		ID:      "failures",
		Caption: doc.T("Failed trials, with the cause of the first."),
		Columns: append(append(present.Columns("method"), present.Columns("instance", "failed")...), doc.Column{Title: "cause", Kind: doc.Prose}),
	}
	for _, c := range res.Cells() {
		failed := present.Filter(c.Records, func(r model.Record) bool { return !r.OK() })
		if len(failed) == 0 {
			continue
		}
		if len(t.Rows) == mostRows {
			t.Notes = []doc.Text{doc.T("There are more; ", doc.Code("swarmbench export"), " lists them all.")}
			break
		}
		cause := []rune(strings.Join(strings.Fields(failed[0].Failure.Message), " "))
		if len(cause) > mostLetters {
			// A program's last lines tell most, and ours come first.
			cause = []rune(string(cause[:mostLetters/2]) + " … " + string(cause[len(cause)-mostLetters/2:]))
		}
		t.Row(c.Method.Label, c.Instance.Label, doc.T(len(failed), "/", len(c.Records)), failed[0].Status()+": "+string(cause))
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return []doc.Block{t}
}

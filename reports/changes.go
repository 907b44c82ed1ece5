package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// mostChangesInGist is the longest table of changes that a terminal gets whole.
const mostChangesInGist = 100

// Changes reports how results moved between two versions, named before and after.
func Changes(before, after string, c *compare.Changes) *Report {
	r := &Report{Document: doc.Document{Title: "Changes from " + before + " to " + after}}
	r.Notices = present.Map(c.Warnings, func(w compare.Warning) doc.Text { return doc.T(w.Text) })
	if len(r.Notices) > 0 {
		r.Add(doc.Notice(r.Notices))
	}
	finding := "No change is significant, which does not show that there is none."
	worse, better := c.Count(compare.Before), c.Count(compare.After)
	if worse+better > 0 {
		finding = plural.Count(worse, "significant regression") + " and " +
			plural.Count(better, "significant improvement") + "."
	}
	findings := list(doc.T(doc.Bold(finding)), doc.T(
		"Before is ", before, " and after is ", after, ", compared by ", cmp.Or(c.Measure.Title, c.Measure.Name, "value"),
		" (", present.Direction(c.Measure), ") at level ", number.Exact(c.Level),
		", with Holm’s correction for ", plural.Count(len(c.Cells)+len(c.Overall), "test"), "."))

	all := changesTable(c, c.Cells)
	r.gist = []doc.Block{findings, all}
	if len(c.Cells) > mostChangesInGist {
		significant := changesTable(c, filter.Keep(c.Cells, compare.Change.Significant))
		significant.Notes = append(significant.Notes, doc.T("Only the significant changes are shown."))
		r.gist[1] = significant
		if len(significant.Rows) == 0 {
			r.gist = r.gist[:1]
		}
	}
	r.gist = append(r.gist, trendsTable(c)...)
	r.section(1, "Findings", findings)
	r.section(1, "Within instances", all)
	r.section(1, "Across instances", trendsTable(c)...)
	return r
}

func changesTable(c *compare.Changes, cells []compare.Change) doc.Table {
	tests := distinct.By(cells, func(change compare.Change) string { return change.Test })
	t := doc.Table{
		ID:      "changes",
		Caption: doc.T("Medians before and after. Test: ", present.Join(tests), "."),
		Columns: slices.Concat(present.Columns("method"),
			present.Columns("instance", "runs", "before", "after", "change", "A12", "Holm’s p"), present.Columns("verdict")),
		Notes: []doc.Text{doc.T("A12: the chance that a run after beats a run before.")},
	}
	for _, change := range cells {
		unit, factor := present.Unit(c.Measure, change.Before.Median, change.After.Median)
		was, is := factor*change.Before.Median, factor*change.After.Median
		format := number.Column(4, was, is)
		if change.Significant() {
			format = format.Apart(was, is)
		}
		median := func(v float64) string {
			if math.IsInf(v, 0) {
				return "failed"
			}
			return format.Text(v) + unit
		}
		t.Row(change.Algorithm, change.Instance, fmt.Sprint(change.Before.Runs, "+", change.After.Runs),
			median(was), median(is), shift(c.Measure, change), number.Fixed(change.A12, 2),
			number.P(change.PAdjusted, c.Level), changeVerdict(change.Decision))
	}
	return t
}

// shift writes how the median moved: as a share of what it was, if the measure is relative.
func shift(m compare.Measure, change compare.Change) string {
	moved := change.After.Median - change.Before.Median
	format := number.Format{Digits: 3}
	switch {
	case math.IsNaN(moved) || math.IsInf(moved, 0):
		return number.Missing
	case change.Advantage == 0:
		return "0"
	case m.Relative && change.Before.Median != 0:
		moved /= math.Abs(change.Before.Median)
		format.Percent = true
	}
	if moved > 0 {
		return "+" + format.Text(moved)
	}
	return format.Text(moved)
}

func trendsTable(c *compare.Changes) []doc.Block {
	if len(c.Overall) == 0 {
		return nil
	}
	tests := distinct.By(c.Overall, func(trend compare.Trend) string { return trend.Test })
	t := doc.Table{
		ID:      "trends",
		Caption: doc.T("Instances on which the median became better or worse. Test: ", present.Join(tests), "."),
		Columns: slices.Concat(present.Columns("method", "better", "tied", "worse", "Holm’s p"), present.Columns("verdict")),
	}
	for _, trend := range c.Overall {
		t.Row(trend.Algorithm, trend.Medians.Wins, trend.Medians.Ties, trend.Medians.Losses,
			number.P(trend.PAdjusted, c.Level), changeVerdict(trend.Decision))
	}
	return []doc.Block{t}
}

func changeVerdict(d compare.Decision) doc.Text {
	switch d.Winner {
	case compare.Before:
		return doc.Bold("regression")
	case compare.After:
		return doc.Bold("improvement")
	}
	return doc.T("undecided")
}

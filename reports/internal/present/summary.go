package present

import (
	"cmp"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// The marks of a method's test against the baseline.
const (
	betterMark    = "+"
	undecidedMark = "="
	worseMark     = "−"
)

// Summary makes the table that most papers have: the best, mean and worst value
// and the deviation of each method on each instance, with a mark for its test
// against the control, the totals of those marks and the mean ranks.
func (v View) Summary(id string) doc.Table {
	if v.SingleRuns() {
		return v.summaryOfSingleRuns(id)
	}
	baseline := cmp.Or(v.Control, Ranked(v.Analysis)[0])
	t := doc.Table{
		ID:      id,
		Caption: v.summaryCaption(baseline),
		Columns: slices.Concat(Columns("instance"), Columns("", v.Methods...)),
		Notes:   slices.Concat([]doc.Text{v.summaryNote()}, v.Warned(compare.FailedRuns, compare.FewRuns), v.Caveats),
	}
	for i := range v.Instances {
		in := &v.Instances[i]
		t.StartGroup()
		for j, s := range v.statistics(in, baseline) {
			label := ""
			if j == 0 {
				label = in.Name
			}
			t.Rows = append(t.Rows, append([]doc.Text{doc.T(label), doc.T(s.name)}, v.row(in, s.write)...))
		}
	}
	if len(v.Methods) < 2 {
		return t
	}
	t.StartGroup()
	totals := Map(v.Methods, func(method string) doc.Text { return v.totalMarks(method, baseline) })
	legend := doc.T(betterMark, "/", undecidedMark, "/", worseMark)
	t.Rows = append(t.Rows, append([]doc.Text{doc.T("total"), legend}, totals...))
	if len(v.Ranks) > 0 {
		t.Rows = append(t.Rows, append([]doc.Text{doc.T("mean rank"), nil}, Map(v.Methods, v.MeanRank)...))
	}
	return t
}

// A statistic is a row of the summary on one instance.
type statistic struct {
	name  string
	write CellWriter
}

func (v View) statistics(in *compare.Instance, baseline string) []statistic {
	format := v.Format(in)
	values := func(of func(compare.Cell) float64) CellWriter {
		write := BoldBest(Map(in.Cells, of), v.Measure.HigherIsBetter, format)
		return func(c *compare.Cell) doc.Text { return write(of(*c)) }
	}
	rows := []statistic{
		{name: "best", write: values(func(c compare.Cell) float64 { return c.Best })},
		{name: "mean", write: values(func(c compare.Cell) float64 { return c.Mean })},
		{name: "worst", write: values(func(c compare.Cell) float64 { return c.Worst })},
		{name: "SD", write: func(c *compare.Cell) doc.Text { return doc.T(v.deviation(in, c)) }},
	}
	if len(v.Methods) < 2 {
		return rows
	}
	marks := func(c *compare.Cell) doc.Text { return doc.T(mark(in, c.Algorithm, baseline)) }
	return append(rows, statistic{name: "test", write: marks})
}

// mark is empty if the method was not tested against the baseline.
func mark(in *compare.Instance, method, baseline string) string {
	pair := in.Pair(method, baseline)
	switch {
	case pair == nil:
		return ""
	case pair.Winner == method:
		return betterMark
	case pair.Winner == baseline:
		return worseMark
	}
	return undecidedMark
}

func (v View) totalMarks(method, baseline string) doc.Text {
	if method == baseline {
		return nil
	}
	count := map[string]int{}
	for i := range v.Instances {
		count[mark(&v.Instances[i], method, baseline)]++
	}
	return tallyText(compare.Tally{Wins: count[betterMark], Ties: count[undecidedMark], Losses: count[worseMark]})
}

// summaryCaption holds all that the marks mean, since notes can be left off.
func (v View) summaryCaption(baseline string) doc.Text {
	var runs []int
	for _, in := range v.Instances {
		runs = append(runs, Map(in.Cells, func(c compare.Cell) int { return c.Runs })...)
	}
	over := plural.Count(slices.Max(runs), "run")
	if len(distinct.Of(runs)) > 1 {
		over = number.Count(slices.Min(runs)) + " to " + over
	}
	caption := doc.T(Capital(v.Title), " over ", over, "; ", Direction(v.Measure), ".")
	if len(v.Methods) < 2 {
		return caption
	}
	test := "Wilcoxon rank-sum test"
	if v.Paired != nil {
		test = "corrected resampled t test"
	}
	if v.Control == "" && len(v.Ranks) > 0 {
		baseline += ", which ranks first"
	}
	return doc.T(caption, " Test: the method is significantly better (", betterMark, ") or worse (", worseMark,
		") than ", baseline, ", or not shown to differ (", undecidedMark, "), by the ", test, " at level ",
		number.Exact(v.Level), " with Holm’s correction.")
}

func (v View) summaryNote() doc.Text {
	note := doc.T("Bold: the best of its row, as printed. SD: the sample standard deviation.")
	if len(v.Methods) < 2 {
		return note
	}
	return doc.T(note, " The correction on each instance covers ", v.family(), ". ",
		"Mean rank: Friedman’s, of the medians; 1 is best.")
}

// summaryOfSingleRuns has one row for each instance, and nothing to test there.
func (v View) summaryOfSingleRuns(id string) doc.Table {
	t := doc.Table{
		ID:      id,
		Caption: doc.T(Capital(v.Title), "; ", Direction(v.Measure), "."),
		Notes:   append([]doc.Text{v.MediansNote()}, v.Caveats...),
	}
	t = v.ByInstance(t, func(in *compare.Instance) CellWriter { return v.Medians(in, v.Format(in)) })
	if len(v.Ranks) > 1 {
		t.StartGroup()
		t.Rows = append(t.Rows, append([]doc.Text{doc.T("mean rank")}, Map(v.Methods, v.MeanRank)...))
	}
	return t
}

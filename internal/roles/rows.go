package roles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/table"
)

// checkRepeats makes sure that the rows of one method on one instance are runs of one experiment.
func (r *Reading) checkRepeats() error {
	for _, c := range r.With(Subject) {
		namesValues := r.IsWide() || slices.ContainsFunc(r.With(Value), (*Column).IsAnonymous)
		if (namesValues || c.IsHeadedAsObjective()) && len(r.Levels(c).First) > 1 {
			return &Doubt{Kind: SeveralMeasures, Columns: []*Column{c}}
		}
	}
	if r.Origins[Method] == Row || r.Origins[Dataset] == Row || r.Origins[Run] == Row {
		return nil
	}
	cells := r.Levels(slices.Concat(r.With(Method, Dataset, Instance), headed(r.With(Detail), "k group"))...)
	numbering := r.With(Run)
	if !r.Knows(Run) {
		numbering = r.With(Seed)
	}
	runs := cells.Cross(r.Levels(numbering...))
	isRepeated := len(runs.First) < r.Table.Rows
	if len(cells.First) == r.Table.Rows || !isRepeated && r.RunsAreCertain {
		return nil
	}
	for _, c := range r.With(Undecided, Subject, Setting, ID, Detail, Seed) {
		if c.tellsApart(cells, runs) {
			return &Doubt{Kind: KindsOfRows, Columns: []*Column{c}}
		}
	}
	// Rows that nothing numbers are runs only if every method has several on every instance.
	switch {
	case !isRepeated:
	case numbering == nil && !r.IsWide() && slices.Min(runs.Counts()) > 1:
		r.Origins[Run] = Row
	default:
		return &Doubt{Kind: RepeatedRows, Runs: runs}
	}
	return nil
}

// tellsApart reports whether an unused column sorts the rows of one method and instance into kinds.
func (c *Column) tellsApart(cells, runs table.Levels) bool {
	isRepeated := len(runs.First) < c.rows
	variesFreely := len(cells.First) > 1 && (c.mostlyDiffers() || !c.IsWhole && c.distinct() > mostLooseCodes)
	isResult := c.IsNumeric && (variesFreely || !c.IsWhole && c.isMeasure())
	if isResult || c.Role == Seed && !isRepeated {
		return false
	}
	levels := c.in.Levels(c)
	if isRepeated && !c.isMeasure() {
		return len(runs.Cross(levels).First) > len(runs.First)
	}
	// Unlike a host or a count, a setting has each value equally often for most methods and instances.
	crossed, totals, n := cells.Cross(levels), levels.Counts(), len(cells.First)
	regular := 0
	for i, count := range crossed.Counts() {
		usual := (totals[levels.Of[crossed.First[i]]] + n/2) / n
		if count == usual {
			regular++
		}
	}
	onlyNumbersRuns := !isRepeated && len(totals) >= c.rows/n
	return len(totals) > 1 && 4*regular >= 3*len(totals)*n && !onlyNumbersRuns
}

func (r *Reading) findSummaries() error {
	names := r.With(Dataset, Instance, Run, ID)
	if r.scope == Data {
		names = filter.Keep(r.Columns, func(c *Column) bool { return c.Type == table.Undeclared })
	}
	for _, c := range names {
		rows := c.summaryRows()
		if rows == nil || len(rows) == c.rows || r.Table.KeepsEveryRow() {
			continue
		}
		if r.scope == Results && filter.All(rows, c.isUnique) {
			return &Doubt{Kind: SummaryRows, Columns: []*Column{c}, Rows: rows}
		}
		cause := fmt.Sprintf("line %d is a row of %s", r.Table.Line(rows[0]), table.Quote(c.Text(rows[0])))
		return r.Table.AskOmit(cause, rows, "if such rows sum up others")
	}
	return nil
}

func (c *Column) isUnique(row int) bool { return c.Word(row) != nil && c.Word(row).Count == 1 }

// summaryRows spares data in which many are "average", or the last is Max.
func (c *Column) summaryRows() (rows []int) {
	sums := map[string]bool{}
	for _, w := range c.Words {
		ending := strings.ToLower(strings.TrimRight(w.Text[strings.LastIndexByte(w.Text, ' ')+1:], ":."))
		mayBeMean := (w.Count == 1 || c.in.scope == Results) && among(ending, statistics+" all") // a quick test first
		if among(ending, "total subtotal") || mayBeMean && (IsSummary(w.Text) || c.IsNumeric) {
			sums[w.Text] = true
		}
	}
	end := c.rows
	for end > 0 && c.isUnique(end-1) && isStatistic(c.Text(end-1)) {
		end--
	}
	if len(sums) == 0 && (end == c.rows || end == c.rows-1 && c.in.scope == Data) {
		return nil
	}
	for row := range c.rows {
		if row >= end || c.Word(row) != nil && sums[c.Text(row)] {
			rows = append(rows, row)
		}
	}
	return rows
}

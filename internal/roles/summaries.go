package roles

import (
	"fmt"
	"strings"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/table"
)

func (r *Reading) findSummaries() error {
	names := r.With(Dataset, Instance, Run)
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
		return table.Ask(cause, table.Option("omit", r.Table.Lines(rows), "if such rows sum up others"),
			table.Option("omit", "none", "if they are like any other"))
	}
	return nil
}

func (c *Column) isUnique(row int) bool { return c.Word(row) != nil && c.Word(row).Count == 1 }

// summaryRows spares data in which many are "average", or the last is Max.
func (c *Column) summaryRows() (rows []int) {
	sums := map[string]bool{}
	for _, w := range c.Words {
		ending := strings.ToLower(strings.TrimRight(w.Text[strings.LastIndexByte(w.Text, ' ')+1:], ":."))
		mayBeMean := w.Count == 1 || c.in.scope == Results
		if among(ending, "total subtotal") || mayBeMean && among(ending, summaries+" rank") && IsSummary(w.Text) {
			sums[w.Text] = true
		}
	}
	end := c.rows
	for end > 0 && c.isUnique(end-1) && among(Keyword(c.Text(end-1)), statistics) {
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

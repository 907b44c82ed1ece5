package roles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/table"
)

// LevelsOf numbers the different combinations of names in some columns.
func LevelsOf(t *table.Table, columns ...*table.Column) table.Levels {
	all := t.OneLevel()
	for _, c := range columns {
		all = all.Cross(c.Levels().Merge(func(row int) string { return table.Fold(c.Text(row)) }))
	}
	return all
}

// checkRepeats makes sure that the rows of one method on one instance are runs of one experiment.
func (r *reading) checkRepeats() error {
	t := r.table
	for _, c := range r.with(subject) {
		namesValues := r.isWide() || r.with(value)[0].isAnonymous() || strings.HasPrefix(keyword(c.Name), "obj")
		if namesValues && len(LevelsOf(t, c.Column).First) > 1 {
			return table.Ask(fmt.Sprintf("%s names several measures or objectives, which cannot be ranked together", c),
				r.selections(c)...)
		}
	}
	if r.origins[method] == Row || r.origins[dataset] == Row || r.flags.Map["run"] == string(Row) {
		return nil
	}
	settings := filter(r.with(detail), func(c *column) bool { return among(keyword(c.Name), "k group") })
	cells := LevelsOf(t, plain(slices.Concat(r.with(method), r.with(dataset), r.with(instance), settings))...)
	numbering := r.with(run)
	if len(numbering) == 0 && r.origins[run] != Header {
		numbering = r.with(seed)
	}
	runs := cells.Cross(LevelsOf(t, plain(numbering)...))
	repeated := len(runs.First) < t.Rows
	if len(cells.First) == t.Rows || !repeated && (r.flags.Map["run"] != "" || r.isExport()) {
		return nil
	}
	for _, c := range r.columns {
		if r.tellsApart(c, cells, runs) {
			return r.askAbout(c)
		}
	}
	if !repeated {
		return nil
	}
	return r.judgeRepeats(runs, len(numbering) > 0)
}

// tellsApart reports whether an unused column sorts the rows of one method and instance into kinds.
func (r *reading) tellsApart(c *column, cells, runs table.Levels) bool {
	unused := c.role == undecided || c.role == subject || c.role == aside && c.why != whyID ||
		c.role == detail && keyword(c.Name) == "budget"
	repeated := len(runs.First) < c.rows
	if !unused || c.isNumeric && (c.isMeasure() || !repeated) {
		return false
	}
	levels := LevelsOf(r.table, c.Column)
	if !c.isNumeric && repeated {
		return len(runs.Cross(levels).First) > len(runs.First)
	}
	// Unlike a further result, a setting has the same few values for most methods and instances.
	kinds, combinations := len(levels.First), len(cells.Cross(levels).First)
	return kinds > 1 && 4*combinations >= 3*kinds*len(cells.First) && (repeated || kinds < c.rows/len(cells.First))
}

func (r *reading) judgeRepeats(runs table.Levels, numbered bool) error {
	counts := make([]int, len(runs.First))
	again := -1
	for row, level := range runs.Of {
		counts[level]++
		if counts[level] == 2 && again < 0 {
			again = row
		}
	}
	if !numbered && !r.isWide() && slices.Min(counts) > 1 {
		r.origins[run] = Row
		return nil
	}
	line, earlier := r.table.Line(again), r.table.Line(runs.First[runs.Of[again]])
	answers := []table.Answer{
		table.Option("omit", line, "if it is there by mistake"),
		table.Flags("if each row is a run of its own", "--map", "run="+string(Row)),
	}
	if r.origins[run] == Header {
		answers = answers[:1]
	} else if slices.Min(counts) > 1 {
		slices.Reverse(answers)
	}
	return table.Ask(fmt.Sprintf("line %d gives a result that line %d has given", line, earlier), answers...)
}

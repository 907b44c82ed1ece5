package source

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// A labels gives each row a text, which is worked out once for each level.
type labels struct {
	table.Levels
	texts []string
}

func (l labels) at(row int) string { return l.texts[l.Of[row]] }

func newLabels(levels table.Levels, text func(row int) string) labels {
	l := labels{Levels: levels, texts: make([]string, len(levels.First))}
	for level, row := range levels.First {
		l.texts[level] = text(row)
	}
	return l
}

// cell returns the text of a column that may be nil.
func cell(c *table.Column, row int) string {
	if c == nil {
		return ""
	}
	return c.Text(row)
}

// labelsOf names the rows by some columns, of which any may be nil.
func (r *tableReader) labelsOf(text func(row int) string, columns ...*table.Column) labels {
	levels := r.table.OneLevel()
	for _, c := range columns {
		if c != nil {
			levels = levels.Cross(c.Levels())
		}
	}
	return newLabels(levels, text)
}

// named returns what a source other than the header calls a row.
func (r *tableReader) named(s naming, row int) string {
	switch s.origin {
	case roles.File:
		if r.shared.BeforeAfter && r.datasets.origin != roles.File {
			return unnamedAlgorithm
		}
		return nameAmong(r.spec, r.shared.specs)
	case roles.Row:
		return "row " + strconv.Itoa(row+1)
	}
	parts := make([]string, len(s.columns))
	for i, c := range s.columns {
		parts[i] = c.Text(row)
		if c.Word(row) == nil && len(parts) > 1 {
			parts[i] = c.Title() + "=" + parts[i]
		}
	}
	return strings.Join(parts, "/")
}

func (r *tableReader) names(s naming, text func(row int) string, more ...*table.Column) labels {
	if s.origin == roles.Row {
		every := table.Levels{Of: make([]int32, r.table.Rows), First: make([]int, r.table.Rows)}
		for row := range r.table.Rows {
			every.Of[row], every.First[row] = int32(row), row
		}
		return newLabels(every, text)
	}
	return r.labelsOf(text, append(more, s.columns...)...)
}

func (r *tableReader) respell(typed string) string {
	name, shown := r.shared.spellings.name(typed)
	if name != shown && !r.respelled[shown] {
		r.respelled[shown] = true
		r.in.notef("%q is read as %q.", shown, name)
	}
	return name
}

func (r *tableReader) instanceName(dataset string, row int) string {
	instance, k := cell(r.instance, row), cell(r.details["k"], row)
	name := cmp.Or(instance, dataset, onlyInstance)
	if !strings.Contains(name, dataset) && !r.isExport {
		name = dataset + "/" + name
	}
	// In an export, the instance already says which k it has.
	if k != "" && (instance == "" || dataset == "") {
		name += ":k=" + k
	}
	return r.respell(name)
}

func (r *tableReader) runNumbers(methods, instances labels) []int {
	numbers := make([]int, r.table.Rows)
	if r.runs.origin == roles.Row {
		counts := map[[3]string]int{}
		for row := range numbers {
			key := [3]string{methods.at(row), instances.at(row), cell(r.details["group"], row)}
			numbers[row] = counts[key]
			counts[key]++
		}
		return numbers
	}
	runs := r.names(r.runs, func(row int) string { return r.named(r.runs, row) })
	byLevel := make([]int, len(runs.texts))
	for level, label := range runs.texts {
		byLevel[level] = r.shared.spellings.run(cmp.Or(label, "0"))
	}
	for row, level := range runs.Of {
		numbers[row] = byLevel[level]
	}
	return numbers
}

package table

import (
	"fmt"
	"math"
	"slices"
)

// A firstRow is how the numbers of the first row stand to those below them.
type firstRow struct {
	values []float64
	// ordered says that they only rise or only fall, and even that the steps are equal.
	ordered, even bool
	// onlyWhole and onlyOrdered say that no other row is so.
	onlyWhole, onlyOrdered bool
	// new counts the columns in which no other row has the value, and far those
	// in which it lies far outside the range of the others.
	new, far int
}

// numbersIn returns the values of a record in the numeric columns, with NaN for any other cell.
func (t *top) numbersIn(r record) []float64 {
	var values []float64
	for j, numeric := range t.numeric {
		v, err := pointNotation.parse(r.cell(j))
		if err != nil {
			v, err = grouping(',').parse(r.cell(j))
		}
		if err != nil {
			v = math.NaN()
		}
		if numeric && looksNumeric(t.rows[0].cell(j)) {
			values = append(values, v)
		}
	}
	return values
}

// steps reports whether two or more values only rise or only fall, and whether they do so evenly.
func steps(values []float64) (ordered, even bool) {
	ordered, even = len(values) > 1, len(values) > 1
	for i := 1; i < len(values); i++ {
		step, first := values[i]-values[i-1], values[1]-values[0]
		ordered = ordered && step*first > 0
		even = even && step == first
	}
	return ordered, ordered && even
}

func (t *top) examineFirstRow() firstRow {
	const farRanges = 3
	f := firstRow{values: t.numbersIn(t.rows[0])}
	f.ordered, f.even = steps(f.values)
	f.onlyWhole = isWholeRow(t.rows[0]) && !slices.ContainsFunc(t.rows[1:], isWholeRow)
	f.onlyOrdered = f.ordered
	columns := make([][]float64, len(f.values))
	for _, r := range t.rows[1:] {
		values := t.numbersIn(r)
		ordered, _ := steps(values)
		f.onlyOrdered = f.onlyOrdered && !ordered
		for j, v := range values {
			if !math.IsNaN(v) {
				columns[j] = append(columns[j], v)
			}
		}
	}
	for j, below := range columns {
		if len(below) == 0 || slices.Contains(below, f.values[j]) {
			continue
		}
		f.new++
		low, high := slices.Min(below), slices.Max(below)
		if high > low && max(f.values[j]-high, low-f.values[j]) > farRanges*(high-low) {
			f.far++
		}
	}
	return f
}

func (f firstRow) countsFromZero() bool {
	return len(f.values) > 0 && f.values[0] == 0 && (len(f.values) == 1 || f.even && f.values[1] == 1)
}

func (t *top) findNumberedHeader() error {
	if !t.seeksHeader() {
		return nil
	}
	first, rest := t.rows[0], t.rows[1:]
	if t.options.Header == "yes" || t.hasName(first) || len(rest) > 0 && t.isPandasHeader(first, rest) {
		t.header, t.rows = first.cells, rest
	}
	if len(t.rows) == 0 {
		return errNoRows
	}
	return nil
}

func (t *top) isPandasHeader(first record, rest []record) bool {
	const rowsPerColumn = 10
	f := t.examineFirstRow()
	n := len(f.values)
	if !f.countsFromZero() {
		return false
	}
	_, words := t.tally(first)
	overIndex := len(first.cells[0]) == 0 && len(rest[0].cells[0]) > 0
	next := t.numbersIn(rest[0])[0]
	countsOn := next == 1 || next == float64(n)
	standsApart := n >= 4 && len(rest) >= rowsPerColumn*n && f.new > 0 && !countsOn
	return overIndex || f.onlyWhole && (n >= 3 || words > 0) || standsApart
}

func (t *top) doubtFirstRow() error {
	if !t.seeksHeader() || len(t.rows) < 2 {
		return nil
	}
	first := t.rows[0]
	asNames, asRow := Option("header", "yes", "if it holds names"), Option("header", "no", "if it is a row")
	for j, numeric := range t.numeric {
		if numeric && !isMissing(first.cells[j]) && !looksNumeric(first.cells[j]) {
			return Ask(fmt.Sprintf("line %d: column %d holds %s among numbers, so this is a header or a faulty row",
				first.line, j+1, Quote(string(first.cells[j]))), asNames, Option("omit", first.line, "if it is faulty"))
		}
	}
	if t.examineFirstRow().isUnlike(len(t.rows) - 1) {
		return Ask(fmt.Sprintf("line %d is unlike the rows below it, so its numbers may name the columns", first.line),
			asNames, asRow)
	}
	return nil
}

// isUnlike looks for what the first row alone has, among enough rows to make chance unlikely.
func (f firstRow) isUnlike(rows int) bool {
	const someRows, manyRows, manyColumns, unlikelyStart, firstYear, lastYear = 5, 10, 5, 100, 1800, 2100
	n := len(f.values)
	if n == 0 {
		return false
	}
	years := f.ordered && f.new == n && slices.Min(f.values) >= firstYear && slices.Max(f.values) <= lastYear
	numbering := f.countsFromZero() || f.values[0] >= unlikelyStart
	switch {
	case n >= 3 && (years && f.far > 0 || f.even && (numbering || f.onlyWhole)):
		return true
	case rows >= manyRows && f.onlyWhole && (f.ordered && (n >= 3 || numbering) || f.countsFromZero()):
		return true
	case rows >= manyRows && (n >= manyColumns && f.onlyOrdered || n >= 3 && years):
		return true
	}
	return rows >= someRows && 2*f.far > n
}

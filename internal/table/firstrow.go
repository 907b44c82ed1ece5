package table

import (
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/filter"
)

// A firstRow is how the numbers of the first row stand to those of the rows below it.
type firstRow struct {
	values []float64

	ordered, even               bool // they only rise or only fall; and by equal steps
	onlyWhole, sorted           bool // every other row has a fraction; the other rows rise
	onlyFractions               bool // no other row has one
	rows, orderedRows, yearRows int  // the other rows; those of them that are ordered; and those that could be years
	new, far                    int  // columns in which no other row has the value; and it is far outside their range
}

func (t *top) judgeFirstRow() error {
	if !t.seeksHeader() {
		return nil
	}
	first, rest := t.rows[0], t.rows[1:]
	_, words := t.tally(first)
	f := t.examineFirstRow()
	isOverIndex := len(rest) > 0 && len(first.cells[0]) == 0 && len(rest[0].cells[0]) > 0
	isFromPandas := f.countsFromZero() && (isOverIndex || f.onlyWhole && words != nil || f.countsAlone())
	asNames := Option("header", "yes", "if it holds names")
	switch {
	case t.options.Header == "yes" || t.hasName(first) || isFromPandas:
		t.header, t.rows = first.cells, rest
		if len(rest) == 0 {
			return errNoRows
		}
	case words != nil:
		cause := fmt.Sprintf("line %d: column %d holds %s among numbers, so this is a header or a faulty row",
			first.line, words[0]+1, Quote(string(first.cells[words[0]])))
		return Ask(cause, asNames, Option("omit", first.line, "if it is faulty"))
	case f.rows > 0 && len(f.values) > 0 && (f.isUnlike() || f.countsFromZero() && t.headsCategory()):
		cause := fmt.Sprintf("line %d is unlike the rows below it, so its numbers may name the columns", first.line)
		return Ask(cause, asNames, Option("header", "no", "if it is a row"))
	}
	return nil
}

// headsCategory reports whether the first row has a word of its own, in a column where the next one repeats.
func (t *top) headsCategory() bool {
	for j, cell := range t.rows[0].cells[:t.width] {
		if !t.numeric[j] && !isMissing(cell) && !t.recurs(t.rows[0], j) && t.recurs(t.rows[1], j) {
			return true
		}
	}
	return false
}

// numbersIn returns a record's values where the first row has numbers, with NaN for any other cell.
func (t *top) numbersIn(r record) (values []float64) {
	for j, numeric := range t.numeric {
		if numeric && looksNumeric(t.rows[0].cell(j)) {
			values = append(values, anyNumber(r.cell(j)))
		}
	}
	return values
}

// steps reports whether two or more values only rise or only fall, and whether they do so evenly.
func steps(values []float64) (ordered, even bool) {
	ordered, even = len(values) > 1, true
	for i := 1; i < len(values); i++ {
		step, first := values[i]-values[i-1], values[1]-values[0]
		ordered = ordered && step*first > 0
		even = even && step == first
	}
	return ordered, ordered && even
}

func (t *top) examineFirstRow() firstRow {
	const farRanges = 3
	f := firstRow{values: t.numbersIn(t.rows[0]), rows: len(t.rows) - 1}
	f.ordered, f.even = steps(f.values)
	f.onlyWhole = f.rows > 0 && !t.rows[0].hasFractions() && filter.All(t.rows[1:], record.hasFractions)
	f.onlyFractions = t.rows[0].hasFractions() && !slices.ContainsFunc(t.rows[1:], record.hasFractions)
	columns := make([][]float64, len(f.values))
	for _, r := range t.rows[1:] {
		values := t.numbersIn(r)
		ordered, _ := steps(values)
		if ordered {
			f.orderedRows++
		}
		if areYears(values) {
			f.yearRows++
		}
		for j, v := range values {
			columns[j] = append(columns[j], v)
		}
	}
	for j, below := range columns {
		below = slices.DeleteFunc(below, math.IsNaN)
		if len(below) == 0 || slices.Contains(below, f.values[j]) {
			continue
		}
		f.new++
		f.sorted = slices.IsSorted(below)
		low, high := slices.Min(below), slices.Max(below)
		if high > low && max(f.values[j]-high, low-f.values[j]) > farRanges*(high-low) {
			f.far++
		}
	}
	return f
}

// So many rows or columns make it unlikely that the first row stands out by chance.
const someRows, manyRows, someColumns, manyColumns = 5, 10, 3, 5

func areYears(values []float64) bool {
	const first, last = 1800, 2100
	return filter.All(values, func(v float64) bool { return first <= v && v <= last && v == math.Trunc(v) })
}

func (f firstRow) countsFromZero() bool {
	return len(f.values) > 0 && f.values[0] == 0 && (len(f.values) == 1 || f.even && f.values[1] == 1)
}

// countsAlone tells a header of 0, 1, 2... from a row of scores, or of numbers that count on.
func (f firstRow) countsAlone() bool {
	standsApart := len(f.values) > someColumns && f.rows >= manyRows && f.new > 0 && 2*f.orderedRows < f.rows
	return standsApart || f.onlyWhole && len(f.values) >= someColumns
}

func (f firstRow) isUnlike() bool {
	const unlikelyStart = 100
	n := len(f.values)
	isAxis := f.ordered && n >= someColumns
	isNumbering := f.countsFromZero() || f.ordered && f.values[0] >= unlikelyStart
	isYears := f.ordered && areYears(f.values) && (isAxis && f.new == n || 2*f.yearRows < f.rows)
	isCount := f.countsFromZero() && (n > 1 || f.rows >= manyRows && !f.sorted) || isAxis && f.even && f.values[0] == 1
	isLabels := isYears || isCount && f.new > 0 && (f.values[0] == 0 || 2*f.orderedRows < f.rows)
	switch {
	case isAxis && f.even && (isNumbering || f.onlyWhole), isLabels && f.far > 0, f.rows >= someRows && 2*f.far > n:
		return true
	case f.rows < manyRows:
		return false
	}
	return isLabels || f.onlyWhole && (isAxis || isNumbering) || f.onlyFractions && isAxis ||
		f.ordered && f.orderedRows == 0 && n >= manyColumns
}

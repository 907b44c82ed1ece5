package table

import (
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/filter"
)

// A firstRow holds the numbers of the first row, and of the same columns in the rows below it.
type firstRow struct {
	values []float64
	below  [][]float64
	// It may be the only row without a fraction, or the only one with any.
	onlyWhole, onlyFractions bool
	// In so many columns no other row has its value, and that lies far outside their range.
	new, far int
}

// So many rows or columns make it unlikely that the first row stands out by chance.
const someRows, manyRows, someColumns, manyColumns = 5, 10, 3, 5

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
	case len(rest) > 0 && len(f.values) > 0 && (f.isUnlike() || f.countsFromZero() && t.headsCategory()):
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

func (t *top) examineFirstRow() firstRow {
	const farRanges = 3
	first, rest := t.rows[0], t.rows[1:]
	f := firstRow{values: t.numbersIn(first)}
	f.onlyWhole = len(rest) > 0 && !first.hasFractions() && filter.All(rest, record.hasFractions)
	f.onlyFractions = first.hasFractions() && !slices.ContainsFunc(rest, record.hasFractions)
	for _, r := range rest {
		f.below = append(f.below, t.numbersIn(r))
	}
	for j, v := range f.values {
		column := f.column(j)
		if len(column) == 0 || slices.Contains(column, v) {
			continue
		}
		f.new++
		low, high := slices.Min(column), slices.Max(column)
		if high > low && max(v-high, low-v) > farRanges*(high-low) {
			f.far++
		}
	}
	return f
}

func (f firstRow) column(j int) (values []float64) {
	for _, row := range f.below {
		values = append(values, row[j])
	}
	return slices.DeleteFunc(values, math.IsNaN)
}

// isRare reports whether under half of the rows below pass a test.
func (f firstRow) isRare(test func([]float64) bool) bool {
	return 2*len(filter.Keep(f.below, test)) < len(f.below)
}

// steps reports whether there are two or more values, and each step passes a test beside the first.
func steps(values []float64, test func(step, first float64) bool) bool {
	for i := 1; i < len(values); i++ {
		if !test(values[i]-values[i-1], values[1]-values[0]) {
			return false
		}
	}
	return len(values) > 1
}

func areOrdered(values []float64) bool {
	return steps(values, func(a, b float64) bool { return a*b > 0 })
}
func areEven(values []float64) bool {
	return steps(values, func(a, b float64) bool { return a == b && a != 0 })
}

func areYears(values []float64) bool {
	const first, last = 1800, 2100
	return filter.All(values, func(v float64) bool { return first <= v && v <= last && v == math.Trunc(v) })
}

func (f firstRow) countsFromZero() bool {
	return len(f.values) > 0 && f.values[0] == 0 && (len(f.values) == 1 || areEven(f.values) && f.values[1] == 1)
}

// countsAlone tells a header of 0, 1, 2... from a row of scores, or of numbers that count on.
func (f firstRow) countsAlone() bool {
	standsApart := len(f.values) > someColumns && len(f.below) >= manyRows && f.new > 0 && f.isRare(areOrdered)
	return standsApart || f.onlyWhole && len(f.values) >= someColumns
}

func (f firstRow) isUnlike() bool {
	const unlikelyStart = 100
	n, rows, isOrdered := len(f.values), len(f.below), areOrdered(f.values)
	isAxis := isOrdered && n >= someColumns
	isRuler := isAxis && areEven(f.values)
	isNumbering := f.countsFromZero() || isOrdered && f.values[0] >= unlikelyStart
	isYears := isOrdered && areYears(f.values) && (isAxis && f.new == n || f.isRare(areYears))
	isFromZero := f.countsFromZero() && (n > 1 || rows >= manyRows && !slices.IsSorted(f.column(0)))
	isFromOne := isRuler && f.values[0] == 1 && f.isRare(areOrdered)
	isLabels := isYears || (isFromZero || isFromOne) && f.new > 0
	isOnlyOrdered := isOrdered && n >= manyColumns && !slices.ContainsFunc(f.below, areOrdered)

	isClear := isRuler && (isNumbering || f.onlyWhole) || isLabels && f.far > 0
	isOdd := isLabels || isOnlyOrdered || f.onlyWhole && isNumbering || isAxis && (f.onlyWhole || f.onlyFractions)
	return isClear || rows >= someRows && 2*f.far > n || rows >= manyRows && isOdd
}

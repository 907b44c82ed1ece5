package roles

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/table"
)

// A Column is one of the table's, with what is known and decided about it.
type Column struct {
	*table.Column
	Role Role
	// Why is the reason for the role. Key is the heading's [Keyword], and Label what the heading names.
	Why, Key, Label string
	// Barred keeps it from being a measurement or a value, and Listed says that --alg names it.
	Barred, Listed bool
	// Coded says that a measurement may hold classes.
	Coded bool
	// IsNumeric says that it has at least as many numbers as different words, and IsWhole that a sample has no fraction.
	IsNumeric, IsWhole bool

	in                   *Reading
	forms                []string // the words of the vocabulary that would fit its heading
	rows, missing, words int
	// These are of a sample of its numbers.
	low, high, variance float64
}

// So many rows stand for a column. The first number will do if they show a fraction.
const quickLook, sampleRows = 64, 2000

func newColumn(source *table.Column, in *Reading) *Column {
	c := &Column{Column: source, in: in, rows: in.Table.Rows, Key: Keyword(source.Name), Label: source.Title()}
	var numbers int
	numbers, c.missing, c.words = c.Tally()
	c.IsNumeric = numbers > 0 && numbers >= c.words && !c.Overflowed
	c.Barred = c.Type == table.Beside
	c.forms = formsOf(c.Name)
	isWhole := func(v float64) bool { return v == math.Trunc(v) }
	_, values := c.sample(quickLook)
	if filter.All(values, isWhole) {
		_, values = c.sample(sampleRows)
	}
	if c.IsNumeric && len(values) > 0 {
		c.IsWhole = filter.All(values, isWhole)
		c.low, c.high, c.variance = slices.Min(values), slices.Max(values), stat.PopVariance(values, nil)
	}
	return c
}

// sample returns up to n rows and their numbers. A jitter keeps them out of step with any pattern.
func (c *Column) sample(n int) (rows []int, values []float64) {
	n = min(n, c.rows)
	for i := range n {
		row := i*c.rows/n + i*i%7%(c.rows/n)
		if v := c.Number(row); !math.IsNaN(v) {
			rows, values = append(rows, row), append(values, v)
		}
	}
	return rows, values
}

// distinct counts the different numbers in the sample.
func (c *Column) distinct() int {
	_, values := c.sample(sampleRows)
	slices.Sort(values)
	return len(slices.Compact(values))
}

// mostlyDiffers allows for the ids that occur twice in real data.
func (c *Column) mostlyDiffers() bool { return 10*c.distinct() >= 9*min(c.rows, sampleRows) }

// rises reports whether each row has a larger whole number than the last, by at most a step, but for some exceptions.
func (c *Column) rises(step float64, exceptions int) bool {
	for row := 1; c.IsWhole && row < c.rows && exceptions >= 0; row++ {
		rise := c.Number(row) - c.Number(row-1)
		if !(rise > 0 && rise <= step) {
			exceptions--
		}
	}
	return c.IsWhole && c.rows > 1 && exceptions >= 0
}

func (c *Column) countsRows() bool { return (c.Number(0) == 0 || c.Number(0) == 1) && c.rises(1, 0) }

// IsGapless reports whether so many whole numbers count up from 0 or 1, perhaps with -1 for noise.
func (c *Column) IsGapless(count int) bool {
	return c.IsWhole && c.low <= 1 && c.high-max(c.low, 1) < float64(count)
}

// isEmpty spares the values of runs that have all failed.
func (c *Column) isEmpty() bool { return c.missing == c.rows && !fits(c.forms, valueHeadings) }

// isUsable is true of numbers that could be measurements or values, and of runs that have all failed.
func (c *Column) isUsable() bool {
	isNoWord := func(w table.Word) bool { return w.Kind != table.Plain || IsFailure(w.Text) }
	return !c.Barred && c.Type != table.Target && (c.IsNumeric || c.in.scope == Results && filter.All(c.Words, isNoWord))
}

// isIndex reports whether a column only numbers the rows. With no telling name
// it must count from 0 or 1, for too long to be chance.
func (c *Column) isIndex() bool {
	const someRows, manyRows = 4, 9
	all, numbers := c.in.Columns, c.in.numbers
	leads := c.Index == 0 && len(all) > 1
	switch {
	case !c.IsNumeric || c.Barred || c.isAxis():
		return false
	case leads && c.Name == "" && all[1].Name != "":
		return true
	case among(c.Name, "X X.1 ...1") && c.Index <= 2 && !c.in.Has("y"): // R has read its own index back
		return len(all) > 2 && c.rises(math.Inf(1), 0)
	case !c.countsRows():
		return false
	case c.in.scope == Results:
		return leads && !all[1].IsNumeric
	}
	hasFractions := func(other *Column) bool { return !other.IsWhole }
	isShort := leads && c.rows >= someRows && len(all) > 2 && slices.ContainsFunc(numbers, hasFractions)
	othersVary := slices.ContainsFunc(numbers, func(other *Column) bool { return other != c && other.variance > 0 })
	return othersVary && (c.rows >= manyRows || isShort)
}

// isAxis recognises x beside y, and tells that y from the one that scikit-learn's users predict.
func (c *Column) isAxis() bool {
	isX := strings.EqualFold(c.Name, "x")
	return c.Key == "y" && c.in.Has("x") || c.Name == "x" && c.in.Has("y") || isX && len(c.in.Columns) == 2
}

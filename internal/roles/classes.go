package roles

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/table"
)

// A table of any size may have a few classes. Loose codes, such as 2 and 4, and
// words that nobody has called classes are seldom more than so many.
const fewClasses, mostLooseCodes, mostWords = 5, 10, 1000

// Among enough rows, chance seldom explains half of the variance.
const clearSeparation, enoughRows = 0.5, 20

var (
	datePattern = lazily(`^\d{1,4}([-/:]\d\d?$|[-/.:]\d\d?[-/.:]\d)`)
	// placeholder matches the keys of headings that programs make up, such as V5.
	placeholder = lazily(`^((v|x|var|col|column)?\d+)?$`)
)

func (c *Column) isDeclaredClass() bool { return c.Type == table.Target && c.mayHoldClasses() }

// mayHoldClasses is false for a label that names each row, and for the target of a regression.
func (c *Column) mayHoldClasses() bool {
	if !c.holdsNames() || c.Overflowed {
		return false
	}
	count := len(c.Levels().First)
	repeats := count < c.rows && (!c.IsNumeric || 3*count <= c.rows || c.IsGapless(count))
	return count <= fewClasses || repeats
}

func (c *Column) holdsFewValues() bool {
	if !c.IsNumeric {
		return c.words <= mostWords && !c.holdsQuantities() && c.mayHoldClasses()
	}
	isOverruled := c.Type == table.Numbers && last(c.in.Columns).Type == table.Nominal
	return len(c.in.Columns) > 1 && !isOverruled && (c.codes() > 0 || c.Type == table.Beside && c.IsWhole)
}

// codes counts a column's values if they are few small whole numbers that repeat, and is otherwise 0.
func (c *Column) codes() int {
	const lowest, highest = -1, 254
	if !c.IsWhole || c.low < lowest || c.high > highest || c.isAxis() {
		return 0
	}
	// Many values with gaps between them are ages, minutes or the like.
	count := c.distinct()
	if 2*count > c.rows || count > mostLooseCodes && !c.IsGapless(count) && !c.sortsRows() {
		return 0
	}
	return count
}

// isCategory reports whether values that repeat divide the rows as classes do, unlike names, dates or the odd remark.
func (c *Column) isCategory() bool {
	if c.IsNumeric || c.Type == table.Nominal {
		return c.Type == table.Nominal || c.Type == table.Beside && c.codes() > 0
	}
	repeats := c.words > 1 && c.words < c.rows-c.missing && (c.words <= fewClasses || 2*c.words <= c.rows)
	return repeats && c.words <= mostWords && 2*c.missing < c.rows && !c.mostlyMatches(datePattern)
}

func (c *Column) sortsRows() bool { return slices.IsSorted(c.Levels().Of) }

func (r *Reading) findCategory() error {
	categories := filter.Keep(r.open, (*Column).isCategory)
	if len(categories) == 0 {
		return nil
	}
	r.Give(Category, "", categories...)
	c, numbers := last(categories), filter.Keep(r.With(Undecided), func(c *Column) bool { return c.IsNumeric })
	isLast, isDeclared := len(numbers) == 0 || last(numbers).Index < c.Index, c.Type == table.Nominal
	isOnly := len(categories) == 1 || isDeclared && isLast // Weka's classes come last
	if r.Knows(Class) || !isOnly || c.IsNumeric && !isDeclared || !isLast && last(numbers).looksCoded() {
		return nil
	}
	separation := c.separation(numbers)
	// Less will do in the usual place for classes, if the rows are enough to show it.
	separates := separation >= clearSeparation || isLast && separation >= max(0.1, enoughRows/float64(c.rows))
	signs := []bool{isLast, isDeclared || placeholder().MatchString(c.Key), c.sortsRows(), separates}
	hasTwoSigns := len(filter.Keep(signs, func(sign bool) bool { return sign })) >= 2
	if hasTwoSigns || separation >= clearSeparation && c.rows >= enoughRows {
		r.Give(Class, "as the only category, whose place or values bear that out", c)
	}
	return nil
}

// separation returns the largest share of another column's variance that lies
// between the values of this one, less what chance would give.
func (c *Column) separation(others []*Column) (largest float64) {
	levels := c.Levels()
	groups := make([][]float64, len(levels.First))
	for _, other := range filter.Keep(others, func(other *Column) bool { return other != c && other.variance > 0 }) {
		rows, values := other.sample(sampleRows)
		for i, row := range rows {
			groups[levels.Of[row]] = append(groups[levels.Of[row]], values[i])
		}
		var within, freedom float64
		for level, group := range groups {
			if len(group) > 1 {
				within += stat.Variance(group, nil) * float64(len(group)-1)
				freedom += float64(len(group) - 1)
			}
			groups[level] = group[:0]
		}
		largest = max(largest, 1-within/max(1, freedom)/stat.Variance(values, nil))
	}
	return largest
}

// looksCoded reports whether a column has a few whole numbers, and another range than most others.
func (c *Column) looksCoded() bool {
	isAlike := func(other *Column) bool { return other.IsWhole && other.low == c.low && other.high == c.high }
	count := c.codes()
	return count > 1 && 3*count <= c.rows && 2*len(filter.Keep(c.in.numbers, isAlike)) <= len(c.in.numbers)
}

func (r *Reading) findCodes() error {
	categories := r.With(Category)
	if r.Knows(Class) || len(r.numbers) < 2 {
		return nil
	}
	for _, c := range []*Column{last(r.numbers), r.numbers[0]} {
		isLast, isNamed, count := c == last(r.numbers), !placeholder().MatchString(c.Key), c.codes()
		isAtEnd := categories == nil || isLast && c.Index > last(categories).Index
		if !isAtEnd || !c.looksCoded() {
			continue
		}
		isOnly := !slices.ContainsFunc(r.numbers, func(other *Column) bool {
			codes := other.codes()
			return other != c && codes > 1 && codes <= 2*count
		})
		switch {
		case isOnly && len(r.numbers) > 2 && (!isNamed || c.IsGapless(count)) && c.sortsRows():
			r.Give(Class, "as a few whole numbers, by which the rows are sorted", c)
			return nil
		case isOnly && (!isNamed || c.separation(r.numbers) >= clearSeparation),
			isLast && !isNamed && count <= mostLooseCodes: // as in the files of the UCI repository
			return table.Ask(fmt.Sprintf("%s has only %d values, so it may hold classes", c, count),
				table.Option("class", c.Ref(), "if it does"), table.Option("class", "none", "if it is a measurement"))
		}
		c.Coded = isOnly || isLast && !isNamed
	}
	return nil
}

func last(columns []*Column) *Column { return columns[len(columns)-1] }

// IsGapless reports whether so many whole numbers count up from 0 or 1, perhaps with -1 for noise.
func (c *Column) IsGapless(count int) bool {
	return c.IsWhole && c.low <= 1 && c.high-max(c.low, 1) < float64(count)
}

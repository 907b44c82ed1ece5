package roles

import (
	"math"
	"regexp"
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

// A sample of rows stands for a column. A quick look will do if it shows a fraction.
const quickLook, sampleRows = 64, 2000

func newColumn(source *table.Column, in *Reading) *Column {
	heading := wordsOf(source.Name)
	c := &Column{Column: source, in: in, rows: in.Table.Rows, Key: strings.Join(heading, ""), Label: source.Title()}
	var numbers int
	numbers, c.missing, c.words = c.Tally()
	c.IsNumeric = numbers > 0 && numbers >= c.words && !c.Overflowed
	c.Barred = c.Type == table.Beside
	c.forms = formsOf(heading)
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

// sample returns up to n rows and their numbers, which last until the next call for any
// column. A jitter keeps them out of step with any pattern.
func (c *Column) sample(n int) (rows []int, values []float64) {
	rows, values = c.in.sampledRows[:0], c.in.sampledValues[:0]
	n = min(n, c.rows)
	for i := range n {
		row := i*c.rows/n + i*i%7%(c.rows/n)
		v := c.Number(row)
		if !math.IsNaN(v) {
			rows = append(rows, row)
			values = append(values, v)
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

// mostlyMatches reports whether most of the different words match a pattern.
func (c *Column) mostlyMatches(pattern func() *regexp.Regexp) bool {
	words := c.Words[:min(len(c.Words), sampleRows)]
	matches := filter.Keep(words, func(w table.Word) bool { return pattern().MatchString(w.Text) })
	return 2*len(matches) > min(c.words, len(words))
}

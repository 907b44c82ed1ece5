package roles

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/table"
)

// This file holds the rules for data that go by values, where no heading helps.

// Past so many different words, a column that nobody called a class is taken for names or remarks.
const mostGuessedClasses = 1000

var (
	datePattern = lazily(`^\d{1,4}[-/.:]\d\d?([-/.:]\d|$)`)
	// quantityPattern matches "$5" and "12%"; "5.5cm" and "5 cm"; "<0.5", "(1.5)" and the wrong decimal mark.
	quantityPattern = lazily(`^[-+(<>~]?(\p{Sc} ?-?[\d.,' ]+\)?|[\d.,' ]*\d[ \x{a0}]?[%\p{Sc}°].?|` +
		`\d+[.,]\d+ ?[\pL/²³]{1,4}|\d+ [\pL/²³]{1,3}|[\d.,]*\d[.,]\d+\)?)$`)
)

// holdsQuantities reports whether most words are numbers with a unit. To set
// such a column aside would lose a measurement.
func (c *column) holdsQuantities() bool {
	words := c.Words[:min(len(c.Words), mostGuessedClasses)]
	quantities := 0
	for _, w := range words {
		if strings.ContainsAny(w.Text, "0123456789") && quantityPattern().MatchString(w.Text) {
			quantities++
		}
	}
	return c.Type == table.Undeclared && 2*quantities > min(c.words, len(words))
}

func (r *reading) refuseStrays() error {
	for _, c := range r.columns {
		if err := r.doubtLastRows(c); err != nil {
			return err
		}
		if c.role == undecided && !c.barred && c.holdsQuantities() {
			c.assign(measurement, "") // and its first word is then reported, as any other in a measurement is
		}
	}
	return nil
}

// doubtLastRows asks about a column that ends in "Total", or in words such as "Mean" and "SD".
func (r *reading) doubtLastRows(c *column) error {
	if c.Type != table.Undeclared {
		return nil
	}
	first, sumsUp := c.rows, false
	for ; first > 0; first-- {
		word := c.Word(first - 1)
		if word == nil || word.Row != first-1 || !IsStatistic(word.Text) {
			break
		}
		sumsUp = sumsUp || IsSummary(word.Text)
	}
	if !sumsUp {
		return nil
	}
	line := r.table.Line(first)
	lines := strconv.Itoa(line)
	if first < c.rows-1 {
		lines += "-" + strconv.Itoa(r.table.Line(c.rows-1))
	}
	cause := fmt.Sprintf("line %d is a row of %q; if it is a point, give it another name", line, c.Word(first).Text)
	return table.Ask(cause, table.Option("omit", lines, "if it sums up the other rows"))
}

// isCategory reports whether words that repeat divide the rows as classes do,
// unlike names, dates or the odd remark.
func (c *column) isCategory() bool {
	const few = 5
	if c.isNumeric || c.Type == table.Nominal {
		return c.Type == table.Nominal
	}
	repeats := c.words > 1 && c.words < c.rows-c.missing && (c.words <= few || 2*c.words <= c.rows)
	return repeats && c.words <= mostGuessedClasses && 2*c.missing < c.rows && !c.startsWithDate()
}

func (c *column) startsWithDate() bool {
	first := slices.IndexFunc(c.Words, func(w table.Word) bool { return w.Kind == table.Plain })
	return first >= 0 && datePattern().MatchString(c.Words[first].Text)
}

func (r *reading) findCategory() error {
	open := filter(r.with(undecided), func(c *column) bool { return c.isNumeric || c.isCategory() })
	categories := filter(open, (*column).isCategory)
	for _, c := range categories {
		c.assign(category, "")
	}
	if r.classSettled || len(categories) == 0 {
		return nil
	}
	c, last := categories[len(categories)-1], open[len(open)-1]
	only := len(categories) == 1 || c.Type == table.Nominal && c == last // Weka's classes come last
	if !only || c != last && r.looksCoded(last) {
		return nil
	}
	levels := c.Levels()
	var signs []string
	sign := func(present bool, text string) {
		if present {
			signs = append(signs, text)
		}
	}
	sign(c == last, "comes last")
	sign(c.Type == table.Nominal, "is declared")
	sign(c.Type != table.Nominal && isPlaceholder(c.Name), "has no name")
	sign(sorts(levels), "sorts the rows")
	// Less will do in the usual place for classes, if the rows are enough to show it.
	enough := 0.5
	if c == last {
		enough = min(enough, max(0.1, 20/float64(c.rows)))
	}
	separated := func(other *column) bool { return other.isNumeric && other.explainedBy(levels) >= enough }
	sign(len(signs) == 1 && slices.ContainsFunc(open, separated), "separates the measurements")
	if len(signs) >= 2 {
		r.offer(c, fmt.Sprintf("it is a category that %s and %s", signs[0], signs[1]))
	}
	return nil
}

// More whole numbers than this are seldom codes of classes, unless something else shows it.
const mostLooseCodes = 10

// looksCoded reports whether a column has a few whole numbers, and another range than most others.
func (r *reading) looksCoded(c *column) bool {
	const leastRows = 6
	count := c.codes()
	if count < 2 || c.rows < max(leastRows, 3*count) || r.isCoordinate(c) {
		return false
	}
	// Many values with gaps between them are ages, minutes or the like.
	if count > mostLooseCodes && !c.isGapless(count) && !sorts(c.Levels()) {
		return false
	}
	others := filter(r.numeric(), func(other *column) bool { return other != c })
	alike := filter(others, func(other *column) bool {
		return other.isWhole && other.low == c.low && other.high == c.high
	})
	return 2*len(alike) < len(others)
}

func (r *reading) findCodes() error {
	numeric := r.numeric()
	if r.classSettled || len(numeric) < 2 {
		return nil
	}
	categories := r.with(category)
	for _, c := range []*column{numeric[len(numeric)-1], numeric[0]} {
		atEnd := len(categories) == 0 || c != numeric[0] && c.Index > categories[len(categories)-1].Index
		if !atEnd || !r.looksCoded(c) {
			continue
		}
		count, named := c.codes(), !isPlaceholder(c.Name)
		usual := slices.ContainsFunc(numeric, func(other *column) bool {
			return other != c && other.codes() > 1 && other.codes() <= 2*count
		})
		switch {
		case usual && (c == numeric[0] || named):
		case !usual && len(numeric) > 2 && (!named || c.isGapless(count)) && sorts(c.Levels()):
			r.offer(c, "it has a few whole numbers, by which the rows are sorted")
			return nil
		case named || usual && count > mostLooseCodes:
			r.notes = append(r.notes, fmt.Sprintf("There are only %d values in %s; if they are classes, add class=%s.",
				count, c, c.Ref()))
		default:
			return table.Ask(fmt.Sprintf("%s has only %d values, so it may hold classes", c, count),
				table.Option("class", c.Ref(), "if it does"), table.Option("class", "none", "if it is a measurement"))
		}
	}
	return nil
}

func (r *reading) doubtIDs() error {
	const leastRows = 8
	numeric := r.numeric()
	twoWhole := len(numeric) == 2 && numeric[0].isWhole && numeric[1].isWhole // as points in the plane often are
	if len(numeric) < 2 || r.table.Rows < leastRows || twoWhole {
		return nil
	}
	for _, c := range numeric {
		if !c.isWhole || c.low < 0 || c.high-c.low < 0.9*float64(c.rows-1) || r.isCoordinate(c) || !c.mostlyDiffers() {
			continue
		}
		leads := c.Index == 0 && isPlaceholder(c.Name) && len(numeric) > 2 && (c.rises() || c.isShuffledIndex())
		dwarfs := (c.Index == 0 || len(numeric) > 2) && c.dwarfs(numeric)
		if !leads && !dwarfs {
			continue
		}
		cause := fmt.Sprintf("%s may hold ids: its whole numbers hardly repeat", c)
		if dwarfs {
			cause += ", and hold nearly all the variance, so it would decide the clusters"
		}
		return table.Ask(cause,
			table.Option("ignore", c.Ref(), "if it is no measurement"), table.Option("keep", c.Ref(), "if it is one"))
	}
	return nil
}

// isShuffledIndex reports whether whole numbers are too close together to all differ by chance.
func (c *column) isShuffledIndex() bool {
	const manyTies = 4
	n := float64(min(c.rows, sampleRows))
	expectedTies := n * (n - 1) / 2 / (c.high - c.low + 1)
	return float64(len(c.distinct())) == n && expectedTies >= manyTies
}

// dwarfs reports whether a column has nearly all the variance of some. Real
// measurements, such as prices, often have 99.99%, so it takes more than that
// unless the column comes first or its numbers lie as close as serial numbers do.
func (c *column) dwarfs(all []*column) bool {
	share := 1e-5
	if c.Index == 0 {
		share = 1e-3
	}
	if c.high-c.low < 2*float64(c.rows) {
		share = 1e-2
	}
	allowed := share * squares(c.sample(sampleRows))
	others := 0.0
	for _, other := range all {
		if other != c {
			others += squares(other.sample(sampleRows))
		}
		if others > allowed {
			return false
		}
	}
	return others > 0
}

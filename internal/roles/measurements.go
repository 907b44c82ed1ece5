package roles

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/table"
)

// isEmpty spares the values of runs that have all failed.
func (c *Column) isEmpty() bool { return c.missing == c.rows && !fits(c.forms, valueHeadings) }

// isUsable is true of numbers that could be measurements or values, and of runs that have all failed.
func (c *Column) isUsable() bool {
	isNoWord := func(w table.Word) bool { return w.Kind != table.Plain || IsFailure(w.Text) }
	return !c.Barred && c.Type != table.Target && (c.IsNumeric || c.in.scope == Results && filter.All(c.Words, isNoWord))
}

// quantityPattern matches "$5" and "12%"; "5.5cm" and "5 cm"; "<0.5", "[1.5" and the wrong decimal mark.
var quantityPattern = lazily(`^[-+([<>~]*(\p{Sc} ?-?\d[\d.,' ]*|[\d.,' ]*\d[ \x{a0}]?[%\p{Sc}°].?|` +
	`\d+([.,]\d{3})*[.,]\d+ ?[\pL/²³]{0,4}|\d+ [\pL/²³]{1,3})[])*;]*$`)

// holdsQuantities is true if most words are numbers with a unit. To set them aside would lose a measurement.
func (c *Column) holdsQuantities() bool {
	return c.Type == table.Undeclared && !c.Barred && c.mostlyMatches(quantityPattern)
}

func (c *Column) isDeclaredAxis() bool { return c.Type == table.Coordinate && !c.Barred }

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

// isIndex reports whether a column only numbers the rows. With no telling name
// it must count from 0 or 1, for too long to be chance.
func (c *Column) isIndex() bool {
	const shortCount, longCount = 4, 9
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
	isShort := leads && c.rows >= shortCount && len(all) > 2 && slices.ContainsFunc(numbers, hasFractions)
	othersVary := slices.ContainsFunc(numbers, func(other *Column) bool { return other != c && other.variance > 0 })
	return othersVary && (c.rows >= longCount || isShort)
}

// isAxis recognises x beside y, and tells that y from the one that scikit-learn's users predict.
func (c *Column) isAxis() bool {
	isX := strings.EqualFold(c.Name, "x")
	return c.Key == "y" && c.in.Has("x") || c.Name == "x" && c.in.Has("y") || isX && len(c.in.Columns) == 2
}

func (c *Column) isSerial() bool {
	const rowsPerRestart = 5
	leads := c.Index == 0 && c.IsWhole && c.mostlyDiffers()
	return (leads || c.rises(1, c.rows/rowsPerRestart)) && len(c.in.numbers) > 1
}

func (c *Column) mayBeIDs() bool {
	const unixTime = 1e9
	isAmount := fits(c.forms, amountHeadings) && c.low < unixTime
	return c.IsWhole && c.low >= 0 && !isAmount && !c.isAxis() && c.mostlyDiffers()
}

func (r *Reading) doubtIDs() error {
	const leastRows = 8
	isPlane := len(r.numbers) == 2 && r.numbers[0].IsWhole && r.numbers[1].IsWhole
	if len(r.numbers) < 2 || r.Table.Rows < leastRows || isPlane {
		return nil
	}
	widest := slices.MaxFunc(r.numbers, func(a, b *Column) int { return cmp.Compare(a.variance, b.variance) })
	for _, c := range r.numbers {
		dwarfs := (c.Index == 0 || c == widest && len(r.numbers) > 2) && c.mayBeIDs() && c.dwarfs(r.numbers)
		if !dwarfs && !c.mayBeIndex() {
			continue
		}
		cause := fmt.Sprintf("%s may hold ids: its whole numbers hardly repeat", c)
		if dwarfs {
			cause += ", and hold nearly all the variance"
		}
		q := table.Ask(cause, table.Option("ignore", c.Ref(), "if it does"), table.Option("keep", c.Ref(), "if not"))
		if c.Name != "" && c.distinct() < min(c.rows, sampleRows) { // ids seldom repeat at all
			slices.Reverse(q.Answers)
		}
		return q
	}
	return nil
}

// mayBeIndex is true of whole numbers that are too close together to all differ
// by chance, if they fill half their range or lead the rows without a name. There they need only rise.
func (c *Column) mayBeIndex() bool {
	const manyTies = 4
	leads := c.Index == 0 && placeholder().MatchString(c.Key) && len(c.in.numbers) > 2
	n, span := min(c.rows, sampleRows), c.high-c.low+1
	isDense := c.rows >= enoughRows && span >= float64(n) && span <= 2*float64(c.rows)
	if !leads && !isDense || !c.mayBeIDs() {
		return false
	}
	return leads && c.rises(math.Inf(1), 0) || c.distinct() == n && float64(n*(n-1)/2)/span >= manyTies
}

// dwarfs reports whether a column has nearly all the variance of some. Real measurements,
// such as prices, often have 99.99%, so it takes more than that unless the column comes first.
func (c *Column) dwarfs(all []*Column) bool {
	share, others := 1e-5, 0.0
	if c.Index == 0 {
		share = 1e-3
	}
	for _, other := range all {
		isAlike := c.Index == 0 && other.variance > share*c.variance && other.mayBeIDs() // two ids would hide each other
		if other != c && !isAlike {
			others += other.variance
		}
	}
	return others > 0 && others <= share*c.variance
}

package roles

import (
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/table"
)

// This file holds the rules for data that go by declarations and headings.

// offer makes the classes of a column, or a category if they are settled.
func (r *reading) offer(c *column, why string) {
	if r.classSettled {
		c.assign(category, "")
		return
	}
	c.assign(class, why)
	r.classSettled = true
}

func (r *reading) believe() error {
	for _, c := range r.with(undecided) {
		switch {
		case c.Type == table.Coordinate && !c.barred:
			c.assign(measurement, "")
		case c.Type == table.Target && c.mayHoldClasses():
			r.offer(c, "the format declares it")
		case c.Type == table.Target:
			c.assign(aside, "a target, but not of classes")
		case c.Type == table.Beside:
			c.barred = true
		}
	}
	return nil
}

// mayHoldClasses is false for a label that names each row, and for the target of a regression.
func (c *column) mayHoldClasses() bool {
	const few = 5
	if !c.isNumeric {
		return !c.Overflowed && (c.words < c.rows || c.rows <= few)
	}
	if !c.isWhole {
		return false
	}
	count := len(c.distinct())
	if count <= few || 3*count <= min(c.rows, sampleRows) {
		return true
	}
	// A sample cannot tell many small classes from values that never repeat.
	if c.rows > sampleRows {
		count = len(c.Levels().First)
	}
	return 3*count <= c.rows || c.isGapless(count) && count < c.rows
}

func (r *reading) readDataHeadings() error {
	for _, wanted := range []meaning{meansClass, mayMeanClass} {
		for _, c := range filter(r.with(undecided), func(c *column) bool { return c.meaning == wanted }) {
			words := !c.isNumeric && c.words <= mostGuessedClasses && !c.holdsQuantities() && c.mayHoldClasses()
			codes := c.codes() > 0 && !r.isCoordinate(c) || c.Type == table.Beside && c.isWhole
			switch {
			case wanted == meansClass && !c.mayHoldClasses():
				c.assign(aside, "not a measurement, nor classes")
			case wanted == meansClass || words || codes && len(r.columns) > 1:
				r.offer(c, "its heading says so")
			}
		}
	}
	for _, c := range r.with(undecided) {
		oneWord := len(wordsOf(c.Name)) == 1
		named := c.meaning == meansID && (oneWord || c.isWhole || !c.isNumeric)
		leads := c.meaning == mayMeanID && c.Index == 0 && c.isWhole && c.mostlyDiffers() && len(r.numeric()) > 1
		if named || leads {
			c.assign(aside, whyID)
		}
	}
	return nil
}

// isCoordinate recognises x beside y, and tells that y from the one that scikit-learn's users predict.
func (r *reading) isCoordinate(c *column) bool {
	isX, isY := strings.EqualFold(c.Name, "x"), strings.EqualFold(c.Name, "y")
	return isY && r.has("x") || c.Name == "x" && r.has("y") || isX && len(r.columns) == 2
}

func (r *reading) has(name string) bool {
	return slices.ContainsFunc(r.columns, func(c *column) bool { return strings.EqualFold(c.Name, name) })
}

func (r *reading) takeMeasurements() error {
	for _, c := range r.with(undecided) {
		switch {
		case !c.isNumeric:
			c.assign(aside, "not a measurement")
		case c.Type == table.Beside && c.codes() > 0:
			c.assign(category, "")
		case c.Type == table.Beside:
			c.assign(aside, "another array")
		case c.barred:
			c.assign(aside, "as asked")
		default:
			c.assign(measurement, "")
		}
	}
	return nil
}

package roles

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/table"
)

// sampleRows is how many evenly spread rows stand for a column.
const sampleRows = 2000

// A profile describes the values of a column.
type profile struct {
	source *table.Column
	rows   int
	// isNumeric says that it has at least as many numbers as different words.
	isNumeric, isEmpty bool
	missing, words     int

	// These are of the numbers in the sample.
	isWhole   bool
	low, high float64
}

func newProfile(c *table.Column, rows int) profile {
	const quickLook = 16
	numbers, missing, words := c.Tally()
	p := profile{
		source: c, rows: rows, missing: missing, words: words,
		isNumeric: numbers > 0 && numbers >= words && !c.Overflowed, isEmpty: missing == rows,
	}
	// Most columns show a fraction at once, and then no rule needs more than a rough range.
	values := p.sample(quickLook)
	if !slices.ContainsFunc(values, isFractional) {
		values = p.sample(sampleRows)
	}
	if p.isNumeric && len(values) > 0 {
		p.isWhole = !slices.ContainsFunc(values, isFractional)
		p.low, p.high = slices.Min(values), slices.Max(values)
	}
	return p
}

func isFractional(v float64) bool { return v != math.Trunc(v) }

// sampledRow spreads n rows over the table, with a jitter that keeps them out of step with any pattern.
func (p profile) sampledRow(i, n int) int { return i*p.rows/n + i*i%7%(p.rows/n) }

// sample returns the numbers in up to n rows.
func (p profile) sample(n int) []float64 {
	n = min(n, p.rows)
	values := make([]float64, 0, n)
	for i := range n {
		v := p.source.Number(p.sampledRow(i, n))
		if !math.IsNaN(v) {
			values = append(values, v)
		}
	}
	return values
}

// distinct returns the different numbers in the sample, in rising order.
func (p profile) distinct() []float64 {
	return slices.Compact(slices.Sorted(slices.Values(p.sample(sampleRows))))
}

// mostlyDiffers allows for the ids that occur twice in real data.
func (p profile) mostlyDiffers() bool { return 10*len(p.distinct()) >= 9*min(p.rows, sampleRows) }

// follows reports whether a test holds for the number in each row and the one before.
func (p profile) follows(test func(previous, next float64) bool) bool {
	for row := 1; row < p.rows; row++ {
		if !test(p.source.Number(row-1), p.source.Number(row)) {
			return false
		}
	}
	return true
}

func (p profile) rises() bool {
	return p.follows(func(previous, next float64) bool { return next > previous })
}

func (p profile) countsRows() bool {
	first := p.source.Number(0)
	return (first == 0 || first == 1) && p.follows(func(previous, next float64) bool { return next == previous+1 })
}

// codes returns how many values a column has if they could be codes of classes,
// that is, few small whole numbers that repeat, or else 0.
func (p profile) codes() int {
	const lowest, highest = -1, 254
	if !p.isWhole || p.low < lowest || p.high > highest || 2*len(p.distinct()) > p.rows {
		return 0
	}
	return len(p.distinct())
}

// isGapless reports whether whole numbers count up from 0 or 1, perhaps with -1 for noise.
func (p profile) isGapless(count int) bool {
	return p.low <= 1 && p.high-max(p.low, 1) < float64(count)
}

// sorts reports whether the rows of each level lie together.
func sorts(levels table.Levels) bool { return len(levels.First) > 1 && slices.IsSorted(levels.Of) }

// explainedBy returns the share of the column's variance that lies between levels, less what chance would give.
func (p profile) explainedBy(levels table.Levels) float64 {
	n := min(p.rows, sampleRows)
	groups := map[int32][]float64{}
	for i := range n {
		row := p.sampledRow(i, n)
		if v := p.source.Number(row); !math.IsNaN(v) {
			groups[levels.Of[row]] = append(groups[levels.Of[row]], v)
		}
	}
	within := 0.0
	for level := range levels.First {
		within += squares(groups[int32(level)])
	}
	return 1 - within/float64(n-len(groups))/(squares(p.sample(n))/float64(n-1))
}

// squares returns the sum of the squared deviations from the mean.
func squares(values []float64) float64 {
	var mean, sum float64
	for i, v := range values {
		step := v - mean
		mean += step / float64(i+1)
		sum += float64(step * (v - mean))
	}
	return sum
}

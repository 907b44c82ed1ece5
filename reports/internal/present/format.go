package present

import (
	"math"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// The usual numbers of significant digits.
const (
	objectiveDigits = 6 // good methods differ only far down
	plainDigits     = 4
	coarseDigits    = 3 // of gaps, shares, times and deviations
)

// Format returns the way to write values on an instance. Unless the digits are
// given, methods that differ significantly do not print alike.
func (v View) Format(in *compare.Instance) func(float64) string {
	unit, factor := v.unit(in)
	if v.Digits > 0 {
		return orFailed(func(value float64) string { return significant(factor*value, v.Digits) + unit })
	}
	counts := factor == 1 && holdsCounts(in)
	f := v.usualFormat(Map(in.Cells, func(c compare.Cell) float64 { return factor * c.Median }))
	if counts {
		f = number.Format{Digits: 2, Scale: 1}
	}
	f = apart(f, in, func(c *compare.Cell) float64 { return factor * c.Median })
	f = apart(f, in, func(c *compare.Cell) float64 { return factor * c.Mean })
	return orFailed(func(value float64) string {
		if counts && isWhole(value) {
			return number.Fixed(value, 0) + unit
		}
		return f.Text(factor*value) + unit
	})
}

// significant writes a value with no more than so many digits, even before the point.
func significant(value float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64)
	return number.Digits(rounded, digits)
}

// orFailed makes a writer take the infinite value of failed runs too.
func orFailed(write func(float64) string) func(float64) string {
	return func(value float64) string {
		if math.IsInf(value, 0) {
			return "failed"
		}
		return write(value)
	}
}

func (v View) usualFormat(medians []float64) number.Format {
	f := number.Column(plainDigits, medians...)
	switch {
	case inSeconds(v.Measure) || v.Measure.Name == "passes":
		f = number.Format{Digits: coarseDigits} // these span orders of magnitude
	case v.Measure.Relative:
		f.Digits = objectiveDigits
		for _, median := range medians {
			if median != 0 {
				f.Scale = min(f.Scale, math.Abs(median))
			}
		}
	case f.Scale >= 0.1 && f.Scale <= 1:
		f = number.Format{Digits: coarseDigits, Scale: 0.1} // shares have the same decimals throughout
	}
	return f
}

// holdsCounts reports whether the values on an instance look like counts of things.
func holdsCounts(in *compare.Instance) bool {
	aboveOne := false
	for _, c := range in.Cells {
		if !isWhole(c.Best) || !isWhole(c.Worst) || !isWhole(2*c.Median) {
			return false
		}
		aboveOne = aboveOne || c.Median > 1
	}
	return aboveOne
}

// isWhole reports whether x is a whole number that is written without an exponent.
func isWhole(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < 1e7 }

// unit returns what follows a value on an instance, and the factor for that unit.
func (v View) unit(in *compare.Instance) (suffix string, factor float64) {
	return Unit(v.Measure, Map(in.Cells, func(c compare.Cell) float64 { return c.Median })...)
}

// Unit returns what follows values of a measure, and the factor for that unit.
func Unit(m compare.Measure, values ...float64) (suffix string, factor float64) {
	if !inSeconds(m) {
		return "", 1
	}
	unit, factor := number.TimeUnit(values...)
	return " " + unit, factor
}

func inSeconds(m compare.Measure) bool { return m.Name == "seconds" || m.Name == "sec/op" }

// GapFormat is like Format, for the gap of a value.
func (v View) GapFormat(in *compare.Instance) func(float64) string {
	f := number.Format{Digits: coarseDigits, Percent: true}
	f = apart(f, in, func(c *compare.Cell) float64 { return v.Gap(in.Name, c.Median) })
	if v.Digits > 0 {
		f.Digits = v.Digits
	}
	return orFailed(func(value float64) string { return f.Text(v.Gap(in.Name, value)) })
}

// deviation writes the sample deviation of a cell, which takes two runs.
func (v View) deviation(in *compare.Instance, c *compare.Cell) string {
	if c.Runs-c.Failed < 2 {
		return number.Missing
	}
	unit, factor := v.unit(in)
	if v.Digits > 0 {
		return significant(factor*c.SD, v.Digits) + unit
	}
	return number.Digits(factor*c.SD, coarseDigits) + unit
}

// apart gives a format enough digits to tell apart the values of methods that
// differ significantly.
func apart(f number.Format, in *compare.Instance, value func(*compare.Cell) float64) number.Format {
	for _, p := range in.Pairs {
		if !p.Significant() {
			continue
		}
		a, b := value(in.Cell(p.A)), value(in.Cell(p.B))
		if math.Abs(a-b) > compare.TieTolerance*min(math.Abs(a), math.Abs(b)) {
			f = f.Apart(a, b)
		}
	}
	return f
}

// BoldBest returns a writer that sets in bold whatever prints as the best of the
// values does, so that bold never stands beside an equal plain number. A value
// that is not finite is never the best.
func BoldBest(values []float64, higherIsBetter bool, write func(float64) string) func(float64) doc.Text {
	finite := filter.Keep(values, func(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) })
	best := ""
	if len(finite) > 0 && higherIsBetter {
		best = write(slices.Max(finite))
	} else if len(finite) > 0 {
		best = write(slices.Min(finite))
	}
	return func(value float64) doc.Text {
		text := write(value)
		return BoldIf(text == best, text)
	}
}

// Medians returns a writer of the medians on an instance. The best is bold, and
// one that is not significantly worse has a dagger.
func (v View) Medians(in *compare.Instance, write func(float64) string) func(*compare.Cell) doc.Text {
	medians := Map(in.Cells, func(c compare.Cell) float64 { return c.Median })
	bold := BoldBest(medians, v.Measure.HigherIsBetter, write)
	return func(c *compare.Cell) doc.Text {
		if c.Standing == compare.Close && c.Runs > 1 && write(c.Median) != write(in.Cell(in.Leader).Median) {
			return doc.T("†", write(c.Median))
		}
		return bold(c.Median)
	}
}

// MediansNote explains the marks of [View.Medians].
func (v View) MediansNote() doc.Text {
	if v.SingleRuns() {
		return doc.T("Bold: the best value. With one run each, nothing can be tested within an instance.")
	}
	note := doc.T("Bold: the best median, as printed. ",
		"†: not significantly worse than the best, which does not make it as good.")
	if v.Control != "" {
		note = doc.T(note, " Only pairs with ", v.Control,
			" are tested, so where another method leads, the others are unmarked.")
	}
	return note
}

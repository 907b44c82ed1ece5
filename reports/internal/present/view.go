// Package present puts an analysis into words, tables and figures. It knows
// nothing of studies, so results from anywhere are shown in the same way.
package present

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// A View is an analysis with what it takes to show it.
type View struct {
	*compare.Analysis
	// Title names the measure within a sentence.
	Title string
	// Prefix starts the ID of each table and figure.
	Prefix string
	Styles map[string]figure.Style
	// Gap, if set, turns a value into the gap that the overview shows.
	Gap func(instance string, value float64) float64
	// Optimisers are the methods that optimise this very measure.
	Optimisers []string
	// Caveats are printed beside the measure.
	Caveats []doc.Text
}

// Order returns the methods, best first if they are ranked.
func (v View) Order() []string {
	if len(v.Ranks) == 0 {
		return v.Algorithms
	}
	return Map(v.Ranks, func(r compare.Rank) string { return r.Algorithm })
}

// Cells returns the cells of an instance, best first.
func Cells(in *compare.Instance) []compare.Cell {
	trails := func(c compare.Cell) int {
		if c.Algorithm == in.Leader {
			return 0
		}
		return 1 + int(c.Standing)
	}
	return slices.SortedStableFunc(slices.Values(in.Cells), func(a, b compare.Cell) int {
		return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(trails(a), trails(b)))
	})
}

// singleRuns reports whether no cell has more than one run, so that nothing can
// be tested within an instance.
func (v View) singleRuns() bool {
	return !slices.ContainsFunc(v.Instances, func(in compare.Instance) bool { return HasRuns(&in) })
}

// HasRuns reports whether any method has several runs on an instance.
func HasRuns(in *compare.Instance) bool {
	return slices.ContainsFunc(in.Cells, func(c compare.Cell) bool { return c.Runs > 1 })
}

// Rival returns the method that the others are set against on an instance.
func (v View) Rival(in *compare.Instance) string { return cmp.Or(v.Control, in.Leader) }

// P writes the corrected p-value of a test, in bold if it is significant.
func (v View) P(d compare.Decision) doc.Text { return BoldIf(d.Significant(), v.p(d.PAdjusted)) }

func (v View) p(p float64) string { return number.P(p, v.Level) }

// pIs writes a p-value as a statement.
func (v View) pIs(p float64) string {
	if text := v.p(p); text[0] != '<' {
		return "p = " + text
	}
	return "p " + v.p(p)
}

func (v View) id(name string) string { return v.Prefix + " " + name + " " + v.Measure.Name }

// Direction says which way a measure improves.
func Direction(m compare.Measure) string {
	if m.HigherIsBetter {
		return "higher is better"
	}
	return "lower is better"
}

// Format returns the way to write values on an instance, with enough digits
// that methods which differ significantly do not print alike.
func (v View) Format(in *compare.Instance) func(float64) string {
	unit, factor := v.unit(in)
	medians := Map(in.Cells, func(c compare.Cell) float64 { return factor * c.Median })
	f := number.Column(4, medians...)
	if v.Measure.Relative {
		f.Digits = 6
		for _, m := range medians {
			if m != 0 {
				f.Scale = min(f.Scale, math.Abs(m))
			}
		}
		if inSeconds(v.Measure) || v.Measure.Name == "passes" {
			f = number.Format{Digits: 3} // costs span orders of magnitude
		}
	} else if f.Scale >= 0.1 && f.Scale <= 1 {
		f = number.Format{Digits: 3, Scale: 0.1} // shares have three decimals throughout
	}
	whole := func(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < 1e7 }
	counts := slices.Max(medians) > 1 && factor == 1 &&
		!slices.ContainsFunc(in.Cells, func(c compare.Cell) bool { return !whole(c.Best) || !whole(c.Worst) || !whole(2*c.Median) })
	if counts {
		f = number.Format{Digits: 2, Scale: 1}
	}
	f = apart(f, in, func(c *compare.Cell) float64 { return factor * c.Median })
	f = apart(f, in, func(c *compare.Cell) float64 { return factor * c.Mean })
	return func(value float64) string {
		switch {
		case math.IsInf(value, 0):
			return failed
		case counts && whole(value):
			return number.Fixed(value, 0) + unit
		}
		return f.Text(factor*value) + unit
	}
}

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
	f := apart(number.Format{Digits: 3, Percent: true}, in, func(c *compare.Cell) float64 { return v.Gap(in.Name, c.Median) })
	return func(value float64) string {
		if math.IsInf(value, 0) {
			return failed
		}
		return f.Text(v.Gap(in.Name, value))
	}
}

const failed = "failed"

func apart(f number.Format, in *compare.Instance, value func(*compare.Cell) float64) number.Format {
	for _, p := range in.Pairs {
		if !p.Significant() {
			continue
		}
		if a, b := value(in.Cell(p.A)), value(in.Cell(p.B)); math.Abs(a-b) > compare.TieTolerance*min(math.Abs(a), math.Abs(b)) {
			f = f.Apart(a, b)
		}
	}
	return f
}

// Marked sets a cell's value in bold if it is the best, and behind a dagger if
// it does not differ significantly from the best.
func Marked(c *compare.Cell, text string) doc.Text {
	if c.Standing == compare.Close && c.Runs > 1 {
		return doc.T("†", text)
	}
	return BoldIf(c.Standing == compare.Best, text)
}

// MarksNote explains the marks of [Marked].
func (v View) MarksNote() doc.Text {
	if v.singleRuns() {
		return doc.T(doc.Bold("Bold"), ": the best value. With one run each, nothing can be tested within an instance.")
	}
	note := doc.T(doc.Bold("Bold"), ": the best median. †: not significantly worse than the best, which does not make it as good. ",
		"A method with the best median is not bold if its runs as a whole are significantly worse.")
	if v.Control != "" {
		note = doc.T(note, " Only pairs with ", v.Control, " are tested, so where another method leads, the others are unmarked.")
	}
	return note
}

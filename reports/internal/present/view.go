// Package present puts an analysis into words, tables and figures. It knows
// nothing of studies, so results from anywhere are shown in the same way.
package present

import (
	"cmp"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// A View is an analysis with what it takes to show it.
type View struct {
	// Analysis has the names that are printed.
	*compare.Analysis
	// Title names the measure within a sentence.
	Title string
	// ID returns the ID of a table or figure of some kind, such as "overview".
	ID func(kind string) string
	// Methods are those of the analysis, in the one order that every table has.
	Methods []string
	Styles  map[string]figure.Style
	// Digits is the number of significant digits of a value. If it is 0, they
	// are chosen to suit the values.
	Digits int
	// Gap, if set, turns a value into the gap that the overview shows.
	Gap func(instance string, value float64) float64
	// Optimisers are the methods that optimise this very measure.
	Optimisers []string
	// Caveats are printed beside the measure.
	Caveats []doc.Text
}

// Ranked returns the methods of an analysis, best first if they are ranked.
func Ranked(a *compare.Analysis) []string {
	if len(a.Ranks) == 0 {
		return a.Algorithms
	}
	return Map(a.Ranks, func(r compare.Rank) string { return r.Algorithm })
}

// Cells returns the cells of an instance, in the order of the methods.
func (v View) Cells(in *compare.Instance) []*compare.Cell {
	return filter.Keep(Map(v.Methods, in.Cell), func(c *compare.Cell) bool { return c != nil })
}

// SingleRuns reports whether no cell has more than one run, so that nothing can
// be tested within an instance.
func (v View) SingleRuns() bool {
	return !slices.ContainsFunc(v.Instances, func(in compare.Instance) bool { return HasRuns(&in) })
}

// HasRuns reports whether any method has several runs on an instance.
func HasRuns(in *compare.Instance) bool {
	return slices.ContainsFunc(in.Cells, func(c compare.Cell) bool { return c.Runs > 1 })
}

// Rival returns the method that the others are set against on an instance.
func (v View) Rival(in *compare.Instance) string { return cmp.Or(v.Control, in.Leader) }

// P writes the corrected p-value of a test. A significant one is bold.
func (v View) P(d compare.Decision) doc.Text { return BoldIf(d.Significant(), v.p(d.PAdjusted)) }

func (v View) p(p float64) string { return number.P(p, v.Level) }

// pIs writes a p-value as a statement.
func (v View) pIs(p float64) string {
	text := v.p(p)
	if text[0] == '<' {
		return "p " + text
	}
	return "p = " + text
}

// Direction says which way a measure improves.
func Direction(m compare.Measure) string {
	if m.HigherIsBetter {
		return "higher is better"
	}
	return "lower is better"
}

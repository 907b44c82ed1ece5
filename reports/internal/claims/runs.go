package claims

import (
	"math"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// asPublished reports whether a group's methods ran as in a paper: once, to
// their own end. Flags can change that in any study.
func asPublished(g *model.Group) bool { return g.Settings.OwnRule() && !g.Settings.UntilHit }

// ownRuleCells returns the cells in which an algorithm ran as published on an
// instance, with no parameters changed but the free ones. Of the cells that
// several groups have for one method, it takes the one with most runs.
func ownRuleCells(res *model.Results, algorithm, instance string, free ...string) []*model.Cell {
	var cells []*model.Cell
	places := map[*model.Method]int{}
	for _, g := range filter.Keep(res.Groups, asPublished) {
		for _, c := range g.Cells {
			if !ranOn(c, instance) || !isVariant(c.Method, algorithm, free...) {
				continue
			}
			place, seen := places[c.Method]
			if !seen {
				places[c.Method] = len(cells)
				cells = append(cells, c)
			} else if len(c.Records) > len(cells[place].Records) {
				cells[place] = c
			}
		}
	}
	return cells
}

func ranOn(c *model.Cell, instance string) bool {
	return c.Instance.Label == instance && len(c.Records) > 0
}

func isVariant(m *model.Method, algorithm string, free ...string) bool {
	_, changed := param.Split(m.Label)
	isFixed := func(o param.Option) bool { return !slices.Contains(free, o.Key) }
	return m.Name == algorithm && !slices.ContainsFunc(changed, isFixed)
}

func labelled(label string) func(*model.Method) bool {
	return func(m *model.Method) bool { return m.Label == label }
}

// choice returns a parameter of a method as it was typed, or "".
func choice(m *model.Method, name string) string {
	text, _ := m.Parameter(name)
	return text
}

// parameter returns a numeric parameter of a method, or NaN.
func parameter(m *model.Method, name string) float64 {
	value, err := strconv.ParseFloat(choice(m, name), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// having returns the cells in which a parameter has a value.
func having(cells []*model.Cell, name string, value float64) []*model.Cell {
	return filter.Keep(cells, func(c *model.Cell) bool { return parameter(c.Method, name) == value })
}

// valuesTaken lists the values of a parameter among cells, in ascending order.
func valuesTaken(cells []*model.Cell, name string) []float64 {
	values := present.Map(cells, func(c *model.Cell) float64 { return parameter(c.Method, name) })
	slices.Sort(values)
	return slices.Compact(values)
}

// scores returns a measure of each run of a cell, with NaN for a failure.
func scores(res *model.Results, c *model.Cell, measure string) []float64 {
	m, ok := res.Task.Measure(measure)
	if !ok {
		return nil
	}
	return c.Values(m)
}

// finishedScores is [scores] without the failures.
func finishedScores(res *model.Results, c *model.Cell, measure string) []float64 {
	return slices.DeleteFunc(scores(res, c, measure), math.IsNaN)
}

// meanOf returns NaN if there are no values.
func meanOf(values []float64) float64 {
	s, err := compare.Summarize(values, compare.Measure{})
	if err != nil {
		return math.NaN()
	}
	return s.Mean
}

// successes returns 1 for each value that passes, and 0 for the others.
func successes(values []float64, passes func(float64) bool) []float64 {
	return present.Map(values, func(v float64) float64 {
		if passes(v) {
			return 1
		}
		return 0
	})
}

func rateOf(successes []float64) compare.Rate {
	return compare.Wilson(len(filter.Keep(successes, func(v float64) bool { return v == 1 })), len(successes))
}

// meanScore is the mean of [finishedScores].
func meanScore(res *model.Results, c *model.Cell, measure string) float64 {
	return meanOf(finishedScores(res, c, measure))
}

// cellIn returns the first cell of a group on an instance whose method fits, or nil.
func cellIn(g *model.Group, instance string, fits func(*model.Method) bool) *model.Cell {
	for _, c := range g.Cells {
		if ranOn(c, instance) && fits(c.Method) {
			return c
		}
	}
	return nil
}

// squaresReference returns the lowest sum of squares that the study knows of on an instance, or nil.
func squaresReference(res *model.Results, in *model.Instance) *model.Reference {
	for _, g := range res.Groups {
		if g.Objective.Name == "sse" && g.Reference(in) != nil {
			return g.Reference(in)
		}
	}
	return nil
}

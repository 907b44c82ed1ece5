package claims

import (
	"math"
	"slices"
	"strconv"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/compare/source"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// asPublished reports whether a group's methods ran as in a paper: once, to
// their own end. Flags can change that in any study.
func asPublished(g *model.Group) bool { return g.Settings.OwnRule() && !g.Settings.UntilHit }

// ownRuleCells returns, once each, the cells in which an algorithm ran as
// published on an instance, with no parameters changed but the free ones.
func ownRuleCells(res *model.Results, algorithm, instance string, free ...string) []*model.Cell {
	var cells []*model.Cell
	seen := map[*model.Method]bool{}
	for _, g := range present.Filter(res.Groups, asPublished) {
		for _, c := range g.Cells {
			if c.Instance.Label == instance && len(c.Records) > 0 && !seen[c.Method] && isVariant(c.Method, algorithm, free...) {
				cells, seen[c.Method] = append(cells, c), true
			}
		}
	}
	return cells
}

func isVariant(m *model.Method, algorithm string, free ...string) bool {
	_, changed := param.Split(m.Label)
	return m.Name == algorithm && !slices.ContainsFunc(changed, func(o param.Option) bool { return !slices.Contains(free, o.Key) })
}

// parameter returns a numeric parameter of a method, or NaN.
func parameter(m *model.Method, name string) float64 {
	text, _ := m.Parameter(name)
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// having returns the cells in which a parameter has a value.
func having(cells []*model.Cell, name string, value float64) []*model.Cell {
	return present.Filter(cells, func(c *model.Cell) bool { return parameter(c.Method, name) == value })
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
	return compare.Wilson(len(present.Filter(successes, func(v float64) bool { return v == 1 })), len(successes))
}

// A contest is a group analysed by one measure, just as the rest of the report
// analyses it, so that a comparison has one p-value.
type contest struct {
	res *model.Results
	*compare.Analysis
}

func newContest(res *model.Results, g *model.Group, measure string, level float64) (contest, error) {
	m, ok := res.Task.Measure(measure)
	runs := source.Observe(g.Cells, m, false)
	if !ok || len(runs) == 0 {
		return contest{res, new(compare.Analysis)}, nil
	}
	options := compare.Options{Measure: source.Measure(m), Level: level}
	if slices.ContainsFunc(runs, func(o compare.Observation) bool { return o.Algorithm == res.Control }) {
		options.Control = res.Control
	}
	if res.Task.Paired {
		options.Paired = &compare.Splits{TestShare: res.Task.TestShare}
	}
	analysis, err := compare.Analyze(runs, options)
	return contest{res, analysis}, err
}

// lead says how much better a is than b on their instance: as a share of b's
// mean, for a relative measure. The test within the instance decides who won.
func (c contest) lead(a, b *model.Cell) (l lead, pair *compare.InstancePair, ok bool) {
	if a == nil || b == nil {
		return lead{}, nil, false
	}
	if in := c.Instance(a.Instance.Label); in != nil {
		pair = in.Pair(a.Method.Label, b.Method.Label)
	}
	if pair == nil {
		return lead{}, nil, false
	}
	scale := 1.0
	if mean := meanOf(finishedScores(c.res, b, c.Measure.Name)); c.Measure.Relative && mean != 0 {
		scale = math.Abs(mean)
	}
	if c.Measure.HigherIsBetter {
		l, ok = c.excess(a, b)
	} else {
		l, ok = c.excess(b, a)
	}
	l.Estimate = compare.Estimate{Value: l.Value / scale, Low: l.Low / scale, High: l.High / scale}
	l.won, l.lost = pair.Winner == a.Method.Label, pair.Winner == b.Method.Label
	return l, pair, ok
}

// excess estimates by how much the mean of a exceeds that of b.
func (c contest) excess(a, b *model.Cell) (lead, bool) {
	if c.Paired == nil {
		return leadOf(finishedScores(c.res, a, c.Measure.Name), finishedScores(c.res, b, c.Measure.Name))
	}
	ofB := map[int]float64{}
	for i, v := range scores(c.res, b, c.Measure.Name) {
		ofB[b.Records[i].Run] = v
	}
	var differences []float64
	for i, v := range scores(c.res, a, c.Measure.Name) {
		if other, ok := ofB[a.Records[i].Run]; ok && !math.IsNaN(v-other) {
			differences = append(differences, v-other)
		}
	}
	t, err := compare.ResampledT(differences, *c.Paired)
	return lead{Estimate: compare.Estimate{Value: t.Mean, Low: t.Low, High: t.High}}, err == nil && t.N >= fewestRuns
}

// cellIn returns the first cell of a group on an instance whose method fits, or nil.
func cellIn(g *model.Group, instance string, fits func(*model.Method) bool) *model.Cell {
	for _, c := range g.Cells {
		if c.Instance.Label == instance && len(c.Records) > 0 && fits(c.Method) {
			return c
		}
	}
	return nil
}

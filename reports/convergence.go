package reports

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

const (
	// curvePoints is the number of amounts of work at which a curve is read.
	curvePoints = 50
	// mostTraces is the most runs that a curve rests on. More would not move it visibly.
	mostTraces = 2000
)

func gapAxis(v view) figure.Axis {
	return figure.Axis{Label: "gap in " + v.Title, Log: true, Percent: true}
}

// meanCosts is the figure that most papers have: the mean best-so-far objective
// against function evaluations, in a panel for each instance.
func (g *group) meanCosts(v view) []doc.Block {
	k, panels := g.meanPanels(v, clock.evenlySpaced, func(_ *model.Instance, cost float64) float64 { return cost })
	if len(panels) == 0 {
		return nil
	}
	x := figure.Axis{Label: k.axisLabel(), Include: []float64{0}}
	y := figure.Axis{Label: "mean " + v.Title}
	return []doc.Block{doc.Figure{
		ID: g.id("convergence"),
		Caption: doc.T("Convergence: the mean ", v.Title, " of the best answer so far, read at ", curvePoints,
			" even steps.", g.curveNotes(v, k, panels)),
		Drawing: figure.CurveGrid(x, y, panels...),
	}}
}

// meanGaps has the curves of meanCosts as gaps, which tell good methods apart.
func (g *group) meanGaps(v view) []doc.Block {
	k, panels := g.meanPanels(v, clock.logSpaced, g.Gap)
	if len(panels) == 0 {
		return nil
	}
	y := gapAxis(v)
	y.Label = "mean " + y.Label
	return []doc.Block{doc.Figure{
		ID: g.id("convergence gap"),
		Caption: doc.T("Convergence, on a scale that tells good answers apart: the mean gap in ", v.Title,
			" of the best answer so far.", g.curveNotes(v, k, panels)),
		Drawing: figure.CurveGrid(figure.Axis{Label: k.axisLabel(), Log: true}, y, panels...),
	}}
}

// meanPanels draws each method's mean cost, as scale turns it, by the fairest clock.
func (g *group) meanPanels(
	v view,
	spaced spacing,
	scale func(*model.Instance, float64) float64,
) (clock, []figure.CurvePanel) {
	clocks := g.clocks()
	if len(clocks) == 0 {
		return clock{}, nil
	}
	k := clocks[0]
	var panels []figure.CurvePanel
	for _, in := range drawnInstances(v) {
		cells := g.cellsOn(v, in)
		works := spaced(k, cells, curvePoints)
		if works == nil {
			continue
		}
		panel := figure.CurvePanel{Title: in.Name}
		for _, c := range filter.Keep(cells, k.follows) {
			series := g.series(v, c, works)
			series.Y = present.Map(works, func(work float64) float64 { return scale(c.Instance, k.meanCost(c, work)) })
			series.Steps = false // a mean over many runs has no steps to speak of
			panel.Series = append(panel.Series, series)
		}
		panels = append(panels, panel)
	}
	return k, panels
}

func (g *group) series(v view, c *model.Cell, works []float64) figure.Series {
	name := g.name(c.Method)
	return figure.Series{Name: name, Style: v.Styles[name], X: works, Steps: true}
}

// meanCost is over the runs that did not fail, and NaN until each has an answer.
func (k clock) meanCost(c *model.Cell, work float64) float64 {
	sum, runs := 0.0, 0
	for i := range min(len(c.Records), mostTraces) {
		if c.Records[i].OK() {
			sum += k.costAt(c, &c.Records[i], work)
			runs++
		}
	}
	return sum / float64(runs)
}

func (g *group) curveNotes(v view, k clock, panels []figure.CurvePanel) doc.Text {
	text := doc.T(" A curve starts once every run has an answer.")
	if slices.ContainsFunc(panels, func(p figure.CurvePanel) bool { return slices.ContainsFunc(p.Series, rises) }) {
		text = doc.T(text, risingNote)
	}
	return doc.T(text, tracesNote(g.contest.Cells), g.unfollowed(k, " There is no curve for "), undrawnNote(v))
}

const risingNote = " A method picks its best answer by its own objective, so a curve can rise."

// rises allows for the rounding of a mean.
func rises(s figure.Series) bool {
	for i := 1; i < len(s.Y); i++ {
		if s.Y[i]-s.Y[i-1] > model.GapTolerance*max(1, s.Y[i]) {
			return true
		}
	}
	return false
}

func tracesNote(cells []*model.Cell) string {
	if slices.ContainsFunc(cells, func(c *model.Cell) bool { return len(c.Records) > mostTraces }) {
		return " It shows the first " + number.Count(mostTraces) + " runs."
	}
	return ""
}

// convergenceOn draws the median gap on one instance, with its quartiles.
func (g *group) convergenceOn(instance string) []doc.Block {
	v, ok := g.costView()
	clocks := g.clocks()
	if !ok || len(clocks) == 0 {
		return nil
	}
	k := clocks[0]
	cells := filter.Keep(g.cellsOn(v, v.Instance(instance)), k.follows)
	works := k.logSpaced(cells, curvePoints)
	if works == nil || g.Reference(cells[0].Instance) == nil {
		return nil
	}
	curves := present.Map(cells, func(c *model.Cell) figure.Series {
		series := g.series(v, c, works)
		for _, work := range works {
			low, median, high := k.gapQuartiles(c, work)
			series.Low = append(series.Low, low)
			series.Y = append(series.Y, median)
			series.High = append(series.High, high)
		}
		return series
	})
	caption := doc.T("Gap in ", v.Title, " of the best answer so far on ", instance,
		": the median run, with a band between the quartiles.")
	if slices.ContainsFunc(curves, rises) {
		caption = doc.T(caption, risingNote)
	}
	return []doc.Block{doc.Figure{
		ID:      g.id(instance + " convergence"),
		Caption: doc.T(caption, tracesNote(cells), g.unfollowed(k, " There is no curve for ")),
		Drawing: figure.Curves(figure.Axis{Label: k.axisLabel(), Log: true}, gapAxis(v), curves...),
	}}
}

// gapQuartiles ranks a run last while it has no answer. A band without an upper
// edge has no lower one either.
func (k clock) gapQuartiles(c *model.Cell, work float64) (low, median, high float64) {
	gaps := make([]float64, min(len(c.Records), mostTraces))
	for i := range gaps {
		gaps[i] = k.group.Gap(c.Instance, k.costAt(c, &c.Records[i], work))
	}
	q := compare.Quantiles(gaps, 0.25, 0.5, 0.75)
	if math.IsInf(q[2], 0) {
		return math.NaN(), q[1], q[2]
	}
	return q[0], q[1], q[2]
}

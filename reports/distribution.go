package reports

import (
	"math"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// boxPlots draws the final values of the runs, in a panel for each instance.
func (g *group) boxPlots(v view) []doc.Block {
	instances := drawnInstances(v)
	if len(instances) == 0 || v.SingleRuns() {
		return nil
	}
	panels := present.Map(instances, func(in *compare.Instance) figure.BoxPanel {
		samples := present.Map(g.cellsOn(v, in), func(c *model.Cell) figure.Sample {
			return g.sample(v, c, c.Values(v.measure))
		})
		return figure.BoxPanel{Title: in.Name, Samples: samples}
	})
	return []doc.Block{doc.Figure{
		ID: v.ID("boxes"),
		Caption: doc.T("Box plots of each run’s ", v.Title, "; ", present.Direction(v.Measure), ". ",
			"A box spans the quartiles and has a line at the median. Whiskers reach the last run within 1.5 times ",
			"its height, and runs beyond them are drawn singly.", undrawnNote(v)),
		Drawing: figure.BoxGrid(figure.Axis{Label: v.Title}, panels...),
	}}
}

// distributionOn draws every run on one instance: as a gap, if the measure has one.
func (g *group) distributionOn(v view, in *compare.Instance) doc.Figure {
	samples := present.Map(g.cellsOn(v, in), func(c *model.Cell) figure.Sample {
		values := c.Values(v.measure)
		if v.Gap != nil {
			values = present.Map(values, g.Reference(c.Instance).Gap)
		}
		return g.sample(v, c, values)
	})
	axis := figure.Axis{Label: v.Title, Log: v.measure.Relative && spansDecades(samples)}
	if v.Gap != nil {
		axis = gapAxis(v)
	}
	return doc.Figure{
		ID: g.id(in.Name + " distribution"),
		Caption: doc.T("Each run’s final ", axis.Label, " on ", in.Name,
			", with the quartiles and the median. A larger dot is more runs."),
		Drawing: figure.Distribution(axis, samples...),
	}
}

// sample ranks failed runs last, whichever way the measure improves.
func (g *group) sample(v view, c *model.Cell, values []float64) figure.Sample {
	q := compare.Quantiles(values, 0.25, 0.5, 0.75)
	if v.measure.HigherIsBetter {
		negate := func(value float64) float64 { return -value }
		q = present.Map(compare.Quantiles(present.Map(values, negate), 0.75, 0.5, 0.25), negate)
	}
	name := g.name(c.Method)
	return figure.Sample{Name: name, Style: v.Styles[name], Values: values, Low: q[0], Median: q[1], High: q[2]}
}

// spansDecades reports whether a linear axis would squash the smaller values together.
func spansDecades(samples []figure.Sample) bool {
	const widestLinear = 20 // the ratio of the largest value to the smallest
	low, high := math.Inf(1), 0.0
	for _, s := range samples {
		for _, value := range s.Values {
			if value < 0 {
				return false
			}
			if value > 0 {
				low = min(low, value)
				high = max(high, value)
			}
		}
	}
	return high > widestLinear*low
}

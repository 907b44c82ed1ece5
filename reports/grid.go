package reports

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A quantity sums up a cell in the figures of a grid.
type quantity struct {
	figure.Heat
	// unitless says that different data sets can share an axis.
	unitless bool
	// of returns the value, and the ends of its interval or NaN.
	of func(*model.Cell) (value, low, high float64)
}

// quantities uses means, since near an optimum most settings have the same median.
func (g *group) quantities() []quantity {
	mean := func(m model.Measure, scale func(*model.Instance, float64) float64) func(*model.Cell) (_, _, _ float64) {
		return func(c *model.Cell) (_, _, _ float64) {
			return scale(c.Instance, summarize(c.Values(m), m).Mean), math.NaN(), math.NaN()
		}
	}
	plain := func(m model.Measure) quantity {
		heat := figure.Heat{Axis: figure.Axis{Label: "mean " + g.titleOf(m)}, LowerIsBetter: !m.HigherIsBetter, Text: number.Format{Digits: 3}.Text}
		return quantity{heat, !m.Relative, mean(m, func(_ *model.Instance, v float64) float64 { return v })}
	}
	if g.lead.Name != g.task.Traced {
		return []quantity{plain(g.lead)}
	}
	gaps := figure.Heat{Axis: figure.Axis{Label: "mean gap", Log: true, Percent: true}, LowerIsBetter: true, Text: number.Format{Digits: 2, Percent: true}.Text}
	hits := figure.Heat{Axis: figure.Axis{Label: "hit rate", Percent: true, Include: []float64{0, 1}}, Text: number.Share}
	return []quantity{
		{hits, true, func(c *model.Cell) (_, _, _ float64) {
			rate := hitRate(c.Instance, c.Values(g.lead))
			return rate.Share, rate.Low, rate.High
		}},
		{gaps, true, mean(g.lead, (*model.Instance).Gap)},
		plain(g.lead),
	}
}

func hitRate(in *model.Instance, values []float64) compare.Rate {
	return compare.Wilson(len(present.Filter(values, in.Hit)), len(values))
}

// grids shows how the leading measure changes with the options that vary.
func (g *group) grids() []doc.Block {
	blocks := g.bestSettings()
	quantities := g.quantities()
	lines := present.Filter(g.sweeps, func(s sweep) bool { return len(s.axes) == 1 })
	for i, q := range quantities {
		// Where there are gaps, the measure itself adds something only as the data vary.
		shown := present.Filter(lines, func(s sweep) bool { return i < 2 || s.instances.axes != nil })
		for _, together := range groupBy(shown, func(s sweep) [2]*family {
			switch {
			case s.instances.axes != nil:
				return [2]*family{nil, s.instances}
			case q.unitless:
				return [2]*family{s.methods, nil}
			}
			return [2]*family{s.methods, s.instances}
		}) {
			for chunk := range slices.Chunk(together, 16) {
				blocks = append(blocks, g.curves(q, chunk))
			}
		}
	}
	for _, s := range g.sweeps {
		if len(s.axes) > 1 {
			for _, q := range quantities[:min(2, len(quantities))] {
				blocks = append(blocks, g.heatMaps(q, s)...)
			}
		}
	}
	return blocks
}

// curves draws sweeps of one option: of an algorithm's on several data sets, or
// of a data set's under several methods.
func (g *group) curves(q quantity, sweeps []sweep) doc.Figure {
	subject, name := "of "+sweeps[0].methods.name, func(s sweep) string { return s.instances.name }
	if sweeps[0].instances.axes != nil {
		subject, name = "on "+sweeps[0].instances.name, func(s sweep) string { return s.methods.name }
	}
	all := sweep{points: slices.Concat(present.Map(sweeps, func(s sweep) []sweepPoint { return s.points })...)}
	values := all.values(0)
	x, place := figure.Axis{Label: sweeps[0].axes[0]}, numeric
	if low, high := numeric(values[0]), numeric(values[len(values)-1]); math.IsNaN(low) {
		x.Names, place = values, func(value string) float64 { return float64(slices.Index(values, value)) }
	} else {
		// A geometric series of settings crowds the low end of a linear axis.
		x.Log = low > 0 && high >= 50*low && numeric(values[len(values)/2]) < high/4
	}
	styles := figure.Styles(present.Map(sweeps, name))
	if sweeps[0].instances.axes != nil && len(g.views) > 0 {
		styles = g.views[0].Styles
	}
	caption := doc.T(present.Capital(q.Label), " ", subject, " against ", x.Label, ".")
	series := present.Map(sweeps, func(s sweep) figure.Series {
		line := figure.Series{Name: name(s), Style: styles[name(s)]}
		for _, value := range s.values(0) {
			y, low, high := q.of(s.points[slices.IndexFunc(s.points, func(p sweepPoint) bool { return p.at[0] == value })].cell)
			line.X, line.Y = append(line.X, place(value)), append(line.Y, y)
			if !math.IsNaN(low) {
				line.Low, line.High = append(line.Low, low), append(line.High, high)
			}
		}
		return line
	})
	if series[0].Low != nil {
		caption = doc.T(caption, " Bands are 95% intervals.")
	}
	return doc.Figure{ID: g.title + " " + q.Label + " " + subject + " by " + x.Label, Caption: caption, Drawing: figure.Curves(x, q.Axis, series...)}
}

// heatMaps spreads the two options with most values over each map, and draws a
// map for each setting of the others.
func (g *group) heatMaps(q quantity, s sweep) []doc.Block {
	const perFigure, mostMaps = 6, 24
	order, values := make([]int, len(s.axes)), make([][]string, len(s.axes))
	for i := range order {
		order[i], values[i] = len(order)-1-i, s.values(i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(values[b]) - len(values[a]) })
	across, up, rest := order[0], order[1], slices.Sorted(slices.Values(order[2:]))
	title := func(p sweepPoint) string {
		return setting(present.Map(rest, func(i int) string { return s.axes[i] }), present.Map(rest, func(i int) string { return p.at[i] }))
	}

	maps := groupBy(s.points, title)
	meshes := present.Map(maps[:min(len(maps), mostMaps)], func(points []sweepPoint) figure.Mesh {
		mesh := figure.Mesh{Title: title(points[0])}
		for range values[up] {
			mesh.Values = append(mesh.Values, slices.Repeat([]float64{math.NaN()}, len(values[across])))
		}
		for _, p := range points {
			mesh.Values[slices.Index(values[up], p.at[up])][slices.Index(values[across], p.at[across])], _, _ = q.of(p.cell)
		}
		return mesh
	})
	var blocks []doc.Block
	for chunk := range slices.Chunk(meshes, perFigure) {
		blocks = append(blocks, doc.Figure{
			ID:      g.title + " " + q.Label + " of " + s.title(),
			Caption: doc.T(present.Capital(q.Label), " of ", s.title(), " over ", present.Join(s.axes), ". Darker is better."),
			Drawing: figure.HeatMaps(figure.Axis{Label: s.axes[across], Names: values[across]}, figure.Axis{Label: s.axes[up], Names: values[up]}, q.Heat, chunk...),
		})
	}
	if len(maps) > mostMaps {
		blocks = append(blocks, doc.P("These are the first ", mostMaps, " of ", len(maps), " maps; ", doc.Code("swarmbench export"), " has every setting."))
	}
	return blocks
}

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
	"github.com/swarmbench/swarmbench/reports/internal/finding"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

const (
	curvesPerFigure = 16
	mapsPerFigure   = 6
	mostMaps        = 24
)

// A quantity sums up a cell in the figures of a grid.
type quantity struct {
	figure.Heat
	// id names the quantity in the IDs of figures, and title in their captions.
	id, title string
	// unitless says that different data sets can share an axis.
	unitless bool
	// onlyAcrossData says that it adds to the others only as the data vary.
	onlyAcrossData bool
	// of gives the value. The ends of its interval may be NaN.
	of func(*model.Cell) compare.Estimate
}

// quantities uses means, since near an optimum most settings have the same median.
func (g *group) quantities() []quantity {
	mean := func(c *model.Cell) float64 { return finding.Summarize(c.Values(g.lead), g.lead).Mean }
	point := func(value float64) compare.Estimate {
		return compare.Estimate{Value: value, Low: math.NaN(), High: math.NaN()}
	}
	title := "mean " + g.lead.Title
	means := quantity{
		Heat: figure.Heat{
			Axis:          figure.Axis{Label: title},
			LowerIsBetter: !g.lead.HigherIsBetter,
			Text:          number.Format{Digits: 3}.Text,
		},
		id:             title,
		title:          title,
		unitless:       !g.lead.Relative,
		onlyAcrossData: g.isCost(g.lead),
		of:             func(c *model.Cell) compare.Estimate { return point(mean(c)) },
	}
	if !g.isCost(g.lead) {
		return []quantity{means}
	}
	hits := quantity{
		Heat: figure.Heat{
			Axis: figure.Axis{Label: "hit rate (" + hitRule() + ")", Percent: true, Include: []float64{0, 1}},
			Text: number.Share,
		},
		id:       "hit rate",
		title:    "hit rate (" + hitRule() + " in " + g.lead.Title + ")",
		unitless: true,
		of: func(c *model.Cell) compare.Estimate {
			rate := g.hitRate(c.Instance, c.Values(g.lead))
			return compare.Estimate{Value: rate.Share, Low: rate.Low, High: rate.High}
		},
	}
	gaps := quantity{
		Heat: figure.Heat{
			Axis:          figure.Axis{Label: "mean gap in " + g.lead.Title, Log: true, Percent: true},
			LowerIsBetter: true,
			Text:          number.Format{Digits: 2, Percent: true}.Text,
		},
		id:       "mean gap",
		title:    "mean gap in " + g.lead.Title,
		unitless: true,
		of:       func(c *model.Cell) compare.Estimate { return point(g.Gap(c.Instance, mean(c))) },
	}
	return []quantity{hits, gaps, means}
}

func (g *group) hitRate(in *model.Instance, costs []float64) compare.Rate {
	hits := filter.Keep(costs, func(cost float64) bool { return g.Hit(in, cost) })
	return compare.Wilson(len(hits), len(costs))
}

// grids shows how the leading measure changes with the options that vary.
func (g *group) grids() []doc.Block {
	blocks := g.bestSettings()
	quantities := g.quantities()
	for _, q := range quantities {
		lines := filter.Keep(g.sweeps, func(s sweep) bool {
			return len(s.axes) == 1 && (s.variesData() || !q.onlyAcrossData)
		})
		for _, together := range groupBy(lines, q.sharedBy) {
			for chunk := range slices.Chunk(together, curvesPerFigure) {
				blocks = append(blocks, g.curves(q, chunk))
			}
		}
	}
	for _, s := range g.sweeps {
		for _, q := range quantities {
			if len(s.axes) > 1 && !q.onlyAcrossData {
				blocks = append(blocks, g.heatMaps(q, s)...)
			}
		}
	}
	return blocks
}

// sharedBy returns what a sweep has in common with the others in its figure.
func (q quantity) sharedBy(s sweep) [2]*family {
	switch {
	case s.variesData():
		return [2]*family{nil, s.instances}
	case q.unitless:
		return [2]*family{s.methods, nil}
	}
	return [2]*family{s.methods, s.instances}
}

// curves draws sweeps of one option: of a method's on several data sets, or of a
// data set's under several methods.
func (g *group) curves(q quantity, sweeps []sweep) doc.Figure {
	subject := "of " + sweeps[0].methods.name
	lineOf := func(s sweep) *family { return s.instances }
	styles := figure.Styles(present.Map(sweeps, func(s sweep) string { return s.instances.labels[0] }))
	if sweeps[0].variesData() {
		subject = "on " + sweeps[0].instances.name
		lineOf = func(s sweep) *family { return s.methods }
		styles = g.study.styles
	}
	x, place := optionAxis(sweeps)
	series := present.Map(sweeps, func(s sweep) figure.Series {
		line := figure.Series{Name: lineOf(s).name, Style: styles[lineOf(s).labels[0]]}
		for _, value := range s.values(0) {
			at := slices.IndexFunc(s.points, func(p sweepPoint) bool { return p.at[0] == value })
			y := q.of(s.points[at].cell)
			line.X = append(line.X, place(value))
			line.Y = append(line.Y, y.Value)
			if !math.IsNaN(y.Low) {
				line.Low = append(line.Low, y.Low)
				line.High = append(line.High, y.High)
			}
		}
		return line
	})
	caption := doc.T(present.Capital(q.title), " ", subject, " against ", x.Label, ".")
	if series[0].Low != nil {
		caption = doc.T(caption, " Bands are 95% intervals.")
	}
	return doc.Figure{
		ID:      g.id(q.id + " " + subject + " by " + x.Label),
		Caption: caption,
		Drawing: figure.Curves(x, q.Axis, series...),
	}
}

// optionAxis returns the axis of the one option that some sweeps vary, and the
// place of each of its values.
func optionAxis(sweeps []sweep) (figure.Axis, func(value string) float64) {
	var all sweep
	for _, s := range sweeps {
		all.points = append(all.points, s.points...)
	}
	values := all.values(0)
	axis := figure.Axis{Label: sweeps[0].axes[0]}
	low, middle, high := numeric(values[0]), numeric(values[len(values)/2]), numeric(values[len(values)-1])
	if math.IsNaN(low) {
		axis.Names = values
		return axis, func(value string) float64 { return float64(slices.Index(values, value)) }
	}
	// A geometric series of settings crowds the low end of a linear axis.
	wide := low > 0 && high >= 50*low
	crowded := middle < high/4
	axis.Log = wide && crowded
	return axis, numeric
}

// heatMaps spreads the two options with most values over each map, and draws a
// map for each setting of the others.
func (g *group) heatMaps(q quantity, s sweep) []doc.Block {
	order := make([]int, len(s.axes))
	values := make([][]string, len(s.axes))
	for i := range order {
		order[i] = len(order) - 1 - i
		values[i] = s.values(i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(values[b]) - len(values[a]) })
	across, up, rest := order[0], order[1], slices.Sorted(slices.Values(order[2:]))
	title := func(p sweepPoint) string {
		axes := present.Map(rest, func(i int) string { return s.axes[i] })
		return setting(axes, present.Map(rest, func(i int) string { return p.at[i] }))
	}

	maps := groupBy(s.points, title)
	meshes := present.Map(maps[:min(len(maps), mostMaps)], func(points []sweepPoint) figure.Mesh {
		mesh := figure.Mesh{Title: title(points[0])}
		for range values[up] {
			mesh.Values = append(mesh.Values, slices.Repeat([]float64{math.NaN()}, len(values[across])))
		}
		for _, p := range points {
			row := slices.Index(values[up], p.at[up])
			column := slices.Index(values[across], p.at[across])
			mesh.Values[row][column] = q.of(p.cell).Value
		}
		return mesh
	})
	x := figure.Axis{Label: s.axes[across], Names: values[across]}
	y := figure.Axis{Label: s.axes[up], Names: values[up]}
	var blocks []doc.Block
	for chunk := range slices.Chunk(meshes, mapsPerFigure) {
		blocks = append(blocks, doc.Figure{
			ID: g.id(q.id + " of " + s.title()),
			Caption: doc.T(present.Capital(q.title), " of ", s.title(), " over ", present.Join(s.axes),
				". Darker is better."),
			Drawing: figure.HeatMaps(x, y, q.Heat, chunk...),
		})
	}
	if len(maps) > mostMaps {
		blocks = append(blocks, doc.P("These are the first ", mostMaps, " of ", len(maps), " maps; ",
			doc.Code("swarmbench export"), " has every setting."))
	}
	return blocks
}

package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Series is one curve, with X in rising order.
type Series struct {
	Name      string // for the legend; a lone curve needs none
	Style     Style
	X, Y      []float64
	Low, High []float64 // the edges of a band around Y, or nil
	// Steps holds each Y until the next X, instead of joining marked points.
	Steps bool
}

// Curves draws series against common axes. More bands than the eye can follow
// are spread over several panels with the same ranges.
func Curves(x, y Axis, series ...Series) Figure {
	const mostBands, perPanel = 6, 4
	panels, columns := [][]Series{series}, 1
	if len(series) > mostBands && series[0].Low != nil {
		count := rowsFor(len(series), perPanel)
		panels, columns = slices.Collect(slices.Chunk(series, rowsFor(len(series), count))), 2
	}
	var xs, ys [][]float64
	for _, s := range series {
		xs, ys = append(xs, s.X), append(ys, s.Y, s.Low, s.High)
	}
	return Figure{func(spell speller) (vg.Length, func(draw.Canvas)) {
		across, up := x.fit(spell, xs...), y.fit(spell, ys...)
		rows, plotHeight := rowsFor(len(panels), columns), vg.Length(230-40*columns)
		legends, legendHeight := make([]legend, len(panels)), vg.Length(0)
		for i, panel := range panels {
			legends[i] = newLegend(spell, panel, (width-4*margin)/vg.Length(columns))
			legendHeight = max(legendHeight, legends[i].height())
		}
		return vg.Length(rows) * (plotHeight + legendHeight), func(c draw.Canvas) {
			for i, panel := range panels {
				cell := tile(c, rows, columns, i)
				legends[i].draw(cell)
				frame(draw.Crop(cell, 0, 0, 0, -legendHeight), across, up, func(c draw.Canvas, at func(x, y float64) vg.Point) {
					drawSeries(c, panel, func(x, y float64) vg.Point { return at(across.place(x), up.place(y)) })
				})
			}
		}
	}}
}

func drawSeries(c draw.Canvas, series []Series, at func(x, y float64) vg.Point) {
	for _, s := range series {
		if s.Low != nil {
			upper := s.outline(s.High, at)
			slices.Reverse(upper)
			c.FillPolygon(faded(s.Style.color(), 36), append(s.outline(s.Low, at), upper...))
		}
	}
	for _, s := range series {
		stroke(c, s.Style.line(), s.outline(s.Y, at)...)
	}
	for i, s := range series {
		// Markers are staggered, so that curves which coincide all stay visible.
		every := 1
		if s.Steps || len(s.X) > 40 {
			every = max(len(series), len(s.X)/4)
		}
		var marks []vg.Point
		for j := len(s.X) - 1 - i%every; j >= 0; j -= every {
			if finite(s.X[j], s.Y[j]) {
				marks = append(marks, at(s.X[j], s.Y[j]))
			}
		}
		if len(marks) == 0 {
			line := s.outline(s.Y, at)
			marks = line[max(0, len(line)-1):]
		}
		s.Style.mark(c, 2.2, marks...)
	}
}

func (s Series) outline(ys []float64, at func(x, y float64) vg.Point) []vg.Point {
	var points []vg.Point
	for i, y := range ys {
		if !finite(s.X[i], y) {
			continue
		}
		p := at(s.X[i], y)
		if s.Steps && len(points) > 0 {
			points = append(points, vg.Point{X: p.X, Y: points[len(points)-1].Y})
		}
		points = append(points, p)
	}
	return points
}

// A legend is a block of keys above a plot, where it hides no data.
type legend struct {
	series  []Series
	names   []string
	columns int
	step    vg.Length
}

const keyWidth vg.Length = 24

func newLegend(spell speller, series []Series, room vg.Length) legend {
	if len(series) == 0 || len(series) == 1 && series[0].Name == "" {
		return legend{}
	}
	names := make([]string, len(series))
	for i, s := range series {
		names[i] = s.Name
	}
	names, widest := spell.fitAll(names, width/2-2*margin-keyWidth-10)
	step := keyWidth + widest + 8
	rows := rowsFor(len(names), max(1, int(room/step)))
	return legend{series, names, rowsFor(len(names), rows), step}
}

func (l legend) height() vg.Length {
	if l.names == nil {
		return 0
	}
	return vg.Length(rowsFor(len(l.names), l.columns))*lineHeight + 4
}

func (l legend) draw(c draw.Canvas) {
	left := c.Center().X - vg.Length(l.columns)*l.step/2 + 4
	for i, name := range l.names {
		x, y := left+vg.Length(i%l.columns)*l.step, c.Max.Y-(vg.Length(i/l.columns)+0.5)*lineHeight
		style := l.series[i].Style
		stroke(c, style.line(), vg.Point{X: x, Y: y}, vg.Point{X: x + keyWidth - 4, Y: y})
		style.mark(c, 2.2, vg.Point{X: x + keyWidth/2 - 2, Y: y})
		write(c, color.Black, vg.Point{X: x + keyWidth, Y: y}, draw.XLeft, name)
	}
}

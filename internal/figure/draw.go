package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A locator finds the point on the page that has the given coordinates.
type locator func(x, y float64) vg.Point

// A painter draws inside the axes of a plot. Its locator takes the coordinates
// of the rulers.
type painter func(c draw.Canvas, at locator)

// Plot makes a painter a [plot.Plotter].
func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	paint(c, func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(y)} })
}

// ofValues returns a locator that takes values, and places them on two rulers.
func (at locator) ofValues(across, up ruler) locator {
	return func(x, y float64) vg.Point { return at(across.place(x), up.place(y)) }
}

// frame draws two axes with their grid lines, and calls paint to fill them.
func frame(c draw.Canvas, across, up ruler, paint painter) {
	across.thin(c.Size().X-up.widestTick()-lineHeight, textWidth)
	up.thin(c.Size().Y-2*lineHeight, func(string) vg.Length { return fontSize - tickGap })
	gridLines := func(c draw.Canvas, at locator) {
		faint := grey(0xe6, 0.5)
		for _, x := range across.gridLines() {
			stroke(c, faint, at(x, up.min), at(x, up.max))
		}
		for _, y := range up.gridLines() {
			stroke(c, faint, at(across.min, y), at(across.max, y))
		}
		dotted := grey(0x99, 0.5)
		dotted.Dashes = []vg.Length{1, 2}
		if across.broken {
			stroke(c, dotted, at(across.breakAt, up.min), at(across.breakAt, up.max))
		}
		if up.broken {
			stroke(c, dotted, at(across.min, up.breakAt), at(across.max, up.breakAt))
		}
	}
	p := plot.New()
	p.BackgroundColor = nil
	across.apply(&p.X)
	up.apply(&p.Y)
	p.Add(painter(gridLines), paint)
	p.Draw(c)
}

func grey(level uint8, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: color.Gray{Y: level}, Width: width}
}

func stroke(c draw.Canvas, style draw.LineStyle, points ...vg.Point) {
	c.StrokeLines(style, points)
}

func corners(from, to vg.Point) []vg.Point {
	return []vg.Point{from, {X: to.X, Y: from.Y}, to, {X: from.X, Y: to.Y}}
}

func box(c draw.Canvas, ink color.Color, from, to vg.Point) {
	c.FillPolygon(ink, corners(from, to))
}

func outline(c draw.Canvas, style draw.LineStyle, from, to vg.Point) {
	stroke(c, style, append(corners(from, to), from)...)
}

func dots(c draw.Canvas, ink color.Color, radius vg.Length, centres []vg.Point) {
	var path vg.Path
	for _, p := range centres {
		path.Move(vg.Point{X: p.X + radius, Y: p.Y})
		path.Arc(p, radius, 0, 2*math.Pi)
		path.Close()
	}
	c.SetColor(ink)
	c.Fill(path)
}

func finite(values ...float64) bool {
	for _, v := range values {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}

package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const margin vg.Length = 5

// A painter draws inside the axes of a plot.
type painter func(c draw.Canvas, at func(x, y float64) vg.Point)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	paint(c, func(u, v float64) vg.Point { return vg.Point{X: x(u), Y: y(v)} })
}

// frame draws two axes with their grid lines, and calls paint to fill them.
func frame(c draw.Canvas, x, y ruler, paint painter) {
	p := plot.New()
	p.BackgroundColor = nil
	x.apply(&p.X)
	y.apply(&p.Y)
	p.Add(painter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for _, t := range x.gridLines() {
			stroke(c, grey(0xe6, 0.5), at(t, y.min), at(t, y.max))
		}
		for _, t := range y.gridLines() {
			stroke(c, grey(0xe6, 0.5), at(x.min, t), at(x.max, t))
		}
		broken := grey(0x99, 0.5)
		broken.Dashes = []vg.Length{1, 2}
		if finite(x.zero) {
			stroke(c, broken, at(x.breakAt, y.min), at(x.breakAt, y.max))
		}
		if finite(y.zero) {
			stroke(c, broken, at(x.min, y.breakAt), at(x.max, y.breakAt))
		}
	}), paint)
	p.Draw(c)
}

// tile returns the i-th cell of a grid that is filled row by row.
func tile(c draw.Canvas, rows, columns, i int) draw.Canvas {
	return draw.Tiles{Rows: rows, Cols: columns, PadX: 8, PadY: 6}.At(c, i%columns, i/columns)
}

func rowsFor(cells, columns int) int { return max(1, (cells+columns-1)/columns) }

func grey(level uint8, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: color.Gray{Y: level}, Width: width}
}

func stroke(c draw.Canvas, style draw.LineStyle, points ...vg.Point) {
	c.StrokeLines(style, points)
}

func box(c draw.Canvas, ink color.Color, from, to vg.Point) {
	c.FillPolygon(ink, []vg.Point{from, {X: to.X, Y: from.Y}, to, {X: from.X, Y: to.Y}})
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

package figure

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// The SVG and PDF canvases of gonum/plot are several times too large to commit
// with a report, and its PDFs carry the time of day and garble all but ASCII.
// canvas replaces both for the few operations that this package uses.

// A spot is a place on the page, in tenths of a point from the top left.
type spot struct{ x, y int }

// A pen is how lines are stroked, or with no width how shapes are filled.
type pen struct {
	color  color.NRGBA
	width  vg.Length
	dashes []vg.Length
}

// A surface is a file format.
type surface interface {
	// lines with both ends at one spot are round dots as wide as the pen.
	lines(p pen, lines [][]spot)
	text(c color.NRGBA, at spot, degrees float64, s string)
}

// canvas is a [vg.Canvas] that knows straight lines, discs and rotated text
// in the one font of the figures.
type canvas struct {
	out    surface
	height vg.Length
	state
	saved []state
}

type state struct {
	pen
	angle float64
}

func newCanvas(out surface, height vg.Length) *canvas {
	c := &canvas{out: out, height: height}
	vg.Initialize(c)
	return c
}

func (c *canvas) SetLineWidth(w vg.Length)               { c.width = w }
func (c *canvas) SetLineDash(d []vg.Length, _ vg.Length) { c.dashes = d }
func (c *canvas) Rotate(radians float64)                 { c.angle += radians }
func (c *canvas) Push()                                  { c.saved = append(c.saved, c.state) }
func (c *canvas) Translate(vg.Point)                     { panic("figure: Translate is not supported") }
func (c *canvas) Scale(_, _ float64)                     { panic("figure: Scale is not supported") }
func (c *canvas) DrawImage(vg.Rectangle, image.Image)    { panic("figure: DrawImage is not supported") }

func (c *canvas) Pop() {
	last := len(c.saved) - 1
	c.state, c.saved = c.saved[last], c.saved[:last]
}

func (c *canvas) SetColor(v color.Color) {
	if v == nil {
		v = color.Black
	}
	c.color, _ = color.NRGBAModel.Convert(v).(color.NRGBA)
}

func (c *canvas) Stroke(path vg.Path) {
	if c.width > 0 && len(path) > 0 {
		c.out.lines(c.pen, c.flatten(path))
	}
}

// Fill takes either polygons, or discs of one radius.
func (c *canvas) Fill(path vg.Path) {
	var dots [][]spot
	p := pen{color: c.color}
	for _, step := range path {
		if step.Type == vg.ArcComp {
			at := c.place(step.Pos)
			dots = append(dots, []spot{at, at})
			p.width = 2 * step.Radius
		}
	}
	switch {
	case dots != nil:
		c.out.lines(p, dots)
	case len(path) > 0:
		c.out.lines(p, c.flatten(path))
	}
}

func (c *canvas) FillString(_ font.Face, at vg.Point, s string) {
	c.out.text(c.color, c.place(at), math.Round(c.angle*180/math.Pi), s)
}

func (c *canvas) flatten(path vg.Path) [][]spot {
	var lines [][]spot
	for _, step := range path {
		last := len(lines) - 1
		switch step.Type {
		case vg.MoveComp:
			lines = append(lines, []spot{c.place(step.Pos)})
		case vg.LineComp:
			lines[last] = extend(lines[last], c.place(step.Pos))
		case vg.CloseComp:
			lines[last] = extend(lines[last], lines[last][0])
		}
	}
	return lines
}

// extend adds a spot to a line, dropping the middle of a level stretch.
func extend(line []spot, next spot) []spot {
	n := len(line)
	if n < 2 {
		return append(line, next)
	}
	before, last := line[n-2], line[n-1]
	level := before.y == last.y && last.y == next.y
	onwards := (last.x-before.x)*(next.x-last.x) >= 0
	if last == next || level && onwards {
		line = line[:n-1]
	}
	return append(line, next)
}

func (c *canvas) place(p vg.Point) spot {
	sin, cos := math.Sincos(c.angle)
	x, y := float64(p.X)*cos-float64(p.Y)*sin, float64(p.X)*sin+float64(p.Y)*cos
	// The nudge keeps exact halves, which layouts produce, from rounding by their last bit.
	const nudge = 1e-6
	return spot{x: int(math.Round(10*x + nudge)), y: int(math.Round(10*(float64(c.height)-y) + nudge))}
}

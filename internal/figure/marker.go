package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A marker is one of fourteen shapes, in one of three fillings.
type marker struct {
	shape   []vg.Point // corners about the origin, for a radius of 1
	filling filling
}

type filling int

const (
	solid filling = iota
	hollow
	halfFilled
)

// The plain shapes are the easier to tell apart, so they are used first.
var (
	plainShapes = [][]vg.Point{
		polygon(12, 0, 1.05),     // circle
		polygon(4, 45, 1.25),     // square
		polygon(3, 90, 1.45),     // triangle, pointing up
		polygon(4, 0, 1.35),      // diamond
		polygon(3, 270, 1.45),    // triangle, pointing down
		star(4, 45, 1.6, 0.6),    // saltire
		star(5, 90, 1.55, 0.675), // star
	}
	fancyShapes = [][]vg.Point{
		polygon(3, 180, 1.45), // triangle, pointing left
		polygon(3, 0, 1.45),   // triangle, pointing right
		star(4, 0, 1.6, 0.6),  // upright cross
		{{X: -1, Y: 1.1}, {X: 1, Y: 1.1}, {X: -1, Y: -1.1}, {X: 1, Y: -1.1}}, // hourglass
		{{X: -1.1, Y: 1}, {X: -1.1, Y: -1}, {X: 1.1, Y: 1}, {X: 1.1, Y: -1}}, // bow tie
		corners(vg.Point{X: -0.55, Y: -1.35}, vg.Point{X: 0.55, Y: 1.35}),    // upright bar
		corners(vg.Point{X: -1.35, Y: -0.55}, vg.Point{X: 1.35, Y: 0.55}),    // level bar
	}
)

// markerNumber returns one of the 42 markers.
func markerNumber(n int) marker {
	families := []struct {
		shapes  [][]vg.Point
		filling filling
	}{
		{shapes: plainShapes, filling: solid},
		{shapes: plainShapes, filling: hollow},
		{shapes: fancyShapes, filling: solid},
		{shapes: fancyShapes, filling: hollow},
		{shapes: plainShapes, filling: halfFilled},
		{shapes: fancyShapes, filling: halfFilled},
	}
	family := families[n/len(plainShapes)]
	return marker{shape: family.shapes[n%len(plainShapes)], filling: family.filling}
}

// polygon returns a regular polygon with a corner at the given angle.
func polygon(sides int, degrees float64, radius vg.Length) []vg.Point {
	points := make([]vg.Point, sides)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (degrees/360 + float64(i)/float64(sides)))
		points[i] = vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius)
	}
	return points
}

func star(tips int, degrees float64, outer, inner vg.Length) []vg.Point {
	points := polygon(2*tips, degrees, outer)
	for i := 1; i < len(points); i += 2 {
		points[i] = points[i].Scale(inner / outer)
	}
	return points
}

func (m marker) draw(c draw.Canvas, ink color.Color, at vg.Point, radius vg.Length) {
	whole := make([]vg.Point, len(m.shape))
	leftHalf := make([]vg.Point, len(m.shape))
	for i, corner := range m.shape {
		whole[i] = at.Add(corner.Scale(radius))
		leftHalf[i] = vg.Point{X: min(whole[i].X, at.X), Y: whole[i].Y}
	}
	if m.filling == solid {
		c.FillPolygon(ink, whole)
		return
	}
	c.FillPolygon(color.White, whole)
	if m.filling == halfFilled {
		c.FillPolygon(ink, leftHalf)
	}
	stroke(c, draw.LineStyle{Color: ink, Width: 0.6}, slices.Concat(whole, whole[:1])...)
}

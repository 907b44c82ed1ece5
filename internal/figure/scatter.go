package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Point is one method's place on two axes.
type Point struct {
	Name  string
	Style Style
	X, Y  float64
}

// Scatter draws points with their names beside them, clear of each other.
func Scatter(x, y Axis, points ...Point) Figure {
	var shown []Point
	var xs, ys []float64
	for _, p := range points {
		if finite(p.X, p.Y) {
			shown = append(shown, p)
			xs = append(xs, p.X)
			ys = append(ys, p.Y)
		}
	}
	layout := func(p page) []sheet {
		across, up := x.fit(p, xs), y.fit(p, ys)
		paint := func(c draw.Canvas) {
			frame(c, across, up, func(c draw.Canvas, at locator) { p.drawNamed(c, shown, at.ofValues(across, up)) })
		}
		return []sheet{{height: min(p.height, 170+5*vg.Length(len(shown))), paint: paint}}
	}
	numbers := func() [][]string {
		rows := [][]string{textCells("method", x.heading("x"), y.heading("y"))}
		for _, p := range points {
			rows = append(rows, append(textCells(p.Name), numberCell(p.X), numberCell(p.Y)))
		}
		return rows
	}
	const mostInColumn = 16
	return Figure{layout: layout, wide: len(shown) > mostInColumn, numbers: numbers}
}

func (p page) drawNamed(c draw.Canvas, points []Point, at locator) {
	// A name keeps clear of the others' points, and of the names before it.
	var taken []vg.Rectangle
	for _, point := range points {
		taken = append(taken, around(at(point.X, point.Y), 11, 5))
	}
	for i, point := range points {
		place := at(point.X, point.Y)
		name := p.spell.fit(point.Name, 0.4*p.width)
		label, far := freePlace(c.Rectangle, slices.Concat(taken[:i], taken[i+1:]), place, textWidth(name)/2+1)
		taken = append(taken, label)
		if far {
			stroke(c, p.look(point.Style).solidLine(0.5), place, nearestIn(label, place))
		}
		write(c, color.Black, label.Min.Add(label.Size().Scale(0.5)), draw.XCenter, name)
	}
	for _, point := range points {
		p.look(point.Style).mark(c, 3, at(point.X, point.Y))
	}
}

func around(p vg.Point, halfWidth, halfHeight vg.Length) vg.Rectangle {
	half := vg.Point{X: halfWidth, Y: halfHeight}
	return vg.Rectangle{Min: p.Sub(half), Max: p.Add(half)}
}

func nearestIn(r vg.Rectangle, p vg.Point) vg.Point {
	return vg.Point{X: min(max(p.X, r.Min.X), r.Max.X), Y: min(max(p.Y, r.Min.Y), r.Max.Y)}
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// freePlace searches outwards from a point for room for its label, and reports
// whether that is so far away that a line must join them.
func freePlace(within vg.Rectangle, taken []vg.Rectangle, p vg.Point, halfWidth vg.Length) (vg.Rectangle, bool) {
	const halfHeight = lineHeight/2 - 1
	const nearest, farthest, step vg.Length = 5, 200, 7
	within.Max.Y += margin
	isFree := func(label vg.Rectangle) bool {
		inside := nearestIn(within, label.Min) == label.Min && nearestIn(within, label.Max) == label.Max
		return inside && !slices.ContainsFunc(taken, func(other vg.Rectangle) bool { return overlap(label, other) })
	}
	for distance := nearest; distance < farthest; distance += step {
		for _, degrees := range []float64{0, 180, 90, 270, 45, 135, 315, 225} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			offset := vg.Point{
				X: vg.Length(math.Round(cos)) * (distance + halfWidth),
				Y: vg.Length(math.Round(sin)) * (distance + halfHeight),
			}
			label := around(p.Add(offset), halfWidth, halfHeight)
			if isFree(label) {
				return label, distance > nearest || offset.Y != 0
			}
		}
	}
	return around(p, halfWidth, halfHeight), false
}

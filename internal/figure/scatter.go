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
			shown, xs, ys = append(shown, p), append(xs, p.X), append(ys, p.Y)
		}
	}
	return Figure{func(spell speller) (vg.Length, func(draw.Canvas)) {
		across, up := x.fit(spell, xs), y.fit(spell, ys)
		return 170 + 5*vg.Length(len(shown)), func(c draw.Canvas) {
			frame(c, across, up, func(c draw.Canvas, at func(x, y float64) vg.Point) {
				places, taken := make([]vg.Point, len(shown)), make([]vg.Rectangle, 0, 2*len(shown))
				for i, p := range shown {
					places[i] = at(across.place(p.X), up.place(p.Y))
					taken = append(taken, around(places[i], 11, 5)) // a name keeps clear of others' points
				}
				for i, p := range shown {
					name := spell.fit(p.Name, width/3)
					label, far := freePlace(c.Rectangle, slices.Concat(taken[:i], taken[i+1:]), places[i], textWidth(name)/2+1)
					taken = append(taken, label)
					if far {
						edge := vg.Point{X: min(max(places[i].X, label.Min.X), label.Max.X), Y: min(max(places[i].Y, label.Min.Y), label.Max.Y)}
						stroke(c, draw.LineStyle{Color: p.Style.color(), Width: 0.5}, places[i], edge)
					}
					write(c, color.Black, label.Min.Add(label.Size().Scale(0.5)), draw.XCenter, name)
				}
				for i, p := range shown {
					p.Style.mark(c, 3, places[i])
				}
			})
		}
	}}
}

func around(p vg.Point, halfWidth, halfHeight vg.Length) vg.Rectangle {
	half := vg.Point{X: halfWidth, Y: halfHeight}
	return vg.Rectangle{Min: p.Sub(half), Max: p.Add(half)}
}

// freePlace searches outwards from a point for room for its label, and reports
// whether that is so far away that a line must join them.
func freePlace(within vg.Rectangle, taken []vg.Rectangle, p vg.Point, halfWidth vg.Length) (label vg.Rectangle, far bool) {
	const halfHeight = lineHeight/2 - 1
	for distance := vg.Length(5); distance < 200; distance += 7 {
	directions:
		for _, eighths := range []float64{0, 4, 2, 6, 1, 3, 7, 5} {
			sin, cos := math.Sincos(eighths * math.Pi / 4)
			dx, dy := vg.Length(math.Round(cos)), vg.Length(math.Round(sin))
			label = around(p.Add(vg.Point{X: dx * (distance + halfWidth), Y: dy * (distance + halfHeight)}), halfWidth, halfHeight)
			if label.Min.X < within.Min.X || label.Max.X > within.Max.X || label.Min.Y < within.Min.Y || label.Max.Y > within.Max.Y+margin {
				continue
			}
			for _, other := range taken {
				if label.Min.X < other.Max.X && other.Min.X < label.Max.X && label.Min.Y < other.Max.Y && other.Min.Y < label.Max.Y {
					continue directions
				}
			}
			return label, distance > 5 || dy != 0
		}
	}
	return around(p, halfWidth, halfHeight), false
}

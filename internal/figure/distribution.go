package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Sample is the runs of one method.
type Sample struct {
	Name   string
	Style  Style
	Values []float64
	// Low, Median and High place the box and its line.
	Low, Median, High float64
}

// Distribution draws a row for each sample: a box with the median, under a dot
// for each run. Runs that fall on one place make a larger dot, whose area grows
// with their share.
func Distribution(x Axis, samples ...Sample) Figure {
	const rowHeight = 16
	names, values := make([]string, len(samples)), make([][]float64, len(samples))
	for i, s := range samples {
		names[i], values[i] = s.Name, s.Values
	}
	return Figure{func(spell speller) (vg.Length, func(draw.Canvas)) {
		across := x.fit(spell, values...)
		up := ruler{min: 0.4 - float64(len(samples)), max: 0.6, zero: math.NaN()}
		fitted, widest := spell.fitAll(names, width/3)
		return vg.Length(len(samples))*rowHeight + 42, func(c draw.Canvas) {
			frame(draw.Crop(c, widest+4, 0, 0, 0), across, up, func(c draw.Canvas, at func(x, y float64) vg.Point) {
				for i, s := range samples {
					place := func(v, offset float64) vg.Point { return at(across.place(v), offset-float64(i)) }
					write(c, color.Black, vg.Point{X: c.Min.X - 5, Y: at(0, -float64(i)).Y}, draw.XRight, fitted[i])
					s.draw(c, place)
				}
			})
		}
	}}
}

func (s Sample) draw(c draw.Canvas, place func(v, offset float64) vg.Point) {
	if finite(s.Low, s.High) {
		box(c, faded(s.Style.color(), 60), place(s.Low, -0.36), place(s.High, 0.36))
	}
	var xs []vg.Length
	for _, v := range s.Values {
		if finite(v) {
			xs = append(xs, place(v, 0).X)
		}
	}
	slices.Sort(xs)
	for len(xs) > 0 {
		n := 1
		for n < len(xs) && xs[n]-xs[0] < 2 {
			n++
		}
		radius := max(1, 5*math.Sqrt(float64(n)/float64(len(s.Values))))
		dots(c, s.Style.color(), vg.Length(math.Round(10*radius)/10), []vg.Point{{X: xs[n/2], Y: place(s.Median, 0).Y}})
		xs = xs[n:]
	}
	if finite(s.Median) {
		stroke(c, grey(0, 0.9), place(s.Median, -0.42), place(s.Median, 0.42))
	}
}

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
	// Low, Median and High are the quartiles, which place the box and its line.
	Low, Median, High float64
}

func (s Sample) finiteValues() []float64 {
	return slices.DeleteFunc(slices.Clone(s.Values), func(v float64) bool { return !finite(v) })
}

func sampleValues(samples []Sample) [][]float64 {
	values := make([][]float64, len(samples))
	for i, s := range samples {
		values[i] = s.Values
	}
	return values
}

// mostListedRuns is the most runs of a sample that its numbers list one by one.
const mostListedRuns = 2000

func sampleNumbers(axis Axis, samples []Sample) [][]string {
	rows := [][]string{textCells("method", "what", axis.heading("value"))}
	for _, s := range samples {
		add := func(what string, v float64) {
			rows = append(rows, append(textCells(s.Name, what), numberCell(v)))
		}
		add("lower quartile", s.Low)
		add("median", s.Median)
		add("upper quartile", s.High)
		if len(s.Values) > mostListedRuns {
			continue
		}
		for _, v := range s.Values {
			add("run", v)
		}
	}
	return rows
}

// Distribution draws a row for each sample: a box with the median, under a dot
// for each run. Runs that fall on one place make a larger dot, whose area grows
// with their share.
func Distribution(x Axis, samples ...Sample) Figure {
	names := make([]string, len(samples))
	for i, s := range samples {
		names[i] = s.Name
	}
	layout := func(p page) []sheet {
		across := x.fit(p, sampleValues(samples)...)
		up := ruler{min: 0.4 - float64(len(samples)), max: 0.6}
		fitted, widest := p.spell.fitAll(names, 0.4*p.width)
		paintRows := func(c draw.Canvas, at locator) {
			for i, s := range samples {
				middle := -float64(i)
				write(c, color.Black, vg.Point{X: c.Min.X - 5, Y: at(0, middle).Y}, draw.XRight, fitted[i])
				s.drawRow(c, p.look(s.Style), func(v, offset float64) vg.Point {
					return at(across.place(v), middle+offset)
				})
			}
		}
		return []sheet{{
			height: vg.Length(len(samples))*p.rowHeight(len(samples), 16) + axisRoom,
			paint:  func(c draw.Canvas) { frame(draw.Crop(c, widest+4, 0, 0, 0), across, up, paintRows) },
		}}
	}
	return Figure{layout: layout, numbers: func() [][]string { return sampleNumbers(x, samples) }}
}

// drawRow takes a locator of a value, and an offset from the middle of the row.
func (s Sample) drawRow(c draw.Canvas, look look, at locator) {
	if finite(s.Low, s.High) {
		box(c, faded(look.color, 60), at(s.Low, -0.36), at(s.High, 0.36))
	}
	const mergeWithin, smallestDot, largestDot = 2, 1, 5
	values := s.finiteValues()
	slices.Sort(values)
	for len(values) > 0 {
		merged := 1
		for merged < len(values) && at(values[merged], 0).X-at(values[0], 0).X < mergeWithin {
			merged++
		}
		radius := max(smallestDot, largestDot*math.Sqrt(float64(merged)/float64(len(s.Values))))
		dots(c, look.color, vg.Length(math.Round(10*radius)/10), []vg.Point{at(values[merged/2], 0)})
		values = values[merged:]
	}
	if finite(s.Median) {
		stroke(c, grey(0, 0.9), at(s.Median, -0.42), at(s.Median, 0.42))
	}
}

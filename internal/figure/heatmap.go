package figure

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Mesh is one heat map. Values has a row for each name on the upward axis
// and a column for each on the other; NaN leaves a cell empty.
type Mesh struct {
	Title  string
	Values [][]float64
}

// A Heat says what the colours of heat maps stand for.
type Heat struct {
	Axis
	LowerIsBetter bool
	// Text writes a value in its cell, if there is room for all of them. The
	// scale shows a percent sign, so the cells leave it out.
	Text func(float64) string
}

// HeatMaps draws meshes on one colour scale, on which darker is better. The
// axes x and y must have Names.
func HeatMaps(x, y Axis, heat Heat, meshes ...Mesh) Figure {
	var values [][]float64
	for _, m := range meshes {
		values = append(values, m.Values...)
	}
	columns := min(len(meshes), 2)
	if len(x.Names) > 12 {
		columns = 1
	}
	const scaleHeight = 44
	rows, panelHeight := rowsFor(len(meshes), columns), min(vg.Length(len(y.Names))*14, 260)+48
	return Figure{func(spell speller) (vg.Length, func(draw.Canvas)) {
		across, up, scale := x.fit(spell), y.fit(spell), heat.fit(spell, values...)
		across.thin((width/vg.Length(columns)-50)/vg.Length(len(x.Names)), textWidth)
		up.thin((panelHeight-48)/vg.Length(len(y.Names)), func(string) vg.Length { return fontSize })
		text := func(v float64) string { return strings.TrimSuffix(heat.Text(v), "%") }
		widest := vg.Length(0)
		for _, v := range slices.Concat(values...) {
			widest = max(widest, textWidth(text(v)))
		}
		merit := func(place float64) float64 {
			t := (place - scale.min) / (scale.max - scale.min)
			if heat.LowerIsBetter {
				return 1 - t
			}
			return t
		}
		return vg.Length(rows)*panelHeight + scaleHeight, func(c draw.Canvas) {
			for i, m := range meshes {
				cell := tile(draw.Crop(c, 0, 0, scaleHeight, 0), rows, columns, i)
				write(c, color.Black, vg.Point{X: cell.Center().X + 12, Y: cell.Max.Y - 4}, draw.XCenter, spell.fit(m.Title, cell.Size().X-24))
				frame(draw.Crop(cell, 0, 0, 0, -lineHeight), across, up, func(c draw.Canvas, at func(x, y float64) vg.Point) {
					m.draw(c, at, text, widest, func(v float64) float64 { return merit(scale.place(v)) })
				})
			}
			key := draw.Crop(c, 70, -70, 0, scaleHeight-8-c.Size().Y)
			frame(key, scale, ruler{max: 1, zero: math.NaN()}, func(c draw.Canvas, at func(x, y float64) vg.Point) {
				const steps = 24
				step := (scale.max - scale.min) / steps
				for i := range steps {
					from := scale.min + float64(i)*step
					box(c, shade(merit(from+step/2)), at(from, 0), at(scale.max, 1))
				}
			})
		}
	}}
}

func (m Mesh) draw(c draw.Canvas, at func(x, y float64) vg.Point, text func(float64) string, widest vg.Length, merit func(float64) float64) {
	for row, values := range m.Values {
		for column, v := range values {
			if !finite(v) {
				continue
			}
			u, w := float64(column), float64(row)
			from, to := at(u-0.5, w-0.5), at(u+0.5, w+0.5)
			box(c, shade(merit(v)), from, to)
			ink := color.Color(color.Black)
			if merit(v) > 0.55 {
				ink = color.White
			}
			if widest+2 < to.X-from.X && fontSize < to.Y-from.Y {
				write(c, ink, at(u, w), draw.XCenter, text(v))
			}
		}
	}
}

// thin drops ticks until the labels of cells of the given size stay apart.
func (r *ruler) thin(cell vg.Length, size func(label string) vg.Length) {
	every := 1
	for _, t := range r.ticks {
		every = max(every, int((size(t.Label)+2)/cell)+1)
	}
	all := r.ticks
	r.ticks, r.noGrid = nil, true
	for i := 0; i < len(all); i += every {
		r.ticks = append(r.ticks, all[i])
	}
}

// shade runs from pale yellow at 0 to dark blue at 1. Lightness falls all the
// way, so the order survives colour blindness and grey print.
func shade(t float64) color.NRGBA {
	stops := [...]uint32{0xffffd9, 0xc7e9b4, 0x41b6c4, 0x225ea8, 0x081d58} // ColorBrewer's YlGnBu
	t = min(max(t, 0), 1) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	a, b := rgb(stops[i]), rgb(stops[i+1])
	mix := func(from, to uint8) uint8 {
		return uint8(math.Round(float64(from) + (t-float64(i))*(float64(to)-float64(from))))
	}
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 255}
}

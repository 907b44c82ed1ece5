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
	var values []float64
	for _, m := range meshes {
		values = append(values, slices.Concat(m.Values...)...)
	}
	const mostInHalf = 12 // the columns of a mesh that fit half a page
	columns := min(len(meshes), 2)
	if len(x.Names) > mostInHalf {
		columns = 1
	}
	layout := func(p page) []sheet {
		across, up := x.fit(p), y.fit(p)
		across.noGrid, up.noGrid = true, true
		scale := newColorScale(p, heat, values)
		paintPanel := func(i int, c draw.Canvas) {
			const axisWidth = 24
			above := draw.Crop(c, axisWidth, 0, 0, 0)
			writeLines(above, []string{p.spell.fit(meshes[i].Title, above.Size().X)})
			frame(draw.Crop(c, 0, 0, 0, -lineHeight), across, up, func(c draw.Canvas, at locator) {
				scale.drawMesh(c, meshes[i], at)
			})
		}
		const cellHeight, tallestMesh vg.Length = 14, 260
		return p.sheets(grid{
			panels:      len(meshes),
			columns:     columns,
			panelHeight: min(vg.Length(len(y.Names))*cellHeight, tallestMesh) + axisRoom,
			paintPanel:  paintPanel,
			footer:      sheet{height: axisRoom + 2, paint: scale.drawKey},
		})
	}
	numbers := func() [][]string { return meshNumbers(x, y, heat, meshes) }
	return Figure{layout: layout, wide: columns > 1 || len(x.Names) > mostInHalf, numbers: numbers}
}

func meshNumbers(x, y Axis, heat Heat, meshes []Mesh) [][]string {
	rows := [][]string{textCells("panel", x.heading("x"), y.heading("y"), heat.heading("value"))}
	for _, m := range meshes {
		for row, values := range m.Values {
			for column, v := range values {
				rows = append(rows, append(textCells(m.Title, x.Names[column], y.Names[row]), numberCell(v)))
			}
		}
	}
	return rows
}

// A colorScale is a heat fitted to values.
type colorScale struct {
	heat       Heat
	ruler      ruler
	widestText vg.Length
	monochrome bool
}

func newColorScale(p page, heat Heat, values []float64) colorScale {
	s := colorScale{heat: heat, ruler: heat.fit(p, values), monochrome: p.monochrome}
	for _, v := range values {
		s.widestText = max(s.widestText, textWidth(s.text(v)))
	}
	return s
}

func (s colorScale) text(v float64) string { return strings.TrimSuffix(s.heat.Text(v), "%") }

// merit takes a coordinate on the ruler to 0 for the worst and 1 for the best.
func (s colorScale) merit(place float64) float64 {
	share := (place - s.ruler.min) / (s.ruler.max - s.ruler.min)
	if s.heat.LowerIsBetter {
		return 1 - share
	}
	return share
}

func (s colorScale) drawMesh(c draw.Canvas, m Mesh, at locator) {
	for row, values := range m.Values {
		for column, v := range values {
			if !finite(v) {
				continue
			}
			x, y := float64(column), float64(row)
			from, to := at(x-0.5, y-0.5), at(x+0.5, y+0.5)
			merit := s.merit(s.ruler.place(v))
			box(c, s.shade(merit), from, to)
			ink := color.Black
			if merit > 0.55 {
				ink = color.White
			}
			if s.widestText+2 < to.X-from.X && fontSize < to.Y-from.Y {
				write(c, ink, at(x, y), draw.XCenter, s.text(v))
			}
		}
	}
}

func (s colorScale) drawKey(c draw.Canvas) {
	inset := c.Size().X / 7
	frame(draw.Crop(c, inset, -inset, 0, -8), s.ruler, ruler{max: 1}, func(c draw.Canvas, at locator) {
		const steps = 24
		step := (s.ruler.max - s.ruler.min) / steps
		for i := range steps {
			from := s.ruler.min + float64(i)*step
			box(c, s.shade(s.merit(from+step/2)), at(from, 0), at(s.ruler.max, 1))
		}
	})
}

// shade runs from pale yellow at 0 to dark blue at 1. Lightness falls all the
// way, so the order survives colour blindness and grey print.
func (s colorScale) shade(merit float64) color.Color {
	stops := [...]uint32{0xffffd9, 0xc7e9b4, 0x41b6c4, 0x225ea8, 0x081d58} // ColorBrewer's YlGnBu
	place := min(max(merit, 0), 1) * float64(len(stops)-1)
	stop := min(int(place), len(stops)-2)
	mix := func(from, to uint8) uint8 {
		return uint8(math.Round(float64(from) + (place-float64(stop))*(float64(to)-float64(from))))
	}
	a, b := rgb(stops[stop]), rgb(stops[stop+1])
	mixed := color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 255}
	if s.monochrome {
		return color.GrayModel.Convert(mixed)
	}
	return mixed
}

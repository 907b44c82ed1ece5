package figure

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/swarmbench/swarmbench/internal/number"
)

// A Ranked is a method with its mean rank.
type Ranked struct {
	Name  string
	Style Style
	Rank  float64
}

// Ranks draws the rank diagram: a row for each method, best first, with its
// mean rank on a common scale. Each group lists, by their places in methods,
// methods of which no two differ significantly. It is drawn as a bar with a dot
// for each member. A bar is broken where it passes a method that is no member.
func Ranks(methods []Ranked, groups [][]int) Figure {
	const rowHeight, barStep = 14, 8
	names := make([]string, len(methods))
	for i, m := range methods {
		names[i] = m.Name
	}
	return Figure{func(spell speller) (vg.Length, func(draw.Canvas)) {
		across := Axis{Label: "mean rank (1 is best)"}.fit(spell, []float64{1, float64(len(methods))})
		up := Axis{Names: names}.fit(spell)
		up.ticks = nil
		fitted, widest := spell.fitAll(names, width/3)
		step := min(barStep, width/3/vg.Length(max(1, len(groups))))
		bars := vg.Length(len(groups))*step + 4
		return vg.Length(len(methods))*rowHeight + 42, func(c draw.Canvas) {
			frame(draw.Crop(c, widest+bars+4, -20, 0, 0), across, up, func(c draw.Canvas, at func(x, y float64) vg.Point) {
				row := func(i int) float64 { return float64(len(methods) - 1 - i) }
				for i, m := range methods {
					p := at(m.Rank, row(i))
					stroke(c, grey(0xcc, 0.5), at(across.min, row(i)), p)
					m.Style.mark(c, 3, p)
					write(c, color.Black, vg.Point{X: p.X + 6, Y: p.Y}, draw.XLeft, number.Fixed(m.Rank, 2))
					write(c, color.Black, vg.Point{X: c.Min.X - bars - 4, Y: p.Y}, draw.XRight, fitted[i])
				}
				for g, group := range groups {
					members := make([]vg.Point, len(group))
					for j, i := range group {
						members[j] = vg.Point{X: c.Min.X - bars + (vg.Length(g)+0.5)*step, Y: at(1, row(i)).Y}
						if j > 0 && group[j-1] == i-1 {
							stroke(c, grey(0, 2), members[j-1], members[j])
						}
					}
					dots(c, color.Black, 2.2, members)
				}
			})
		}
	}}
}

package figure

import (
	"image/color"
	"slices"
	"strconv"
	"strings"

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
	names := make([]string, len(methods))
	for i, m := range methods {
		names[i] = m.Name
	}
	layout := func(p page) []sheet {
		across := Axis{Label: "mean rank (1 is best)"}.fit(p, []float64{1, float64(len(methods))})
		up := ruler{min: 0.5 - float64(len(methods)), max: 0.5}
		fitted, namesWidth := p.spell.fitAll(names, 0.4*p.width)
		barStep := min(8, p.width/4/vg.Length(max(1, len(groups))))
		barsWidth := vg.Length(len(groups))*barStep + 4

		paintRows := func(c draw.Canvas, at locator) {
			barsLeft := c.Min.X - barsWidth
			heights := make([]vg.Length, len(methods))
			for i, m := range methods {
				point := at(m.Rank, -float64(i))
				heights[i] = point.Y
				stroke(c, grey(0xcc, 0.5), at(across.min, -float64(i)), point)
				p.look(m.Style).mark(c, 3, point)
				write(c, color.Black, point.Add(vg.Point{X: 6}), draw.XLeft, number.Fixed(m.Rank, 2))
				write(c, color.Black, vg.Point{X: barsLeft - 4, Y: point.Y}, draw.XRight, fitted[i])
			}
			for i, group := range groups {
				drawBar(c, group, barsLeft+(vg.Length(i)+0.5)*barStep, heights)
			}
		}
		const lastRankWidth = 22 // for the number beside the rightmost marker
		paint := func(c draw.Canvas) {
			frame(draw.Crop(c, namesWidth+barsWidth+4, -lastRankWidth, 0, 0), across, up, paintRows)
		}
		return []sheet{{height: vg.Length(len(methods))*p.rowHeight(len(methods), 14) + axisRoom, paint: paint}}
	}
	return Figure{layout: layout, numbers: func() [][]string { return rankNumbers(methods, groups) }}
}

func drawBar(c draw.Canvas, group []int, x vg.Length, heights []vg.Length) {
	members := make([]vg.Point, len(group))
	for i, row := range group {
		members[i] = vg.Point{X: x, Y: heights[row]}
		if i > 0 && group[i-1] == row-1 {
			stroke(c, grey(0, 2), members[i-1], members[i])
		}
	}
	dots(c, color.Black, 2.2, members)
}

func rankNumbers(methods []Ranked, groups [][]int) [][]string {
	rows := [][]string{{"method", "mean rank", "bars"}}
	for i, m := range methods {
		var bars []string
		for bar, group := range groups {
			if slices.Contains(group, i) {
				bars = append(bars, strconv.Itoa(bar+1))
			}
		}
		rows = append(rows, append(textCells(m.Name), numberCell(m.Rank), strings.Join(bars, " ")))
	}
	return rows
}

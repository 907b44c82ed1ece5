package figure

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// A Partition is one clustering of the data. Each point has the colour of its
// nearest centre.
type Partition struct {
	Title   string
	Centers []float64 // k rows as wide as the data, one after another
}

// Clustering draws the data once for each partition, with the centres as
// crosses. Above two dimensions it shows the first two principal components.
// It draws an even sample of large data, so its size and time are bounded.
func Clustering(data mat.Matrix, partitions ...Partition) Figure {
	n, _ := data.Dims()
	return ClusteringOfSample(data, n, 10_000, partitions...)
}

// ClusteringOfSample is [Clustering] for data that is a sample of n rows. The
// panels together have about the given number of points, at most.
func ClusteringOfSample(data mat.Matrix, n, points int, partitions ...Partition) Figure {
	columns := max(1, min(len(partitions), 3))
	if len(partitions) > 9 || len(partitions) == 4 {
		columns = 4
	}
	return Figure{func(spell speller) (vg.Length, func(draw.Canvas)) {
		view := project(data, max(200, points/max(1, len(partitions))))
		panelWidth := (width-2*margin+8)/vg.Length(columns) - 8
		titles, titleLines := make([][]string, len(partitions)), 0
		for i, p := range partitions {
			titles[i] = wrap(spell, p.Title, panelWidth)
			titleLines = max(titleLines, len(titles[i]))
		}
		titleHeight, grid := vg.Length(titleLines)*lineHeight, rowsFor(len(partitions), columns)
		height := vg.Length(grid)*(min(0.8*panelWidth, 240)+titleHeight+6) + lineHeight + 2*margin
		return height, func(c draw.Canvas) {
			write(c, color.Gray{Y: 0x55}, vg.Point{X: c.Center().X, Y: c.Min.Y + 3}, draw.XCenter, view.describe(n))
			c = draw.Crop(c, 0, 0, lineHeight, 0)
			for i, p := range partitions {
				cell := tile(c, grid, columns, i)
				for j, line := range titles[i] {
					y := cell.Max.Y - titleHeight + (vg.Length(len(titles[i])-j)-0.4)*lineHeight
					write(c, color.Black, vg.Point{X: cell.Center().X, Y: y}, draw.XCenter, line)
				}
				drawPartition(draw.Crop(cell, 0, 0, 0, -titleHeight), view, p.Centers)
			}
		}
	}}
}

// wrap breaks a title after its commas.
func wrap(spell speller, title string, room vg.Length) []string {
	var lines []string
	for _, part := range strings.SplitAfter(title, ", ") {
		part = spell.fit(part, room)
		if last := len(lines) - 1; last >= 0 && textWidth(lines[last]+part) <= room {
			lines[last] += part
		} else if part != "" {
			lines = append(lines, part)
		}
	}
	return lines
}

func drawPartition(c draw.Canvas, view projection, flat []float64) {
	stroke(c, grey(0xbb, 0.5), c.Min, vg.Point{X: c.Max.X, Y: c.Min.Y}, c.Max, vg.Point{X: c.Min.X, Y: c.Max.Y}, c.Min)
	inner := draw.Crop(c, 5, -5, 5, -5)
	at := func(p [2]float64) vg.Point { return vg.Point{X: inner.X(p[0]), Y: inner.Y(p[1])} }

	centres := slices.Collect(slices.Chunk(flat, len(view.mean)))
	places := make([][2]float64, len(centres))
	for j, centre := range centres {
		places[j] = view.place(centre)
	}
	styleOf := colourApart(places)
	var groups [colours]map[vg.Point]bool
	for i, row := range view.rows {
		style := styleOf[nearest(row, centres)]
		if groups[style] == nil {
			groups[style] = map[vg.Point]bool{}
		}
		// Whole points in order make the shortest file.
		p := at(view.places[i])
		groups[style][vg.Point{X: vg.Length(math.Round(float64(p.X))), Y: vg.Length(math.Round(float64(p.Y)))}] = true
	}
	radius := vg.Length(min(2.5, max(0.9, 0.16*float64(c.Size().X)/math.Sqrt(float64(len(view.rows))))))
	for style, group := range groups {
		points := slices.SortedFunc(maps.Keys(group), func(a, b vg.Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
		dots(c, Style(style).color(), radius, points)
	}

	arm := vg.Length(min(3.5, max(1.2, 0.06*float64(c.Size().X)/math.Sqrt(float64(len(centres))))))
	for _, line := range []draw.LineStyle{grey(0xff, 0.75*arm), grey(0, 0.35*arm)} {
		for _, place := range places {
			if p := at(place); finite(place[:]...) && c.Contains(p) {
				stroke(c, line, vg.Point{X: p.X - arm, Y: p.Y - arm}, vg.Point{X: p.X + arm, Y: p.Y + arm})
				stroke(c, line, vg.Point{X: p.X - arm, Y: p.Y + arm}, vg.Point{X: p.X + arm, Y: p.Y - arm})
			}
		}
	}
}

func nearest(row []float64, centres [][]float64) int {
	best, least := 0, math.Inf(1)
	for j, centre := range centres {
		if distance := geometry.Distance(row, centre); distance < least {
			best, least = j, distance
		}
	}
	return best
}

// colourApart gives each cluster, from left to right, the colour whose nearest
// use is farthest away. Similar partitions so get similar colours, however
// their clusters are numbered. Black is kept for the centres.
func colourApart(places [][2]float64) []Style {
	order := make([]int, len(places))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(places[a][0], places[b][0]) })
	chosen := make([]Style, len(places))
	for n, i := range order {
		var closeness [colours]float64
		for _, j := range order[:n] {
			distance := math.Hypot(places[i][0]-places[j][0], places[i][1]-places[j][1])
			closeness[chosen[j]] = max(closeness[chosen[j]], 1/distance)
		}
		chosen[i] = slices.MinFunc([]Style{0, 1, 2, 3, 5, 4, 7}, func(a, b Style) int { return cmp.Compare(closeness[a], closeness[b]) })
	}
	return chosen
}

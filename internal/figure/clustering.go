package figure

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// A Partition is one clustering of the data.
type Partition struct {
	Title   string
	Centers []float64 // k rows as wide as the data, one after another
	// Labels gives the cluster of each row of the data. If it is nil, a row
	// belongs to its nearest centre.
	Labels []int
	// HideCenters leaves out the crosses, since a centre can be a private row.
	HideCenters bool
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
	layout := func(p page) []sheet {
		const fewestPoints, tallestPanel = 200, 240
		view := project(data, max(fewestPoints, points/max(1, len(partitions))))
		width := panelWidth(p.inner(), columns)
		titles := make([][]string, len(partitions))
		var titleHeight vg.Length
		for i, partition := range partitions {
			titles[i] = p.spell.wrap(partition.Title, ", ", width)
			titleHeight = max(titleHeight, vg.Length(len(titles[i]))*lineHeight)
		}
		paintPanel := func(i int, c draw.Canvas) {
			unused := titleHeight - vg.Length(len(titles[i]))*lineHeight
			writeLines(draw.Crop(c, 0, 0, 0, -unused), titles[i])
			p.drawPartition(draw.Crop(c, 0, 0, 0, -titleHeight), view, partitions[i])
		}
		description := view.describe(n)
		if slices.ContainsFunc(partitions, func(partition Partition) bool { return !partition.HideCenters }) {
			description += " Crosses are centres."
		}
		return p.sheets(grid{
			panels:      len(partitions),
			columns:     columns,
			panelHeight: min(0.8*width, tallestPanel) + titleHeight,
			paintPanel:  paintPanel,
			footer:      footnote(p.spell.wrap(description, " ", p.inner())...),
		})
	}
	return Figure{layout: layout, wide: columns > 2}
}

// clusterStyles are for the points of clusters. Black is kept for the centres.
var clusterStyles = []Style{0, 1, 2, 3, 5, 4, 7}

func (p page) drawPartition(c draw.Canvas, view projection, partition Partition) {
	outline(c, grey(0xbb, 0.5), c.Min, c.Max)
	inner := draw.Crop(c, 5, -5, 5, -5)
	at := func(place [2]float64) vg.Point { return vg.Point{X: inner.X(place[0]), Y: inner.Y(place[1])} }

	centres := slices.Collect(slices.Chunk(partition.Centers, len(view.mean)))
	places := make([][2]float64, len(centres))
	for j, centre := range centres {
		places[j] = view.place(centre)
	}
	styleOf := stylesApart(places)

	// Places are rounded to whole points, which makes the shortest file.
	groups := map[Style][]vg.Point{}
	for i, row := range view.rows {
		var cluster int
		if partition.Labels != nil {
			cluster = partition.Labels[view.rowNumbers[i]]
		} else {
			cluster = nearest(row, centres)
		}
		style := styleOf[cluster]
		groups[style] = append(groups[style], rounded(at(view.places[i])))
	}
	radius := clamp(0.16*c.Size().X/vg.Length(math.Sqrt(float64(len(view.rows)))), 0.9, 2.5)
	for _, style := range slices.Sorted(maps.Keys(groups)) {
		p.drawPoints(c, style, radius, groups[style])
	}

	if partition.HideCenters {
		return
	}
	arm := clamp(0.06*c.Size().X/vg.Length(math.Sqrt(float64(len(centres)))), 1.2, 3.5)
	for _, line := range []draw.LineStyle{grey(0xff, 0.75*arm), grey(0, 0.35*arm)} {
		for _, place := range places {
			if finite(place[:]...) && c.Contains(at(place)) {
				cross(c, line, at(place), arm)
			}
		}
	}
}

func (p page) drawPoints(c draw.Canvas, style Style, radius vg.Length, points []vg.Point) {
	slices.SortFunc(points, func(a, b vg.Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	points = slices.Compact(points)
	look := p.look(style)
	if !p.monochrome {
		dots(c, look.color, radius, points)
		return
	}
	greys := []uint32{0x444444, 0xbbbbbb, 0x808080}
	look.color = rgb(greys[int(style)%len(greys)])
	look.mark(c, radius, points...)
}

func cross(c draw.Canvas, line draw.LineStyle, at vg.Point, arm vg.Length) {
	for _, half := range []vg.Point{{X: arm, Y: arm}, {X: arm, Y: -arm}} {
		stroke(c, line, at.Sub(half), at.Add(half))
	}
}

func clamp(v, least, most vg.Length) vg.Length { return min(most, max(least, v)) }

func rounded(p vg.Point) vg.Point {
	return vg.Point{X: vg.Length(math.Round(float64(p.X))), Y: vg.Length(math.Round(float64(p.Y)))}
}

func nearest(row []float64, centres [][]float64) int {
	best, least := 0, math.Inf(1)
	for j, centre := range centres {
		distance := geometry.Distance(row, centre)
		if distance < least {
			best, least = j, distance
		}
	}
	return best
}

// stylesApart gives each cluster, from left to right, the style whose nearest
// use is farthest away. Similar partitions so get similar colours, however
// their clusters are numbered.
func stylesApart(places [][2]float64) []Style {
	order := make([]int, len(places))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(places[a][0], places[b][0]) })
	chosen := make([]Style, len(places))
	for done, i := range order {
		var closeness [distinctStyles]float64
		for _, j := range order[:done] {
			squared := geometry.Distance(places[i][:], places[j][:])
			closeness[chosen[j]] = max(closeness[chosen[j]], 1/squared)
		}
		chosen[i] = slices.MinFunc(clusterStyles, func(a, b Style) int {
			return cmp.Compare(closeness[a], closeness[b])
		})
	}
	return chosen
}

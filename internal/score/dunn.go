package score

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// Dunn returns the index of Dunn (1974): the least distance between points of
// different clusters, over the greatest between points of one. Higher is better.
// It is not defined for one cluster, nor if every cluster is copies of one point.
//
// It is exact. In few dimensions it rules out nearly all pairs of points, and
// takes about n log n steps; in many it can come to visit them all.
func (p *Partition) Dunn() float64 {
	if p.Clusters() < 2 {
		return math.NaN()
	}
	diameter := p.diameter()
	separation := p.separation()
	if diameter == 0 || p.cancelled() {
		return math.NaN()
	}
	return separation / diameter
}

// separation returns the least distance between points of different clusters.
func (p *Partition) separation() float64 {
	items := make([]item, len(p.labels))
	for i, label := range p.labels {
		items[i] = item{point: p.points.RawRowView(i), label: label}
	}
	tree := newTree(items)
	least := math.Inf(1)
	for _, from := range items {
		if least == 0 || p.cancelled() {
			break
		}
		// Starting just below the least so far keeps ties from being visited.
		nearest := neighbour{label: math.MaxInt, square: math.Nextafter(least, 0)}
		tree.search(from, &nearest)
		if nearest.label != math.MaxInt {
			least = nearest.square
		}
	}
	return math.Sqrt(least)
}

// A spoke is a point, with its distance from the mean of its cluster.
type spoke struct {
	point  []float64
	length float64
}

// diameter returns the greatest distance between points of one cluster.
func (p *Partition) diameter() float64 {
	squares := p.squaresToMeans()
	greatest := 0.0
	var spokes []spoke
	for _, rows := range groupRows(p.labels) {
		spokes = spokes[:0]
		for _, row := range rows {
			spokes = append(spokes, spoke{point: p.points.RawRowView(row), length: math.Sqrt(squares[row])})
		}
		greatest = p.widen(greatest, spokes)
	}
	return greatest
}

// widen returns the diameter of one cluster, if that exceeds greatest. Two
// points are no farther apart than their spokes together, so it tries the
// longest spokes first and stops where they are too short.
func (p *Partition) widen(greatest float64, spokes []spoke) float64 {
	if len(spokes) < 2 {
		return greatest
	}
	tooShort := func(a, b spoke) bool {
		const rounding = 1 + 1e-9
		return (a.length+b.length)*rounding <= greatest
	}
	longestFirst := func(a, b spoke) int {
		if a.length != b.length {
			return cmp.Compare(b.length, a.length)
		}
		return slices.Compare(a.point, b.point)
	}
	longest := slices.MinFunc(spokes, longestFirst)
	spokes = slices.DeleteFunc(spokes, func(s spoke) bool { return tooShort(s, longest) })
	slices.SortFunc(spokes, longestFirst)
	spokes = slices.CompactFunc(spokes, func(a, b spoke) bool { return slices.Equal(a.point, b.point) })

	for i, a := range spokes {
		if p.cancelled() {
			break
		}
		for _, b := range spokes[i+1:] {
			if tooShort(a, b) {
				break
			}
			greatest = max(greatest, math.Sqrt(geometry.Distance(a.point, b.point)))
		}
	}
	return greatest
}

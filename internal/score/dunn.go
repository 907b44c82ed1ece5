package score

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// Dunn returns the index of Dunn (1974): the least distance between points of
// different clusters, over the greatest between points of one. Higher is better.
// It is not defined for one cluster, nor if every cluster is copies of one point.
//
// It is exact. In few dimensions it rules out nearly all pairs of points, and
// takes about n log n steps; in many it can come to visit them all, which the kernels then do.
func (p *Partition) Dunn() float64 {
	if p.Clusters() < 2 {
		return math.NaN()
	}
	allowance := p.allowance()
	diameter, found := p.diameter(allowance)
	var separation float64
	if found {
		separation, found = p.separation(allowance)
	}
	if !found {
		separation, diameter = p.extremesOfAllPairs()
	}
	if diameter == 0 || p.cancelled() {
		return math.NaN()
	}
	return separation / diameter
}

// allowance is how many distances, taken one by one, last about half as long as all pairs do in the kernels.
func (p *Partition) allowance() float64 {
	const (
		mostSpeedUp = 40   // which the kernels reach at about as many attributes
		fewest      = 8000 // so that small data is not searched twice
	)
	n, d := p.points.Dims()
	pairs := float64(n) * float64(n) / 2
	return max(fewest, pairs/float64(2*min(d, mostSpeedUp)))
}

// separation returns the least distance between points of different clusters,
// unless that takes more distances than it is allowed.
func (p *Partition) separation(allowance float64) (separation float64, found bool) {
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
		allowance -= float64(nearest.visits)
		if allowance < 0 {
			return 0, false
		}
	}
	return math.Sqrt(least), true
}

// A spoke is a point, with its distance from the mean of its cluster.
type spoke struct {
	point  []float64
	length float64
}

// diameter returns the greatest distance between points of one cluster,
// unless that takes more distances than it is allowed.
func (p *Partition) diameter(allowance float64) (diameter float64, found bool) {
	squares := p.squaresToMeans()
	greatest := 0.0
	var spokes []spoke
	for _, rows := range groupRows(p.labels) {
		spokes = spokes[:0]
		for _, row := range rows {
			spokes = append(spokes, spoke{point: p.points.RawRowView(row), length: math.Sqrt(squares[row])})
		}
		greatest = p.widen(greatest, spokes, &allowance)
	}
	return greatest, allowance >= 0
}

// widen returns the diameter of one cluster, if that exceeds greatest. Two
// points are no farther apart than their spokes together, so it tries the
// longest spokes first and stops where they are too short.
func (p *Partition) widen(greatest float64, spokes []spoke, allowance *float64) float64 {
	if len(spokes) < 2 || *allowance < 0 {
		return greatest
	}
	tooShort := func(a, b spoke) bool {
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
		if p.cancelled() || *allowance < 0 {
			break
		}
		for _, b := range spokes[i+1:] {
			if tooShort(a, b) {
				break
			}
			*allowance--
			greatest = max(greatest, math.Sqrt(geometry.Distance(a.point, b.point)))
		}
	}
	return greatest
}

// extremesOfAllPairs returns the separation and the diameter. The kernels add in another way,
// so a pair that may set a record is measured again, as the quicker searches would.
func (p *Partition) extremesOfAllPairs() (separation, diameter float64) {
	rows := slices.Concat(groupRows(p.labels)...)
	e := extremes{points: p.points, least: math.Inf(1)}
	size := p.batchSize()
	for first := 0; first < len(rows) && !p.cancelled(); first += size {
		last := min(first+size, len(rows))
		batched := rows[first:last]
		b := p.newBatch(batched, nil)
		for i, row := range rows[:last] {
			if i%pointsAtOnce == 0 {
				b.measureFrom(p.points, rows[i:], 0)
			}
			distances := b.distancesOf(i % pointsAtOnce)
			for _, run := range b.runs {
				if run.cluster == p.labels[row] {
					e.raiseGreatest(row, batched[run.from:run.to], distances[run.from:run.to])
				} else {
					e.lowerLeast(row, batched[run.from:run.to], distances[run.from:run.to])
				}
			}
		}
	}
	return e.least, e.greatest
}

// extremes are the least and the greatest of some distances between rows.
type extremes struct {
	points          *mat.Dense
	least, greatest float64
}

// rounding exceeds the factor by which two ways to compute a distance can differ.
const rounding = 1 + 1e-9

func (e *extremes) raiseGreatest(row int, others []int, roughly []float64) {
	for i, distance := range roughly {
		if distance*rounding > e.greatest {
			e.greatest = max(e.greatest, e.distance(row, others[i]))
		}
	}
}

func (e *extremes) lowerLeast(row int, others []int, roughly []float64) {
	for i, distance := range roughly {
		if distance < e.least*rounding {
			e.least = min(e.least, e.distance(row, others[i]))
		}
	}
}

func (e *extremes) distance(a, b int) float64 {
	return math.Sqrt(geometry.Distance(e.points.RawRowView(a), e.points.RawRowView(b)))
}

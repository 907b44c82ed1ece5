package geometry

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// Medians evaluates the sum of plain distances to the nearest centre, whose
// best centres are the geometric medians of their clusters.
type Medians struct {
	*Scanner
	inverses []float64 // of each slot's distance; see kernel.Invert
	pulls    []float64 // for each centre, the d+2 rows of kernel.Attract
}

// The rows of sums that kernel.Attract keeps for a centre.
const (
	weightRow = iota
	onCenterRow
	firstPullRow
)

// NewMedians returns an evaluator for any number of centres.
func (s *Scanner) NewMedians() *Medians { return &Medians{Scanner: s} }

// Cost returns the objective of some Usable centres.
func (m *Medians) Cost(centers []float64) float64 { return m.SumOfDistances(centers) }

// Step returns the objective too, and sets shift to each centre's move towards
// the median of its points: Weiszfeld's step, in the form of Vardi and Zhang
// (2000), which also holds for a centre that lies on a point.
func (m *Medians) Step(centers, shift []float64) float64 {
	m.gather(centers)
	for j := range m.all {
		m.weiszfeld(m.pullsOf(j), shift[j*m.D:][:m.D])
	}
	return repro.Sum(m.groupSums)
}

// Idle reports whether the last Step found centre j nearest to no point.
func (m *Medians) Idle(j int) bool {
	pulls := m.pullsOf(j)
	return rowTotal(pulls, weightRow) == 0 && rowTotal(pulls, onCenterRow) == 0
}

// Farthest returns the point that the last Step found farthest from its centre.
func (m *Medians) Farthest() []float64 {
	farthest, least := 0, math.Inf(1)
	for slot, inverse := range m.inverses[:m.N] {
		if inverse > 0 && inverse < least {
			farthest, least = slot, inverse
		}
	}
	return m.At(farthest)
}

func (m *Medians) gather(centers []float64) {
	m.reserveLabels()
	m.inverses = resized(m.inverses, m.blocks*block)
	m.pulls = resized(m.pulls, len(centers)/m.D*(firstPullRow+m.D)*lanes)
	clear(m.pulls)
	m.run(centers, nearestOnly, medianPass{m})
}

func (m *Medians) pullsOf(j int) []float64 {
	size := (firstPullRow + m.D) * lanes
	return m.pulls[j*size:][:size]
}

func (m *Medians) weiszfeld(pulls, shift []float64) {
	// The force on the centre is the sum of the unit vectors towards its points.
	square := 0.0
	for t := range shift {
		shift[t] = -rowTotal(pulls, firstPullRow+t)
		square += float64(shift[t] * shift[t])
	}
	force := math.Sqrt(square)
	// Each point under the centre holds it back with a force of 1.
	hold := rowTotal(pulls, onCenterRow)
	if force <= hold {
		clear(shift)
		return
	}
	scale := (1 - hold/force) / rowTotal(pulls, weightRow)
	for t := range shift {
		shift[t] *= scale
	}
}

type medianPass struct{ *Medians }

func (m medianPass) scan(w *worker, g int, list []int32) {
	var sums [lanes]float64
	w.eachBlock(g, list, func(b int, list []int32) {
		m.Path.Nearest(m.block(b), m.D, m.centers, list, &w.other, inBlock(m.found, b), w.work)
		m.Path.Invert(w.work, m.weights(b), inBlock(m.inverses, b), &sums)
	})
	m.groupSums[g] = kernel.Total(&sums)
}

func (m medianPass) commit(g int) {
	first, end := m.blocksOf(g)
	for b := first; b < end; b++ {
		labels, inverses := inBlock(m.found, b), inBlock(m.inverses, b)
		for todo := lowBits(m.count(b)); todo != 0; {
			j := int(labels[lowest(todo)])
			todo &^= m.Path.Attract(m.block(b), m.D, m.centers[j*m.D:], float64(j), labels, inverses, m.pullsOf(j))
			m.workers[0].effort++
		}
	}
}

package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// The ways to choose first centres.
const (
	rowsStart     = "rows"
	kmeansPPStart = "kmeanspp"
	spreadStart   = "spread"
)

// seeding is the parameter of every method that can start in any of those ways.
type seeding struct {
	Start string `param:"start" choices:"rows,kmeanspp,spread" tune:"choices" help:"how first centres are chosen"`
}

var defaultSeeding = seeding{Start: rowsStart}

// firstCenters returns those that the trial was given, once, and then draws them.
func (s seeding) firstCenters(p *Problem) []float64 {
	if given := p.given; given != nil {
		p.given = nil
		return p.standIn(slices.Clone(given))
	}
	switch s.Start {
	case kmeansPPStart:
		return p.KMeansPP()
	case spreadStart:
		return p.SpreadRows()
	}
	return p.RandomRows()
}

// standIn makes a trial's first centres its answer, until the method proposes one.
func (p *Problem) standIn(centers []float64) []float64 {
	if p.answer.centers == nil && !p.stopped {
		p.accept(answer{centers: centers, claim: math.Inf(1)}, p.elapsed())
	}
	return centers
}

// RandomRows returns k points with distinct values, free of charge. The first
// such draw stands as the answer until the method proposes one.
func (p *Problem) RandomRows() []float64 {
	centers := make([]float64, 0, p.k*p.scanner.D)
	seen := map[uint64]bool{}
	for len(seen) < p.k {
		point := p.randomPoint()
		hash := fingerprint(point)
		if !seen[hash] {
			seen[hash] = true
			centers = append(centers, point...)
		}
	}
	return p.standIn(centers)
}

func (p *Problem) randomPoint() []float64 { return p.scanner.Row(p.rand.IntN(p.scanner.N)) }

// SpreadRows returns a random point from each of k equal parts of a k-d tree of
// the data, which misses far fewer clusters than random rows do. A trial pays for
// the tree once, at a distance for each point and level; if it cannot, it gets
// random rows. Data of up to 224 points has no tree, and gets them too.
func (p *Problem) SpreadRows() []float64 {
	if !p.payForTree() {
		return p.RandomRows()
	}
	n, k := int64(p.scanner.N), int64(p.k)
	centers := make([]float64, 0, p.k*p.scanner.D)
	for j := range k {
		from, to := int(j*n/k), int((j+1)*n/k)
		centers = append(centers, p.scanner.At(from+p.rand.IntN(to-from))...)
	}
	return p.standIn(centers)
}

// payForTree reports whether the trial may use the order of the slots.
func (p *Problem) payForTree() bool {
	distances := float64(int64(p.scanner.N) * int64(p.scanner.TreeDepth()))
	if !p.ownsTree && distances > 0 && p.fits(distances) {
		p.ownsTree = p.charge(distances)
	}
	return p.ownsTree
}

// KMeansPP returns centres chosen by greedy k-means++: each is the best of
// 2 + ⌊ln k⌋ points drawn by squared distance, at 1/k of a pass apiece. Those
// that the budget does not cover are random rows.
func (p *Problem) KMeansPP() []float64 {
	centers, d := p.RandomRows(), p.scanner.D
	if !p.chargeFor(centers[:d]) {
		return centers
	}
	coverage := p.cover()
	coverage.Reset(centers[:d])
	candidates := 2 + int(repro.Log(float64(p.k)))
	for j := 1; j < p.k; j++ {
		least := math.Inf(1)
		for range candidates {
			point := coverage.Draw(p.rand)
			if !p.chargeFor(point) {
				return centers
			}
			cost := coverage.Try(point)
			if cost < least {
				least = cost
				coverage.Hold()
				copy(centers[j*d:], point)
			}
		}
		coverage.Add()
	}
	return centers
}

func (p *Problem) cover() *geometry.Coverage {
	if p.coverage == nil {
		p.coverage = p.scanner.NewCoverage()
	}
	return p.coverage
}

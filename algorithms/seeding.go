package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// RandomRows returns k points with distinct values, free of charge. The first
// such draw stands as the answer until the method proposes one.
func (p *Problem) RandomRows() []float64 {
	centers := make([]float64, 0, p.k*p.scanner.D)
	for seen := map[uint64]bool{}; len(seen) < p.k; {
		point := p.randomPoint()
		if hash := fingerprint(point); !seen[hash] {
			seen[hash] = true
			centers = append(centers, point...)
		}
	}
	if p.answer.centers == nil && !p.stopped {
		p.accept(answer{centers: centers, claim: math.Inf(1)})
	}
	return centers
}

func (p *Problem) randomPoint() []float64 { return p.scanner.Row(p.rand.IntN(p.scanner.N)) }

// KMeansPP returns centres chosen by greedy k-means++: each is the best of
// 2 + ⌊ln k⌋ points drawn by squared distance, at 1/k of a pass apiece. Those
// that the budget does not cover are random rows.
func (p *Problem) KMeansPP() []float64 {
	centers, d := p.RandomRows(), p.scanner.D
	if !p.chargeFor(centers[:d]) {
		return centers
	}
	coverage, candidates := p.cover(), 2+int(repro.Log(float64(p.k)))
	coverage.Reset(centers[:d])
	for j := 1; j < p.k; j++ {
		least := math.Inf(1)
		for range candidates {
			point := coverage.Draw(p.rand)
			if !p.chargeFor(point) {
				return centers
			}
			if cost := coverage.Try(point); cost < least {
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

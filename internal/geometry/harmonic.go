package geometry

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// Harmonic evaluates the objectives in which each point shares itself among all
// the centres, in proportion to distance^−p: k-harmonic means and fuzzy c-means.
type Harmonic struct {
	*Scanner
	// Cancel, once closed, cuts a long pass short, which then returns +Inf.
	Cancel <-chan struct{}

	k                int
	factor           float64 // of the kernel's sum
	kernel           harmonicKernel
	exponent         [5]float64 // see kernel.HarmonicAny, HarmonicQuarters and FuzzyAny
	halves, quarters int
	shares           []float64
	pulls            []float64
	sums             [lanes]float64
}

type harmonicKernel func(path kernel.Path, x []float64, d int, centers []float64, k int, exponent []float64,
	halves, quarters int, weights *[block]float64, shares []float64, work *kernel.Work, sums *[lanes]float64)

// NewHarmonic returns an evaluator of Σ k / Σ distance^−power, for k centres and
// a power of at least 2.
func (s *Scanner) NewHarmonic(k int, power float64) *Harmonic {
	h := s.newHarmonic(k, power, kernel.Path.HarmonicAny, kernel.Path.HarmonicQuarters)
	h.factor = float64(k)
	return h
}

// NewFuzzy returns an evaluator of Σ (Σ distance^(−2/(m−1)))^(1−m), for k centres
// and a fuzzifier m above 1.
func (s *Scanner) NewFuzzy(k int, m float64) *Harmonic {
	h := s.newHarmonic(k, 2/(m-1), kernel.Path.FuzzyAny, kernel.Path.FuzzyQuarters)
	h.exponent[4] = -m
	if m == 2 {
		h.kernel = kernel.Path.FuzzyTwo
	}
	return h
}

func (s *Scanner) newHarmonic(k int, power float64, anyPower, inQuarters harmonicKernel) *Harmonic {
	half := float64(power / 2)
	h := &Harmonic{
		Scanner:  s,
		k:        k,
		factor:   1,
		kernel:   anyPower,
		exponent: [5]float64{-half, half, half * (half + 1) / 2, half * (half + 1) * (half + 2) / 6},
		shares:   make([]float64, 2*k*block),
	}
	quarters := 4 * half
	if half >= 1 && half <= 4 && quarters == math.Trunc(quarters) {
		h.kernel = inQuarters
		h.halves = int(quarters)/2 - 2
		h.quarters = int(quarters) % 2
	}
	return h
}

// Cost returns the objective of some Usable centres.
func (h *Harmonic) Cost(centers []float64) float64 { return h.pass(centers, false, math.Inf(1)) }

// CostBelow is Cost, but may stop early and return +Inf for a cost above the limit.
func (h *Harmonic) CostBelow(centers []float64, limit float64) float64 {
	return h.pass(centers, false, limit)
}

// Step returns the objective too, and sets shift to the plain update's move of
// each centre, which points downhill.
func (h *Harmonic) Step(centers, shift []float64) float64 {
	size := (1 + h.D) * lanes // for each centre a row of weights, and one for each attribute
	h.pulls = resized(h.pulls, h.k*size)
	clear(h.pulls)
	cost := h.pass(centers, true, math.Inf(1))
	clear(shift)
	for j := range h.k {
		pulls := h.pulls[j*size:]
		weight := rowTotal(pulls, 0)
		if weight > 0 {
			for t := range h.D {
				shift[j*h.D+t] = -rowTotal(pulls, 1+t) / weight
			}
		}
	}
	return cost
}

func (h *Harmonic) pass(centers []float64, pull bool, limit float64) float64 {
	// Powers and pulls take about as long again as the distances, twice over.
	const effortPerCenter = 3
	h.needBlocks()
	centers = centers[:h.k*h.D]
	w := h.workers[0]
	w.effort += effortPerCenter * h.k * h.blocks
	clear(h.sums[:])
	for b := range h.blocks {
		if b%block == block-1 && h.cancelled() {
			return math.Inf(1)
		}
		if b%lanes == lanes-1 && h.total() > limit {
			return math.Inf(1)
		}
		x := h.block(b)
		h.kernel(h.Path, x, h.D, centers, h.k, h.exponent[:], h.halves, h.quarters,
			h.weights(b), h.shares, w.work, &h.sums)
		if pull {
			h.Path.Pull(x, h.D, centers, h.k, h.shares, w.work, h.pulls)
		}
	}
	// An overflow becomes NaN where it meets the copies in the last block, which weigh nothing.
	if math.IsNaN(h.total()) {
		return math.Inf(1)
	}
	return h.total()
}

func (h *Harmonic) total() float64 { return float64(h.factor * kernel.Total(&h.sums)) }

func (h *Harmonic) cancelled() bool {
	select {
	case <-h.Cancel:
		return true
	default:
		return false
	}
}

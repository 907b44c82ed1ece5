package geometry

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// Harmonic evaluates the objective of k-harmonic means, Σ k / Σ distance^−p.
type Harmonic struct {
	*Points
	// Cancel, once closed, cuts a long pass short, which then returns +Inf.
	Cancel <-chan struct{}

	k        int
	quarters int // 2p where the faster kernel applies, else 0
	exponent [4]float64
	shares   []float64
	pulls    []float64
	work     *kernel.Work
}

// NewHarmonic returns an evaluator for k centres and a power of at least 2.
func (p *Points) NewHarmonic(k int, power float64) *Harmonic {
	half := float64(power / 2)
	h := &Harmonic{
		Points: p, k: k, shares: make([]float64, 2*k*block), work: new(kernel.Work),
		exponent: [4]float64{-half, half, half * (half + 1) / 2, half * (half + 1) * (half + 2) / 6},
	}
	if power <= 8 && float64(int(2*power)) == 2*power {
		h.quarters = int(2 * power)
	}
	return h
}

// Cost returns the objective of some Usable centres.
func (h *Harmonic) Cost(centers []float64) float64 { return h.pass(centers, false) }

// Step returns the objective too, and sets shift to the plain update's move of
// each centre, which points downhill.
func (h *Harmonic) Step(centers, shift []float64) float64 {
	h.pulls = resized(h.pulls, h.k*(h.D+1)*lanes)
	clear(h.pulls)
	cost := h.pass(centers, true)
	total := func(row int) float64 { return kernel.Total((*[lanes]float64)(h.pulls[row*lanes:])) }
	clear(shift)
	for j := range h.k {
		if weight := total(j * (h.D + 1)); weight > 0 {
			for t := range h.D {
				shift[j*h.D+t] = -total(j*(h.D+1)+1+t) / weight
			}
		}
	}
	return cost
}

func (h *Harmonic) pass(centers []float64, pull bool) float64 {
	centers = centers[:h.k*h.D]
	var sums [lanes]float64
	for b := range h.blocks {
		if b%block == block-1 {
			select {
			case <-h.Cancel:
				return math.Inf(1)
			default:
			}
		}
		x := h.block(b)
		if h.quarters > 0 {
			h.Path.HarmonicQuarters(x, h.D, centers, h.k, h.exponent[:], h.quarters/2-2, h.quarters%2, h.weights(b), h.shares, h.work, &sums)
		} else {
			h.Path.HarmonicAny(x, h.D, centers, h.k, h.exponent[:], 0, 0, h.weights(b), h.shares, h.work, &sums)
		}
		if pull {
			h.Path.Pull(x, h.D, centers, h.k, h.shares, h.work, h.pulls)
		}
	}
	return float64(float64(h.k) * kernel.Total(&sums))
}

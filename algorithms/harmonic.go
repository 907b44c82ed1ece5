package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// power is the parameter that all uses of the KHM objective share.
type power struct {
	P float64 `param:"p" min:"2" help:"power of the distances in the KHM objective"`
}

var defaultPower = power{P: 3.5}

func (w power) Check(data *Data, _ int) error { return data.CheckKHM(w.P) }

type harmonicDescent struct {
	*geometry.Harmonic
	power                    float64
	shift, trial, trialShift []float64
}

func (p *Problem) harmonicAt(power float64) *harmonicDescent {
	if p.harmonic == nil || p.harmonic.power != power {
		if err := p.data.CheckKHM(power); err != nil {
			p.fail(err)
		}
		size := p.k * p.scanner.D
		p.harmonic = &harmonicDescent{p.scanner.NewHarmonic(p.k, power), power, make([]float64, size), make([]float64, size), make([]float64, size)}
		p.harmonic.Cancel = p.ctx.Done()
	}
	return p.harmonic
}

// KHMCost returns the objective of k-harmonic means, Σ k / Σ distance^−power,
// for one pass.
func (p *Problem) KHMCost(centers []float64, power float64) float64 {
	h := p.harmonicAt(power)
	if !p.evaluable(centers) {
		return math.Inf(1)
	}
	return h.Cost(centers)
}

// KHMSteps improves centres in place by at most so many tries of the step of
// k-harmonic means, and returns their objective. The start costs a pass, and so
// does each try.
func (p *Problem) KHMSteps(centers []float64, power float64, tries int) float64 {
	return p.descendHarmonic(centers, power, tries, func([]float64, float64) {})
}

// descendHarmonic goes 2/p of the way to the plain update, and half as far
// after each failure. The plain update itself oscillates for p > 3.
func (p *Problem) descendHarmonic(centers []float64, power float64, tries int, improved func([]float64, float64)) float64 {
	const leastGain, shortestStride = 1e-10, 1e-6
	h := p.harmonicAt(power)
	if !p.evaluable(centers) {
		return math.Inf(1)
	}
	cost := h.Step(centers, h.shift)
	improved(centers, cost)
	for stride := 2 / power; tries > 0 && cost > 0 && stride >= shortestStride; tries-- {
		for i, c := range centers {
			h.trial[i] = c + float64(stride*h.shift[i])
		}
		if !p.evaluable(h.trial) {
			break
		}
		trialCost := h.Step(h.trial, h.trialShift)
		if !(trialCost < cost) {
			stride /= 2
			continue
		}
		gain := 1 - trialCost/cost
		copy(centers, h.trial)
		cost, stride, h.shift, h.trialShift = trialCost, 2/power, h.trialShift, h.shift
		improved(centers, cost)
		if gain < leastGain {
			break
		}
	}
	return cost
}

package algorithms

import (
	"fmt"
	"math"
)

// A slope is an objective that can say which way is downhill.
type slope interface {
	Cost(centers []float64) float64
	// Step returns the cost too, and sets shift to the plain update's move of each centre.
	Step(centers, shift []float64) float64
}

// A stepper descends a slope. It goes a share of the way to the plain update,
// its stride, and half as far after each step that fails.
type stepper struct {
	slope
	p                        *Problem
	stride                   float64
	shift, trial, trialShift []float64
}

// A stepper stops at a smaller relative gain, or at a shorter stride.
const (
	leastGain      = 1e-10
	shortestStride = 1e-6
)

func (p *Problem) newStepper(s slope, stride float64) *stepper {
	size := p.k * p.scanner.D
	return &stepper{
		slope:      s,
		p:          p,
		stride:     stride,
		shift:      make([]float64, size),
		trial:      make([]float64, size),
		trialShift: make([]float64, size),
	}
}

func (s *stepper) cost(centers []float64) float64 { return s.Cost(centers) }

func (s *stepper) descend(centers []float64, rule descentRule) float64 {
	if !s.p.evaluable(centers) {
		return math.Inf(1)
	}
	cost := s.Step(centers, s.shift)
	s.p.reached(centers, cost, rule)
	fullStride := s.stride
	if rule.plain {
		fullStride = 1
	}
	stride := fullStride
	for try := 0; try < rule.steps && cost > 0 && stride >= shortestStride; try++ {
		for i, c := range centers {
			s.trial[i] = c + float64(stride*s.shift[i])
		}
		if !s.p.evaluable(s.trial) {
			break
		}
		trialCost := s.Step(s.trial, s.trialShift)
		taken := trialCost < cost || rule.plain && !math.IsInf(trialCost, 1)
		if !taken {
			stride /= 2
			continue
		}
		converged := math.Abs(1-trialCost/cost) < leastGain || math.Abs(cost-trialCost) <= rule.tolerance
		copy(centers, s.trial)
		cost = trialCost
		stride = fullStride
		s.shift, s.trialShift = s.trialShift, s.shift
		s.p.reached(centers, cost, rule)
		if converged {
			break
		}
	}
	return cost
}

// reached proposes where a descent has come to, if its rule says so.
func (p *Problem) reached(centers []float64, cost float64, rule descentRule) {
	if rule.propose {
		p.Propose(centers, cost)
	}
}

// stepOn gives a slope the form of [Descender.Step].
func stepOn(s slope, centers, next []float64) float64 {
	cost := s.Step(centers, next)
	for i, c := range centers {
		next[i] += c
	}
	return cost
}

// A userSlope is an objective function that has no kernel of ours.
type userSlope struct {
	data     *Data
	function ObjectiveFunction
}

func (u userSlope) Cost(centers []float64) float64 { return u.function.Cost(u.data, centers) }

func (u userSlope) Step(centers, shift []float64) float64 {
	descender, ok := u.function.(Descender)
	if !ok {
		clear(shift)
		return u.Cost(centers)
	}
	copy(shift, centers)
	cost := descender.Step(u.data, centers, shift)
	for i, c := range centers {
		shift[i] -= c
	}
	return cost
}

func errNoDescent(o Objective) error {
	return fmt.Errorf("the objective %s has no descent", o)
}

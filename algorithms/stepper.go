package algorithms

import (
	"math"
	"slices"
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
	p         *Problem
	stride    float64
	leastGain float64 // relative; a step that gains less is the last

	shift, trial, trialShift []float64
	velocity                 []float64 // the last step taken
}

const (
	// A descent that stops at this gain is well within the tolerance of a hit.
	finestGain     = 1e-13
	shortestStride = 1e-6
)

func (p *Problem) newStepper(s slope) *stepper {
	size := p.k * p.scanner.D
	return &stepper{
		slope:      s,
		p:          p,
		stride:     1,
		leastGain:  finestGain,
		shift:      make([]float64, size),
		trial:      make([]float64, size),
		trialShift: make([]float64, size),
		velocity:   make([]float64, size),
	}
}

func (s *stepper) cost(centers []float64) float64 { return s.Cost(centers) }

func (s *stepper) descend(centers []float64, rule descentRule) float64 {
	if !s.p.evaluable(centers) {
		return math.Inf(1)
	}
	cost := s.Step(centers, s.shift)
	s.p.reached(centers, cost, rule)
	if rule.kind == fastDescent && !rule.plain {
		return s.roll(centers, cost, rule)
	}
	return s.walk(centers, cost, rule)
}

// walk is the objective's own descent.
func (s *stepper) walk(centers []float64, cost float64, rule descentRule) float64 {
	fullStride := s.stride
	if rule.plain {
		fullStride = 1
	}
	stride := fullStride
	for try := 0; try < rule.steps && cost > 0 && stride >= shortestStride; try++ {
		trialCost, paid := s.try(centers, stride, 0)
		if !paid {
			break
		}
		taken := trialCost < cost || rule.plain && !math.IsInf(trialCost, 1)
		if !taken && s.flat(cost, trialCost) {
			break
		}
		if !taken {
			stride = s.shorten(stride, cost, trialCost)
			continue
		}
		gain := cost - trialCost
		converged := math.Abs(1-trialCost/cost) < s.leastGain || rule.satisfied(gain)
		cost = s.take(centers, trialCost, rule)
		stride = fullStride
		if converged || rule.hopeless(cost, gain, 0) {
			break
		}
	}
	return cost
}

// roll adds momentum, which grows while steps succeed and is lost when one fails.
func (s *stepper) roll(centers []float64, cost float64, rule descentRule) float64 {
	stride := s.stride
	successes, lastGain := 0.0, math.Inf(1)
	for try := 0; try < rule.steps && cost > 0 && stride >= shortestStride; try++ {
		momentum := successes / (successes + 2)
		trialCost, paid := s.try(centers, stride*(1+momentum), momentum)
		if !paid {
			break
		}
		if momentum == 0 && s.flat(cost, trialCost) {
			break
		}
		if !(trialCost < cost) {
			if momentum == 0 {
				stride = s.shorten(stride, cost, trialCost)
			}
			successes = 0
			continue
		}
		// Momentum makes the gains uneven, so two are judged together.
		gain := max(cost-trialCost, lastGain)
		lastGain = cost - trialCost
		cost = s.take(centers, trialCost, rule)
		stride = s.stride
		successes++
		if gain < finestGain*cost || rule.satisfied(gain) || rule.hopeless(cost, gain, 0) {
			break
		}
	}
	return cost
}

// shorten returns the stride to try after a step that failed. If the step was ruinous, no
// stride would do, and it holds back the centres that went farthest instead. The KHM step gives
// no weight to a point that lies under a centre, and so tears that centre off a far outlier.
func (s *stepper) shorten(stride, cost, trialCost float64) float64 {
	const ruinous = 1e6 // times the cost
	if !(trialCost > ruinous*cost) {
		return stride / 2
	}
	farthest := longestPart(s.shift)
	for shift := range slices.Chunk(s.shift, s.p.scanner.D) {
		if longestPart(shift) >= farthest/2 {
			clear(shift)
		}
	}
	if farthest == 0 {
		return 0
	}
	return stride
}

func longestPart(shift []float64) float64 { return max(slices.Max(shift), -slices.Min(shift)) }

// flat reports whether only rounding tells two costs apart, in a descent that goes so far.
func (s *stepper) flat(cost, trialCost float64) bool {
	return s.leastGain <= finestGain && math.Abs(cost-trialCost) <= finestGain*cost/100
}

// try evaluates the next step, if the budget allows.
func (s *stepper) try(centers []float64, stride, momentum float64) (cost float64, paid bool) {
	for i, c := range centers {
		s.trial[i] = c + float64(stride*s.shift[i]) + float64(momentum*s.velocity[i])
	}
	if !s.p.evaluable(s.trial) {
		return 0, false
	}
	s.p.steps++
	return s.Step(s.trial, s.trialShift), true
}

// take moves to the step last tried, and returns its cost.
func (s *stepper) take(centers []float64, cost float64, rule descentRule) float64 {
	for i, c := range s.trial {
		s.velocity[i] = c - centers[i]
		centers[i] = c
	}
	s.shift, s.trialShift = s.trialShift, s.shift
	s.p.reached(centers, cost, rule)
	return cost
}

// stepOn gives a slope the form of [Descender.Step].
func stepOn(s slope, stride float64, centers, next []float64) float64 {
	shift := next
	cost := s.Step(centers, shift)
	for i, c := range centers {
		next[i] = c + float64(stride*shift[i])
	}
	return cost
}

// A userSlope is an objective function that has no kernel of ours.
type userSlope struct {
	p        *Problem
	function ObjectiveFunction
}

// A user's function is taken to be this much slower than a kernel.
const userSlowness = 8

func (u userSlope) Cost(centers []float64) float64 {
	return u.p.checkedCost(u.function, u.function.Cost(u.p.data, centers))
}

func (u userSlope) Step(centers, shift []float64) float64 {
	copy(shift, centers)
	cost := u.function.(Descender).Step(u.p.data, centers, shift) // only a Descender is descended
	for i, c := range centers {
		shift[i] -= c
	}
	u.p.otherWork += float64(userSlowness * u.p.passWork())
	return u.p.checkedCost(u.function, cost)
}

package algorithms

import "math"

// localSteps lets a population method improve each candidate by the descent of its
// objective, which is what a paper means by "X with k-means". The parameter is
// not tuned, since it makes another method.
type localSteps struct {
	Local int `param:"local" min:"0" max:"100000" help:"steps of the objective's descent on every candidate"`
}

// memetic adds the kind of those steps, for a method that has no [localSearch].
type memetic struct {
	localSteps
	Descent string `param:"descent" choices:"lloyd,hartigan,fast" help:"kind of the local steps"`
}

var defaultMemetic = memetic{Descent: lloydDescent}

// accepts returns the objectives that the method can minimise.
func (m memetic) accepts() Accepts {
	if m.Local > 0 {
		return AnyWithDescent
	}
	return AnyObjective
}

// fitness returns the cost of a candidate, after improving it in place.
func (m memetic) fitness(p *Problem, centers []float64) float64 {
	if m.Local > 0 {
		return p.descendBy(p.evaluator, centers, descentRule{kind: m.Descent, steps: m.Local, empty: refillEmpty})
	}
	return p.Cost(centers)
}

// A cappedSlope can give up on a cost once that is sure to exceed a limit.
type cappedSlope interface {
	CostBelow(centers []float64, limit float64) float64
}

// fitnessBelow is fitness for a candidate that matters only if it beats a limit.
// For one that does not, it may return +Inf. That saves time, and no passes.
func (m memetic) fitnessBelow(p *Problem, centers []float64, limit float64) float64 {
	var capped cappedSlope
	if s, ok := p.evaluator.(*stepper); ok {
		capped, _ = s.slope.(cappedSlope)
	}
	if capped == nil || m.Local > 0 {
		return m.fitness(p, centers)
	}
	if !p.evaluable(centers) {
		return math.Inf(1)
	}
	return capped.CostBelow(centers, limit)
}

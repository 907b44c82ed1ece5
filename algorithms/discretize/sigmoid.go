package discretize

import "github.com/swarmbench/swarmbench/internal/repro"

// A sigmoid compares 1/(1+e^−v) with random draws. A table of bounds settles
// nearly every comparison, and the exponential the rest.
type sigmoid struct {
	limit, stepsPerUnit float64
	bounds              [sigmoidSteps + 4]float64
}

const sigmoidSteps = 1024

func logistic(v float64) float64 { return 1 / (1 + repro.Exp(-v)) }

func newSigmoid(limit float64) *sigmoid {
	s := &sigmoid{limit: limit, stepsPerUnit: sigmoidSteps / (2 * limit)}
	for i := range s.bounds {
		s.bounds[i] = logistic(float64(i-1)/s.stepsPerUnit - limit)
	}
	return s
}

// exceeds reports whether the sigmoid of v, at most the limit in size, is above u.
func (s *sigmoid) exceeds(v, u float64) bool {
	step := int((v + s.limit) * s.stepsPerUnit)
	// A spare step on each side absorbs rounding.
	underLower, underUpper := u < s.bounds[step], u < s.bounds[step+3]
	if underLower == underUpper {
		return underLower
	}
	return u < logistic(v)
}

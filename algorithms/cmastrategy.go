package algorithms

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// A strategy is the normal distribution that cma-es samples, and what it has learned.
// The comments give each quantity's symbol in Hansen's tutorial.
type strategy struct {
	learningRates
	mean       []float64
	step       float64  // σ
	covariance triangle // C
	factor     triangle // A, where A·Aᵀ is C as it was at most a few generations ago
	stepPath   []float64
	shapePath  []float64
	pathFade   float64 // (1 − cσ)^2g, after g generations
	generation int

	samples        []sample
	normal, shaped []float64 // the weighted means of the better half of the samples
	terms          []outerTerm
}

// A sample lies at mean + step·shaped.
type sample struct {
	normal []float64 // z
	shaped []float64 // y = A·z
	cost   float64
}

// learningRates are the tutorial's defaults, which follow from the numbers of
// coordinates and of samples.
type learningRates struct {
	weights     []float64 // by rank; those of the worse half are negative
	parents     float64   // μ_eff
	stepRate    float64   // cσ
	stepDamping float64   // dσ
	shapeRate   float64   // cc
	pathWeight  float64   // c1
	rankWeight  float64   // cμ
	usualLength float64   // of a standard normal vector
	factorEvery int       // generations
}

func newLearningRates(coordinates, count int) learningRates {
	n := float64(coordinates)
	weights := make([]float64, count)
	for i := range weights {
		weights[i] = repro.Log(float64(count+1)/2) - repro.Log(float64(i+1))
	}
	better, worse := weights[:count/2], weights[count/2:]
	mu := effectiveCount(better)
	r := learningRates{
		weights:     weights,
		parents:     mu,
		stepRate:    (mu + 2) / (n + mu + 5),
		shapeRate:   (4 + mu/n) / (n + 4 + 2*mu/n),
		pathWeight:  2 / (float64((n+1.3)*(n+1.3)) + mu),
		usualLength: math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n)),
	}
	r.stepDamping = 1 + float64(2*max(0, math.Sqrt((mu-1)/(n+1))-1)) + r.stepRate
	r.rankWeight = min(1-r.pathWeight, 2*(0.25+mu+1/mu-2)/(float64((n+2)*(n+2))+mu))
	r.factorEvery = 1 + int(0.5/(n*(r.pathWeight+r.rankWeight)))
	// The last of these bounds on the negative weights keeps C positive definite.
	negative := min(
		1+r.pathWeight/r.rankWeight,
		1+2*effectiveCount(worse)/(mu+2),
		(1-r.pathWeight-r.rankWeight)/(n*r.rankWeight),
	)
	scaleToSum(better, 1)
	scaleToSum(worse, -negative)
	return r
}

// effectiveCount is how many equal weights would give a mean of the same variance.
func effectiveCount(weights []float64) float64 {
	sum := repro.Sum(weights)
	return sum * sum / dot(weights, weights)
}

func scaleToSum(values []float64, sum float64) {
	scale := sum / repro.Sum(values)
	for i := range values {
		values[i] *= scale
	}
}

func newStrategy(mean []float64, step float64, count int) *strategy {
	n := len(mean)
	s := &strategy{
		learningRates: newLearningRates(n, count),
		mean:          mean,
		step:          step,
		covariance:    identity(n),
		factor:        identity(n),
		stepPath:      make([]float64, n),
		shapePath:     make([]float64, n),
		pathFade:      1,
		normal:        make([]float64, n),
		shaped:        make([]float64, n),
	}
	for range count {
		s.samples = append(s.samples, sample{normal: make([]float64, n), shaped: make([]float64, n)})
	}
	return s
}

// sample draws into one, and sets x to its position.
func (s *strategy) sample(r *Rand, one *sample, x []float64) {
	r.Normals(one.normal)
	s.factor.multiply(one.shaped, one.normal)
	copy(x, s.mean)
	addScaled(x, s.step, one.shaped)
}

// adapt sorts the samples by cost and learns from them. It returns false if the
// covariance has become singular.
func (s *strategy) adapt() bool {
	slices.SortStableFunc(s.samples, func(a, b sample) int { return cmp.Compare(a.cost, b.cost) })
	clear(s.normal)
	clear(s.shaped)
	for rank, one := range s.samples[:len(s.samples)/2] {
		addScaled(s.normal, s.weights[rank], one.normal)
		addScaled(s.shaped, s.weights[rank], one.shaped)
	}
	addScaled(s.mean, s.step, s.shaped)
	hurried := s.adaptStep()
	s.adaptCovariance(hurried)
	s.generation++
	if s.generation%s.factorEvery != 0 {
		return true
	}
	return s.factor.setToCholesky(s.covariance)
}

// adaptStep lengthens the step if the mean keeps moving one way, and shortens it if
// not. It reports whether the step is far too short, which the tutorial writes as hσ = 0.
func (s *strategy) adaptStep() (hurried bool) {
	s.extend(s.stepPath, s.stepRate, s.normal)
	s.pathFade = float64(s.pathFade * (1 - s.stepRate) * (1 - s.stepRate))
	length := math.Sqrt(dot(s.stepPath, s.stepPath)) / s.usualLength
	s.step *= repro.Exp(float64(s.stepRate / s.stepDamping * (length - 1)))
	return length/math.Sqrt(1-s.pathFade) >= 1.4+2/float64(len(s.mean)+1)
}

// extend fades a path at some rate, and adds a move to it.
func (s *strategy) extend(path []float64, rate float64, move []float64) {
	gain := math.Sqrt(rate * (2 - rate) * s.parents)
	for i := range path {
		path[i] = float64((1-rate)*path[i]) + float64(gain*move[i])
	}
}

func (s *strategy) adaptCovariance(hurried bool) {
	kept := 1 - s.pathWeight - float64(s.rankWeight*repro.Sum(s.weights))
	if hurried {
		clear(s.shaped)
		kept += float64(s.pathWeight * s.shapeRate * (2 - s.shapeRate))
	}
	s.extend(s.shapePath, s.shapeRate, s.shaped)
	s.terms = append(s.terms[:0], outerTerm{weight: s.pathWeight, vector: s.shapePath})
	for rank, one := range s.samples {
		weight := s.rankWeight * s.weights[rank]
		if weight < 0 {
			weight *= float64(len(s.mean)) / dot(one.normal, one.normal)
		}
		s.terms = append(s.terms, outerTerm{weight: weight, vector: one.shaped})
	}
	s.covariance.update(kept, s.terms)
}

// limitSteps narrows the distribution in each coordinate whose standard deviation is above a limit.
func (s *strategy) limitSteps(limit float64) {
	for i, row := range s.covariance {
		scale := limit / (s.step * math.Sqrt(row[i]))
		if scale >= 1 {
			continue
		}
		for j := range row {
			row[j] *= scale
			s.factor[i][j] *= scale
		}
		for _, below := range s.covariance[i:] {
			below[i] *= scale
		}
		s.shapePath[i] *= scale
	}
}

// widestStep returns the largest standard deviation of a coordinate.
func (s *strategy) widestStep() float64 {
	variance := 0.0
	for i, row := range s.covariance {
		variance = max(variance, row[i])
	}
	return s.step * math.Sqrt(variance)
}

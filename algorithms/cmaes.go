package algorithms

import (
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// cmaES is the evolution strategy with covariance matrix adaptation, with the
// defaults of Hansen's tutorial, negative weights included. It restarts with twice
// the population. Its notes give the departures.
type cmaES struct {
	Population int     `param:"population" min:"0" max:"100000" help:"first population; 0 is 4 + 3 ln(k·d)"`
	Sigma      float64 `param:"sigma" min:"1e-6" max:"1" tune:"0.02..0.6,log" help:"first step, as a share of the box"`
	Growth     float64 `param:"growth" min:"1" max:"10" tune:"1..3" help:"factor on the population at a restart"`
	evolution
}

func newCMAES() cmaES { return cmaES{Sigma: 0.3, Growth: 2, evolution: defaultEvolution} }

func (a cmaES) Info() Info {
	return Info{
		Name: "cma-es", Revision: 1, Source: Standard, Objective: Contest, Accepts: a.accepts(),
		Summary: "evolution strategy with covariance matrix adaptation and restarts",
		Notes: "It samples through the Cholesky factor of the covariance, not its eigenvectors. " +
			"A sample beyond the box is evaluated at its mirror image, and no deviation exceeds a third of the box. " +
			"Local steps change only a sample's cost.",
		Citation: "N. Hansen (2016). The CMA evolution strategy: a tutorial. arXiv:1604.00772.",
	}
}

const (
	// mostCMACoordinates keeps the covariance within 130 MB.
	mostCMACoordinates = 4000
	fewestSamples      = 4
	// A run restarts when its costs agree to this share, or its steps are this short.
	costTolerance = 1e-11
	shortestStep  = 1e-11

	boxWidth = 2
	// Longer steps would sample the mirrored box evenly, and learn nothing.
	longestStep = boxWidth / 3.0
)

func (a cmaES) Check(data *Data, k int) error {
	_, d := data.Dims()
	if k*d > mostCMACoordinates {
		return fmt.Errorf("k·d is %d, and the covariance matrix is limited to %d coordinates", k*d, mostCMACoordinates)
	}
	if a.Population > 0 && a.Population < fewestSamples {
		return fmt.Errorf("population=%d: must be at least %d, or 0 for the usual size", a.Population, fewestSamples)
	}
	return checkRoom(a.Population, data, k)
}

func (a cmaES) Run(p *Problem) error {
	pop := a.newPopulation(p, centredFrame(p))
	coordinates := len(pop.low)
	size := float64(a.Population)
	if a.Population == 0 {
		size = fewestSamples + math.Floor(3*repro.Log(float64(coordinates)))
	}
	for pop.running() {
		converge(pop, newStrategy(pop.drawStart(), boxWidth*a.Sigma, int(size)))
		size = min(size*a.Growth, float64(mostNumbers/coordinates))
	}
	return nil
}

// converge runs a strategy until it stops making progress, or the budget ends.
func converge(pop *population, s *strategy) {
	count := len(s.samples)
	patience := 10 + 30*len(s.mean)/count // generations
	var recent []float64                  // the lowest cost of each
	for pop.running() {
		children := pop.step(count, func(i int, child []float64) {
			s.sample(pop.rand, &s.samples[i], child)
			mirror(child)
		})
		for i, child := range children {
			s.samples[i].cost = child.cost
		}
		healthy := s.adapt()
		s.limitSteps(longestStep)
		recent = append(recent[max(0, len(recent)-patience+1):], s.samples[0].cost)
		lowest := slices.Min(recent)
		highest := max(slices.Max(recent), s.samples[count/2].cost)
		flat := len(recent) == patience && highest <= lowest*(1+costTolerance)
		if !healthy || flat || s.widestStep() < shortestStep {
			return
		}
	}
}

// mirror folds each coordinate into the range from −1 to 1.
func mirror(x []float64) {
	const period = 4
	for i, v := range x {
		if math.Abs(v) > 1 {
			fromTop := v - 1 - float64(period*math.RoundToEven((v-1)/period))
			x[i] = 1 - math.Abs(fromTop)
		}
	}
}

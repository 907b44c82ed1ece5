package algorithms

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// gsaKHM is the psokhm cycle with gravitational search for PSO. It is reconstructed.
type gsaKHM struct {
	harmonicCycle
	G0 float64 `param:"g0" min:"0" max:"1e6" tune:"0.03..30,log" help:"gravity at the start, in the unit box"`
}

func newGSAKHM() gsaKHM { return gsaKHM{harmonicCycle: defaultCycle, G0: 0.3} }

func (gsaKHM) Info() Info {
	return Info{
		Name: "gsakhm", Revision: 2, Source: Reconstructed, Objective: KHM, Accepts: AnyWithDescent,
		Summary: "gravitational search on the KHM objective, alternating with KHM steps",
		Notes: "The cycle is that of psokhm. Forces act in the unit box, with g0 = 0.3, " +
			"because the usual 100 throws the agents out of it. " + fittingNote,
		Citation: "E. Rashedi et al. (2009). GSA: a gravitational search algorithm. " +
			"Information Sciences 179(13), 2232–2248; " +
			"M. Yin et al. (2011). A novel hybrid K-harmonic means and gravitational search algorithm approach " +
			"for clustering. Expert Systems with Applications 38(8), 9319–9324.",
	}
}

// gravityDecay is how far the logarithm of gravity falls over a run.
const gravityDecay = 20

func (a gsaKHM) Run(p *Problem) error {
	a.run(p, generation{candidates: 1, run: func(s *swarm, progress float64) {
		agents := s.byMass()
		// At first all attract, and at last only the heaviest.
		pulling := int(math.Round(float64(len(agents)) - float64(progress*float64(len(agents)-1))))
		gravity := a.G0 * repro.Exp(float64(-gravityDecay*progress))
		s.each(func(q *particle) { s.attract(q, agents[:pulling], gravity) })
		s.each(func(q *particle) {
			s.move(q)
			s.land(q, s.fitness(p, q.x))
		})
	}})
	return nil
}

type agent struct {
	x    []float64
	mass float64
}

// byMass returns the particles, heaviest first. The masses add up to 1.
func (s *swarm) byMass() []agent {
	best, worst := math.Inf(1), 0.0
	for _, q := range s.particles {
		best = min(best, q.cost)
		worst = max(worst, q.cost)
	}
	agents := make([]agent, len(s.particles))
	total := 0.0
	for i, q := range s.particles {
		agents[i] = agent{x: q.x, mass: 1}
		if best < worst {
			agents[i].mass = (worst - q.cost) / (worst - best)
		}
		total += agents[i].mass
	}
	for i := range agents {
		agents[i].mass /= total
	}
	slices.SortStableFunc(agents, func(a, b agent) int { return cmp.Compare(b.mass, a.mass) })
	return agents
}

// attract sets a particle's velocity. A force is linear in the separation, so
// only the distance needs measuring in the unit box.
func (s *swarm) attract(q *particle, agents []agent, gravity float64) {
	const epsilon = 0x1p-52
	rand := s.p.rand
	for i := range q.v {
		q.v[i] *= rand.Float64()
	}
	for _, other := range agents {
		force := gravity * other.mass / (s.distanceInUnitBox(other.x, q.x) + epsilon)
		for i, x := range q.x {
			q.v[i] = math.FMA(rand.Float64()*force, other.x[i]-x, q.v[i])
		}
	}
}

func (s *swarm) distanceInUnitBox(a, b []float64) float64 {
	low, high := s.p.scanner.Low, s.p.scanner.High
	squared := 0.0
	for from := 0; from < len(a); from += len(low) {
		for t := range low {
			if high[t] > low[t] {
				apart := (a[from+t] - b[from+t]) / (high[t] - low[t])
				squared += float64(apart * apart)
			}
		}
	}
	return math.Sqrt(squared)
}

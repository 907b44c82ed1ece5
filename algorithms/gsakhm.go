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
	G0 float64 `param:"g0" min:"0" max:"1e6" help:"gravity at the start, in the unit box"`
}

func newGSAKHM() gsaKHM { return gsaKHM{defaultCycle, 0.3} }

func (gsaKHM) Info() Info {
	return Info{
		Name: "gsakhm", Revision: 1, Source: Reconstructed, Objective: KHM,
		Summary:  "gravitational search on the KHM objective, alternating with KHM steps",
		Notes:    "The cycle is that of psokhm. Forces act in the unit box, with g0 = 0.3, because the usual 100 throws the agents out of it.",
		Citation: "E. Rashedi et al. (2009); M. Yin et al. (2011).",
	}
}

func (a gsaKHM) Run(p *Problem) error {
	a.run(p, func(s *swarm, progress float64) {
		agents := s.byMass()
		pulling := int(math.Round(float64(len(agents)) - float64(progress*float64(len(agents)-1))))
		gravity := a.G0 * repro.Exp(float64(-20*progress))
		s.each(func(q *particle) { s.attract(q, agents[:pulling], gravity) })
		s.each(s.advance)
	})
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
		best, worst = min(best, q.cost), max(worst, q.cost)
	}
	agents, total := make([]agent, len(s.particles)), 0.0
	for i, q := range s.particles {
		if agents[i] = (agent{q.x, 1}); best < worst {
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
	r, low, high := s.p.rand, s.p.scanner.Low, s.p.scanner.High
	for i := range q.v {
		q.v[i] *= r.Float64()
	}
	for _, other := range agents {
		apart := 0.0
		for from := 0; from < len(q.x); from += len(low) {
			for t := range low {
				if high[t] > low[t] {
					unit := (other.x[from+t] - q.x[from+t]) / (high[t] - low[t])
					apart += float64(unit * unit)
				}
			}
		}
		force := gravity * other.mass / (math.Sqrt(apart) + epsilon)
		for i, x := range q.x {
			q.v[i] = math.FMA(r.Float64()*force, other.x[i]-x, q.v[i])
		}
	}
}

package algorithms

import "github.com/swarmbench/swarmbench/internal/geometry"

// psoKM is PSO that runs k-means on every particle when it stalls. It is
// published; Info's notes give our reading where the paper is ambiguous.
type psoKM struct {
	Swarm int `param:"swarm" min:"1" max:"100000" help:"number of particles"`
	motion
	KM      int     `param:"km" min:"1" help:"run k-means when the stall counter is a multiple of this"`
	Stall   int     `param:"stall" min:"1" help:"stop when the stall counter reaches this"`
	Epsilon float64 `param:"epsilon" min:"0" help:"k-means stops at this change in the mean squared distance; the paper has 0.01"`
	Reset   string  `param:"reset" choices:"global,personal" help:"which best must improve to reset the stall counter"`
}

func newPSOKM() psoKM {
	return psoKM{Swarm: 10, motion: motion{Inertia: 0.7, C1: 1.25, C2: 0.5}, KM: 3, Stall: 10, Reset: "global"}
}

func (psoKM) Info() Info {
	return Info{
		Name: "pso-km", Revision: 1, Source: Published, Objective: SSE,
		Summary: "PSO on k centres, with k-means on every particle when it stalls",
		Notes: "The paper is ambiguous on the start and on what resets the stall counter. We start from random rows and " +
			"reset on a global best, a reading chosen partly for its closeness to the paper's table. " +
			"By default k-means runs to convergence, because the paper's tolerance depends on the data's units.",
		Citation: "J. Chavarría and J. J. Fallas (2019). El algoritmo PSO aplicado al problema de particionamiento de datos cuantitativos. Revista digital Matemática, Educación e Internet 19(1).",
	}
}

func (a psoKM) Run(p *Problem) error {
	s := newSwarm(p, a.Swarm, p.Cost)
	s.unbounded = true
	stalled := 0
	phase := func(work func()) {
		s.globalGain, s.personalGain = false, false
		work()
		if stalled++; s.globalGain || s.personalGain && a.Reset == "personal" {
			stalled = 0
		}
	}
	kmeans := func(q *particle) {
		if geometry.Usable(q.x) {
			part := p.startFrom(q.x)
			cost := p.descend(part, keepEmpty, a.Epsilon*float64(part.N))
			copy(q.x, part.Centers)
			s.land(q, cost)
		}
	}
	for stalled < a.Stall && !p.Done() {
		phase(func() { s.fly(a.motion) })
		if stalled%a.KM == 0 {
			phase(func() { s.each(kmeans) })
		}
	}
	return nil
}

package algorithms

import "github.com/swarmbench/swarmbench/internal/geometry"

// psoKM is PSO that runs k-means on every particle when it stalls. It is
// published; Info's notes give our reading where the paper is ambiguous. Under
// another objective, that objective's descent stands for k-means.
type psoKM struct {
	Swarm int `param:"swarm" min:"1" max:"100000" tune:"2..100,log" help:"number of particles"`
	motion
	KM      int     `param:"km" min:"1" tune:"1..10" help:"run k-means when the stall counter is a multiple of this"`
	Stall   int     `param:"stall" min:"1" tune:"2..50,log" help:"stop when the stall counter reaches this"`
	Epsilon float64 `param:"epsilon" min:"0" help:"k-means stops at this change in cost per point; the paper has 0.01"`
	Reset   string  `param:"reset" choices:"global,personal" tune:"choices" help:"which best resets the stall counter"`
	localSearch
	localSteps
}

func newPSOKM() psoKM {
	return psoKM{
		Swarm: 10, motion: motion{Inertia: 0.7, C1: 1.25, C2: 0.5}, KM: 3, Stall: 10, Reset: "global",
		localSearch: defaultLocalSearch,
	}
}

func (psoKM) Info() Info {
	return Info{
		Name: "pso-km", Revision: 1, Source: Published, Objective: SSE, Accepts: AnyWithDescent,
		Summary: "PSO on k centres, with k-means on every particle when it stalls",
		Notes: "The paper is ambiguous on the start and on what resets the stall counter. We start from random rows and " +
			"reset on a global best, a reading chosen partly for its closeness to the paper's table. " +
			"By default k-means runs to convergence, because the paper's tolerance depends on the data's units.",
		Citation: "J. Chavarría and J. J. Fallas (2019). El algoritmo PSO aplicado al problema de particionamiento de " +
			"datos cuantitativos. Revista digital Matemática, Educación e Internet 19(1).",
	}
}

func (a psoKM) Run(p *Problem) error {
	s := newSwarm(p, a.Swarm, memetic{localSteps: a.localSteps, Descent: a.Descent})
	s.unbounded = true
	stalled := 0
	for stalled < a.Stall {
		if p.Done() {
			p.cutShortByBudget()
			break
		}
		s.globalGain, s.personalGain = false, false
		s.fly(a.motion)
		stalled = a.countStall(s, stalled)
		if stalled%a.KM == 0 {
			s.globalGain, s.personalGain = false, false
			s.each(func(q *particle) { a.descend(s, q) })
			stalled = a.countStall(s, stalled)
		}
	}
	return nil
}

// countStall returns the stall counter after a phase.
func (a psoKM) countStall(s *swarm, stalled int) int {
	gained := s.globalGain
	if a.Reset == "personal" {
		gained = gained || s.personalGain
	}
	if gained {
		return 0
	}
	return stalled + 1
}

// descend takes a particle to a local optimum, unless it has diverged.
func (a psoKM) descend(s *swarm, q *particle) {
	if !geometry.Usable(q.x) {
		return
	}
	n, _ := s.p.Dims()
	rule := descentRule{kind: a.Descent, steps: longestDescent, tolerance: a.Epsilon * float64(n), empty: keepEmpty}
	s.land(q, s.p.improve(q.x, rule))
}

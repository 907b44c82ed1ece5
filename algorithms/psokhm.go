package algorithms

// harmonicCycle alternates generations of some swarm search with KHM steps on
// every particle. The three KHM hybrids differ only in the generation.
type harmonicCycle struct {
	power
	Swarm       int `param:"swarm" min:"2" max:"100000" help:"number of particles"`
	Cycles      int `param:"cycles" min:"1" help:"rounds of generations followed by KHM steps"`
	Generations int `param:"generations" min:"0" help:"generations in a cycle"`
	Steps       int `param:"steps" min:"0" help:"tries of the KHM step on each particle in a cycle"`
}

var defaultCycle = harmonicCycle{power: defaultPower, Swarm: 18, Cycles: 5, Generations: 8, Steps: 4}

// run calls generation with the share of all generations that are already done.
func (c harmonicCycle) run(p *Problem, generation func(s *swarm, progress float64)) {
	s := newSwarm(p, c.Swarm, objective{KHM, c.power}.on(p))
	for cycle := 0; cycle < c.Cycles && !p.Done(); cycle++ {
		for g := 0; g < c.Generations && !p.Done(); g++ {
			generation(s, (float64(cycle)+float64(g)/float64(c.Generations))/float64(c.Cycles))
		}
		s.each(func(q *particle) {
			s.land(q, p.descendHarmonic(q.x, c.P, c.Steps, p.Propose))
			clear(q.v)
		})
	}
}

// psoKHM is the standard hybrid of PSO and k-harmonic means.
type psoKHM struct {
	harmonicCycle
	motion
}

func newPSOKHM() psoKHM {
	return psoKHM{defaultCycle, motion{Inertia: 0.7298, C1: 1.49618, C2: 1.49618}}
}

func (psoKHM) Info() Info {
	return Info{
		Name: "psokhm", Revision: 1, Source: Standard, Objective: KHM,
		Summary:  "PSO on the KHM objective, alternating with KHM steps",
		Citation: "F. Yang, T. Sun and C. Zhang (2009).",
	}
}

func (a psoKHM) Run(p *Problem) error {
	a.run(p, func(s *swarm, _ float64) { s.fly(a.motion) })
	return nil
}

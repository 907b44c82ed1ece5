package algorithms

// pso is standard particle swarm optimisation on k centres.
type pso struct {
	Swarm int `param:"swarm" min:"1" max:"100000" tune:"4..200,log" help:"number of particles"`
	motion
	Generations int `param:"generations" min:"1" tune:"10..2000,log" help:"moves of every particle"`
	memetic
}

func newPSO() pso {
	return pso{Swarm: 10, motion: motion{Inertia: 0.72, C1: 1.49, C2: 1.49}, Generations: 100, memetic: defaultMemetic}
}

func (a pso) Info() Info {
	return Info{
		Name: "pso", Revision: 1, Source: Standard, Objective: Contest, Accepts: a.accepts(),
		Summary: "plain PSO on k centres",
		Citation: "D. van der Merwe and A. Engelbrecht (2003). Data clustering using particle swarm optimization. " +
			"IEEE Congress on Evolutionary Computation, 215–220.",
	}
}

func (a pso) Run(p *Problem) error {
	s := newSwarm(p, a.Swarm, a.memetic)
	s.repeat(a.Generations, func() { s.fly(a.motion) })
	return nil
}

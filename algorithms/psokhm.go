package algorithms

// psoKHM is the standard hybrid of PSO and k-harmonic means.
type psoKHM struct {
	harmonicCycle
	motion
}

func newPSOKHM() psoKHM {
	return psoKHM{harmonicCycle: defaultCycle, motion: motion{Inertia: 0.7298, C1: 1.49618, C2: 1.49618}}
}

func (psoKHM) Info() Info {
	return Info{
		Name: "psokhm", Revision: 2, Source: Standard, Objective: KHM, Accepts: AnyWithDescent,
		Summary: "PSO on the KHM objective, alternating with KHM steps",
		Notes:   fittingNote,
		Citation: "F. Yang, T. Sun and C. Zhang (2009). An efficient hybrid data clustering method based on " +
			"K-harmonic means and particle swarm optimization. Expert Systems with Applications 36(6), 9847–9852.",
	}
}

func (a psoKHM) Run(p *Problem) error {
	a.run(p, generation{candidates: 1, run: func(s *swarm, _ float64) { s.fly(a.motion) }})
	return nil
}

package algorithms

// abcPSOKHM is psokhm with a round of bees after each generation. It is reconstructed.
type abcPSOKHM struct {
	psoKHM
	Limit int `param:"limit" min:"1" help:"failures after which a scout replaces a particle"`
}

// At the usual limit of 100 no scout would fly in 40 generations.
func newABCPSOKHM() abcPSOKHM { return abcPSOKHM{newPSOKHM(), 20} }

func (abcPSOKHM) Info() Info {
	return Info{
		Name: "abc-pso-khm", Revision: 1, Source: Reconstructed, Objective: KHM,
		Summary: "psokhm with a bee-colony round after each generation",
		Notes: "The text available to us ends before the hybrid is described. " +
			"Using the personal bests as food sources, and the scouts' limit, are our choices.",
		Citation: "After the method called APKHM and HABC-PSO in a Persian-language paper, of which only the opening was available.",
	}
}

func (a abcPSOKHM) Run(p *Problem) error {
	a.run(p, func(s *swarm, _ float64) {
		s.fly(a.motion)
		s.forage(a.Limit)
	})
	return nil
}

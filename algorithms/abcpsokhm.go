package algorithms

// abcPSOKHM is psokhm with a round of bees after each generation. It is reconstructed.
type abcPSOKHM struct {
	psoKHM
	bees
}

// At the usual limit of 100 no scout would fly in 40 generations.
func newABCPSOKHM() abcPSOKHM { return abcPSOKHM{psoKHM: newPSOKHM(), bees: bees{Limit: 20}} }

func (abcPSOKHM) Info() Info {
	return Info{
		Name: "abc-pso-khm", Revision: 2, Source: Reconstructed, Objective: KHM, Accepts: AnyWithDescent,
		Summary: "psokhm with a bee-colony round after each generation",
		Notes: "The text available to us ends before the hybrid is described. " +
			"Using the personal bests as food sources, and the scouts' limit, are our choices. " + fittingNote,
		Citation: "After the method called APKHM and HABC-PSO in a Persian-language paper, " +
			"of which only the opening was available.",
	}
}

func (a abcPSOKHM) Run(p *Problem) error {
	a.run(p, generation{candidates: 1 + movesPerSource, run: func(s *swarm, _ float64) {
		s.fly(a.motion)
		s.forage(a.Limit)
	}})
	return nil
}

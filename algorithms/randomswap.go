package algorithms

// randomSwap is the standard random swap search.
type randomSwap struct {
	Swaps int `param:"swaps" min:"1" help:"swaps to try"`
	Steps int `param:"steps" min:"1" tune:"1..20,log" help:"Lloyd steps after each swap"`
	localSearch
	seeding
}

func newRandomSwap() randomSwap {
	return randomSwap{Swaps: 5000, Steps: 2, localSearch: defaultLocalSearch, seeding: defaultSeeding}
}

func (randomSwap) Info() Info {
	return Info{
		Name: "random-swap", Revision: 1, Source: Standard, Objective: SSE,
		Summary:  "moves a random centre to a random point, and keeps what two Lloyd steps show to be better",
		Notes:    "With descent=hartigan or fast, a copy of each partition that it keeps is finished by that descent.",
		Citation: "P. Fränti (2018). Efficiency of random swap clustering. Journal of Big Data 5, 13.",
	}
}

func (a randomSwap) Run(p *Problem) error {
	best, trial := p.startFrom(a.firstCenters(p)), p.scanner.NewPartition()
	bestCost := p.descend(best, oneStep)
	repair := descentRule{steps: a.Steps, empty: refillEmpty}
	for swap := 0; swap < a.Swaps && !p.Done(); swap++ {
		trial.CopyFrom(best)
		trial.Relocate(p.rand.IntN(p.k), p.randomPoint())
		cost := p.descend(trial, repair)
		if !improves(cost, bestCost) {
			continue
		}
		best, trial, bestCost = trial, best, cost
		p.Propose(best.Centers, bestCost)
		if a.Descent != lloydDescent {
			// On a copy, since two steps after a swap would seldom beat a finished partition.
			trial.CopyFrom(best)
			p.descend(trial, a.toOptimum())
		}
	}
	return nil
}

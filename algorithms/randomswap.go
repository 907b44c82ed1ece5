package algorithms

// randomSwap is the standard random swap search.
type randomSwap struct {
	Swaps int `param:"swaps" min:"1" help:"swaps to try"`
	Steps int `param:"steps" min:"1" help:"Lloyd steps after each swap"`
}

func newRandomSwap() randomSwap { return randomSwap{Swaps: 5000, Steps: 2} }

func (randomSwap) Info() Info {
	return Info{
		Name: "random-swap", Revision: 1, Source: Standard, Objective: SSE,
		Summary:  "moves a random centre to a random point, and keeps what two Lloyd steps show to be better",
		Citation: "P. Fränti (2018).",
	}
}

func (a randomSwap) Run(p *Problem) error {
	best, trial := p.startFrom(p.RandomRows()), p.scanner.NewPartition()
	if !p.step(best, refillEmpty) {
		return nil
	}
	p.Propose(best.Centers, best.Cost())
	for swap := 0; swap < a.Swaps && !p.Done(); swap++ {
		trial.CopyFrom(best)
		trial.Relocate(p.rand.IntN(p.k), p.randomPoint())
		steps := 0
		for steps < a.Steps && p.step(trial, refillEmpty) {
			steps++
		}
		if steps > 0 && improves(trial.Cost(), best.Cost()) {
			best, trial = trial, best
			p.Propose(best.Centers, best.Cost())
		}
	}
	return nil
}

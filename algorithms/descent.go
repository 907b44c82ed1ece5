package algorithms

// descent is the objective's own local search from random rows. A budget restarts it.
type descent struct{}

func (descent) Info() Info {
	return Info{
		Name: "descent", Revision: 1, Source: Standard, Objective: Contest, Accepts: AnyWithDescent,
		Summary: "the objective's own local search, from random rows",
	}
}

func (descent) Run(p *Problem) error {
	p.improve(p.RandomRows(), descentRule{steps: longestDescent, empty: refillEmpty})
	return nil
}

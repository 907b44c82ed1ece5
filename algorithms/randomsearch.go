package algorithms

// randomSearch is the floor that any method should beat. A run is one draw,
// and the budget restarts it.
type randomSearch struct{}

func (randomSearch) Info() Info {
	return Info{
		Name: "random-search", Revision: 1, Source: Standard, Objective: Contest, Accepts: AnyObjective,
		Summary: "the best of many draws of random rows",
	}
}

func (randomSearch) Run(p *Problem) error {
	centers := p.RandomRows()
	p.Propose(centers, p.Cost(centers))
	return nil
}

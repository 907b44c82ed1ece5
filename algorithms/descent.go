package algorithms

// descent is the objective's own local search from random rows. A budget restarts it.
type descent struct {
	localSearch
	seeding
}

func newDescent() descent { return descent{localSearch: defaultLocalSearch, seeding: defaultSeeding} }

func (descent) Info() Info {
	return Info{
		Name: "descent", Revision: 1, Source: Standard, Objective: Contest, Accepts: AnyWithDescent,
		Summary: "the objective's own local search, from random rows",
	}
}

func (a descent) Run(p *Problem) error {
	p.improve(a.firstCenters(p), a.toOptimum())
	return nil
}

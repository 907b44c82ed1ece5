package algorithms

// abc is the standard artificial bee colony on k centres.
type abc struct {
	Sources int `param:"sources" min:"2" max:"100000" tune:"2..100,log" help:"number of food sources"`
	bees
	Cycles int `param:"cycles" min:"1" tune:"10..2000,log" help:"rounds of the three phases"`
	memetic
}

func newABC() abc {
	return abc{Sources: 20, bees: bees{Limit: 100}, Cycles: 100, memetic: defaultMemetic}
}

func (a abc) Info() Info {
	return Info{
		Name: "abc", Revision: 1, Source: Standard, Objective: Contest, Accepts: a.accepts(),
		Summary: "artificial bee colony on k centres",
		Citation: "D. Karaboga (2005). An idea based on honey bee swarm for numerical optimization. " +
			"Technical Report TR06, Erciyes University.",
	}
}

func (a abc) Run(p *Problem) error {
	s := newSwarm(p, a.Sources, a.memetic)
	s.repeat(a.Cycles, func() { s.forage(a.Limit) })
	return nil
}

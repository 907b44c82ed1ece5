package algorithms

// abc is the standard artificial bee colony on k centres.
type abc struct {
	Sources int `param:"sources" min:"2" max:"100000" help:"number of food sources"`
	Limit   int `param:"limit" min:"1" help:"failures after which a scout replaces a source"`
	Cycles  int `param:"cycles" min:"1" help:"rounds of the three phases"`
	objective
}

func newABC() abc { return abc{Sources: 20, Limit: 100, Cycles: 100, objective: defaultObjective} }

func (a abc) Info() Info {
	return Info{
		Name: "abc", Revision: 1, Source: Standard, Objective: a.Objective,
		Summary:  "artificial bee colony on k centres",
		Citation: "D. Karaboga (2005).",
	}
}

func (a abc) Run(p *Problem) error {
	s := newSwarm(p, a.Sources, a.on(p))
	for cycle := 0; cycle < a.Cycles && !p.Done(); cycle++ {
		s.forage(a.Limit)
	}
	return nil
}

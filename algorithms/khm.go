package algorithms

// khm is k-harmonic means in its standard form, with a shortened step.
type khm struct {
	power
	Tries int `param:"tries" min:"1" help:"most steps to try"`
}

func newKHM() khm { return khm{defaultPower, 500} }

func (khm) Info() Info {
	return Info{
		Name: "khm", Revision: 1, Source: Standard, Objective: KHM,
		Summary:  "k-harmonic means from random rows",
		Notes:    "The plain update does not converge on some data for p > 3, so a step goes 2/p of the way, and half as far after a failure.",
		Citation: "B. Zhang (2000); G. Hamerly and C. Elkan (2002).",
	}
}

func (a khm) Run(p *Problem) error {
	p.descendHarmonic(p.RandomRows(), a.P, a.Tries, p.Propose)
	return nil
}

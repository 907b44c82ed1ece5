package algorithms

// harmonicUpdate chooses the step of k-harmonic means.
type harmonicUpdate struct {
	Update string `param:"update" choices:"damped,plain" help:"a step that always descends, or the papers' whole step"`
	localSearch
}

var dampedUpdate = harmonicUpdate{Update: "damped", localSearch: defaultLocalSearch}

// rule returns a descent of at most so many steps.
func (u harmonicUpdate) rule(steps int) descentRule {
	return descentRule{kind: u.Descent, steps: steps, plain: u.Update == "plain", empty: refillEmpty}
}

// khm is k-harmonic means in its standard form.
type khm struct {
	Tries int `param:"tries" min:"1" tune:"10..1000,log" help:"most steps to try"`
	harmonicUpdate
}

func newKHM() khm { return khm{Tries: 500, harmonicUpdate: dampedUpdate} }

func (khm) Info() Info {
	return Info{
		Name: "khm", Revision: 1, Source: Standard, Objective: KHM,
		Summary: "k-harmonic means from random rows",
		Notes: "The plain update does not converge on some data for p > 3, so by default a step goes 2/p of the way, " +
			"and half as far after a failure. With update=plain the answer is the best centres met.",
		Citation: "B. Zhang (2000). Generalized k-harmonic means. " +
			"Technical Report HPL-2000-137, Hewlett-Packard Laboratories; " +
			"G. Hamerly and C. Elkan (2002). Alternatives to the k-means algorithm that find better clusterings. " +
			"Proceedings of the 11th International Conference on Information and Knowledge Management, 600–607.",
	}
}

func (a khm) Run(p *Problem) error {
	p.improve(p.RandomRows(), a.rule(a.Tries))
	return nil
}

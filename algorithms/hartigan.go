package algorithms

// hartigan is the standard search by single moves, which escapes many of
// Lloyd's fixed points.
type hartigan struct{}

func (hartigan) Info() Info {
	return Info{
		Name: "hartigan", Revision: 1, Source: Standard, Objective: SSE,
		Summary:  "moves single points while that lowers the sum of squares",
		Citation: "J. Hartigan (1975).",
	}
}

func (hartigan) Run(p *Problem) error {
	part := p.startFrom(p.RandomRows())
	if p.step(part, refillEmpty) {
		p.Propose(part.Centers, part.Cost())
		for i := 0; i < longestDescent && p.sweep(part); {
			i++
		}
	}
	return nil
}

package algorithms

// hartigan is the standard search by single moves, which escapes many of
// Lloyd's fixed points.
type hartigan struct{ seeding }

func newHartigan() hartigan { return hartigan{defaultSeeding} }

func (hartigan) Info() Info {
	return Info{
		Name: "hartigan", Revision: 1, Source: Standard, Objective: SSE,
		Summary:  "moves single points while that lowers the sum of squares",
		Citation: "J. Hartigan (1975). Clustering Algorithms. Wiley.",
	}
}

func (a hartigan) Run(p *Problem) error {
	part := p.startFrom(a.firstCenters(p))
	p.descend(part, oneStep)
	sweeps := p.newSquaresDescent(part, localSearch{Descent: hartiganDescent}.toOptimum())
	sweeps.sharpen()
	return nil
}

// oneStep is the Lloyd step that turns first centres into a partition.
var oneStep = descentRule{steps: 1, empty: refillEmpty, propose: true}

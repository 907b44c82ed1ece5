package algorithms

import "math"

// de is differential evolution, in the form rand/1/bin.
type de struct {
	Population int     `param:"population" min:"4" max:"100000" tune:"4..200,log" help:"number of individuals"`
	F          float64 `param:"f" min:"0" max:"2" tune:"0.1..1" help:"weight of the difference"`
	CR         float64 `param:"cr" min:"0" max:"1" tune:"0..1" help:"chance that a coordinate comes from the mutant"`
	evolution
}

func newDE() de { return de{Population: usualPopulation, F: 0.5, CR: 0.9, evolution: defaultEvolution} }

func (a de) Info() Info {
	return Info{
		Name: "de", Revision: 1, Source: Standard, Objective: Contest, Accepts: a.accepts(),
		Summary: "differential evolution, rand/1/bin",
		Notes:   "A coordinate that leaves the box is drawn afresh, as in SciPy and pygmo.",
		Citation: "R. Storn and K. Price (1997). Differential evolution: a simple and efficient heuristic for " +
			"global optimization over continuous spaces. Journal of Global Optimization 11(4), 341–359.",
	}
}

func (a de) Check(data *Data, k int) error { return checkRoom(a.Population, data, k) }

func (a de) Run(p *Problem) error {
	pop := a.newPopulation(p, dataFrame(p))
	pop.greedy = true
	pop.fill(a.Population)
	for pop.running() {
		pop.moveAll(func(target int, trial []float64) { a.vary(pop, target, trial) })
	}
	return nil
}

// vary crosses a member with a mutant made of three others.
func (a de) vary(pop *population, target int, trial []float64) {
	first := drawExcept(pop.rand, a.Population, target)
	second := drawExcept(pop.rand, a.Population, target, first)
	third := drawExcept(pop.rand, a.Population, target, first, second)
	base, plus, minus := pop.members[first].x, pop.members[second].x, pop.members[third].x
	for i := range trial {
		trial[i] = base[i] + float64(a.F*(plus[i]-minus[i]))
	}
	crossBinomially(pop.rand, a.CR, trial, pop.members[target].x)
	for i, v := range trial {
		if v < pop.low[i] || v > pop.high[i] {
			trial[i] = pop.drawCoordinate(i)
		}
	}
}

// crossBinomially keeps one random coordinate of a mutant, and each other at
// some rate. The rest become the parent's.
func crossBinomially(r *Rand, rate float64, mutant, parent []float64) {
	forced := r.IntN(len(mutant))
	kept := mutant[forced]
	for i, own := range parent[:len(mutant)] {
		u, _ := r.Pair()
		mutant[i] = either(u < rate, mutant[i], own)
	}
	mutant[forced] = kept
}

// either returns a if the condition holds, and else b. It has no branch, which
// would be mispredicted on a random condition.
func either(condition bool, a, b float64) float64 {
	chosen, other := math.Float64bits(b), math.Float64bits(a)
	if condition {
		chosen = other
	}
	return math.Float64frombits(chosen)
}

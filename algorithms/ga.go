package algorithms

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// ga is a real-coded genetic algorithm: binary tournaments, simulated binary
// crossover and polynomial mutation. The best of parents and children survive.
type ga struct {
	Population   int     `param:"population" min:"2" max:"100000" tune:"4..200,log" help:"number of individuals"`
	Crossover    float64 `param:"crossover" min:"0" max:"1" tune:"0.5..1" help:"chance that two parents are crossed"`
	CrossoverEta float64 `param:"eta-c" min:"0" max:"1000" tune:"1..40,log" help:"the higher, the nearer a parent"`
	Mutations    float64 `param:"mutations" min:"0" tune:"0.25..4,log" help:"coordinates mutated in a child, on average"`
	MutationEta  float64 `param:"eta-m" min:"0" max:"1000" tune:"2..100,log" help:"the higher, the smaller a mutation"`
	evolution
}

func newGA() ga {
	return ga{
		Population: usualPopulation, Crossover: 0.9, CrossoverEta: 15, Mutations: 1, MutationEta: 20,
		evolution: defaultEvolution,
	}
}

func (a ga) Info() Info {
	return Info{
		Name: "ga", Revision: 1, Source: Standard, Objective: Contest, Accepts: a.accepts(),
		Summary: "real-coded genetic algorithm",
		Notes:   "A child that leaves the box is clamped to it, and one that copies its parent is mutated.",
		Citation: "K. Deb and R. B. Agrawal (1995). Simulated binary crossover for continuous search space. " +
			"Complex Systems 9(2), 115–148.",
	}
}

func (a ga) Check(data *Data, k int) error { return checkRoom(a.Population, data, k) }

func (a ga) Run(p *Problem) error {
	pop := a.newPopulation(p, dataFrame(p))
	pop.fill(a.Population)
	sibling := make([]float64, len(pop.low))
	crossed := false
	var everyone []solution
	for pop.running() {
		children := pop.step(a.Population, func(i int, child []float64) {
			if i%2 == 0 {
				crossed = a.mate(pop, child, sibling)
			} else {
				copy(child, sibling)
			}
			a.mutate(pop, child, !crossed)
		})
		everyone = append(append(everyone[:0], pop.members...), children...)
		slices.SortStableFunc(everyone, cheaperFirst)
		copy(pop.members, everyone)
		copy(children, everyone[a.Population:])
	}
	return nil
}

func (pop *population) tournament() solution {
	first := pop.rand.IntN(len(pop.members))
	second := drawExcept(pop.rand, len(pop.members), first)
	if pop.members[second].cost < pop.members[first].cost {
		return pop.members[second]
	}
	return pop.members[first]
}

// mate sets two children, and reports whether they differ from their parents.
// Crossover spreads half of the coordinates about the parents' mean.
func (a ga) mate(pop *population, first, second []float64) (crossed bool) {
	copy(first, pop.tournament().x)
	copy(second, pop.tournament().x)
	if pop.rand.Float64() >= a.Crossover {
		return false
	}
	for i := range first {
		choice, u := pop.rand.Pair()
		if choice >= 0.5 || first[i] == second[i] {
			continue
		}
		mean := float64((first[i] + second[i]) / 2)
		offset := float64(a.spread(u) * (first[i] - second[i]) / 2)
		offset = either(choice < 0.25, offset, -offset)
		first[i], second[i] = mean+offset, mean-offset
		crossed = true
	}
	return crossed
}

// spread turns a uniform draw into the ratio of the children's distance to the parents'.
func (a ga) spread(u float64) float64 {
	return repro.Pow(either(u <= 0.5, 2*u, 1/(2*(1-u))), 1/(a.CrossoverEta+1))
}

// mutate changes at least one coordinate if it must, since a copy would waste an evaluation.
func (a ga) mutate(pop *population, child []float64, must bool) {
	rate := a.Mutations / float64(len(child))
	for i := range child {
		choice, u := pop.rand.Pair()
		if choice < rate {
			child[i] += a.shift(u, pop.high[i]-pop.low[i])
			must = false
		}
	}
	if must && a.Mutations > 0 {
		i := pop.rand.IntN(len(child))
		child[i] += a.shift(pop.rand.Float64(), pop.high[i]-pop.low[i])
	}
}

// shift turns a uniform draw into a move of less than the width, either way.
func (a ga) shift(u, width float64) float64 {
	size := float64(width * (1 - repro.Pow(2*min(u, 1-u), 1/(a.MutationEta+1))))
	return either(u < 0.5, -size, size)
}

package discretize

import (
	"context"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// ga is reconstructed: the bits and the fitness of mpso, and by default as many
// evaluations, under binary tournaments, uniform crossover, bit flips and
// elitism. The operators and their rates are the textbook ones.
type ga struct {
	coding
	Population  int     `param:"population" min:"2" max:"10000" help:"number of individuals"`
	Generations int     `param:"generations" min:"0" max:"1000000" help:"number of generations"`
	Crossover   float64 `param:"crossover" min:"0" max:"1" help:"chance that a child has two parents"`
	Flips       float64 `param:"flips" min:"0" help:"bits flipped in a child, on average"`
}

func newGA() ga {
	return ga{coding: defaultCoding, Population: 30, Generations: 50, Crossover: 0.8, Flips: 1}
}

func (ga) Info() algorithms.Info {
	return algorithms.Info{
		Name: "ga", Revision: 2, Source: algorithms.Reconstructed, Objective: objective,
		Summary: "genetic algorithm with a bit for each candidate cut",
		Notes: "It has the bits, the start, the fitness and the evaluations of mpso. " +
			"Binary tournaments, uniform crossover, bit flips, one elite and their rates are our choices.",
		Citation: "W. Zhao, W. Dai and B. Cai (2003). Genetic algorithms in the discretization of " +
			"continuous attributes of decision tables. Systems Engineering: Theory and Practice 2003(1), 62-67.",
	}
}

func (g ga) search(ctx context.Context, t *Table, rng *repro.Rand) (selection, error) {
	b := t.newBlocks()
	open := g.openCuts(t)
	parents, err := g.newPopulation(t, b, open, g.Population, rng)
	if err != nil {
		return nil, err
	}
	children := parents.clone()
	for range g.Generations {
		for i := range children {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			g.breed(children[i].kept, parents, open, rng)
			children[i].evaluate(t, b)
		}
		elite, _ := parents.extremes()
		_, worst := children.extremes()
		children[worst].set(&parents[elite])
		parents, children = children, parents
	}
	best, _ := parents.extremes()
	return parents[best].kept, nil
}

// breed takes each open bit from either parent, and flips a few.
func (g ga) breed(child selection, parents population, open []int32, rng *repro.Rand) {
	first := parents.tournament(rng)
	second := first
	if rng.Float64() < g.Crossover {
		second = parents.tournament(rng)
	}
	pair := [2]selection{first, second}
	flipRate := g.Flips / float64(len(open))
	for _, cut := range open {
		side, flip := rng.Pair()
		inherited := pair[bit(side < 0.5)][cut]
		child[cut] = inherited != (flip < flipRate)
	}
}

func (p population) tournament(rng *repro.Rand) selection {
	a, b := &p[rng.IntN(len(p))], &p[rng.IntN(len(p))]
	if b.fitterThan(a) {
		return b.kept
	}
	return a.kept
}

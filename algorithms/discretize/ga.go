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
	Population  int     `param:"population" min:"2" max:"10000" help:"number of individuals"`
	Generations int     `param:"generations" min:"0" max:"1000000" help:"number of generations"`
	Crossover   float64 `param:"crossover" min:"0" max:"1" help:"chance that a child has two parents"`
	Flips       float64 `param:"flips" min:"0" help:"bits flipped in a child, on average"`
}

func newGA() ga { return ga{Population: 30, Generations: 50, Crossover: 0.8, Flips: 1} }

func (ga) Info() algorithms.Info {
	return algorithms.Info{
		Name: "ga", Revision: 1, Source: algorithms.Reconstructed, Objective: objective,
		Summary:  "genetic algorithm with a bit for each candidate cut",
		Notes:    "It has the bits, the fitness and the evaluations of mpso. Binary tournaments, uniform crossover, bit flips, one elite and their rates are our choices.",
		Citation: "W. Zhao, W. Dai and B. Cai (2003). Genetic algorithms in the discretization of continuous attributes of decision tables. Systems Engineering: Theory and Practice 2003(1), 62-67.",
	}
}

func (g ga) search(ctx context.Context, t *Table, rng *repro.Rand) (selection, error) {
	b := t.newBlocks()
	parents, err := newPopulation(t, b, g.Population, rng)
	if err != nil {
		return nil, err
	}
	children := parents.clone()
	for range g.Generations {
		for i := range children {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			g.breed(children[i].kept, parents, rng)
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

func (g ga) breed(child selection, parents population, rng *repro.Rand) {
	pair := [2]selection{parents.tournament(rng)}
	if pair[1] = pair[0]; rng.Float64() < g.Crossover {
		pair[1] = parents.tournament(rng)
	}
	rate := g.Flips / float64(len(child))
	for c := range child {
		side, flip := rng.Pair()
		child[c] = pair[bit(side < 0.5)][c] != (flip < rate)
	}
}

func (p population) tournament(rng *repro.Rand) selection {
	a, b := &p[rng.IntN(len(p))], &p[rng.IntN(len(p))]
	if b.fitterThan(a) {
		return b.kept
	}
	return a.kept
}

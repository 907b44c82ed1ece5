package discretize

import (
	"context"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// minCuts is our own. Keeping γ is a set cover: each pair of rows of different
// class needs a cut between them. From the answer of md, it drops a cut whenever
// all pairs are separated, and moves cuts until they are again.
type minCuts struct {
	Effort float64 `param:"effort" min:"0" max:"100000" help:"how long to search, as a multiple of the usual work"`
}

func newMinCuts() minCuts { return minCuts{Effort: 1} }

func (minCuts) Info() algorithms.Info {
	return algorithms.Info{
		Name: Default, Revision: 1, Source: algorithms.Original, Objective: objective,
		Summary: "weighted local search for the fewest cuts, from the answer of md",
	}
}

// The search ends on a count of work, never on a time, so that it replays. A
// unit takes a little over a nanosecond. Small tables end sooner, after so many
// moves without gain that each cut could have tried each place several times.
const (
	baseWork     = 5.5e8
	workPerValue = 100
	basePatience = 1000
	triesPerMove = 5
)

func (m minCuts) search(ctx context.Context, t *Table, rng *repro.Rand) (selection, error) {
	kept, err := md{}.search(ctx, t, rng)
	if err != nil {
		return nil, err
	}
	t.prune(t.columns, kept)
	c := newCover(t, kept, rng)
	n, d := t.Dims()
	budget := m.Effort * float64(baseWork+workPerValue*n*d)
	patience := m.Effort * float64(basePatience+triesPerMove*len(c.slots)*t.candidates)
	best, gainedAt := c.cuts(), 0
	for len(best) > 1 && float64(c.work) < budget && float64(c.moves-gainedAt) < patience {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		c.survey()
		if len(c.open()) > 0 {
			c.move()
		} else {
			best, gainedAt = c.cuts(), c.moves
			c.drop()
		}
	}
	clear(kept)
	for _, cut := range best {
		kept[cut] = true
	}
	t.prune(t.columns, kept)
	return kept, nil
}

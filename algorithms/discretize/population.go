package discretize

import (
	"fmt"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// An individual of mpso or ga is a bit for each candidate cut.
type individual struct {
	kept selection
	// pure and cuts make up the fitness α·(P − L)/P + β·γ, for L cuts of P,
	// with weights such that no saving of cuts pays for a lost row.
	pure, cuts int
}

func (a *individual) fitterThan(b *individual) bool {
	return a.pure > b.pure || a.pure == b.pure && a.cuts < b.cuts
}

func (a *individual) set(b *individual) {
	a.kept, a.pure, a.cuts = append(a.kept[:0], b.kept...), b.pure, b.cuts
}

// evaluate sets the fitness, using b as working space.
func (a *individual) evaluate(t *Table, b *blocks) {
	b.reset()
	b.divide(t.columns, a.kept)
	a.pure, a.cuts = b.pureRows(t.classes), a.kept.count()
}

type population []individual

// maxBits bounds the size of a population times the candidate cuts, and so its
// memory: a particle takes six bytes a bit.
const maxBits = 200_000_000

// newPopulation returns individuals that keep each cut with even chances.
func newPopulation(t *Table, b *blocks, size int, rng *repro.Rand) (population, error) {
	if t.candidates > maxBits/size {
		return nil, fmt.Errorf("a population of %d on %d candidate cuts is above the limit of %d bits; use a smaller one, or %s",
			size, t.candidates, maxBits, Default)
	}
	p := make(population, size)
	for i := range p {
		p[i].kept = make(selection, t.candidates)
		for c := range p[i].kept {
			p[i].kept[c] = rng.Uint64()&1 == 1
		}
		p[i].evaluate(t, b)
	}
	return p, nil
}

// extremes returns the first of the fittest and the first of the least fit.
func (p population) extremes() (best, worst int) {
	for i := range p {
		if p[i].fitterThan(&p[best]) {
			best = i
		}
		if p[worst].fitterThan(&p[i]) {
			worst = i
		}
	}
	return best, worst
}

func (p population) clone() population {
	twins := make(population, len(p))
	for i := range p {
		twins[i].set(&p[i])
	}
	return twins
}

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
	if a.pure != b.pure {
		return a.pure > b.pure
	}
	return a.cuts < b.cuts
}

func (a *individual) set(b *individual) {
	a.kept = append(a.kept[:0], b.kept...)
	a.pure, a.cuts = b.pure, b.cuts
}

// evaluate sets the fitness, using b as working space.
func (a *individual) evaluate(t *Table, b *blocks) {
	b.reset()
	b.divide(t.columns, a.kept)
	a.pure = b.pureRows(t.classes)
	a.cuts = a.kept.count()
}

// coding holds what Wang's text leaves open about the bits of mpso. ga shares it.
// A boundary cut has more than one class in the two values beside it. At the
// start each bit is set with even chances, or with a chance drawn once for the
// individual: uniformly (density), or on a logarithmic scale (sparse).
type coding struct {
	Candidates string `param:"candidates" choices:"boundary,all" help:"which cuts get a bit"`
	Start      string `param:"start" choices:"sparse,density,even" help:"how many bits start set"`
}

// defaultCoding is the reading under which both methods keep fewest cuts.
var defaultCoding = coding{Candidates: "boundary", Start: "sparse"}

// openCuts returns the cuts that a search may keep, in ascending order.
func (c coding) openCuts(t *Table) []int32 {
	var open []int32
	for a := range t.columns {
		column := &t.columns[a]
		labels := t.labelOfEachValue(column)
		for cut := column.first; cut < column.last; cut++ {
			below, above := labels[cut-column.first], labels[cut-column.first+1]
			isBoundary := below == mixed || below != above
			if isBoundary || c.Candidates == "all" {
				open = append(open, cut)
			}
		}
	}
	return open
}

// labelOfEachValue returns the label that the rows with each value share, or mixed.
func (t *Table) labelOfEachValue(c *column) []int32 {
	values := blocks{
		of:      make([]int32, len(c.places)),
		count:   int32(len(c.values)),
		scratch: make([]int32, len(c.values)),
	}
	for row, place := range c.places {
		values.of[row] = place - c.first
	}
	return values.labelOfEach(t.labels)
}

// draw returns a random selection of the open cuts.
func (c coding) draw(t *Table, open []int32, rng *repro.Rand) selection {
	kept := make(selection, t.candidates)
	if c.Start == "even" {
		for _, cut := range open {
			kept[cut] = rng.Uint64()&1 == 1
		}
		return kept
	}
	density := rng.Float64()
	if c.Start == "sparse" {
		// Between one cut and all, each order of magnitude is as likely as the next.
		density = repro.Pow(float64(max(1, len(open))), -density)
	}
	for _, cut := range open {
		kept[cut] = rng.Float64() < density
	}
	return kept
}

type population []individual

// maxBits bounds the size of a population times the candidate cuts, and so its
// memory: a particle takes six bytes a bit.
const maxBits = 200_000_000

// newPopulation returns random individuals, using b as working space.
func (c coding) newPopulation(t *Table, b *blocks, open []int32, size int, rng *repro.Rand) (population, error) {
	if t.candidates > maxBits/size {
		return nil, fmt.Errorf(
			"a population of %d on %d candidate cuts is above the limit of %d bits; use a smaller one, or %s",
			size, t.candidates, maxBits, Default)
	}
	p := make(population, size)
	for i := range p {
		p[i].kept = c.draw(t, open, rng)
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

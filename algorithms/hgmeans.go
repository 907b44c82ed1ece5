package algorithms

import (
	"cmp"
	"math"
	"slices"
)

// hgMeans is the standard hybrid genetic search over Lloyd optima.
type hgMeans struct {
	Population int `param:"population" min:"1" max:"100000" tune:"2..50,log" help:"survivors of each cull"`
	Stall      int `param:"stall" min:"1" tune:"50..5000,log" help:"stop after so many children without gain"`
	Children   int `param:"children" min:"0" help:"most children in all"`
	localSearch
	seeding
}

func newHGMeans() hgMeans {
	return hgMeans{Population: 10, Stall: 500, Children: 5000, localSearch: defaultLocalSearch, seeding: defaultSeeding}
}

func (hgMeans) Info() Info {
	return Info{
		Name: "hg-means", Revision: 1, Source: Standard, Objective: SSE,
		Summary: "genetic search over k-means optima, crossing parents by matching their centres",
		Notes:   "Beyond 200 centres, the parents are matched part by part, since the exact matching takes cubic time.",
		Citation: "D. Gribel and T. Vidal (2019). HG-means: a scalable hybrid genetic algorithm for " +
			"minimum sum-of-squares clustering. Pattern Recognition 88, 569–583.",
	}
}

func (a hgMeans) Run(p *Problem) error {
	b := &breeding{Problem: p, search: a.localSearch, best: math.Inf(1)}
	b.raise(a.firstCenters(p), p.rand.Float64())
	for len(b.members) < a.Population && !p.Done() {
		b.raise(a.firstCenters(p), p.rand.Float64())
	}
	for child := 0; child < a.Children && b.stalled < a.Stall && !p.Done(); child++ {
		b.breed()
		if len(b.members) >= 2*a.Population {
			b.cull(a.Population)
		}
	}
	return nil
}

type individual struct {
	centers []float64
	cost    float64
	mix     float64 // the chance that a mutation draws its point by distance
}

// A child's mix lies in a range this wide about the mean of its parents'.
const mixRange = 0.4

// A breeding is one run of hg-means.
type breeding struct {
	*Problem
	search  localSearch
	members []individual
	best    float64
	stalled int // individuals since the best improved
}

// raise takes centres to a local optimum, and adds that to the population.
func (b *breeding) raise(centers []float64, mix float64) {
	part, cost := b.converge(centers, b.search)
	copy(centers, part.Centers)
	b.members = append(b.members, individual{centers: centers, cost: cost, mix: mix})
	b.stalled++
	if improves(cost, b.best) {
		b.best = cost
		b.stalled = 0
	}
}

func (b *breeding) breed() {
	mother, father := b.tournament(), b.tournament()
	centers := b.cross(mother.centers, father.centers)
	mix := float64((mother.mix+father.mix)/2) + float64(mixRange*(b.rand.Float64()-0.5))
	mix = min(1, max(0, mix))
	b.mutate(centers, mix)
	b.raise(centers, mix)
}

func (b *breeding) tournament() individual {
	one := b.members[b.rand.IntN(len(b.members))]
	other := b.members[b.rand.IntN(len(b.members))]
	if other.cost < one.cost {
		return other
	}
	return one
}

// cross pairs the parents' centres at the least total distance, and takes one of each pair.
func (b *breeding) cross(mother, father []float64) []float64 {
	child, d := slices.Clone(mother), b.scanner.D
	for j, partner := range pairCenters(mother, father, d) {
		if b.rand.IntN(2) == 0 {
			copy(child[j*d:], father[partner*d:][:d])
		}
	}
	return child
}

// mutate moves a random centre to a point.
func (b *breeding) mutate(centers []float64, mix float64) {
	d := b.scanner.D
	rest, last := centers[:len(centers)-d], centers[len(centers)-d:]
	copy(centers[b.rand.IntN(b.k)*d:], last)
	byDistance := b.k > 1 && b.rand.Float64() < mix
	if byDistance && b.chargeFor(rest) {
		b.cover().Reset(rest)
		copy(last, b.cover().Draw(b.rand))
	} else {
		copy(last, b.randomPoint())
	}
}

// cull removes clones, and then the worst, until size are left.
func (b *breeding) cull(size int) {
	slices.SortStableFunc(b.members, func(x, y individual) int { return cmp.Compare(x.cost, y.cost) })
	for i := len(b.members) - 1; i > 0 && len(b.members) > size; i-- {
		clone := !improves(b.members[i-1].cost, b.members[i].cost)
		if clone {
			b.members = slices.Delete(b.members, i, i+1)
		}
	}
	b.members = b.members[:size]
}

package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// breathing is standard breathing k-means.
type breathing struct {
	M int `param:"m" min:"1" tune:"1..30,log" help:"centres added and removed in the first cycles"`
	localSearch
	seeding
}

func newBreathing() breathing {
	return breathing{M: 5, localSearch: defaultLocalSearch, seeding: seeding{Start: kmeansPPStart}}
}

func (breathing) Info() Info {
	return Info{
		Name: "breathing", Revision: 1, Source: Standard, Objective: SSE,
		Summary:  "adds centres where the error is high, and removes those least missed",
		Citation: "B. Fritzke (2020). Breathing k-means. arXiv:2006.15666.",
	}
}

func (a breathing) Run(p *Problem) error {
	part, best := p.converge(a.firstCenters(p), a.localSearch)
	depth := min(a.M, p.k)
	for depth > 0 && !p.Done() {
		part, _ = p.converge(breatheIn(p, part, depth), a.localSearch)
		if !p.chargeFor(part.Centers) { // for the utilities
			break
		}
		var cost float64
		part, cost = p.converge(breatheOut(part, depth), a.localSearch)
		if improves(cost, best) {
			best = cost
		} else {
			depth--
		}
	}
	return nil
}

// breatheIn adds a centre beside each of the m with most error.
func breatheIn(p *Problem, part *geometry.Partition, m int) []float64 {
	const offsetShare = 0.01 // of the root mean squared distance
	centers := slices.Clone(part.Centers)
	offset := offsetShare * math.Sqrt(part.Cost()/float64(part.N))
	for _, j := range ascending(part.Costs)[p.k-m:] {
		for _, c := range part.Center(j) {
			centers = append(centers, c+float64(offset*(p.rand.Float64()-0.5)))
		}
	}
	return centers
}

// breatheOut removes the m centres whose loss costs least. It spares the
// nearest neighbour of each, since the two are cheap only one at a time.
func breatheOut(part *geometry.Partition, m int) (centers []float64) {
	k := len(part.Sizes)
	utilities := make([]float64, k)
	part.Utilities(utilities)
	removed, spared := make([]bool, k), map[int]bool{}
	left := m
	for _, j := range ascending(utilities) {
		if left == 0 || spared[j] {
			continue
		}
		removed[j] = true
		left--
		if len(spared)+m < k {
			spared[nearestOther(part, j)] = true
		}
	}
	for j := range k {
		if !removed[j] {
			centers = append(centers, part.Center(j)...)
		}
	}
	return centers
}

func nearestOther(part *geometry.Partition, j int) int {
	nearest, least := j, math.Inf(1)
	for other := range part.Sizes {
		distance := geometry.Distance(part.Center(j), part.Center(other))
		if other != j && distance < least {
			nearest, least = other, distance
		}
	}
	return nearest
}

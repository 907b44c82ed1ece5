package algorithms

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// breathing is standard breathing k-means.
type breathing struct {
	M int `param:"m" min:"1" help:"centres added and removed in the first cycles"`
}

func newBreathing() breathing { return breathing{M: 5} }

func (breathing) Info() Info {
	return Info{
		Name: "breathing", Revision: 1, Source: Standard, Objective: SSE,
		Summary:  "adds centres where the error is high, and removes those least missed",
		Citation: "B. Fritzke (2020).",
	}
}

func (a breathing) Run(p *Problem) error {
	part, best := p.converge(p.KMeansPP())
	for m := min(a.M, p.k); m > 0 && !p.Done(); {
		part, _ = p.converge(breatheIn(p, part, m))
		if !p.chargeFor(part.Centers) {
			break
		}
		var cost float64
		if part, cost = p.converge(breatheOut(part, m)); improves(cost, best) {
			best = cost
		} else {
			m--
		}
	}
	return nil
}

// ascending returns the indices of values from least to greatest.
func ascending(values []float64) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	sortBy(order, values)
	return order
}

func sortBy(indices []int, values []float64) {
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
}

// breatheIn adds a centre beside each of the m with most error.
func breatheIn(p *Problem, part *geometry.Partition, m int) []float64 {
	centers, offset := slices.Clone(part.Centers), 0.01*math.Sqrt(part.Cost()/float64(part.N))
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
	utilities, removed, spared := make([]float64, k), make([]bool, k), map[int]bool{}
	part.Utilities(utilities)
	left := m
	for _, j := range ascending(utilities) {
		if left == 0 || spared[j] {
			continue
		}
		removed[j] = true
		if left--; len(spared)+m < k {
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
		if distance := geometry.Distance(part.Center(j), part.Center(other)); other != j && distance < least {
			nearest, least = other, distance
		}
	}
	return nearest
}

package algorithms

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/assign"
	"github.com/swarmbench/swarmbench/internal/geometry"
)

// hgMeans is the standard hybrid genetic search over Lloyd optima.
type hgMeans struct {
	Population int `param:"population" min:"1" max:"100000" help:"survivors of a cull, which comes at twice as many"`
	Stall      int `param:"stall" min:"1" help:"stop after so many children without gain"`
	Children   int `param:"children" min:"0" help:"most children in all"`
}

func newHGMeans() hgMeans { return hgMeans{Population: 10, Stall: 500, Children: 5000} }

func (hgMeans) Info() Info {
	return Info{
		Name: "hg-means", Revision: 1, Source: Standard, Objective: SSE,
		Summary:  "genetic search over k-means optima, crossing parents by matching their centres",
		Citation: "D. Gribel and T. Vidal (2019).",
	}
}

type individual struct {
	centers []float64
	cost    float64
	mix     float64 // the chance that a mutation draws its point by distance
}

func (a hgMeans) Run(p *Problem) error {
	var population []individual
	best, stalled := math.Inf(1), 0
	raise := func(centers []float64, mix float64) {
		part, cost := p.converge(centers)
		copy(centers, part.Centers)
		population = append(population, individual{centers, cost, mix})
		if stalled++; improves(cost, best) {
			best, stalled = cost, 0
		}
	}
	for len(population) == 0 || len(population) < a.Population && !p.Done() {
		raise(p.RandomRows(), p.rand.Float64())
	}
	tournament := func() individual {
		one, other := population[p.rand.IntN(len(population))], population[p.rand.IntN(len(population))]
		return slices.MinFunc([]individual{one, other}, byCost)
	}
	for child := 0; child < a.Children && stalled < a.Stall && !p.Done(); child++ {
		mother, father := tournament(), tournament()
		centers := p.cross(mother.centers, father.centers)
		mix := min(1, max(0, float64((mother.mix+father.mix)/2)+float64(0.4*(p.rand.Float64()-0.5))))
		p.mutate(centers, mix)
		if raise(centers, mix); len(population) >= 2*a.Population {
			population = cull(population, a.Population)
		}
	}
	return nil
}

func byCost(a, b individual) int { return cmp.Compare(a.cost, b.cost) }

// pairCenters returns, for each centre of a, its partner in b under the
// matching of least total distance.
func pairCenters(a, b []float64, d int) []int {
	k := len(a) / d
	distances := make([]float64, 0, k*k)
	for one := range slices.Chunk(a, d) {
		for other := range slices.Chunk(b, d) {
			distances = append(distances, math.Sqrt(geometry.Distance(one, other)))
		}
	}
	return assign.Solve(distances, k, k)
}

// cross takes one centre from each matched pair.
func (p *Problem) cross(mother, father []float64) []float64 {
	child, d := slices.Clone(mother), p.scanner.D
	for j, partner := range pairCenters(mother, father, d) {
		if p.rand.IntN(2) == 0 {
			copy(child[j*d:], father[partner*d:][:d])
		}
	}
	return child
}

// mutate moves a random centre to a point.
func (p *Problem) mutate(centers []float64, mix float64) {
	d := p.scanner.D
	rest, last := centers[:len(centers)-d], centers[len(centers)-d:]
	copy(centers[p.rand.IntN(p.k)*d:], last)
	if p.k > 1 && p.rand.Float64() < mix && p.chargeFor(rest) {
		p.cover().Reset(rest)
		copy(last, p.cover().Draw(p.rand))
	} else {
		copy(last, p.randomPoint())
	}
}

// cull removes clones, and then the worst, until size are left.
func cull(population []individual, size int) []individual {
	slices.SortStableFunc(population, byCost)
	for i := len(population) - 1; i > 0 && len(population) > size; i-- {
		if !improves(population[i-1].cost, population[i].cost) {
			population = slices.Delete(population, i, i+1)
		}
	}
	return population[:size]
}

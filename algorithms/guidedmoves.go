package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// spreadRows returns a random point from each of k equal stretches of the
// spatial order. That is free, and misses far fewer clusters than random rows.
func (p *Problem) spreadRows() []float64 {
	n, d := p.scanner.N, p.scanner.D
	centers := make([]float64, 0, p.k*d)
	for j := range p.k {
		from, to := int(int64(j)*int64(n)/int64(p.k)), int(int64(j+1)*int64(n)/int64(p.k))
		centers = append(centers, p.scanner.At(from+p.rand.IntN(to-from))...)
	}
	return centers
}

// A guide ranks the clusters of a partition. It looks at centres and sums only,
// never at points.
type guide struct {
	losses          []float64 // what merging with the partner would cost
	partners        []int
	errors          []float64 // of the partition last seen
	byLoss, byError []int     // both ascending

	stale   []bool
	members []int32
	center  []float64
}

// update looks again at the clusters whose error has changed, and at their partners.
func (g *guide) update(part *geometry.Partition) {
	k := len(part.Sizes)
	if g.errors == nil {
		g.losses, g.errors = make([]float64, k), slices.Repeat([]float64{math.NaN()}, k)
		g.partners, g.stale, g.center = make([]int, k), make([]bool, k), make([]float64, part.D)
		g.byLoss, g.byError = ascending(g.losses), ascending(g.losses)
	}
	if slices.Equal(g.errors, part.Costs) {
		return
	}
	for j, partner := range g.partners {
		g.stale[j] = g.errors[j] != part.Costs[j] || g.errors[partner] != part.Costs[partner]
	}
	for j, stale := range g.stale {
		if stale {
			g.losses[j] = math.Inf(1)
		}
	}
	for j, stale := range g.stale {
		for l := 0; stale && l < k; l++ {
			if l < j || !g.stale[l] {
				g.pair(part, j, l)
			}
		}
	}
	copy(g.errors, part.Costs)
	sortBy(g.byLoss, g.losses)
	sortBy(g.byError, g.errors)
}

// pair prices a merger by Ward's formula.
func (g *guide) pair(part *geometry.Partition, j, l int) {
	a, b := float64(part.Sizes[j]), float64(part.Sizes[l])
	loss := a * b / max(1, a+b) * geometry.Distance(part.Center(j), part.Center(l))
	if loss < g.losses[j] {
		g.losses[j], g.partners[j] = loss, l
	}
	if loss < g.losses[l] {
		g.losses[l], g.partners[l] = loss, j
	}
}

// drawRank favours the first ranks, and the less so the more moves have failed.
func (s *swapSearch) drawRank(failures int) int {
	mean := min(float64(s.k+2)/4, 0.3+float64(float64(failures)/2))
	return int(-mean*repro.Log(s.rand.Float64())) % s.k
}

// outlyingPoint draws from a few points of a cluster, by squared distance.
func (s *swapSearch) outlyingPoint(j int) []float64 {
	members := s.current.Members(s.guide.members[:0], j)
	if s.guide.members = members; len(members) == 0 {
		return s.randomPoint()
	}
	var points [8][]float64
	var distances [len(points)]float64
	for i := range points {
		points[i] = s.scanner.At(int(members[s.rand.IntN(len(members))]))
		distances[i] = geometry.Distance(points[i], s.current.Center(j))
	}
	return points[s.rand.Weighted(distances[:])]
}

// between returns the place a share of the way from centre j to a point of its cluster.
func (s *swapSearch) between(j int, share float64) []float64 {
	point := s.outlyingPoint(j)
	for t, c := range s.current.Center(j) {
		s.guide.center[t] = c + float64(share*(point[t]-c))
	}
	return s.guide.center
}

// splittingShare is how far towards a point a new centre should go to split a
// cluster. Among many dimensions, a centre on a point wins that point alone.
func (s *swapSearch) splittingShare() float64 { return min(1, 2/float64(s.scanner.D)) }

// swap moves a centre that is cheap to lose into a cluster with much error, to
// split it or to take its outliers.
func (s *swapSearch) swap(failures int) {
	from, into := s.guide.byLoss[s.drawRank(failures)], s.guide.byError[s.k-1-s.drawRank(failures)]
	share := 1.0
	if from != into && s.rand.IntN(2) == 0 {
		share = s.splittingShare()
	}
	s.trial.Relocate(from, s.between(into, share))
}

// swapPlainly pairs the centres cheapest to lose with the clusters of most
// error, while a split should pay for the loss. It returns the number of swaps.
func (s *swapSearch) swapPlainly(most int) (swaps int) {
	g := &s.guide
	typical, taken := g.errors[g.byError[s.k/2]], make([]bool, s.k)
	for _, from := range g.byLoss[:s.k/2] {
		into := g.byError[s.k-1-swaps]
		if swaps == most || g.losses[from] > g.errors[into]/2 || swaps > 0 && g.errors[into] < 1.5*typical {
			break
		}
		if taken[from] || from == into {
			continue
		}
		// A centre is cheap to lose only while its partner stays.
		taken[from], taken[into], taken[g.partners[from]] = true, true, true
		s.trial.Relocate(from, s.between(into, s.splittingShare()))
		swaps++
	}
	return swaps
}

// nudge moves a centre and its partner towards points of their own, which
// redraws their borders.
func (s *swapSearch) nudge() {
	first, share := s.rand.IntN(s.k), s.rand.Float64()
	for _, j := range [2]int{first, s.guide.partners[first]} {
		s.trial.Relocate(j, s.between(j, share))
	}
}

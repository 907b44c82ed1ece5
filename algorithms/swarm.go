package algorithms

import (
	"math"
	"slices"
)

// A particle is k centres with a velocity and a memory of its best position.
type particle struct {
	x, v, best     []float64
	cost, bestCost float64
	failures       int // bee moves since best last improved
}

// A swarm is particles under the method's objective. Its global best is the trial's proposal.
type swarm struct {
	memetic
	p         *Problem
	particles []particle
	best      []float64
	bestCost  float64
	unbounded bool // positions may leave the data's bounding box

	// These are set by any gain beyond noise, and cleared by whoever asks.
	globalGain, personalGain bool
}

// newSwarm starts each particle from random rows, at rest.
func newSwarm(p *Problem, size int, m memetic) *swarm {
	s := &swarm{memetic: m, p: p, bestCost: math.Inf(1)}
	for i := range size {
		s.particles = append(s.particles, particle{})
		s.redraw(&s.particles[i])
		if p.Done() {
			break
		}
	}
	return s
}

// redraw replaces a particle's position and personal best. The global best stays.
func (s *swarm) redraw(q *particle) {
	x := s.p.RandomRows()
	*q = particle{x: x, v: make([]float64, len(x)), best: slices.Clone(x), bestCost: math.Inf(1)}
	if s.best == nil {
		s.best = slices.Clone(x)
	}
	s.land(q, s.fitness(s.p, x))
}

// land notes the cost of a particle's position.
func (s *swarm) land(q *particle, cost float64) {
	q.cost = cost
	s.remember(q, q.x, cost)
}

// remember updates both bests, and reports whether the personal one improved.
func (s *swarm) remember(q *particle, x []float64, cost float64) bool {
	if !(cost < q.bestCost) {
		return false
	}
	s.personalGain = s.personalGain || improves(cost, q.bestCost)
	copy(q.best, x)
	q.bestCost = cost
	q.failures = 0
	if cost < s.bestCost {
		s.globalGain = s.globalGain || improves(cost, s.bestCost)
		copy(s.best, x)
		s.bestCost = cost
		s.p.Propose(x, cost)
	}
	return true
}

// each visits the particles in turn, while budget remains.
func (s *swarm) each(visit func(q *particle)) {
	for i := 0; i < len(s.particles) && !s.p.Done(); i++ {
		visit(&s.particles[i])
	}
}

// repeat runs so many rounds, while budget remains.
func (s *swarm) repeat(rounds int, round func()) {
	for i := 0; i < rounds && !s.p.Done(); i++ {
		round()
	}
}

// move moves a particle by its velocity.
func (s *swarm) move(q *particle) {
	for i, v := range q.v {
		q.x[i] += v
	}
	if !s.unbounded {
		s.clamp(q.x)
	}
}

func (s *swarm) clamp(x []float64) {
	low, high := s.p.scanner.Low, s.p.scanner.High
	for center := range slices.Chunk(x, len(low)) {
		clampInto(center, low, high)
	}
}

// motion holds the coefficients of the PSO move.
type motion struct {
	Inertia float64 `param:"inertia" tune:"0..1" help:"share of its velocity that a particle keeps"`
	C1      float64 `param:"c1" min:"0" tune:"0..3" help:"pull towards the personal best"`
	C2      float64 `param:"c2" min:"0" tune:"0..3" help:"pull towards the global best"`
}

// fly is one generation of PSO. Each particle sees the bests of those before it.
func (s *swarm) fly(m motion) {
	s.each(func(q *particle) {
		for i, x := range q.x {
			own, social := s.p.rand.Pair()
			toOwnBest := float64(m.C1 * own * (q.best[i] - x))
			toGlobalBest := float64(m.C2 * social * (s.best[i] - x))
			q.v[i] = float64(m.Inertia*q.v[i]) + toOwnBest + toGlobalBest
		}
		s.move(q)
		s.land(q, s.fitnessBelow(s.p, q.x, q.bestCost))
	})
}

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

// A swarm is particles under one objective. Its global best is the trial's proposal.
type swarm struct {
	p         *Problem
	evaluate  func(centers []float64) float64
	particles []particle
	best      []float64
	bestCost  float64
	unbounded bool // positions may leave the data's bounding box

	// These are set by any gain beyond noise, and cleared by whoever asks.
	globalGain, personalGain bool
}

// newSwarm starts each particle from random rows, at rest.
func newSwarm(p *Problem, size int, evaluate func([]float64) float64) *swarm {
	s := &swarm{p: p, evaluate: evaluate, bestCost: math.Inf(1)}
	for len(s.particles) < size && (len(s.particles) == 0 || !p.Done()) {
		s.particles = append(s.particles, particle{})
		s.redraw(&s.particles[len(s.particles)-1])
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
	s.land(q, s.evaluate(x))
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
	q.bestCost, q.failures = cost, 0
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

// advance moves a particle by its velocity and evaluates it there.
func (s *swarm) advance(q *particle) {
	for i, v := range q.v {
		q.x[i] += v
	}
	if !s.unbounded {
		s.clamp(q.x)
	}
	s.land(q, s.evaluate(q.x))
}

func (s *swarm) clamp(x []float64) {
	low, high := s.p.scanner.Low, s.p.scanner.High
	for center := range slices.Chunk(x, len(low)) {
		for t, v := range center {
			center[t] = min(max(v, low[t]), high[t])
		}
	}
}

// motion holds the coefficients of the PSO move.
type motion struct {
	Inertia float64 `param:"inertia" help:"share of its velocity that a particle keeps"`
	C1      float64 `param:"c1" min:"0" help:"pull towards the personal best"`
	C2      float64 `param:"c2" min:"0" help:"pull towards the global best"`
}

// fly is one generation of PSO. Each particle sees the bests of those before it.
func (s *swarm) fly(m motion) {
	s.each(func(q *particle) {
		for i, x := range q.x {
			own, social := s.p.rand.Pair()
			q.v[i] = float64(m.Inertia*q.v[i]) + float64(m.C1*own*(q.best[i]-x)) + float64(m.C2*social*(s.best[i]-x))
		}
		s.advance(q)
	})
}

// objective lets a general optimiser choose what it minimises.
type objective struct {
	Objective string `param:"objective" choices:"sse,khm,quantization" help:"what to minimise"`
	power
}

var defaultObjective = objective{SSE, defaultPower}

func (o objective) on(p *Problem) func([]float64) float64 {
	switch o.Objective {
	case KHM:
		return func(centers []float64) float64 { return p.KHMCost(centers, o.P) }
	case Quantization:
		return p.Quantization
	}
	return p.Cost
}

func (o objective) Check(data *Data, k int) error {
	if o.Objective != KHM {
		return nil
	}
	return o.power.Check(data, k)
}

package algorithms

// bees holds the parameter of the bee colony's phases.
type bees struct {
	Limit int `param:"limit" min:"1" tune:"5..1000,log" help:"failures after which a scout replaces a source"`
}

// movesPerSource is what a round evaluates, but for a scout: an employed bee's move and an onlooker's.
const movesPerSource = 2

// forage is one round of the artificial bee colony's three phases, with the
// personal bests as the food sources.
func (s *swarm) forage(limit int) {
	if s.p.Done() {
		return
	}
	trial := make([]float64, len(s.best))
	for source := range s.particles {
		s.exploit(source, trial)
	}
	appeal := s.appeal()
	for range s.particles {
		s.exploit(s.p.rand.Weighted(appeal), trial)
	}
	s.scout(limit)
}

// appeal returns the weight with which onlookers choose each source.
func (s *swarm) appeal() []float64 {
	least := s.particles[0].bestCost
	for _, q := range s.particles {
		least = min(least, q.bestCost)
	}
	weights := make([]float64, len(s.particles))
	for i, q := range s.particles {
		weights[i] = 1
		if q.bestCost > least {
			weights[i] = 0.9*least/q.bestCost + 0.1
		}
	}
	return weights
}

// exploit changes one coordinate of a source, relative to another source.
func (s *swarm) exploit(source int, trial []float64) {
	rand, count := s.p.rand, len(s.particles)
	q := &s.particles[source]
	other := &s.particles[(source+1+rand.IntN(count-1))%count]
	copy(trial, q.best)
	i := rand.IntN(len(trial))
	trial[i] += float64(signedDraw(rand) * (trial[i] - other.best[i]))
	s.clamp(trial)
	improved := s.remember(q, trial, s.fitnessBelow(s.p, trial, q.bestCost))
	if !improved {
		q.failures++
	}
}

// scout redraws the source with most failures, once they reach the limit.
func (s *swarm) scout(limit int) {
	stalest := &s.particles[0]
	s.each(func(q *particle) {
		if q.failures > stalest.failures {
			stalest = q
		}
	})
	if stalest.failures >= limit {
		s.redraw(stalest)
	}
}

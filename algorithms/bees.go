package algorithms

// forage is one round of the artificial bee colony's three phases, with the
// personal bests as the food sources.
func (s *swarm) forage(limit int) {
	if s.p.Done() {
		return
	}
	trial, weights := make([]float64, len(s.best)), make([]float64, len(s.particles))
	for i := range s.particles {
		s.exploit(i, trial)
	}

	least := s.particles[0].bestCost
	for _, q := range s.particles {
		least = min(least, q.bestCost)
	}
	for i, q := range s.particles {
		if weights[i] = 1; q.bestCost > least {
			weights[i] = 0.9*least/q.bestCost + 0.1
		}
	}
	for range s.particles {
		s.exploit(s.p.rand.Weighted(weights), trial)
	}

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

// exploit changes one coordinate of a source, relative to another source.
func (s *swarm) exploit(source int, trial []float64) {
	r, q := s.p.rand, &s.particles[source]
	other := s.particles[(source+1+r.IntN(len(s.particles)-1))%len(s.particles)]
	copy(trial, q.best)
	i, phi := r.IntN(len(trial)), float64(2*r.Float64())-1
	trial[i] += float64(phi * (trial[i] - other.best[i]))
	s.clamp(trial)
	if !s.remember(q, trial, s.evaluate(trial)) {
		q.failures++
	}
}

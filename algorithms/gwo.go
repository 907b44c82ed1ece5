package algorithms

import (
	"math"
	"slices"
)

// gwo is the grey wolf optimiser. Each wolf goes to the mean of three points,
// one drawn around each of the three best positions so far.
type gwo struct{ pack }

func (a gwo) Info() Info {
	return Info{
		Name: "gwo", Revision: 1, Source: Standard, Objective: Contest, Accepts: a.accepts(),
		Summary: "grey wolf optimiser",
		Notes:   originNote,
		Citation: "S. Mirjalili, S. M. Mirjalili and A. Lewis (2014). Grey wolf optimizer. " +
			"Advances in Engineering Software 69, 46–61.",
	}
}

func (a gwo) Run(p *Problem) error {
	pop := a.gather(p)
	if !pop.running() {
		return nil
	}
	var best leaders
	for i := range best {
		best[i] = solution{x: slices.Clone(pop.members[0].x), cost: math.Inf(1)}
	}
	for pop.running() {
		for _, wolf := range pop.members {
			best.admit(wolf)
		}
		reach := float64(2 * (1 - pop.progress()))
		pop.moveAll(func(wolf int, next []float64) { best.encircle(pop.rand, reach, pop.members[wolf].x, next) })
	}
	return nil
}

// leaders are the best positions so far, in order: alpha, beta and delta.
type leaders [3]solution

// admit puts a wolf in the place of the first leader that it beats. As in the
// authors' code and in pygmo, that leader is dropped, and does not move down.
func (l *leaders) admit(wolf solution) {
	for i := range l {
		if wolf.cost < l[i].cost {
			copy(l[i].x, wolf.x)
			l[i].cost = wolf.cost
		}
		if wolf.cost == l[i].cost {
			return
		}
	}
}

// encircle sets the next position of the wolf at x. The paper calls the reach a.
func (l *leaders) encircle(r *Rand, reach float64, x, next []float64) {
	around := func(leader, wolf float64) float64 {
		u, v := r.Pair()
		distance := math.Abs(float64(2*v*leader) - wolf)
		return leader - float64(reach*(float64(2*u)-1)*distance)
	}
	alpha, beta, delta := l[0].x[:len(x)], l[1].x[:len(x)], l[2].x[:len(x)]
	for i, wolf := range x {
		next[i] = (around(alpha[i], wolf) + around(beta[i], wolf) + around(delta[i], wolf)) / 3
	}
}

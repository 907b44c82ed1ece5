package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// sca is the sine cosine algorithm. Each coordinate swings by a random share of
// its distance from the best position so far.
type sca struct{ pack }

func (a sca) Info() Info {
	return Info{
		Name: "sca", Revision: 1, Source: Standard, Objective: Contest, Accepts: a.accepts(),
		Summary: "sine cosine algorithm",
		Notes:   originNote,
		Citation: "S. Mirjalili (2016). SCA: a sine cosine algorithm for solving optimization problems. " +
			"Knowledge-Based Systems 96, 120–133.",
	}
}

func (a sca) Run(p *Problem) error {
	pop := a.gather(p)
	for pop.running() {
		reach := 2 * (1 - pop.progress())
		pop.moveAll(func(agent int, next []float64) {
			x := pop.members[agent].x
			for i, best := range pop.best.x {
				// The paper tosses a coin between the sine and the cosine, but of
				// a uniform angle both have the same distribution.
				turns, u := pop.rand.Pair()
				distance := math.Abs(float64(2*u*best) - x[i])
				next[i] = x[i] + float64(reach*repro.CosTurns(turns)*distance)
			}
		})
	}
	return nil
}

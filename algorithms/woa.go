package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// woa is the whale optimisation algorithm. At even chances a whale closes in on
// a target, or spirals around the best position so far.
type woa struct{ pack }

func (a woa) Info() Info {
	return Info{
		Name: "woa", Revision: 1, Source: Standard, Objective: Contest, Accepts: a.accepts(),
		Summary: "whale optimisation algorithm",
		Notes:   originNote,
		Citation: "S. Mirjalili and A. Lewis (2016). The whale optimization algorithm. " +
			"Advances in Engineering Software 95, 51–67.",
	}
}

func (a woa) Run(p *Problem) error {
	pop := a.gather(p)
	for pop.running() {
		reach := 2 * (1 - pop.progress())
		pop.moveAll(func(whale int, next []float64) {
			x := pop.members[whale].x
			if pop.rand.Float64() < 0.5 {
				closeIn(pop, reach, x, next)
			} else {
				spiral(pop, x, next)
			}
		})
	}
	return nil
}

// closeIn aims at the best position, or in a long stride at a random whale.
// The paper calls the stride A, and the emphasis C.
func closeIn(pop *population, reach float64, x, next []float64) {
	stride := reach * signedDraw(pop.rand)
	emphasis := 2 * pop.rand.Float64()
	target := pop.best.x
	if math.Abs(stride) >= 1 {
		target = pop.randomMember()
	}
	for i, t := range target {
		next[i] = t - float64(stride*math.Abs(float64(emphasis*t)-x[i]))
	}
}

func spiral(pop *population, x, next []float64) {
	turns := signedDraw(pop.rand)
	radius := repro.Exp(turns) * repro.CosTurns(turns)
	for i, best := range pop.best.x {
		next[i] = best + float64(radius*math.Abs(best-x[i]))
	}
}

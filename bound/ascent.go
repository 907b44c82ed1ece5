package bound

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// A problem is what every case of one view shares.
type problem struct {
	*layout
	k float64
	// clusterCost is the gain to expect of a good centre: the mean cost of a cluster
	// in a good clustering, or that of its dearest point if that is more.
	clusterCost float64
	// scales is the size to expect of each multiplier.
	scales []float64
	// epsilon bounds the rounding of a gain, relative to the size of the dual.
	epsilon float64
}

// A proof is a dual and the lower bound that it has been shown to give.
type proof struct {
	dual
	lower float64
}

// An ascent raises the bound of one case, in rounds.
type ascent struct {
	*problem
	dual
	crew   *crew
	rand   *repro.Rand
	pool   pool
	master *master
	payers *finder // aimed at the multipliers

	// coarseness is about the relative error that remains. It sets how roughly a round may work.
	coarseness float64
	// The ascent has settled when its estimate has stood still for so many rounds,
	// and its hope lags behind that by no more than a share of what is missing.
	patience int
	lag      float64
	// surprise is what the last proof lost to peaks that climbing had missed. It fades.
	surprise float64
	outlook

	// best starts as the proof that nothing costs less than 0, which needs no multipliers.
	best proof
	// known is a bound that is proved elsewhere, and so not worth proving here.
	known float64
	// proved, if set, is called when best improves.
	proved func()
	// lastProof is the crew's count at the end of the last proof, and proofWork what that took.
	lastProof, proofWork float64
}

func newAscent(p *problem, c *crew, start dual, candidates []candidate, seed uint64) *ascent {
	a := &ascent{problem: p, dual: start, crew: c, rand: repro.NewRand(seed), payers: p.newFinder()}
	a.coarseness, a.patience, a.lag = firstCoarseness, calmRounds, rootLag
	a.master = newMaster(a)
	for _, c := range candidates {
		a.pool.add(c)
	}
	return a
}

// cost is that of k such clusters, against which errors are relative.
func (a *ascent) cost() float64 { return a.k * a.clusterCost }

// run ends when it has proved the goal, when the crew stops, or when the rounds have
// settled short of the goal. The tolerance is how far the goal is below the most to expect.
func (a *ascent) run(goal, tolerance float64) {
	var estimates []float64
	for a.best.lower < goal && !a.crew.stopped() {
		a.master.raise(a.coarseness)
		a.explore()
		estimates = append(estimates, a.estimate)
		recent := estimates[max(0, len(estimates)-a.patience):]
		drift := slices.Max(recent) - slices.Min(recent)
		a.refine(min(a.estimate-a.hope+drift, goal+tolerance-a.hope), tolerance)

		missing := goal + spareShare*tolerance - a.estimate
		scale := max(missing, leastMissing*tolerance)
		steady := len(recent) == a.patience && drift < steadyShare*scale && a.estimate-a.hope < a.lag*scale
		settled := missing > 0 && steady || len(estimates) > longestRun*a.patience
		switch {
		case a.hope >= goal+overshoot*tolerance+caution*a.surprise:
			a.prove(roomShare*(a.hope-goal), math.Inf(1))
		case settled:
			a.prove(settledRoom*max(scale, goal-a.hope), math.Inf(1))
			return
		case a.proofIsDue(goal):
			a.prove(dueRoom*(goal+tolerance-a.hope), a.crew.spent()-a.lastProof)
		}
		a.surprise *= forgetting
	}
}

// refine lowers the coarseness towards the error that remains.
func (a *ascent) refine(remaining, tolerance float64) {
	wanted := clamp(remaining/a.cost(), fastestFall*a.coarseness, slowestFall*a.coarseness)
	a.coarseness = max(wanted, finestShare*tolerance/a.cost())
}

// proofIsDue keeps the proved bound from lagging far behind, for a small share of the work.
func (a *ascent) proofIsDue(goal float64) bool {
	since, left := a.crew.spent()-a.lastProof, a.crew.limit-a.crew.spent()
	rested := since > restBetweenProofs*max(a.proofWork, cheapProof)
	lastChance := left < since && since > a.proofWork
	missing := goal - max(a.best.lower, a.known)
	return (rested || lastChance) && missing > 0 && goal-a.hope < worthwhileShare*missing
}

// prove surveys the gain under the mended dual, and keeps the proof if it is the best. The
// bound falls short of the hope by the room, and by more if climbing has missed some peaks.
func (a *ascent) prove(room, allowance float64) {
	began := a.crew.spent()
	before, size := a.mended.total()
	margin := a.epsilon * size
	s := survey{landscape: landscape{finder: a.payers, dual: a.mended.clone()}, slack: max(room/a.k, margin)}
	s.ceiling, s.epsilon = a.top+s.slack, a.epsilon
	s.run(a.crew, allowance)
	sum, _ := s.total()
	lower := sum - a.k*s.ceiling - roomForCheck*(a.k+1)*margin
	a.surprise = before - sum
	for _, p := range s.peaks {
		a.admit(p, s.slack)
	}
	a.lastProof = a.crew.spent()
	a.proofWork = a.lastProof - began
	if lower > a.best.lower {
		a.best = proof{dual: s.dual, lower: lower}
		if a.proved != nil {
			a.proved()
		}
	}
}

package bound

import (
	"math"
	"slices"
	"sort"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// A problem is what every case of one view shares.
type problem struct {
	*layout
	k float64
	// clusterCost is the mean cost of a cluster in a good clustering.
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
	payers *finder

	coarseness float64
	// The ascent has settled when its estimate has stood still for so many rounds,
	// and its hope lags behind that by no more than a share of what is missing.
	patience int
	lag      float64
	// surprise is what the last proof lost to peaks that climbing had missed. It fades.
	surprise float64
	// top is the greatest gain that climbing found in the last round.
	top float64
	// hope is the bound if no centre gains more than that. Estimate is where the rounds seem to lead.
	hope, estimate float64
	peaks          []peak
	mended         dual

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
	a.coarseness, a.best.lower = firstCoarseness, math.Inf(-1)
	a.patience, a.lag = calmRounds, rootLag
	a.master = newMaster(a)
	for _, c := range candidates {
		a.pool.add(c)
	}
	return a
}

func (a *ascent) landscape() landscape {
	a.payers.aim(a.crew.lead(), a.multipliers)
	return landscape{finder: a.payers, dual: a.dual}
}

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
		a.refine(min(a.estimate-a.hope+driftWeight*drift, goal+tolerance-a.hope), tolerance)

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
	const rest, leastWork = 6, 5e6
	since, left := a.crew.spent()-a.lastProof, a.crew.limit-a.crew.spent()
	rested := since > rest*max(a.proofWork, leastWork)
	lastChance := left < since && since > a.proofWork
	return (rested || lastChance) && goal-a.hope < worthwhileShare*(goal-max(a.best.lower, a.known))
}

// explore climbs from the pool and from random places, and renews the pool.
func (a *ascent) explore() {
	land := a.landscape()
	starts := a.starts()
	fine := a.coarseness * a.clusterCost
	a.peaks = resize(a.peaks, len(starts)/a.d)
	steps := climbSteps
	a.crew.each(len(a.peaks), len(a.peaks)*steps*a.n/int(a.k)*a.d, func(w *worker, i int) {
		a.peaks[i] = land.climb(w, starts[i*a.d:][:a.d], steps, climbTolerance*fine)
	})
	highestFirst(a.peaks)
	sum, _ := a.total()
	a.estimate = sum
	w := a.crew.lead()
	for _, c := range a.pool.columns {
		if c.share > 0 {
			gain, weight := a.gain(w, c.center, c.tiles, a.multipliers)
			c.gain, c.weight = gain+a.pricesAt(c.center)+c.favor, weight
			a.estimate -= c.share * c.gain
		}
	}
	level := (sum - a.estimate) / a.k
	for r, price := range a.prices {
		a.estimate += math.Abs(price) * a.master.slacks[r]
	}
	a.mend(level)
	a.pool.drop(func(c *column) bool { return c.idle > idleRounds && c.favor == 0 })
	for _, p := range a.peaks {
		if p.gain > level-admissionBand*fine {
			a.admit(p, max(twinGain*fine, twinShare*math.Abs(p.gain-level)))
		}
	}
}

// admit adds a peak to the pool, unless a column near it gains nearly as much.
func (a *ascent) admit(p peak, nearly float64) {
	a.crew.charge(200)
	twin := a.pool.within(p.center, nearly/max(p.weight, 1e-290))
	if twin == nil || a.pricesAt(twin.center) < a.pricesAt(p.center)-nearly {
		a.pool.add(candidate{peak: p})
		return
	}
	twin.idle = min(twin.idle, 1)
}

// starts returns places to climb from, one after another.
func (a *ascent) starts() []float64 {
	var starts []float64
	for _, c := range a.pool.columns {
		if c.share > shareToClimb || a.rand.IntN(8) == 0 {
			starts = append(starts, c.center...)
		}
	}
	// Between a column and a point near it.
	var point []float64
	for range int(startsPerCenter*a.k + extraStarts) {
		c := a.pool.columns[a.rand.IntN(len(a.pool.columns))]
		slot := a.rand.IntN(a.n)
		stretch := 1.0
		if len(c.tiles) > 0 && a.rand.Float64() < localStarts {
			slot = int(c.tiles[a.rand.IntN(len(c.tiles))]) + a.rand.IntN(tile)
			stretch = a.rand.Float64()
		}
		point = a.point(point[:0], slot)
		for t, x := range point {
			starts = append(starts, c.center[t]+stretch*(x-c.center[t]))
		}
	}
	return starts
}

// mend copies the dual, and cuts its highest peaks down to a common top if that gives more hope.
func (a *ascent) mend(level float64) {
	a.mended = dual{multipliers: append(a.mended.multipliers[:0], a.multipliers...), conditions: a.conditions, prices: a.prices}
	sum, _ := a.total()
	a.top = a.peaks[0].gain
	a.hope = sum - a.k*a.top
	high := sort.Search(len(a.peaks), func(i int) bool { return a.peaks[i].gain <= level })
	cut := int(mendedShare * float64(high))
	land, top := landscape{finder: a.payers, dual: a.mended}, a.peaks[cut].gain
	for _, p := range a.peaks[:cut] {
		sum -= land.cutDown(a.crew.lead(), p.center, top)
	}
	if sum-a.k*top > a.hope {
		a.top, a.hope = top, sum-a.k*top
	} else {
		copy(a.mended.multipliers, a.multipliers)
	}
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

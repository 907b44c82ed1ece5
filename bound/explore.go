package bound

import "sort"

// An outlook is what a round has found, short of a proof.
type outlook struct {
	// estimate is the bound that the rounds seem to lead to.
	estimate float64
	// hope is the bound under the mended dual, if no centre gains more than the top.
	hope, top float64
	// mended is the dual with its highest peaks cut down.
	mended dual
	peaks  []peak // the highest first
}

// explore climbs from the pool and from random places, sets the outlook, and renews the pool.
func (a *ascent) explore() {
	a.payers.aim(a.crew.lead(), a.multipliers)
	land, starts := landscape{finder: a.payers, dual: a.dual}, a.starts()
	grain := a.coarseness * a.clusterCost // the differences in gain that matter so far
	a.peaks = resize(a.peaks, len(starts)/a.d)
	a.crew.each(len(a.peaks), climbSteps*len(starts)*a.n/int(a.k), func(w *worker, i int) {
		a.peaks[i] = land.climb(w, starts[i*a.d:][:a.d], climbSteps, climbTolerance*grain)
	})
	highestFirst(a.peaks)

	level := a.meanGain()
	sum, _ := a.total()
	a.estimate = sum - a.k*level
	for r, price := range a.prices {
		a.estimate += a.conditions[r].sign * price * a.master.slacks[r]
	}
	a.mend(sum, level)

	a.pool.drop(func(c *column) bool { return c.idle > idleRounds && c.favor == 0 })
	for _, p := range a.peaks {
		excess := p.gain - level
		if excess > -admissionBand*grain {
			a.admit(p, max(twinGain*grain, twinShare*max(excess, -excess)))
		}
	}
}

// starts returns places to climb from, one after another.
func (a *ascent) starts() (starts []float64) {
	const oddsOfOthers = 8
	for _, c := range a.pool.columns {
		if c.share > shareToClimb || a.rand.IntN(oddsOfOthers) == 0 {
			starts = append(starts, c.center...)
		}
	}
	// The rest lie at any point, or between a column and a point near it.
	var point []float64
	for range int(startsPerCenter*a.k + extraStarts) {
		c := a.pool.columns[a.rand.IntN(len(a.pool.columns))]
		slot, stretch := a.rand.IntN(a.n), 1.0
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

// meanGain returns the exact gain of the columns, weighted by their shares. It also renews their weights.
func (a *ascent) meanGain() (mean float64) {
	for _, c := range a.pool.columns {
		if c.share > 0 {
			gain, weight := a.gain(a.crew.lead(), c.center, c.tiles, a.multipliers)
			c.gain, c.weight = gain+a.pricesAt(c.center)+c.favor, weight
			mean += c.share * c.gain / a.k
		}
	}
	return mean
}

// mend copies the dual, whose total is given, and cuts some of the peaks above
// the level down to a common top if that gives more hope.
func (a *ascent) mend(sum, level float64) {
	a.mended.multipliers = append(a.mended.multipliers[:0], a.multipliers...)
	a.mended.conditions, a.mended.prices = a.conditions, a.prices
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

// admit adds a peak to the pool, unless a column near it falls short of its gain by less than nearly.
func (a *ascent) admit(p peak, nearly float64) {
	a.crew.charge(admissionWork)
	twin := a.pool.within(p.center, nearly/max(p.weight, smallestStep))
	if twin == nil || a.pricesAt(twin.center) < a.pricesAt(p.center)-nearly {
		a.pool.add(candidate{peak: p})
		return
	}
	twin.idle = min(twin.idle, 1)
}

package bound

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// A master raises the bound as if the pool held every centre. One call of raise is a
// step of the proximal method of multipliers, on a dual whose corners are rounded.
//
// Its variables are the multipliers and then the prices, as one vector of whole tiles.
// They are measured from an anchor, each in a unit that evens out the curvature.
type master struct {
	*ascent
	minimizer *minimizer
	lister    *finder

	// softness is the excess gain that raises a column's share by 1.
	softness float64
	// rounding is the width of the corners, as a share of each point's scale.
	rounding float64
	// level is the gain at which a column keeps its share.
	level float64
	// before is the dual of a round ago.
	before dual
	// slacks are by how many centres each condition is more than met.
	slacks, trialSlacks []float64

	anchor, units, tops []float64 // tops are the variables' values, plus half the widths
	widths, inverses    []float64 // of the rounded corners
	linear, quadratic   []float64 // terms of the objective that no column affects
	slopes, toGradient  []float64 // the columns' part of the gradient is their product
	limits              []float64 // under which a column lists a point's cost
	heights             []float64 // of the columns, less the level, give their trial shares
	listWork            int       // of one visit to every column's costs
}

func newMaster(a *ascent) *master {
	size := a.slots() + tilesFor(len(a.prices))*tile
	m := &master{ascent: a, minimizer: newMinimizer(size), lister: a.newFinder(), limits: make([]float64, a.slots())}
	m.rounding = widestRounding
	m.slacks, m.trialSlacks = make([]float64, len(a.prices)), make([]float64, len(a.prices))
	for _, vector := range []*[]float64{
		&m.anchor, &m.units, &m.tops, &m.widths, &m.inverses, &m.linear, &m.quadratic, &m.slopes, &m.toGradient,
	} {
		*vector = make([]float64, size)
	}
	return m
}

// raise moves the dual, and the columns' shares. The coarseness is about the relative error that remains.
func (m *master) raise(coarseness float64) {
	m.softness = m.clusterCost * softnessFactor * math.Sqrt(coarseness)
	m.coast()
	m.listColumns()
	// Rounding a corner on which a point sits errs by its width, so that never stops shrinking.
	m.rounding = max(narrowestRounding, min(roundingFactor*math.Sqrt(coarseness), slowestSharpening*m.rounding))
	m.prepare(m.rounding, leastStiffness+stiffnessFactor*coarseness)
	m.minimizer.minimize(m.crew, m.evaluate, mostSteps, stepTolerance*coarseness*m.clusterCost*m.k)
	for i := range m.n {
		m.multipliers[i] = max(0, m.tops[i]-m.widths[i]/2)
	}
	for r, c := range m.conditions {
		m.prices[r] = c.sign * max(0, c.sign*m.tops[m.slots()+r])
	}
	copy(m.slacks, m.trialSlacks)
	for _, c := range m.pool.columns {
		c.share = c.trial
		c.idle++
		if c.share > 0 {
			c.idle = 0
		}
	}
}

// coast carries the dual on by a share of its last move. Multipliers that must shift
// together across a wide area would otherwise creep, for many rounds.
func (m *master) coast() {
	if m.before.multipliers == nil {
		m.before = m.clone()
		return
	}
	for i, now := range m.multipliers[:m.n] {
		m.multipliers[i] = clamp(now+momentum*(now-m.before.multipliers[i]), 0, math.MaxFloat64)
		m.before.multipliers[i] = now
	}
	for r, now := range m.prices {
		m.prices[r] += momentum * (now - m.before.prices[r])
		m.before.prices[r] = now
	}
}

// listColumns has each column list the points whose multipliers may soon reach their costs.
func (m *master) listColumns() {
	stale := false
	for i, scale := range m.scales[:m.n] {
		if m.multipliers[i]+leastListMargin*scale > m.limits[i] {
			stale = true
			break
		}
	}
	if stale {
		for i, scale := range m.scales[:m.n] {
			m.limits[i] = m.multipliers[i] + listMargin*scale
		}
		m.lister.aim(m.crew.lead(), m.limits)
	}
	columns := m.pool.columns
	m.crew.each(len(columns), m.listWork*m.d, func(w *worker, j int) {
		if stale || !columns[j].listed {
			columns[j].list(w, m.lister, m.conditions)
		}
	})
	m.listWork = 0
	for _, c := range columns {
		m.listWork += len(c.costs) + 2*tile
	}
}

// prepare sets up the objective. Corners are rounded over a share of each point's scale,
// and moving a multiplier by its scale costs half the stiffness times that scale.
func (m *master) prepare(rounding, stiffness float64) {
	span := max(rounding, curvatureWidth)
	bends := m.measureBends(span)
	for i, scale := range m.scales[:m.n] {
		inverse := 1 / (span * scale)
		spring := stiffness / scale
		m.setVariable(i, 1, spring, spring+curvatureShare*max(0, bends[i])*inverse*inverse)
		m.widths[i], m.inverses[i] = rounding*scale, inverse*(span/rounding)
		m.anchor[i] = m.multipliers[i] + m.widths[i]/2
		m.toGradient[i] = m.units[i] * m.inverses[i]
	}
	for r, c := range m.conditions {
		i, spring := m.slots()+r, stiffness/(priceScale*m.clusterCost)
		m.setVariable(i, c.count, spring, spring+priceCurvature/m.softness)
		m.anchor[i], m.toGradient[i] = m.prices[r], m.units[i]
	}
	m.crew.charge(elementWork*m.n + m.listWork)
}

// measureBends returns, in scratch space, each multiplier's second difference of
// the columns' gains, over steps of a share of its scale.
func (m *master) measureBends(span float64) []float64 {
	bends := m.slopes
	clear(bends)
	for i, scale := range m.scales[:m.n] {
		m.widths[i] = span * scale
	}
	for _, side := range [...]float64{1, -1} {
		for i := range m.n {
			m.tops[i] = m.multipliers[i] + m.widths[i]*(1+side)/2
		}
		for _, c := range m.pool.columns {
			if c.share > 0 {
				m.crew.lead().SoftSlopes(c.costs, c.tiles, m.tops, m.widths, side*c.share, bends)
			}
		}
	}
	return bends
}

// setVariable is given what a unit of the variable adds to the bound, and its second derivatives.
func (m *master) setVariable(i int, worth, spring, curvature float64) {
	m.units[i] = 1 / math.Sqrt(curvature)
	m.linear[i] = -worth * m.units[i]
	m.quadratic[i] = spring * m.units[i] * m.units[i]
}

// evaluate returns the negated bound, as smoothed, and sets its gradient.
func (m *master) evaluate(x, gradient []float64) float64 {
	w, columns := m.crew.lead(), m.pool.columns
	w.addProducts(m.tops, m.anchor, m.units, x)
	w.addProducts(gradient, m.linear, m.quadratic, x)
	value := w.addAndDot(m.slopes, gradient, 1, m.linear, x) / 2
	clear(m.slopes)
	prices, counts := m.tops[m.slots():], m.slopes[m.slots():]
	m.crew.each(len(columns), m.listWork, func(w *worker, j int) {
		c := columns[j]
		w.SoftGain(c.costs, c.tiles, m.tops, m.widths, m.inverses, w.firstRow())
		c.gain = kernel.Total(w.firstRow()) + c.favor
		for _, r := range c.regions {
			c.gain += prices[r]
		}
	})
	m.crew.charge(m.listWork)
	value += m.shareOut()
	for r, c := range m.conditions {
		slack := max(0, m.slacks[r]-c.sign*prices[r]/m.softness)
		value += m.softness * slack * slack / 2
		m.trialSlacks[r], counts[r] = slack, -c.sign*slack
	}
	for _, c := range columns {
		if c.trial == 0 {
			continue
		}
		w.SoftSlopes(c.costs, c.tiles, m.tops, m.widths, c.trial, m.slopes)
		w.work += int64(len(c.costs) + 2*tile)
		for _, r := range c.regions {
			counts[r] += c.trial
		}
	}
	w.addProducts(gradient, gradient, m.slopes, m.toGradient)
	return value
}

// shareOut finds the level at which the trial shares add up to k, by Newton's
// method. It returns the smooth stand-in for k times the greatest gain.
func (m *master) shareOut() float64 {
	columns := m.pool.columns
	m.heights = resize(m.heights, len(columns))
	heights := m.heights
	highest := math.Inf(-1)
	for j, c := range columns {
		heights[j] = c.gain + m.softness*c.share
		if heights[j] > highest {
			highest = heights[j]
		}
	}
	wanted := m.k * m.softness
	m.level = min(m.level, highest-wanted/float64(len(columns)))
	const mostTries = 50 // since rounding could make it cycle
	before := -1
	for range mostTries {
		sum, count := 0.0, 0
		for _, height := range heights {
			if height > m.level {
				sum += height - m.level
				count++
			}
		}
		if count == before || count == 0 {
			break
		}
		m.level += (sum - wanted) / float64(count)
		before = count
	}
	squares := 0.0
	for j, c := range columns {
		c.trial = max(0, heights[j]-m.level) / m.softness
		squares += c.trial * c.trial
	}
	m.crew.charge(elementWork * len(columns))
	return m.k*m.level + m.softness*squares/2
}

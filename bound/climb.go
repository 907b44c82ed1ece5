package bound

import (
	"math/bits"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// mostAxes is the most that are ever searched. It sizes arrays on the stack.
const mostAxes = 64

// A landscape is the gain of every centre under one dual.
type landscape struct {
	*finder // aimed at the multipliers
	dual
}

// A peak is a centre with its gain.
type peak struct {
	center []float64
	gain   float64
	// weight is the curvature: a centre at distance r gains at least gain − weight·r².
	weight float64
}

// climb moves a centre uphill, until a step would gain less than the tolerance. A step
// goes to the mean of the points that pay, weighted as by Weiszfeld for plain distances.
func (l landscape) climb(w *worker, center []float64, steps int, tolerance float64) peak {
	var space [mostAxes]float64
	next := space[:l.d]
	for step := 0; ; step++ {
		tiles := l.near(w, center)
		gain, weight := l.gain(w, center, tiles, l.multipliers)
		prices := l.pricesAt(center)
		here := peak{center: center, gain: gain + prices, weight: weight}
		if l.metric == plain {
			here.weight /= 2
		}
		if step == steps || weight == 0 {
			return here
		}
		l.pull(w, next, center, tiles)
		for t, c := range center {
			next[t] = c + next[t]/weight
		}
		rise := here.weight * geometry.Distance(center, next)
		if len(l.prices) > 0 {
			rise += l.heedPrices(here, next) - prices
		}
		if rise <= tolerance {
			return here
		}
		copy(center, next)
	}
}

// heedPrices moves the end of a step across the edges of regions, where their prices
// outweigh the gain that is lost. It returns the prices at the new end, less that loss.
func (l landscape) heedPrices(from peak, end []float64) float64 {
	var summitSpace, trialSpace [mostAxes]float64
	summit, trial := append(summitSpace[:0], end...), trialSpace[:l.d]
	best := l.pricesAt(end)
	for r, price := range l.prices {
		region := &l.conditions[r].box
		if price == 0 || region.holds(end) == (price > 0) {
			continue
		}
		copy(trial, end)
		if price > 0 {
			region.enter(trial)
		} else {
			axis, to := region.exit(trial)
			trial[axis] = to
		}
		loss := from.weight * geometry.Distance(trial, summit)
		if loss > 2*max(price, -price) {
			continue
		}
		value := l.pricesAt(trial) - loss
		if value > best {
			best = value
			copy(end, trial)
		}
	}
	return best
}

// cutDown lowers the multipliers of the points that pay a centre, each by the same share
// of its pay, until the centre gains no more than the limit. It returns the sum that they lost.
func (l landscape) cutDown(w *worker, center []float64, limit float64) float64 {
	tiles := l.near(w, center)
	gain, _ := l.gain(w, center, tiles, l.multipliers)
	excess := min(gain, gain+l.pricesAt(center)-limit)
	if excess <= 0 {
		return 0
	}
	w.TileCosts(l.x, l.d, int(l.metric), center, tiles, l.multipliers, w.weights, w.masks)
	l.charge(w, 4*len(tiles))
	share := excess / gain
	for i, first := range tiles {
		multipliers, costs := l.multipliers[first:][:tile], w.weights[i*tile:][:tile]
		for payers := w.masks[i]; payers != 0; payers &= payers - 1 {
			lane := bits.TrailingZeros32(payers)
			multipliers[lane] -= share * (multipliers[lane] - costs[lane])
		}
	}
	return excess
}

func highestFirst(peaks []peak) {
	slices.SortFunc(peaks, func(a, b peak) int { return compare(b.gain, a.gain) })
}

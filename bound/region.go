package bound

import (
	"math"
	"slices"
)

// A box holds the places with low ≤ c < high.
type box struct{ low, high []float64 }

func above(v float64) float64 { return math.Nextafter(v, math.Inf(1)) }
func below(v float64) float64 { return math.Nextafter(v, math.Inf(-1)) }

func (b box) clone() box { return box{low: slices.Clone(b.low), high: slices.Clone(b.high)} }

func (b box) holds(place []float64) bool {
	for t, c := range place {
		if c < b.low[t] || c >= b.high[t] {
			return false
		}
	}
	return true
}

// touches reports whether the box meets a region, or would if both held their high ends.
func (b box) touches(region box) bool {
	for t, low := range b.low {
		if low > region.high[t] || b.high[t] < region.low[t] {
			return false
		}
	}
	return true
}

// against reports whether the box meets a region, lies within it, and lies within it clear of its edges.
func (b box) against(region box) (meets, within, inside bool) {
	meets, within, inside = true, true, true
	for t, low := range b.low {
		meets = meets && low < region.high[t] && b.high[t] > region.low[t]
		within = within && low >= region.low[t] && b.high[t] <= region.high[t]
		inside = inside && low > region.low[t] && b.high[t] < region.high[t]
	}
	return meets, within, inside
}

// enter moves a place to the nearest in the box.
func (b box) enter(place []float64) {
	for t, c := range place {
		if c >= b.high[t] {
			c = below(b.high[t])
		}
		place[t] = max(c, b.low[t])
	}
}

// exit returns the shortest way out of the box for a place within it.
func (b box) exit(place []float64) (axis int, to float64) {
	shortest := math.Inf(1)
	for t, c := range place {
		if c-b.low[t] < shortest {
			axis, to, shortest = t, below(b.low[t]), c-b.low[t]
		}
		if b.high[t]-c < shortest {
			axis, to, shortest = t, b.high[t], b.high[t]-c
		}
	}
	return axis, to
}

// A condition limits the number of centres in a region.
type condition struct {
	box
	// sign is 1 if there are at least count centres, and −1 if there are at most count.
	sign, count float64
}

// A dual is a multiplier for each slot, and a price for each condition. A centre
// in a condition's region gains its price too, which has the condition's sign.
type dual struct {
	multipliers []float64
	conditions  []condition
	prices      []float64
}

func (d dual) clone() dual {
	return dual{multipliers: slices.Clone(d.multipliers), conditions: d.conditions, prices: slices.Clone(d.prices)}
}

// total is what k times the greatest gain is subtracted from. Size is the sum of its terms' sizes.
func (d dual) total() (sum, size float64) {
	for _, multiplier := range d.multipliers {
		if multiplier > 0 { // as all are but those of spare slots, and zeros
			sum += multiplier
		}
	}
	size = sum
	for r, price := range d.prices {
		sum += price * d.conditions[r].count
		size += math.Abs(price)
	}
	return sum, size
}

// pricesAt returns the prices that a centre gains.
func (d dual) pricesAt(center []float64) float64 {
	sum := 0.0
	for r, price := range d.prices {
		if price != 0 && d.conditions[r].holds(center) {
			sum += price
		}
	}
	return sum
}

// mostPrices bounds pricesAt in a box, and reports whether the box touches the edge of a priced region.
func (d dual) mostPrices(b box) (sum float64, touched bool) {
	for r, price := range d.prices {
		if price == 0 || !b.touches(d.conditions[r].box) {
			continue
		}
		meets, within, inside := b.against(d.conditions[r].box)
		if within || meets && price > 0 {
			sum += price
		}
		touched = touched || !inside
	}
	return sum, touched
}

// crossingFace returns a face of a priced region that passes through the box, if there is one.
func (d dual) crossingFace(b box) (axis int, face float64, ok bool) {
	for r, price := range d.prices {
		region := d.conditions[r].box
		meets, _, _ := b.against(region)
		if price == 0 || !meets {
			continue
		}
		for t, low := range b.low {
			for _, face := range [...]float64{region.low[t], region.high[t]} {
				if low < face && face < b.high[t] {
					return t, face, true
				}
			}
		}
	}
	return 0, 0, false
}

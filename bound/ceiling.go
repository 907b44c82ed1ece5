package bound

import (
	"math"
	"slices"
)

// A survey proves a ceiling on the gain of every centre, by branch and bound on
// boxes of centres. Its parts are in boxes.go, roof.go and payers.go.
//
// Where it finds a peak above the ceiling, it lowers the multipliers of the points
// that pay there. That costs the bound the excess once, where a higher ceiling would cost
// it k times. No gain rises by it, so the boxes already put aside stay under the ceiling.
type survey struct {
	landscape
	// ceiling is at least the gain in every box that has been put aside. It only rises.
	ceiling float64
	// slack is how far below the ceiling a peak is cut down to. Nearer ones take long to bound.
	slack float64
	// epsilon bounds the rounding of a sum, relative to the size of its terms.
	epsilon float64
	peaks   []peak // that had to be cut down
	open    []openBox
}

// An openBox has yet to be searched.
type openBox struct {
	box
	bound float64 // on the gain in it
}

const (
	// boxesInWave are searched side by side, before any peak is cut down.
	boxesInWave = 64
	// leastQuota is the work that a search may do before it hands back its open boxes.
	leastQuota = 4_000_000
	// passesInQuota keeps the cost of taking up a box, one pass over the points, a small part of that.
	passesInQuota = 1000
)

// run leaves the ceiling valid, even if the crew stops or the work exceeds the allowance.
func (s *survey) run(c *crew, allowance float64) {
	s.open = []openBox{{box: s.whole, bound: math.Inf(1)}}
	allowance += c.spent()
	for len(s.open) > 0 && !c.stopped() && c.spent() < allowance {
		// The highest boxes first, so that stopping early leaves a low ceiling.
		slices.SortStableFunc(s.open, func(a, b openBox) int { return compare(a.bound, b.bound) })
		affordable := min(c.limit, allowance) - c.spent()
		quota := max(leastQuota, int(min(affordable, float64(passesInQuota*s.slots()*s.d))))
		count := min(len(s.open), int(min(boxesInWave, 1+affordable/float64(quota))))
		wave, results := s.open[len(s.open)-count:], make([]survey, count)
		c.each(count, count*quota, func(w *worker, i int) {
			results[i] = survey{landscape: s.landscape, ceiling: s.ceiling, slack: s.slack, epsilon: s.epsilon}
			results[i].open = wave[i : i+1]
			if c.ctx.Err() == nil {
				results[i].open = nil
				w.search.start(&results[i], w, wave[i], quota)
			}
		})
		s.absorb(c.lead(), len(s.open)-count, results)
	}
	for _, b := range s.open {
		s.ceiling = max(s.ceiling, b.bound)
	}
}

// absorb replaces the open boxes from some index on with what their searches left.
func (s *survey) absorb(w *worker, from int, results []survey) {
	var left []openBox
	for _, r := range results {
		s.ceiling = max(s.ceiling, r.ceiling)
		left = append(left, r.open...)
		for _, p := range r.peaks {
			lost := s.cutDown(w, p.center, s.ceiling-s.slack)
			if lost > 0 {
				s.peaks = append(s.peaks, p)
			}
			// No cut can take away a price.
			s.ceiling = max(s.ceiling, s.pricesAt(p.center)+s.slack)
		}
	}
	s.open = append(s.open[:from], left...)
}

package bound

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// A boxSearch is one worker's depth-first part of a survey.
type boxSearch struct {
	*survey
	w     *worker
	until int64 // the worker's count at which to stop

	// Scratch space, for each depth.
	boxes []box
	packs []*payers
	// And for the box at hand.
	roof           paraboloid // about the middle
	middle, halves []float64
	inner          []float64 // the half-widths of the box in which the points are measured
	summit, place  []float64 // of the roof: from the middle, and the nearest place in the box
}

func (s *boxSearch) start(result *survey, w *worker, from openBox, quota int) {
	if len(s.place) != result.d {
		*s = boxSearch{}
		for _, vector := range []*[]float64{&s.roof.pull, &s.middle, &s.halves, &s.inner, &s.summit, &s.place} {
			*vector = make([]float64, result.d)
		}
	}
	s.survey, s.w, s.until = result, w, w.work+int64(quota)
	everyone := &payers{cloud: s.cloud, multipliers: s.multipliers}
	for t, low := range s.whole.low {
		everyone.spreads = append(everyone.spreads, (s.whole.high[t]-low)/4)
	}
	everyone.evenSpreads(s.reach())
	s.visitHalf(from, everyone, 0, 0)
}

// probeEvery so many depths, a search looks for a peak above the ceiling.
const probeEvery = 4

// visit searches a box, which it does not change. Packed is the number of packs in use.
// It returns true if it met a peak, and leaves the box for its caller to hand back whole.
func (s *boxSearch) visit(from openBox, p *payers, depth, packed int) (blocked bool) {
	if s.w.work >= s.until {
		s.handBack(from)
		return false
	}
	prices, touched := s.mostPrices(from.box)
	share := inward
	if touched {
		share = 1 // the greatest gain may lie on a region's edge, where no cluster has its centre
	}
	bound := s.raiseRoof(from.box, p, share) + prices
	if bound <= s.ceiling {
		return false
	}
	b := s.trim(from.box, bound-s.ceiling, depth)
	unsettled := s.countUnsettled(p)
	if float64(unsettled+tile)*packingRatio < float64(p.slots()) {
		p, packed = s.narrow(p, b, packed)
	}
	if depth%probeEvery == probeEvery-1 || unsettled == 0 {
		blocked = s.probe(b, p)
	}
	if blocked {
		return true
	}
	axis, at, ok := s.cut(b, p, touched)
	if !ok {
		s.ceiling = max(s.ceiling, bound)
		return false
	}
	// The half with the roof's peak goes first, as it is likelier to hold a true peak.
	near, far := &b.high[axis], &b.low[axis]
	if s.place[axis] >= at {
		near, far = far, near
	}
	half, end := openBox{box: b, bound: min(bound, from.bound)}, *near
	*near = at
	blocked = s.visitHalf(half, p, depth+1, packed)
	if blocked {
		return true
	}
	*near, *far = end, at
	return s.visitHalf(half, p, depth+1, packed)
}

// visitHalf hands back a blocked box once it is about as wide as the peak that blocks it.
func (s *boxSearch) visitHalf(half openBox, p *payers, depth, packed int) (blocked bool) {
	blocked = s.visit(half, p, depth, packed)
	if !blocked {
		return false
	}
	met := s.peaks[len(s.peaks)-1]
	if depth > 0 && met.weight*geometry.Distance(half.low, half.high) < blockedWidth*s.ceiling {
		return true
	}
	s.handBack(half)
	return false
}

func (s *boxSearch) handBack(b openBox) {
	s.open = append(s.open, openBox{box: b.clone(), bound: b.bound})
}

// probe reports whether the gain under the roof's peak comes too near the ceiling. If so, it records the true peak.
func (s *boxSearch) probe(b box, p *payers) bool {
	b.enter(s.place) // its high ends may have other prices
	gain, _ := p.gain(s.w, s.place, p.tiles, p.multipliers)
	gain += s.pricesAt(s.place)
	if p.settled.weight > 0 {
		gain += p.settled.at(s.place, p.origin)
	}
	// A peak is cut down to a whole slack below the ceiling, so the same one cannot block twice.
	const tooNear, nearEnough, steps, tolerance = 0.5, 0.75, 30, 0.01
	if gain <= s.ceiling-tooNear*s.slack {
		return false
	}
	found := s.climb(s.w, slices.Clone(s.place), steps, s.slack*tolerance)
	if found.gain <= s.ceiling-nearEnough*s.slack {
		return false // only rounding made it seem high
	}
	s.peaks = append(s.peaks, found)
	return true
}

// cut chooses where to divide a box: at the face of a region that crosses it, or
// else halfway along the axis on which the distances to it vary most.
func (s *boxSearch) cut(b box, p *payers, touched bool) (axis int, at float64, ok bool) {
	most := -1.0
	for t, low := range b.low {
		high := b.high[t]
		width := high - low
		score, middle := width*(p.spreads[t]+width/4), low+width/2
		if score > most && low < middle && middle < high {
			axis, at, ok, most = t, middle, true, score
		}
	}
	if touched {
		faceAxis, face, crossed := s.crossingFace(b)
		if crossed {
			return faceAxis, face, true
		}
	}
	return axis, at, ok
}

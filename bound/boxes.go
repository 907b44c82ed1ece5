package bound

import (
	"math"
	"math/bits"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// A paraboloid is height + 2·pull·δ − weight·|δ|², where δ is the centre less some origin.
type paraboloid struct {
	height, weight float64
	pull           []float64
}

// addMoved adds a paraboloid about another origin to one about this origin.
func (p *paraboloid) addMoved(origin []float64, q *paraboloid, other []float64) {
	if q.weight == 0 {
		return
	}
	p.height += q.height
	p.weight += q.weight
	for t, pull := range q.pull {
		shift := origin[t] - other[t]
		p.height += shift * (2*pull - q.weight*shift)
		p.pull[t] += pull - q.weight*shift
	}
}

func (p *paraboloid) at(center, origin []float64) float64 {
	value := p.height
	for t, pull := range p.pull {
		step := center[t] - origin[t]
		value += step * (2*pull - p.weight*step)
	}
	return value
}

// payers are the points that may add to the gain in some box.
type payers struct {
	cloud
	multipliers []float64
	// settled is the gain, about the origin, from those that pay throughout the box. They are not in the cloud.
	settled paraboloid
	origin  []float64
	// spreads are the mean distances of the points from the middle of the box, on each axis.
	spreads []float64
}

// evenSpreads keeps any axis from being cut far more finely than another. In a small
// box no payer is beyond the reach, and every axis adds to the lift whatever its spread.
func (p *payers) evenSpreads(reach float64) {
	widest := min(slices.Max(p.spreads), reach)
	for t, spread := range p.spreads {
		p.spreads[t] = min(spread, reach) + evenSpread*widest
	}
}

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

// inward is how far from a box's middle towards a centre its cluster is measured. Less
// than 1/2 would leave the roof without a peak. The value is the quickest on real data.
const inward = 2.0 / 3

// probeEvery so many depths, a search looks for a centre that would raise the ceiling.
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
	if (depth%probeEvery == probeEvery-1 || unsettled == 0) && s.probe(b, p) {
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
	if s.visitHalf(half, p, depth+1, packed) {
		return true
	}
	*near, *far = end, at
	return s.visitHalf(half, p, depth+1, packed)
}

// visitHalf hands back a blocked box once it is about as wide as the peak that blocks it.
func (s *boxSearch) visitHalf(half openBox, p *payers, depth, packed int) (blocked bool) {
	if !s.visit(half, p, depth, packed) {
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

// measure sets the middle and half-widths of a box, and returns the square of its radius.
func (s *boxSearch) measure(b box) (squaredRadius float64) {
	for t, low := range b.low {
		middle := low + (b.high[t]-low)/2
		half := middle - low
		if b.high[t]-middle > half {
			half = b.high[t] - middle
		}
		s.middle[t], s.halves[t] = middle, half
		squaredRadius += half * half
	}
	return squaredRadius
}

func (s *boxSearch) sumChords(p *payers, halves []float64, lift float64) {
	w := s.w
	w.fit(len(p.tiles), s.d)
	w.Chords(p.x, s.d, int(s.metric), s.middle, halves, lift, len(p.tiles), p.multipliers, w.weights, w.masks, &w.sums)
	p.charge(w, len(p.tiles)+8)
}

// raiseRoof finds a paraboloid that lies above the gain of every cluster whose best
// centre is in the box, and returns its peak there.
//
// The best centre c of a cluster can be known from any other place c′: the cluster's cost is at
// least the sum of cost(|x − c′|² − |c − c′|²). Taking c′ only a share of the way from the
// middle to c narrows each point's range of distances, and so brings the chords closer.
func (s *boxSearch) raiseRoof(b box, p *payers, share float64) float64 {
	w, roof := s.w, &s.roof
	squaredRadius := s.measure(b)
	lift := (1 - share) * (1 - share) * squaredRadius
	for t, half := range s.halves {
		s.inner[t] = share * half
	}
	s.sumChords(p, s.inner, lift)
	roof.height, roof.weight = w.totals()
	p.pull(w, roof.pull, s.middle, p.tiles)
	roof.addMoved(s.middle, &p.settled, p.origin)
	roof.weight *= 2*share - 1
	// This covers rounding that grows with the box. What grows with the multipliers comes off the whole bound.
	height := roof.height + s.epsilon*float64(s.n)*s.metric.cost(squaredRadius)
	for t, middle := range s.middle {
		roof.pull[t] *= share
		s.summit[t] = 0
		if roof.weight > 0 {
			s.summit[t] = roof.pull[t] / roof.weight
		}
		step := clamp(s.summit[t], -s.halves[t], s.halves[t])
		height += step * (2*roof.pull[t] - roof.weight*step)
		s.place[t] = middle + step
	}
	return height
}

// trim returns the box without the parts where the roof is more than excess below its peak.
func (s *boxSearch) trim(b box, excess float64, depth int) box {
	if depth == len(s.boxes) {
		s.boxes = append(s.boxes, b.clone())
	}
	trimmed, spread := s.boxes[depth], excess/s.roof.weight
	for t, summit := range s.summit {
		low, high, middle := b.low[t], b.high[t], s.middle[t]
		outside := summit - clamp(summit, -s.halves[t], s.halves[t])
		radius := math.Sqrt(outside*outside + spread)
		// This covers the rounding of the sums below.
		radius += 16*unit*(radius+math.Abs(summit)+math.Abs(middle)) + smallestStep
		trimmed.low[t] = clamp(middle+(summit-radius), low, high)
		trimmed.high[t] = clamp(middle+(summit+radius), low, high)
	}
	return trimmed
}

// narrow returns fewer payers for a box and all boxes within it, if enough can be left out.
func (s *boxSearch) narrow(p *payers, b box, packed int) (*payers, int) {
	// Twice the greatest lift, so that rounding cannot leave out a point that counts.
	lift := 2 * (1 - inward) * (1 - inward) * s.measure(b)
	s.sumChords(p, s.halves, lift)
	unsettled := s.countUnsettled(p)
	if float64(unsettled+tile)*leastPacking > float64(p.slots()) {
		return p, packed
	}
	return s.pack(p, unsettled, packed), packed + 1
}

// unsettledIn returns a bit for each point of a tile whose chord is not its exact gain.
func (s *boxSearch) unsettledIn(i int) uint32 {
	if s.metric == plain {
		return s.w.masks[2*i]
	}
	return s.w.masks[2*i] &^ s.w.masks[2*i+1]
}

func (s *boxSearch) countUnsettled(p *payers) (count int) {
	for i := range p.tiles {
		count += bits.OnesCount32(s.unsettledIn(i))
	}
	return count
}

// pack copies the unsettled points of a box to tiles of their own, and sums the settled ones.
func (s *boxSearch) pack(from *payers, count, packed int) *payers {
	p := s.emptyPack(count, packed)
	copy(p.origin, s.middle)
	p.settled.addMoved(p.origin, &from.settled, from.origin)
	d, slot := s.d, 0
	for i := range from.tiles {
		x, multipliers := from.x[i*tile*d:][:tile*d], from.multipliers[i*tile:][:tile]
		unsettled := s.unsettledIn(i)
		for settled := s.w.masks[2*i] &^ unsettled; settled != 0; settled &= settled - 1 {
			lane := bits.TrailingZeros32(settled)
			gain := multipliers[lane]
			for t, origin := range p.origin {
				offset := x[t*tile+lane] - origin
				gain -= offset * offset
				p.settled.pull[t] += offset
			}
			p.settled.height += gain
			p.settled.weight++
			s.w.work += int64(4 * (d + 2))
		}
		for ; unsettled != 0; unsettled &= unsettled - 1 {
			lane := bits.TrailingZeros32(unsettled)
			p.multipliers[slot] = multipliers[lane]
			to := p.x[coordinate(slot, 0, d):]
			for t, middle := range s.middle {
				to[t*tile] = x[t*tile+lane]
				p.spreads[t] += math.Abs(x[t*tile+lane] - middle)
			}
			slot++
		}
	}
	for t := range p.spreads {
		p.spreads[t] /= float64(max(count, 1))
	}
	p.evenSpreads(s.reach())
	s.w.work += int64(4 * (d + 2) * count)
	return p
}

// emptyPack reuses a pack, for so many points.
func (s *boxSearch) emptyPack(count, packed int) *payers {
	if packed == len(s.packs) {
		s.packs = append(s.packs, &payers{
			cloud:   cloud{d: s.d, metric: s.metric},
			settled: paraboloid{pull: make([]float64, s.d)},
			origin:  make([]float64, s.d),
			spreads: make([]float64, s.d),
		})
	}
	p := s.packs[packed]
	p.tiles = s.tiles[:tilesFor(count)]
	// Spare slots keep the coordinates of earlier points, which is harmless.
	p.x, p.multipliers = resize(p.x, p.slots()*s.d), resize(p.multipliers, p.slots())
	markSpare(p.multipliers[count:])
	clear(p.spreads)
	clear(p.settled.pull)
	p.settled.height, p.settled.weight = 0, 0
	return p
}

// probe reports whether the roof's peak comes too near the ceiling, and if so climbs from it.
func (s *boxSearch) probe(b box, p *payers) bool {
	b.enter(s.place) // its high ends may have other prices
	gain, _ := p.gain(s.w, s.place, p.tiles, p.multipliers)
	gain += s.pricesAt(s.place)
	if p.settled.weight > 0 {
		gain += p.settled.at(s.place, p.origin)
	}
	if gain <= s.ceiling-s.slack/2 {
		return false
	}
	const steps = 30
	found := s.climb(s.w, slices.Clone(s.place), steps, s.slack/100)
	if found.gain <= s.ceiling-0.75*s.slack {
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

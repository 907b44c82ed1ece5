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

// A boxSearch is one worker's depth-first part of a survey.
type boxSearch struct {
	*survey
	w     *worker
	until int64 // the worker's count at which to stop

	// Scratch space, for each depth.
	boxes []box
	packs []*payers
	// And for the box at hand.
	roof          paraboloid
	summit, place []float64 // of the roof: from the box's low corner, and the nearest place in the box
}

func (s *boxSearch) start(result *survey, w *worker, from openBox, quota int) {
	if len(s.place) != result.d {
		*s = boxSearch{summit: make([]float64, result.d), place: make([]float64, result.d)}
		s.roof.pull = make([]float64, result.d)
	}
	s.survey, s.w, s.until = result, w, w.work+int64(quota)
	everyone := &payers{cloud: s.cloud, multipliers: s.multipliers}
	for t, low := range s.whole.low {
		everyone.spreads = append(everyone.spreads, (s.whole.high[t]-low)/4)
	}
	s.visitHalf(from, everyone, 0, 0)
}

// probeEvery so many depths, a search looks for a centre that would raise the ceiling.
const probeEvery = 4

// visit searches a box, which it does not change. Packed is the number of packs in use.
// It returns true if it met a peak, and leaves the box for its caller to hand back whole.
func (s *boxSearch) visit(from openBox, p *payers, depth, packed int) (blocked bool) {
	if s.w.work >= s.until {
		s.handBack(from)
		return false
	}
	prices, crossed := s.mostPrices(from.box)
	bound := s.raiseRoof(from.box, p) + prices
	if bound <= s.ceiling {
		return false
	}
	b := s.trim(from.box, bound-s.ceiling, depth)
	unsettled := s.countUnsettled(p)
	if float64(unsettled+tile)*packingRatio < float64(p.slots()) {
		p = s.pack(p, from.box, unsettled, packed)
		packed++
	}
	if (depth%probeEvery == probeEvery-1 || unsettled == 0) && s.probe(p) {
		return true
	}
	axis, at, ok := s.cut(b, p, crossed)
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

// raiseRoof sums the chords in a box, about its low corner, and returns their peak there.
func (s *boxSearch) raiseRoof(b box, p *payers) float64 {
	w, roof := s.w, &s.roof
	w.fit(len(p.tiles), s.d)
	w.Chords(p.x, s.d, int(s.metric), b.low, b.high, len(p.tiles), p.multipliers, w.weights, w.masks, &w.sums)
	p.charge(w, 2*len(p.tiles)+8)
	roof.height, roof.weight = w.totals()
	p.pull(w, roof.pull, b.low, p.tiles)
	roof.addMoved(b.low, &p.settled, p.origin)
	height := roof.height
	for t, pull := range roof.pull {
		s.summit[t] = 0
		if roof.weight > 0 {
			s.summit[t] = pull / roof.weight
		}
		step := clamp(s.summit[t], 0, b.high[t]-b.low[t])
		height += step * (2*pull - roof.weight*step)
		s.place[t] = b.low[t] + step
	}
	return height
}

// trim returns the box without the parts where the roof is more than excess below its peak.
func (s *boxSearch) trim(b box, excess float64, depth int) box {
	if depth == len(s.boxes) {
		s.boxes = append(s.boxes, b.clone())
	}
	trimmed := s.boxes[depth]
	for t, summit := range s.summit {
		low, high := b.low[t], b.high[t]
		outside := summit - clamp(summit, 0, high-low)
		radius := math.Sqrt(outside*outside + excess/s.roof.weight)
		// The last term covers the rounding of the sums below.
		radius += 16*unit*(radius+math.Abs(summit)) + 8*unit*math.Abs(low) + smallestStep
		trimmed.low[t] = clamp(low+(summit-radius), low, high)
		trimmed.high[t] = clamp(low+(summit+radius), low, high)
	}
	return trimmed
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
func (s *boxSearch) pack(from *payers, b box, count, packed int) *payers {
	p := s.emptyPack(count, packed)
	copy(p.origin, b.low)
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
			for t, low := range b.low {
				to[t*tile] = x[t*tile+lane]
				p.spreads[t] += math.Abs(x[t*tile+lane] - (low+b.high[t])/2)
			}
			slot++
		}
	}
	for t := range p.spreads {
		p.spreads[t] /= float64(max(count, 1))
	}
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
	clear(p.multipliers[count:])
	clear(p.spreads)
	clear(p.settled.pull)
	p.settled.height, p.settled.weight = 0, 0
	return p
}

// probe reports whether the roof's peak comes too near the ceiling, and if so climbs from it.
func (s *boxSearch) probe(p *payers) bool {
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
func (s *boxSearch) cut(b box, p *payers, crossed *box) (axis int, at float64, ok bool) {
	most := -1.0
	for t, low := range b.low {
		high := b.high[t]
		width := high - low
		score, middle := width*(p.spreads[t]+width/4), low+width/2
		if score > most && low < middle && middle < high {
			axis, at, ok, most = t, middle, true, score
		}
	}
	if crossed == nil {
		return axis, at, ok
	}
	for t, low := range b.low {
		for _, face := range [...]float64{crossed.low[t], crossed.high[t]} {
			if low < face && face < b.high[t] {
				return t, face, true
			}
		}
	}
	return axis, at, ok
}

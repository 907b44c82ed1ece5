package bound

import (
	"math"
	"math/bits"
	"slices"
)

// A survey proves a ceiling on the gain of every centre, by branch and bound on
// boxes of centres. With margin.go, it is all that a bound's validity rests on.
//
// A point's gain is convex in its squared distance to the centre, so within a box it
// lies under its chord. The chords add up to a paraboloid, whose peak is closed in form.
type survey struct {
	landscape
	// ceiling is at least the gain in every box that has been put aside. It only rises.
	ceiling float64
	// highest is the greatest gain seen. The ceiling stays slack above it.
	highest, slack float64
	peaks          []peak // each the highest when it was found
	open           []openBox
}

// An openBox has yet to be searched.
type openBox struct {
	box
	bound float64 // on the gain in it
}

const (
	// boxesInWave are searched side by side, and only then share what they found.
	boxesInWave = 64
	// leastQuota is the work that a search may do before it hands back its open boxes.
	leastQuota = 4_000_000
	// passesInQuota keeps the cost of taking up a box, one pass over the points, a small part of that.
	passesInQuota = 400
)

// run leaves the ceiling valid, even if the crew stops or the work exceeds the allowance.
func (s *survey) run(c *crew, allowance float64) {
	s.open = []openBox{{box: s.whole, bound: math.Inf(1)}}
	quota := max(leastQuota, passesInQuota*s.slots()*s.d)
	allowance += c.spent()
	searches := make(chan *boxSearch, len(c.workers))
	for range c.workers {
		searches <- &boxSearch{}
	}
	for len(s.open) > 0 && !c.stopped() && c.spent() < allowance {
		// The highest boxes first, so that stopping early leaves a low ceiling.
		slices.SortStableFunc(s.open, func(a, b openBox) int { return compare(a.bound, b.bound) })
		affordable := min(c.limit, allowance) - c.spent()
		count := min(len(s.open), int(min(boxesInWave, 1+affordable/float64(quota))))
		wave := s.open[len(s.open)-count:]
		results := make([]survey, count)
		c.each(count, count*quota, func(w *worker, i int) {
			results[i] = survey{landscape: s.landscape, ceiling: s.ceiling, highest: s.highest, slack: s.slack}
			if c.ctx.Err() != nil {
				results[i].open = []openBox{wave[i]}
				return
			}
			search := <-searches
			search.start(&results[i], w, wave[i], quota)
			searches <- search
		})
		s.open = s.open[:len(s.open)-count]
		for _, r := range results {
			s.ceiling, s.highest = max(s.ceiling, r.ceiling), max(s.highest, r.highest)
			s.peaks, s.open = append(s.peaks, r.peaks...), append(s.open, r.open...)
		}
		s.open = slices.DeleteFunc(s.open, func(b openBox) bool { return b.bound <= s.ceiling })
	}
	for _, b := range s.open {
		s.ceiling = max(s.ceiling, b.bound)
	}
}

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
	s.survey, s.w, s.until = result, w, w.work+int64(quota)
	s.roof.pull, s.summit, s.place = make([]float64, s.d), make([]float64, s.d), make([]float64, s.d)
	everyone := &payers{cloud: s.cloud, multipliers: s.multipliers}
	for t, low := range s.whole.low {
		everyone.spreads = append(everyone.spreads, (s.whole.high[t]-low)/4)
	}
	s.visit(from, everyone, 0, 0)
}

// probeEvery so many depths, a search looks for a centre that would raise the ceiling.
const probeEvery = 4

// visit searches a box, which it does not change. Packed is the number of packs in use.
func (s *boxSearch) visit(from openBox, p *payers, depth, packed int) {
	if from.bound <= s.ceiling {
		return
	}
	if s.w.work >= s.until {
		s.open = append(s.open, openBox{box: from.clone(), bound: from.bound})
		return
	}
	prices, crossed := s.mostPrices(from.box)
	bound := s.raiseRoof(from.box, p) + prices
	if bound <= s.ceiling {
		return
	}
	b := s.trim(from.box, bound-s.ceiling, depth)
	unsettled := s.countUnsettled(p)
	if float64(unsettled+tile)*packingRatio < float64(p.slots()) {
		p = s.pack(p, from.box, unsettled, packed)
		packed++
	}
	if depth%probeEvery == probeEvery-1 || unsettled == 0 {
		s.probe(p)
	}
	axis, at, ok := s.cut(b, p, crossed)
	if !ok {
		s.ceiling = max(s.ceiling, bound)
		return
	}
	// The half with the roof's peak goes first, as it is likelier to raise the ceiling.
	near, far := &b.high[axis], &b.low[axis]
	if s.place[axis] >= at {
		near, far = far, near
	}
	half, end := openBox{box: b, bound: min(bound, from.bound)}, *near
	*near = at
	s.visit(half, p, depth+1, packed)
	*near, *far = end, at
	s.visit(half, p, depth+1, packed)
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

// probe climbs from the roof's peak, if that gains more than any centre so far.
func (s *boxSearch) probe(p *payers) {
	gain, _ := p.gain(s.w, s.place, p.tiles, p.multipliers)
	gain += s.pricesAt(s.place)
	if p.settled.weight > 0 {
		gain += p.settled.at(s.place, p.origin)
	}
	if gain <= s.highest {
		return
	}
	const steps = 30
	found := s.climb(s.w, slices.Clone(s.place), steps, s.slack/100)
	s.peaks = append(s.peaks, found)
	s.highest = max(gain, found.gain)
	s.ceiling = max(s.ceiling, s.highest+s.slack)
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

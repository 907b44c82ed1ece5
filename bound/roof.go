package bound

import "math"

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

// inward is how far from a box's middle towards a centre its cluster is measured. Less
// than 1/2 would leave the roof without a peak. The value is the quickest on real data.
const inward = 2.0 / 3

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
	p.charge(w, len(p.tiles)+tilesPerBox)
}

// raiseRoof finds the roof, a paraboloid that lies above the gain of every cluster
// whose best centre is in the box, and returns its peak there.
//
// For any place c′, a cluster with the best centre c costs at least the sum of cost(|x − c′|² − lift),
// where the lift is |c − c′|². Taking c′ only a share of the way from the middle
// to c narrows each point's range of distances, and so brings the chords closer.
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

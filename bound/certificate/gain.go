package certificate

import (
	"errors"
	"math"
	"slices"
)

// ErrNotProved means that a certificate is well formed, but does not prove its bound.
var ErrNotProved = errors.New("some centre gains more than the lower bound allows")

// A box holds the places with low ≤ c < high.
type box struct{ low, high []float64 }

func (b box) clone() box { return box{low: slices.Clone(b.low), high: slices.Clone(b.high)} }

func above(v float64) float64 { return math.Nextafter(v, math.Inf(1)) }
func below(v float64) float64 { return math.Nextafter(v, math.Inf(-1)) }

// A gainSearch shows that no cluster, with its best centre, gains more than the ceiling.
// It halves boxes of centres until it can bound the gain in each.
type gainSearch struct {
	checker
	multipliers []float64
	conditions  []condition
	prices      []float64
	ceiling     float64
}

// run starts from the box around the points, which holds the best centre of any cluster.
func (s *gainSearch) run() error {
	whole := box{low: s.points[0], high: s.points[0]}.clone()
	var everyone []int
	for i, point := range s.points {
		everyone = append(everyone, i)
		for t, x := range point {
			whole.low[t], whole.high[t] = min(whole.low[t], x), max(whole.high[t], above(x))
		}
	}
	return s.visit(whole, everyone)
}

// visit is given every point that could add to the gain in the box.
func (s *gainSearch) visit(b box, candidates []int) error {
	if s.ctx.Err() != nil {
		return s.ctx.Err()
	}
	roof, payers := s.sumChords(b, candidates)
	peak, height := roof.peak()
	excess := height + s.mostPrices(b) - s.ceiling
	if excess <= 0 {
		return nil
	}
	if !(s.gainAt(peak, payers) <= s.ceiling) {
		return ErrNotProved
	}
	b = roof.trim(b, excess)
	axis, at, ok := s.cut(b, payers)
	if !ok {
		return ErrNotProved
	}
	first, second := b.clone(), b.clone()
	first.high[axis], second.low[axis] = at, at
	err := s.share(func() error { return s.visit(first, payers) })
	if err != nil {
		return err
	}
	return s.visit(second, payers)
}

// A paraboloid is height + 2·pull·δ − weight·|δ|², for centres c = middle + δ with δ within the halves.
type paraboloid struct {
	middle, halves []float64
	height, weight float64
	pull           []float64
}

// inward places c′ = middle + inward·δ.
const inward = 2.0 / 3

// sumChords returns a paraboloid that lies above the gain of every cluster whose best
// centre c is in the box, and the points that may add to a gain there or in a smaller box.
//
// Such a cluster costs at least the sum of cost(v), where v = |x − c′|² − |c − c′|².
// Under distance, a point whose v is not positive counts as −|c − c′|.
// A point's gain is convex in v, so the chord over the range of v lies above it.
func (s *gainSearch) sumChords(b box, candidates []int) (roof paraboloid, payers []int) {
	squaredRadius := 0.0
	for t, low := range b.low {
		middle := low + (b.high[t]-low)/2
		half := max(middle-low, b.high[t]-middle)
		roof.middle, roof.halves = append(roof.middle, middle), append(roof.halves, half)
		squaredRadius += half * half
	}
	lift := (1 - inward) * (1 - inward) * squaredRadius                      // the greatest |c − c′|²
	roof.height = s.epsilon * float64(len(s.points)) * s.cost(squaredRadius) // for rounding that grows with the box
	roof.pull, payers = make([]float64, s.d), make([]int, 0, len(candidates))
	for _, i := range candidates {
		toBox, toMiddle, near, far := roof.squaredDistances(s.points[i])
		multiplier := s.multipliers[i]
		if toBox > 4*lift && s.cost(toBox-2*lift) >= multiplier {
			continue
		}
		payers = append(payers, i)
		if !s.squared && near < 2*lift { // so close that the point may lie between c and c′
			roof.height += max(0, multiplier+math.Sqrt(lift))
			continue
		}
		least, most := s.cost(near-lift), s.cost(far)
		if multiplier <= least {
			continue
		}
		slope := min(1, (multiplier-least)/(most-least))
		if !s.squared {
			slope /= max(most+least, 1e-145)
		}
		roof.height += max(0, multiplier-most) + slope*(far-toMiddle)
		roof.weight += slope * (2*inward - 1)
		for t, x := range s.points[i] {
			roof.pull[t] += slope * inward * (x - roof.middle[t])
		}
	}
	return roof, payers
}

// squaredDistances returns those from a point to the box, to its middle, and to the nearest and farthest c′.
func (p *paraboloid) squaredDistances(point []float64) (toBox, toMiddle, near, far float64) {
	for t, x := range point {
		apart, inner := math.Abs(x-p.middle[t]), inward*p.halves[t]
		toBox += squareIfPositive(apart - p.halves[t])
		toMiddle += apart * apart
		near += squareIfPositive(apart - inner)
		far += (apart + inner) * (apart + inner)
	}
	return toBox, toMiddle, near, far
}

// squareIfPositive takes no branch, which would be hard to predict.
func squareIfPositive(v float64) float64 { return v * (v + math.Abs(v)) / 2 }

// summit returns δ at the top of the paraboloid on one axis, and the nearest δ in the box.
func (p *paraboloid) summit(t int) (free, inBox float64) {
	if p.weight > 0 {
		free = p.pull[t] / p.weight
	}
	return free, min(max(free, -p.halves[t]), p.halves[t])
}

// peak returns the highest place in the box, and its height.
func (p *paraboloid) peak() (place []float64, height float64) {
	height = p.height
	for t, middle := range p.middle {
		_, step := p.summit(t)
		height += step * (2*p.pull[t] - p.weight*step)
		place = append(place, middle+step)
	}
	return place, height
}

// trim drops the parts of the box where the paraboloid is more than excess below its peak.
func (p *paraboloid) trim(b box, excess float64) box {
	trimmed := b.clone()
	for t, middle := range p.middle {
		free, step := p.summit(t)
		radius := math.Sqrt((free-step)*(free-step) + excess/p.weight)
		radius += 16 * unit * (radius + math.Abs(free))
		trimmed.low[t] = max(b.low[t], below(middle+(free-radius)))
		trimmed.high[t] = min(b.high[t], above(middle+(free+radius)))
	}
	return trimmed
}

// mostPrices bounds the prices that a centre in the box gains.
func (s *gainSearch) mostPrices(b box) float64 {
	sum := 0.0
	for r, price := range s.prices {
		meets, within := b.against(s.conditions[r].box)
		if price > 0 && meets || price < 0 && within {
			sum += price
		}
	}
	return sum
}

func (b box) against(region box) (meets, within bool) {
	meets, within = true, true
	for t := range b.low {
		meets = meets && b.low[t] < region.high[t] && b.high[t] > region.low[t]
		within = within && b.low[t] >= region.low[t] && b.high[t] <= region.high[t]
	}
	return meets, within
}

// gainAt only ends a hopeless search early. Nothing is accepted on its word.
func (s *gainSearch) gainAt(center []float64, payers []int) float64 {
	speck := box{low: center}
	for _, c := range center {
		speck.high = append(speck.high, above(c))
	}
	gain := s.mostPrices(speck)
	for _, i := range payers {
		squares := 0.0
		for t, x := range s.points[i] {
			squares += (x - center[t]) * (x - center[t])
		}
		gain += max(0, s.multipliers[i]-s.cost(squares))
	}
	return gain
}

// cut chooses where to divide the box: at the face of a region if one crosses it,
// and else halfway along the axis on which the distances to it vary most.
func (s *gainSearch) cut(b box, payers []int) (axis int, at float64, ok bool) {
	for r, region := range s.conditions {
		meets, _ := b.against(region.box)
		if !meets || s.prices[r] == 0 {
			continue
		}
		for t := range b.low {
			for _, face := range []float64{region.low[t], region.high[t]} {
				if b.low[t] < face && face < b.high[t] {
					return t, face, true
				}
			}
		}
	}
	spreads := make([]float64, s.d)
	for _, i := range payers {
		for t, x := range s.points[i] {
			spreads[t] += math.Abs(x-(b.low[t]+b.high[t])/2) / float64(len(payers))
		}
	}
	most := 0.0
	for t, low := range b.low {
		width := b.high[t] - low
		middle, score := low+width/2, width*(width/4+spreads[t]+slices.Max(spreads)/10)
		if low < middle && middle < b.high[t] && score >= most {
			axis, at, ok, most = t, middle, true, score
		}
	}
	return axis, at, ok
}

package geometry

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// Cleave finds each cut anew, across the principal axis of its points, and puts the
// larger half first. It starts from the direction of the point farthest from Halves[0],
// and takes so many steps of the power method. Lloyd steps stall among many attributes,
// where each point pulls its own half towards itself. These do not, and they can cut
// off a single point.
func (s *Scanner) Cleave(cuts []*Cut, steps int) {
	distances := 0
	for _, cut := range cuts {
		distances += s.CleavingDistances(len(cut.Slots), steps)
	}
	s.eachCut(cuts, distances, func(cut *Cut) { s.cleave(cut, steps) })
}

// CleavingDistances is the most distances that Cleave computes for a cut of so many points.
func (p *Points) CleavingDistances(points, steps int) int {
	return points + (2*steps+3)*min(points, p.mostCleaved())
}

// mostCleaved is enough points for an axis to show more than their noise.
func (p *Points) mostCleaved() int {
	const fewest, perAttribute = 1024, 8
	return max(fewest, perAttribute*p.D)
}

// A cleaver holds a weighted sample of the points of one cut, and an axis.
type cleaver struct {
	*Points
	sample       []sampled
	origin, mean []float64
	tip          []float64 // the axis runs from the origin to here
}

type sampled struct {
	x      []float64
	weight float64 // the number of points that it stands for
	square float64 // of its distance from the origin
	place  float64 // along the axis, in lengths of it from the mean
}

func (p *Points) cleave(cut *Cut, steps int) {
	cut.Gain = 0
	c := &cleaver{Points: p, origin: cut.Halves[0]}
	c.draw(cut.Slots)
	if len(c.sample) < 2 {
		return
	}
	means, _ := c.meansAround(math.Inf(1))
	c.mean = means[0]
	for range steps {
		c.project(true)
	}
	c.project(false)
	halves, sizes := c.meansAround(c.bestThreshold())
	larger := bit(sizes[1] > sizes[0])
	cut.Halves = [2][]float64{halves[larger], halves[1-larger]}
	cut.Gain = p.gainOf(halves, sizes)
}

// draw takes points at even steps of their importance, which is half their share of
// the error and half their share of the count. So no far point is left out.
func (c *cleaver) draw(slots []int32) {
	squares := make([]float64, len(slots))
	for i, slot := range slots {
		squares[i] = c.squareFrom(int(slot), c.origin)
	}
	total, count := repro.Sum(squares), float64(len(slots))
	if total == 0 {
		return
	}
	c.tip = slices.Clone(c.At(int(slots[slices.Index(squares, slices.Max(squares))])))
	most, due := c.mostCleaved(), 0.0
	c.sample = make([]sampled, 0, min(len(slots), most))
	for i, square := range squares {
		chance := 1.0
		if len(slots) > most {
			chance = min(1, float64(float64(most)/2*(square/total+1/count)))
		}
		due += chance
		if due >= 1 {
			due--
			c.sample = append(c.sample, sampled{x: c.At(int(slots[i])), weight: 1 / chance, square: square})
		}
	}
}

// squareFrom reads the blocks where it can, since a cluster's points lie together there.
func (p *Points) squareFrom(slot int, center []float64) (square float64) {
	if p.Wide() {
		return p.Path.Distance(p.At(slot), center)
	}
	x := p.x[index(slot, 0, p.D):]
	for t, c := range center {
		difference := x[t*block] - c
		square += float64(difference * difference)
	}
	return square
}

// project sets the places, and may then turn the axis by a step of the power method.
func (c *cleaver) project(turn bool) {
	length := c.Path.Distance(c.tip, c.origin)
	if length == 0 {
		return
	}
	// By the law of cosines, but for a constant.
	placeOf := func(x []float64, square float64) float64 {
		return (square - c.Path.Distance(x, c.tip)) / (2 * length)
	}
	middle := placeOf(c.mean, c.Path.Distance(c.mean, c.origin))
	pull := make([]float64, c.D)
	total := 0.0
	for i := range c.sample {
		s := &c.sample[i]
		s.place = placeOf(s.x, s.square) - middle
		if turn {
			force := float64(s.weight * s.place)
			c.Path.Account(s.x, c.origin, force, pull)
			total += math.Abs(force)
		}
	}
	if total > 0 {
		for t, v := range c.origin {
			c.tip[t] = v + pull[t]/total
		}
	}
}

// bestThreshold returns the place, among a few evenly spaced ones, at which a cut gains most along the axis.
func (c *cleaver) bestThreshold() float64 {
	const bins = 64
	var low, high, total float64 // the mean place is 0
	for _, s := range c.sample {
		low, high = min(low, s.place), max(high, s.place)
		total += s.weight
	}
	width := float64((high - low) / bins)
	if width == 0 {
		return low
	}
	var weights, sums [bins]float64
	for _, s := range c.sample {
		bin := min(bins-1, int((s.place-low)/width))
		weights[bin] += s.weight
		sums[bin] += float64(s.weight * s.place)
	}
	var weight, sum, most float64
	best := 0
	for bin := range bins - 1 {
		weight += weights[bin]
		sum += sums[bin]
		gain := sum * sum / (weight * (total - weight))
		if gain > most {
			best, most = bin, gain
		}
	}
	return low + float64(float64(best+1)*width)
}

// meansAround returns the means and the weights of the points before a place, and of the rest.
func (c *cleaver) meansAround(threshold float64) (means [2][]float64, weights [2]float64) {
	means = [2][]float64{make([]float64, c.D), make([]float64, c.D)}
	for _, s := range c.sample {
		side := bit(s.place >= threshold)
		c.Path.Account(s.x, c.origin, s.weight, means[side])
		weights[side] += s.weight
	}
	for side, mean := range means {
		for t, v := range c.origin {
			mean[t] = v + mean[t]/max(1, weights[side])
		}
	}
	return means, weights
}

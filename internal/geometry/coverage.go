package geometry

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A Coverage holds each point's squared distance to the nearest of some
// centres, for drawing points in proportion to it.
type Coverage struct {
	*Scanner
	current, trial, held cover
	tallies              []struct{ distance, size float64 }
}

type cover struct {
	distances []float64
	lanes     [][lanes]float64 // the sums of each group
	sums      []float64
}

// NewCoverage returns a coverage to Reset.
func (s *Scanner) NewCoverage() *Coverage {
	s.reserveLabels()
	fresh := func() cover {
		return cover{make([]float64, s.blocks*block), make([][lanes]float64, s.groups), make([]float64, s.groups)}
	}
	return &Coverage{Scanner: s, current: fresh(), trial: fresh(), held: fresh()}
}

// Reset starts from some Usable centres.
func (c *Coverage) Reset(centers []float64) { c.run(centers, nearestOnly, coverPass{c}) }

type coverPass struct{ *Coverage }

func (coverPass) commit(int) {}

func (c coverPass) scan(w *worker, g int, list []int32) {
	var sums [lanes]float64
	w.eachBlock(g, list, func(b int, list []int32) {
		c.Path.Nearest(c.block(b), c.D, c.centers, list, &w.other, (*[block]int32)(c.found[b*block:]), w.work)
		distances := w.work[:c.count(b)]
		copy(c.current.distances[b*block:], distances)
		for i, distance := range distances {
			sums[i%lanes] += distance
		}
	})
	c.current.lanes[g], c.current.sums[g] = sums, kernel.Total(&sums)
}

// Try returns the cost if center were added.
func (c *Coverage) Try(center []float64) float64 {
	if c.N*c.D*lanes < leastSharedWork {
		for g := range c.groups {
			c.tryGroup(g, center)
		}
	} else {
		c.share(func(_ *worker, g int) { c.tryGroup(g, center) })
	}
	c.workers[0].effort += c.blocks
	return repro.Sum(c.trial.sums)
}

func (c *Coverage) tryGroup(g int, center []float64) {
	var sums [lanes]float64
	from := g * group
	c.Path.Closer(c.x[from*c.D:], c.D, min(block, c.blocks-g*block), center, c.current.distances[from:], c.trial.distances[from:], &sums)
	c.trial.lanes[g], c.trial.sums[g] = sums, kernel.Total(&sums)
}

// Hold remembers the centre last tried, in place of any held before.
func (c *Coverage) Hold() { c.held, c.trial = c.trial, c.held }

// Add adds the centre held.
func (c *Coverage) Add() { c.current, c.held = c.held, c.current }

// Draw returns a point, drawn in proportion to its squared distance.
func (c *Coverage) Draw(r *repro.Rand) []float64 {
	g := r.Weighted(c.current.sums)
	lane := r.Weighted(c.current.lanes[g][:])
	left, drawn := float64(r.Float64()*c.current.lanes[g][lane]), g*group
	for slot := g*group + lane; slot < min((g+1)*group, c.N) && left >= 0; slot += lanes {
		if distance := c.current.distances[slot]; distance > 0 {
			left, drawn = left-distance, slot
		}
	}
	return c.At(drawn)
}

// Quantization returns the mean over clusters of the mean distance to the
// centre, or +Inf if a cluster is empty. It resets c.
func (c *Coverage) Quantization(centers []float64) float64 {
	c.Reset(centers)
	k := len(c.all)
	c.tallies = resized(c.tallies, k)
	clear(c.tallies)
	for slot, j := range c.found[:c.N] {
		c.tallies[j].distance += math.Sqrt(c.current.distances[slot])
		c.tallies[j].size++
	}
	total := 0.0
	for _, t := range c.tallies {
		if t.size == 0 {
			return math.Inf(1)
		}
		total += t.distance / t.size
	}
	return total / float64(k)
}

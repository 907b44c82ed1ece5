package geometry

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A Coverage holds each point's squared distance to the nearest of some
// centres, for drawing points in proportion to it.
type Coverage struct {
	*Scanner
	current, trial, held cover

	// Of each cluster, for Quantization.
	sums  []float64
	sizes []int
}

type cover struct {
	distances []float64        // of each slot
	lanes     [][lanes]float64 // their sums in each group, lane by lane
	sums      []float64        // and in all
}

func (s *Scanner) newCover() cover {
	return cover{
		distances: make([]float64, s.blocks*block),
		lanes:     make([][lanes]float64, s.groups),
		sums:      make([]float64, s.groups),
	}
}

func (c cover) setSums(g int, sums *[lanes]float64) {
	c.lanes[g] = *sums
	c.sums[g] = kernel.Total(sums)
}

// NewCoverage returns a coverage to Reset.
func (s *Scanner) NewCoverage() *Coverage {
	s.needBlocks()
	s.reserveLabels()
	return &Coverage{Scanner: s, current: s.newCover()}
}

// Reset starts from some Usable centres.
func (c *Coverage) Reset(centers []float64) { c.run(centers, nearestOnly, coverPass{c}) }

type coverPass struct{ *Coverage }

func (coverPass) commit(int) {}

func (c coverPass) scan(w *worker, g int, list []int32) {
	var sums [lanes]float64
	w.eachBlock(g, list, func(b int, list []int32) {
		c.Path.Nearest(c.block(b), c.D, c.centers, list, &w.other, inBlock(c.found, b), w.work)
		distances := w.work[:c.count(b)]
		copy(c.current.distances[b*block:], distances)
		for i, distance := range distances {
			sums[i%lanes] += distance
		}
	})
	c.current.setSums(g, &sums)
}

// Try returns the cost if center were added.
func (c *Coverage) Try(center []float64) float64 {
	if c.trial.distances == nil {
		c.trial = c.newCover()
	}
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
	first, end := c.blocksOf(g)
	slot := first * block
	c.Path.Closer(c.x[slot*c.D:], c.D, end-first, center, c.current.distances[slot:], c.trial.distances[slot:], &sums)
	c.trial.setSums(g, &sums)
}

// Hold remembers the centre last tried, in place of any held before.
func (c *Coverage) Hold() { c.held, c.trial = c.trial, c.held }

// Add adds the centre held.
func (c *Coverage) Add() { c.current, c.held = c.held, c.current }

// Draw returns a point, drawn in proportion to its squared distance: first a
// group, then a lane of it, and then a slot of that lane.
func (c *Coverage) Draw(r *repro.Rand) []float64 {
	g := r.Weighted(c.current.sums)
	lane := r.Weighted(c.current.lanes[g][:])
	left := float64(r.Float64() * c.current.lanes[g][lane])
	drawn, end := g*group, min((g+1)*group, c.N)
	for slot := g*group + lane; slot < end && left >= 0; slot += lanes {
		if distance := c.current.distances[slot]; distance > 0 {
			left -= distance
			drawn = slot
		}
	}
	return c.At(drawn)
}

// Quantization returns the mean over clusters of the mean distance to the
// centre, or +Inf if a cluster is empty. It resets c.
func (c *Coverage) Quantization(centers []float64) float64 {
	c.Reset(centers)
	k := len(c.all)
	c.sums = resized(c.sums, k)
	c.sizes = resized(c.sizes, k)
	clear(c.sums)
	clear(c.sizes)
	for slot, j := range c.found[:c.N] {
		c.sums[j] += math.Sqrt(c.current.distances[slot])
		c.sizes[j]++
	}
	if slices.Contains(c.sizes, 0) {
		return math.Inf(1)
	}
	total := 0.0
	for j, sum := range c.sums {
		total += sum / float64(c.sizes[j])
	}
	return total / float64(k)
}

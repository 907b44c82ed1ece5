package algorithms

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// A clustering is centres that guided-swap can move and repair, under some objective.
type clustering interface {
	// reset starts again from some centres. Relax must follow.
	reset(centers []float64)
	copyFrom(other clustering)
	// relocate puts centre j elsewhere. Relax must follow.
	relocate(j int, center []float64)
	// relax descends until the gains are small, and sharpen from there to a local
	// optimum. Both return false if the budget ended or they gave up.
	relax(rule descentRule) bool
	sharpen(rule descentRule) bool

	centers() []float64
	cost() float64
	// clusters returns the points of each centre, or nil if the budget has ended.
	clusters() *geometry.Partition
}

// A partitioned clustering minimises the sum of squares. Its repairs touch only
// the region that changed.
type partitioned struct {
	p    *Problem
	part *geometry.Partition
}

func (c partitioned) reset(centers []float64)          { c.part.Reset(centers) }
func (c partitioned) copyFrom(other clustering)        { c.part.CopyFrom(other.clusters()) }
func (c partitioned) relocate(j int, center []float64) { c.part.Relocate(j, center) }
func (c partitioned) centers() []float64               { return c.part.Centers }
func (c partitioned) cost() float64                    { return c.part.Cost() }
func (c partitioned) clusters() *geometry.Partition    { return c.part }

func (c partitioned) relax(rule descentRule) bool {
	d := c.p.newSquaresDescent(c.part, rule)
	return d.relax()
}

func (c partitioned) sharpen(rule descentRule) bool {
	d := c.p.newSquaresDescent(c.part, rule)
	return d.sharpen()
}

// A stepped clustering minimises any objective that has a descent.
type stepped struct {
	*stepper
	position []float64
	height   float64 // the cost there
	part     *geometry.Partition
	assigned bool // part holds the clusters of position
}

func (s *stepper) newClustering() clustering { return &stepped{stepper: s} }

func (c *stepped) centers() []float64 { return c.position }
func (c *stepped) cost() float64      { return c.height }

func (c *stepped) reset(centers []float64) {
	c.position = append(c.position[:0], centers...)
	c.height = math.Inf(1)
	c.assigned = false
}

func (c *stepped) copyFrom(other clustering) {
	c.reset(other.centers())
	c.height = other.cost()
}

func (c *stepped) relocate(j int, center []float64) {
	copy(c.position[j*len(center):], center)
	c.assigned = false
}

func (c *stepped) relax(rule descentRule) bool {
	// These descents converge more slowly than Lloyd's, so they count as crawling later.
	const patience = 10
	if !math.IsInf(c.height, 1) {
		rule.tolerance = crawling / patience * c.height / float64(c.p.k)
	}
	c.height = c.descend(c.position, rule)
	return !c.p.Done() && !rule.hopeless(c.height, rule.tolerance, 0)
}

func (c *stepped) sharpen(rule descentRule) bool {
	c.height = min(c.height, c.descend(c.position, rule))
	c.assigned = false
	return !c.p.Done()
}

func (c *stepped) clusters() *geometry.Partition {
	if c.assigned {
		return c.part
	}
	if !c.p.chargeFor(c.position) {
		return nil
	}
	if c.part == nil {
		c.part = c.p.scanner.NewPartition()
	}
	c.part.Reset(c.position)
	c.part.Assign()
	c.assigned = true
	return c.part
}

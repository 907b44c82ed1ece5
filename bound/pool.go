package bound

import (
	"slices"
	"sort"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// A candidate is a centre with its share in the fractional clustering. The shares add up to k.
type candidate struct {
	peak
	share float64
	idle  int // rounds since it had a share
}

// A column is a candidate with the costs of the points near it.
type column struct {
	candidate
	tiles   []int32
	costs   []float64
	regions []int // the conditions in whose regions it lies
	listed  bool  // whether those three are up to date
	// trial is its share at the master's latest multipliers.
	trial float64
	// In a dive, favor is added to its gain, and support is the share that lies close to it.
	favor, support float64
}

// list finds the points that cost less than the finder's limits.
func (c *column) list(w *worker, f *finder, conditions []condition) {
	near := f.near(w, c.center)
	w.fit(len(near), f.d)
	w.TileCosts(f.x, f.d, int(f.metric), c.center, near, f.limits, w.weights, w.masks)
	f.charge(w, 2*len(near))
	c.tiles, c.costs = slices.Grow(c.tiles[:0], len(near)), slices.Grow(c.costs[:0], len(near)*tile)
	for i, slot := range near {
		if w.masks[i] != 0 {
			c.tiles = append(c.tiles, slot)
			c.costs = append(c.costs, w.weights[i*tile:][:tile]...)
		}
	}
	c.regions = c.regions[:0]
	for r := range conditions {
		if conditions[r].holds(c.center) {
			c.regions = append(c.regions, r)
		}
	}
	c.listed = true
}

// A pool is columns in the order of their first coordinate.
type pool struct {
	columns []*column
	spare   []*column // dropped, and kept for their memory
}

func (p *pool) indexOf(first float64) int {
	return sort.Search(len(p.columns), func(i int) bool { return p.columns[i].center[0] >= first })
}

func (p *pool) add(c candidate) {
	added := &column{}
	if last := len(p.spare) - 1; last >= 0 {
		added, p.spare = p.spare[last], p.spare[:last]
	}
	c.center = append(added.center[:0], c.center...)
	added.candidate, added.listed, added.favor = c, false, 0
	p.columns = slices.Insert(p.columns, p.indexOf(c.center[0]), added)
}

// within returns a column within a squared distance of the centre, or nil.
func (p *pool) within(center []float64, limit float64) *column {
	start := p.indexOf(center[0])
	for _, step := range [...]int{1, -1} {
		for i := start + min(step, 0); i >= 0 && i < len(p.columns); i += step {
			other := p.columns[i].center
			if (other[0]-center[0])*(other[0]-center[0]) > limit {
				break
			}
			if geometry.Distance(other, center) <= limit {
				return p.columns[i]
			}
		}
	}
	return nil
}

func (p *pool) drop(unwanted func(*column) bool) {
	p.columns = slices.DeleteFunc(p.columns, func(c *column) bool {
		if !unwanted(c) {
			return false
		}
		p.spare = append(p.spare, c)
		return true
	})
}

// candidates returns a copy of the pool without its costs.
func (p *pool) candidates() []candidate {
	all := make([]candidate, len(p.columns))
	for i, c := range p.columns {
		all[i] = c.candidate
		all[i].center = slices.Clone(c.center)
	}
	return all
}

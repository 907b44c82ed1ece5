package bound

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/geometry"
)

// dive turns the ascent's fractional clustering into k centres, and spoils its dual.
// It favours the columns that are surest, a few at a time, and lets the rest adjust.
// Each pick takes time in proportion to k², so it returns nil once the crew stops.
func (a *ascent) dive() (centers []float64) {
	var chosen []*column
	for len(chosen) < int(a.k) {
		if a.crew.stopped() {
			return nil
		}
		chosen = append(chosen, a.favorSurest(int(a.k)-len(chosen))...)
		for range diveRounds {
			if len(chosen) < int(a.k) && !a.crew.stopped() {
				a.master.raise(a.coarseness)
				a.explore()
			}
		}
	}
	for _, c := range chosen {
		centers = append(centers, c.center...)
	}
	return centers
}

// favorSurest picks at least one column, and at most so many.
func (a *ascent) favorSurest(most int) (picked []*column) {
	usual := 1 + int(diveShare*float64(most))
	for _, c := range a.bySupport() {
		if len(picked) == most || len(picked) >= usual && c.support < sureSupport {
			break
		}
		overlaps := func(other *column) bool { return a.loss(c, other) < overlapLoss }
		if !slices.ContainsFunc(picked, overlaps) {
			c.favor = diveFavor * a.clusterCost
			picked = append(picked, c)
		}
	}
	if len(picked) == 0 {
		return []*column{a.pool.columns[0]} // the descent that follows moves a repeated centre
	}
	return picked
}

// loss is about what a column would lose by moving to another's centre, in clusters' costs.
func (a *ascent) loss(c, other *column) float64 {
	return c.weight * geometry.Distance(c.center, other.center) / a.clusterCost
}

// bySupport returns the columns that have a share but no favour, by how much share lies close to each.
func (a *ascent) bySupport() (columns []*column) {
	for _, c := range a.pool.columns {
		if c.share > 0 && c.favor == 0 {
			columns = append(columns, c)
		}
	}
	for _, c := range columns {
		c.support = 0
		for _, other := range columns {
			loss := a.loss(c, other) / supportLoss
			c.support += other.share / (1 + loss*loss)
		}
	}
	a.crew.charge(len(columns) * len(columns) * (scalarWork + a.d))
	slices.SortStableFunc(columns, func(a, b *column) int { return compare(b.support, a.support) })
	return columns
}

// A find is what a dive leads to: a clustering of the view's kept part, and one of the data.
type find struct{ own, whole *incumbent }

// diveFrom makes a true clustering of a fractional one. It then searches on from
// there, for a share of the work that the fractional one took.
func (s *stage) diveFrom(c *crew, from *state, work float64) find {
	seed := s.options.Seed + uint64(c.spent())
	a := newAscent(s.problem, c, from.clone(), from.candidates, seed)
	a.coarseness = diveCoarseness
	centers := a.dive()
	if centers == nil {
		return find{own: s.own, whole: s.best}
	}
	own := s.own.with(centers).descend(c.ctx)
	whole := s.best.with(s.best.data.Labelled(own.labels(), own.k).Means).descend(c.ctx)

	n, d := s.best.data.Dims()
	pass := passWork * float64(n) * float64(own.k*d)
	passes := math.Floor(clamp(searchShare*work, 0, max(0, c.limit-c.spent())/2) / pass)
	c.charge(int((passes + descentPasses) * pass))
	if passes > 0 {
		options := algorithms.Options{Seed: seed, Budget: algorithms.Budget{Passes: passes}}
		whole = whole.improve(c.ctx, algorithms.Default, options)
	}
	return find{own: own, whole: whole}
}

// learn keeps whatever a find improves, and reports whether that includes the upper bound.
func (s *stage) learn(f find) bool {
	if f.own.beats(s.own) {
		s.own = f.own
	}
	if !f.whole.beats(s.best) {
		return false
	}
	s.best = f.whole
	s.report()
	return true
}

package bound

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// dive turns the ascent's fractional clustering into k centres, and spoils its dual.
// It favours the columns that are surest, a few at a time, and lets the rest adjust.
func (a *ascent) dive() (centers []float64) {
	var chosen []*column
	for len(chosen) < int(a.k) {
		most := 1 + int(diveShare*(a.k-float64(len(chosen))))
		before := len(chosen)
		for i, c := range a.bySupport() {
			wanted := len(chosen) < before+most || c.support > sureSupport
			if len(chosen) == int(a.k) || !wanted {
				break
			}
			if i == 0 || !slices.ContainsFunc(chosen[before:], func(other *column) bool { return a.overlap(c, other) }) {
				c.favor = diveFavor * a.clusterCost
				chosen = append(chosen, c)
			}
		}
		if len(chosen) == before {
			chosen = append(chosen, chosen[0]) // the search that follows moves a repeated centre
		}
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

// loss is about what a column would lose by moving to another's centre, in clusters' costs.
func (a *ascent) loss(c, other *column) float64 {
	return c.weight * geometry.Distance(c.center, other.center) / a.clusterCost
}

func (a *ascent) overlap(c, other *column) bool { return a.loss(c, other) < overlapLoss }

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
	a.crew.charge(len(columns) * len(columns) * (8 + a.d))
	slices.SortStableFunc(columns, func(a, b *column) int { return compare(b.support, a.support) })
	return columns
}

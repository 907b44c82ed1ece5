package bound

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// A view divides the squared distance along each principal axis. One share is
// kept, and searched. For the sum of squares another share, the rest, is bounded
// at once: k clusters explain no more of it than k−1 times its largest eigenvalue.
//
// The rest takes the same sum of squares, the level, from every axis that has as
// much. That leaves fewer and shorter axes to search, and loses only the part of the
// clusters that those axes do not explain. Keeping none gives the principal-axes bound.
type view struct {
	*principal
	kept, rest []float64 // shares of each axis
	planned    int       // the axes that its division searches, of which some may keep nothing
	searched   int       // the leading axes of which a share is kept

	// restBound is the least that the rest costs. restCosts spreads it over the rows' multipliers.
	restBound float64
	restCosts []float64
}

func (p *principal) restShare(axis int, level float64) float64 {
	if level == 0 {
		return 0
	}
	return min(1, level/p.squares(axis))
}

func (p *principal) newView(d division, k int) *view {
	v := &view{principal: p, planned: d.searched, kept: make([]float64, p.count()), rest: make([]float64, p.count())}
	for j := range v.rest {
		v.rest[j] = p.restShare(j, d.level)
		if j < d.searched && j == v.searched && v.rest[j] < 1 {
			v.kept[j] = 1 - v.rest[j]
			v.searched++
		}
	}
	n, _ := p.points.Dims()
	v.restCosts = make([]float64, n)
	if d.level == 0 {
		return v
	}
	largest := p.largestEigenvalue(v.rest)
	sums, squares := make([]float64, p.count()), 0.0
	for i := range n {
		for j, x := range p.points.RawRowView(i) {
			sums[j] += x
			v.restCosts[i] += v.rest[j] * x * x
		}
		squares += v.restCosts[i]
		v.restCosts[i] += largest / float64(n)
	}
	margin := roomForCheck * p.epsilon * (squares + float64(k)*float64(p.count())*largest) * float64(k+1)
	v.restBound = squares - float64(k-1)*largest - margin
	for j, sum := range sums {
		// Twice, since the check's coordinates round to another mean.
		v.restBound -= 2 * v.rest[j] * sum * sum / float64(n)
	}
	return v
}

// complete reports whether the view searches all that it can.
func (v *view) complete() bool { return v.planned == min(v.count(), mostAxes) }

// keep returns the kept part of points that are given on the principal axes.
func (v *view) keep(points *mat.Dense) *mat.Dense {
	n, _ := points.Dims()
	kept := mat.NewDense(n, v.searched, nil)
	for j := range v.searched {
		factor := math.Sqrt(v.kept[j])
		for i := range n {
			kept.RawRowView(i)[j] = factor * points.RawRowView(i)[j]
		}
	}
	return kept
}

// lower turns a bound on the kept part into one on the data.
func (v *view) lower(ofKept float64) float64 { return v.undo(ofKept + v.restBound) }

// goal is the bound on the kept part that gives this one on the data.
func (v *view) goal(lower float64) float64 { return v.needed(lower) - v.restBound }

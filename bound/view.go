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

// A division is a plan for a view.
type division struct {
	searched int
	level    float64
	// value is the bound that it would give if the best clustering were also the view's best.
	value float64
}

// A planner rates divisions by the best clustering.
type planner struct {
	*principal
	k int
	// residuals are the points less their centres.
	residuals *mat.Dense
	within    []float64 // each axis's sum of squares of those
}

func (p *principal) newPlanner(best *incumbent) planner {
	centers := p.place(best.centers)
	plan := planner{principal: p, k: best.k, residuals: mat.DenseCopyOf(p.points), within: make([]float64, p.count())}
	for i, label := range best.labels() {
		residual := plan.residuals.RawRowView(i)
		for j, c := range centers.RawRowView(label) {
			residual[j] -= c
			plan.within[j] += residual[j] * residual[j]
		}
	}
	return plan
}

// divide returns the best division that searches so many axes.
func (p planner) divide(searched int) division {
	d := division{searched: searched}
	if p.metric == plain {
		for i := range p.residuals.RawMatrix().Rows {
			sum := 0.0
			for _, v := range p.residuals.RawRowView(i)[:searched] {
				sum += v * v
			}
			d.value += math.Sqrt(sum)
		}
		return d
	}
	// The value is concave in the level, and rises while more axes than this exceed it.
	turning := float64(p.k - 1)
	for j := range searched {
		turning += p.within[j] / max(p.squares(j), smallestStep)
	}
	first := max(searched, int(turning))
	if first < p.count() {
		d.level = p.squares(first)
	}
	d.value = -float64(p.k-1) * d.level
	for j := range p.count() {
		rest := p.restShare(j, d.level)
		d.value += rest * p.squares(j)
		if j < searched {
			d.value += (1 - rest) * p.within[j]
		}
	}
	return d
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

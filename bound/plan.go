package bound

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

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

// negligible reports whether a division loses too little to keep the proof from its gap.
func (p *prover) negligible(d division) bool {
	return p.plannedCost-d.value <= negligibleLoss*p.gap*p.best.cost
}

// nextDivision searches as many more axes as seems affordable, and enough to promise a better bound.
func (p *prover) nextDivision(plan planner) division {
	most, affordable := min(plan.count(), mostAxes), p.latest.affordableAxes()
	missing := p.plannedCost - p.leader.lower()
	for searched := p.latest.view.planned + 1; ; searched++ {
		d := plan.divide(searched)
		promising := p.plannedCost-d.value < promisingShare*missing
		if searched == most || p.negligible(d) || promising && searched >= affordable {
			return d
		}
	}
}

func (s *stage) measureGrowth(before *stage) {
	s.growth = usualGrowth
	if before.proofWork > 0 && s.proofWork > 0 {
		added := float64(s.view.planned - before.view.planned)
		s.growth = clamp(math.Pow(s.proofWork/before.proofWork, 1/added), leastGrowth, 2*usualGrowth)
	}
}

// affordableAxes returns how many axes the next stage can search, for a few times the work so far.
// A stage that the time limit cuts short is wasted, so the steps shrink as they get dearer.
func (s *stage) affordableAxes() int {
	switch {
	case s.view.planned == 0 && s.best.k <= fewClusters:
		return firstAxes
	case s.view.planned == 0:
		return firstAxesForMany
	}
	allowed := max(cheapStage, stageRatio*s.crew.spent())
	more := math.Log(allowed/max(s.proofWork, 1)) / math.Log(s.growth)
	return s.view.planned + int(min(more, mostNewAxes))
}

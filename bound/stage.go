package bound

import (
	"slices"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/geometry"
)

// A stage is the proof in one view.
type stage struct {
	*prover
	view    *view
	problem *problem
	// own is the best clustering known of the view's kept part.
	own *incumbent
	// root is the case of no conditions.
	root *node
	// last says that no later stage will search more axes.
	last bool
	// loss is by how much the view is expected to fall short of the best clustering.
	loss float64
	// proofWork is that of the root's last proof, and growth what each further axis may multiply it by.
	proofWork, growth float64
	// These count cases: when a dive last found a better clustering, and when the next is due.
	lastFind, nextDive int
}

// lower is the bound on the data.
func (s *stage) lower() float64 { return s.view.lower(s.root.lower()) }

// goal returns the bound on the kept part at which the stage ends, and how far that is below the most to expect.
func (s *stage) goal() (goal, tolerance float64) {
	goal = s.view.goal(s.target())
	if s.last {
		return goal, max(s.best.cost*s.gap-s.loss, s.best.cost*s.gap/4)
	}
	loss := max(s.loss, s.best.cost-s.own.cost-s.view.restBound)
	tolerance = min(roughShare*loss, roughestGap*s.own.cost)
	return min(goal, s.own.cost-tolerance), tolerance
}

func (s *stage) run() {
	posed := s.pose()
	if !posed {
		return
	}
	began, a := s.crew.spent(), s.firstAscent()
	a.proved = func() {
		s.root.proof = a.best
		s.report()
	}
	for !s.crew.stopped() {
		goal, tolerance := s.goal()
		a.run(goal, tolerance)
		if a.best.lower >= goal || s.crew.stopped() {
			break
		}
		// The goal may be out of reach only because the best clustering is not the optimum.
		improved := s.learn(s.diveFrom(s.crew, a.state(), s.crew.spent()-began))
		if !improved || s.outdated() {
			break
		}
	}
	s.root.state, s.proofWork = a.state(), a.proofWork
	if s.last {
		s.branch()
	}
}

// pose sets up the problem of the view's kept part. It returns false if that costs nothing.
func (s *stage) pose() bool {
	if s.view.searched == 0 {
		return false
	}
	points, k := s.view.keep(s.view.points), s.best.k
	data, err := algorithms.NewData(points)
	if err != nil || data.CheckK(k+1) != nil { // its points are too close, or too few differ
		return false
	}
	centers := s.view.keep(s.view.place(s.best.centers)).RawMatrix().Data
	s.own = incumbent{data: data, objective: s.best.objective, k: k}.with(centers)
	if !s.last {
		s.own = s.own.descend(s.crew.ctx)
	}
	s.problem = &problem{layout: newLayout(points, s.view.metric), k: float64(k), epsilon: s.view.epsilon}
	s.crew.charge(layoutWork * s.problem.n * s.problem.d)
	return s.own.cost > s.view.drift
}

// firstAscent starts from multipliers under which each of the best centres gains the same, the cluster cost.
func (s *stage) firstAscent() *ascent {
	p, partition := s.problem, s.own.data.Partition(s.own.centers)
	start := dual{multipliers: make([]float64, p.slots())}
	var point []float64
	for slot, row := range p.rows {
		label := partition.Labels[row]
		point = p.point(point[:0], slot)
		start.multipliers[slot] = p.metric.cost(geometry.Distance(point, s.own.centers[label*p.d:]))
	}
	// Where most clusters are single points, their mean cost is far below what another centre would save.
	p.clusterCost = max(s.own.cost/p.k, slices.Max(start.multipliers))
	for slot, row := range p.rows {
		start.multipliers[slot] += p.clusterCost / float64(partition.Sizes[partition.Labels[row]])
	}
	markSpare(start.multipliers[p.n:])
	p.scales = start.clone().multipliers
	var candidates []candidate
	for j := range s.own.k {
		candidates = append(candidates, candidate{peak: peak{center: s.own.centers[j*p.d:][:p.d]}, share: 1})
	}
	a := newAscent(p, s.crew, start, candidates, s.options.Seed)
	a.lastProof, a.known = s.crew.spent(), max(0, s.view.goal(s.leader.lower()))
	a.proofWork = s.leader.proofWork * s.leader.growth
	a.payers.aim(s.crew.lead(), a.multipliers)
	for _, c := range a.pool.columns {
		c.list(s.crew.lead(), a.payers, nil)
	}
	a.explore()
	return a
}

// outdated reports whether the stage should make way for another: it was planned for a much
// worse clustering than is known by now, or its view has one that is too cheap for the goal.
func (s *stage) outdated() bool {
	goal, _ := s.goal()
	return s.best.cost < replanningShare*s.plannedCost || s.own.cost < goal && !s.view.complete()
}

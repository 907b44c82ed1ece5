package bound

import (
	"gonum.org/v1/gonum/floats"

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
}

func (s *stage) lower() float64 { return s.view.lower(s.root.lower()) }

// goal returns the bound on the kept part at which the stage ends, and how far that is below the most to expect.
func (s *stage) goal() (goal, tolerance float64) {
	goal = s.view.goal(s.target())
	if s.last {
		return goal, max(s.best.cost*s.gap-s.loss, s.best.cost*s.gap/4)
	}
	loss := max(s.loss, s.best.cost-s.own.cost-s.view.restBound)
	tolerance = min(roughShare*loss, 0.05*s.own.cost)
	return min(goal, s.own.cost-tolerance), tolerance
}

func (s *stage) run() {
	points := s.view.keep(s.view.points)
	data, err := algorithms.NewData(points)
	if err != nil || data.CheckK(s.best.k+1) != nil {
		return // so few points differ in this view that it costs nothing
	}
	s.own = incumbent{data: data, objective: s.best.objective, k: s.best.k}.with(
		s.view.keep(s.view.place(s.best.centers)).RawMatrix().Data)
	if !s.last {
		s.own = s.own.improve(s.crew.ctx, "descent", s.own.centers, 20, 0)
	}
	s.problem = &problem{
		layout:      newLayout(points, s.view.metric),
		k:           float64(s.best.k),
		clusterCost: s.own.cost / float64(s.best.k),
		epsilon:     s.view.epsilon,
	}
	s.crew.charge(300 * s.problem.n * s.problem.d)
	a := s.firstAscent()
	a.proved = func() {
		s.root.proof = a.best
		s.report()
	}
	for !s.crew.stopped() {
		goal, tolerance := s.goal()
		a.run(goal, tolerance)
		if a.best.lower >= goal || s.crew.stopped() || !s.consider(s.realize(s.crew, a.pool.candidates())) {
			break
		}
	}
	s.root.state = a.state()
	if s.last {
		s.branch()
	}
}

// firstAscent starts from multipliers under which each of the best centres gains a cluster's mean cost.
func (s *stage) firstAscent() *ascent {
	p, partition := s.problem, s.own.data.Partition(s.own.centers)
	start := dual{multipliers: make([]float64, p.slots())}
	var point []float64
	for slot, row := range p.rows {
		label := partition.Labels[row]
		point = p.point(point[:0], slot)
		cost := p.metric.cost(geometry.Distance(point, s.own.centers[label*p.d:]))
		start.multipliers[slot] = cost + firstGain*p.clusterCost/float64(partition.Sizes[label])
	}
	markSpare(start.multipliers[p.n:])
	p.scales = start.clone().multipliers
	var candidates []candidate
	for j := range s.own.k {
		candidates = append(candidates, candidate{peak: peak{center: s.own.centers[j*p.d:][:p.d]}, share: 1})
	}
	a := newAscent(p, s.crew, start, candidates, s.options.Seed)
	a.lastProof = s.crew.spent()
	for _, c := range a.pool.columns {
		c.list(s.crew.lead(), a.landscape().finder, nil)
	}
	for range firstExplorations {
		a.explore()
	}
	return a
}

// realize turns a fractional clustering of the view into a clustering of the data.
func (s *stage) realize(c *crew, candidates []candidate) *incumbent {
	k, n := s.best.k, s.problem.n
	labels := s.own.data.Partition(round(candidates, k, s.problem.clusterCost)).Labels
	means := s.best.data.Labelled(labels, k).Means
	if floats.HasNaN(means) {
		return nil
	}
	c.charge(20*len(candidates)*len(candidates) + 20*n*len(means)/4)
	return s.best.improve(c.ctx, algorithms.Default, means, searchPasses, uint64(c.spent()))
}

package bound

import (
	"math"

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
		s.own = s.own.descend(s.crew.ctx)
	}
	s.problem = &problem{
		layout:      newLayout(points, s.view.metric),
		k:           float64(s.best.k),
		clusterCost: s.own.cost / float64(s.best.k),
		epsilon:     s.view.epsilon,
	}
	s.crew.charge(300 * s.problem.n * s.problem.d)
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
		improved := s.learn(s.realize(s.crew, a.state(), s.passesFor(s.crew, s.crew.spent()-began)))
		if !improved || s.outdated() {
			break
		}
	}
	s.root.state, s.proofWork = a.state(), a.proofWork
	if s.last {
		s.branch()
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
	a.lastProof, a.known = s.crew.spent(), max(0, s.view.goal(s.leader.lower()))
	a.proofWork = s.leader.proofWork * s.leader.growth
	for _, c := range a.pool.columns {
		c.list(s.crew.lead(), a.landscape().finder, nil)
	}
	for range firstExplorations {
		a.explore()
	}
	return a
}

// A rounding is what a fractional clustering leads to: in the view, and in the data.
type rounding struct{ own, whole *incumbent }

// realize turns a fractional clustering into a true one, and searches from there for so many passes.
func (s *stage) realize(c *crew, from *state, passes float64) rounding {
	k := s.best.k
	a := newAscent(s.problem, c, from.clone(), from.candidates, s.options.Seed+uint64(c.spent()))
	a.coarseness = diveCoarseness
	own := s.own.with(a.dive()).descend(c.ctx)
	whole := s.best.with(s.best.data.Labelled(own.labels(), k).Means).descend(c.ctx)
	n, d := s.best.data.Dims()
	c.charge(int((passes + 40) * passWork * float64(n*k*d)))
	if passes > 0 {
		options := algorithms.Options{Seed: s.options.Seed + uint64(c.spent()), Budget: algorithms.Budget{Passes: passes}}
		whole = whole.improve(c.ctx, algorithms.Default, options)
	}
	return rounding{own: own, whole: whole}
}

// passesFor returns the passes of search that are a fair share of so much work on the bound.
func (s *stage) passesFor(c *crew, work float64) float64 {
	n, d := s.best.data.Dims()
	work = min(searchShare*work, max(0, c.limit-c.spent())/2)
	return math.Floor(work / (passWork * float64(n*d*s.best.k)))
}

// learn keeps whatever a rounding has improved, and reports whether that is the best clustering.
func (s *stage) learn(r rounding) bool {
	if r.own.beats(s.own) {
		s.own = r.own
	}
	return s.consider(r.whole)
}

// outdated reports whether the stage should make way for another: it was planned for a much
// worse clustering than is known by now, or its view has one that is too cheap for the goal.
func (s *stage) outdated() bool {
	goal, _ := s.goal()
	return s.best.cost < replanningShare*s.plannedCost || s.own.cost < goal && !s.view.complete()
}

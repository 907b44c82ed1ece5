package bound

import (
	"slices"

	"github.com/swarmbench/swarmbench/bound/certificate"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A node is a case: the choices of centres that meet some conditions.
type node struct {
	// proof is the best for the case. It may be an ancestor's, with fewer conditions.
	proof proof
	// atLeast and fewer divide the case, by the last of their conditions.
	atLeast, fewer *node

	// An ascent starts from the state, which is its parent's until the node is solved.
	conditions []condition
	state      *state
	retries    int
}

// A state is where an ascent ended.
type state struct {
	dual
	candidates []candidate
	coarseness float64
}

func (a *ascent) state() *state {
	return &state{dual: a.dual, candidates: a.pool.candidates(), coarseness: a.coarseness}
}

// lower is what is proved of the case.
func (n *node) lower() float64 {
	if n.atLeast == nil {
		return n.proof.lower
	}
	return max(n.proof.lower, min(n.atLeast.lower(), n.fewer.lower()))
}

// divide gives a solved node two children, if it can.
func (n *node) divide(p *problem, rand *repro.Rand) bool {
	if len(n.conditions) == certificate.DeepestSplit {
		return false
	}
	region, count, ok := chooseSplit(n.state.candidates, p.whole, rand)
	if !ok || float64(count) > p.k {
		return false
	}
	child := func(added condition) *node {
		return &node{proof: n.proof, conditions: append(slices.Clone(n.conditions), added), state: n.state}
	}
	n.atLeast = child(condition{box: region, sign: 1, count: float64(count)})
	n.fewer = child(condition{box: region, sign: -1, count: float64(count - 1)})
	return true
}

// solve raises the node's bound towards the goal.
func (n *node) solve(p *problem, c *crew, goal, tolerance float64, seed uint64) {
	start := n.state.clone()
	start.conditions = n.conditions
	start.prices = append(start.prices, make([]float64, len(n.conditions)-len(start.prices))...)
	a := newAscent(p, c, start, n.state.candidates, seed)
	a.best = n.proof
	a.coarseness = max(n.state.coarseness, min(warmestCase, caseWarming*(goal-n.proof.lower)/a.cost()))
	a.known = goal // so that no proof is due before the last
	a.lag = caseLag
	for range n.retries {
		a.lag, a.patience = a.lag/float64(retryFactor), a.patience*retryFactor
	}
	a.run(goal, tolerance)
	n.proof, n.state = a.best, a.state()
}

// casesInBatch are solved side by side.
const casesInBatch = 8

// branch divides the lowest cases until all reach the goal, the crew stops, or one cannot be divided.
func (s *stage) branch() {
	rand := repro.NewRand(s.options.Seed)
	leaves := []*node{s.root}
	for !s.crew.stopped() && !s.outdated() {
		goal, _ := s.goal()
		leaves = shortOf(goal, leaves)
		s.full = s.cases*s.problem.n > mostMultipliers
		if len(leaves) == 0 || leaves[0].retries == mostRetries || s.full {
			return
		}
		var batch []*node
		for _, leaf := range leaves[:min(len(leaves), casesInBatch/2)] {
			s.crew.charge(splitWork * len(leaf.state.candidates))
			divided := leaf.divide(s.problem, rand)
			if divided {
				batch = append(batch, leaf.atLeast, leaf.fewer)
				leaves = append(leaves, leaf.atLeast, leaf.fewer)
				s.cases += 2
			} else if leaf.retries < mostRetries {
				// Its clustering looks whole, so the ascent may only have ended too soon.
				leaf.retries++
				batch = append(batch, leaf)
			}
		}
		s.solveAll(batch, rand.Uint64())
		s.report()
	}
}

// shortOf returns the undivided nodes that are below the goal, the lowest first.
func shortOf(goal float64, nodes []*node) (short []*node) {
	for _, n := range nodes {
		if n.atLeast == nil && n.proof.lower < goal {
			short = append(short, n)
		} else {
			n.state = nil // it is not needed again, since goals only fall
		}
	}
	slices.SortStableFunc(short, func(a, b *node) int { return compare(a.proof.lower, b.proof.lower) })
	return short
}

// mostMultipliers limits the memory of the tree, and the size of a certificate.
const mostMultipliers = 30_000_000

func (s *stage) solveAll(batch []*node, seed uint64) {
	goal, tolerance := s.goal()
	workers := max(1, len(s.crew.workers)/len(batch))
	limit := max(1, (s.crew.limit-s.crew.spent())/float64(len(batch)))
	var found *find
	s.crew.each(len(batch), len(batch)*leastShare, func(w *worker, i int) {
		own, n := newCrew(s.crew.ctx, workers, limit), batch[i]
		n.solve(s.problem, own, goal, tolerance, seed+uint64(i))
		diveIsDue := i == 0 && s.cases >= s.nextDive
		if diveIsDue && n.proof.lower < goal && !own.stopped() {
			found = new(s.diveFrom(own, n.state, own.spent()))
		}
		w.work += int64(own.spent())
	})
	if found == nil {
		return
	}
	improved := s.learn(*found)
	if improved {
		s.lastFind = s.cases
	}
	// Dives that find nothing better become rarer.
	s.nextDive = s.cases + (s.cases-s.lastFind)/diveBackoff
}

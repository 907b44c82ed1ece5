package algorithms

import "math"

// harmonicCycle alternates generations of some swarm search with KHM steps on
// every particle. The three KHM hybrids differ only in the generation. Under
// another objective, that objective's descent stands for the KHM step.
type harmonicCycle struct {
	Swarm       int `param:"swarm" min:"2" max:"100000" tune:"2..60,log" help:"number of particles"`
	Cycles      int `param:"cycles" min:"1" tune:"1..20,log" help:"rounds of generations followed by KHM steps"`
	Generations int `param:"generations" min:"0" tune:"1..16,log" help:"most generations in a cycle"`
	Steps       int `param:"steps" min:"0" tune:"1..50,log" help:"KHM steps on each particle in a cycle"`
	harmonicUpdate
	localSteps
}

var defaultCycle = harmonicCycle{Swarm: 18, Cycles: 5, Generations: 8, Steps: 4, harmonicUpdate: dampedUpdate}

// fittingNote goes in the notes of each hybrid.
const fittingNote = "Where the budget is too short for a whole run, each cycle has fewer generations, " +
	"so that every cycle keeps its KHM steps. A rest too small for any run goes to more KHM steps."

// A generation is the part of a cycle that sets one hybrid apart.
type generation struct {
	// candidates is how many it evaluates for each particle.
	candidates int
	// run is given the share of all generations that are already done.
	run func(s *swarm, progress float64)
}

func (c harmonicCycle) run(p *Problem, g generation) {
	s := newSwarm(p, c.Swarm, memetic{localSteps: c.localSteps, Descent: c.Descent})
	for cycle := range c.Cycles {
		generations := c.fittingGenerations(p, g, c.Cycles-cycle)
		for i := 0; i < generations && !p.Done(); i++ {
			g.run(s, (float64(cycle)+float64(i)/float64(generations))/float64(c.Cycles))
		}
		finished := c.descend(s)
		if !finished {
			p.cutShortByBudget()
			return
		}
	}
	// What is too little for another run is better spent on this one's descents.
	shortestRun := float64(c.Cycles) * (c.passesForGeneration(g) + c.passesForSteps())
	for c.Steps > 0 && !p.Done() && p.passesInReach() < shortestRun {
		c.descend(s)
	}
}

// descend takes the KHM steps of a cycle, and reports whether the budget let it reach every particle.
func (c harmonicCycle) descend(s *swarm) (finished bool) {
	visited := 0
	s.each(func(q *particle) {
		s.land(q, s.p.improve(q.x, c.rule(c.Steps)))
		clear(q.v)
		visited++
	})
	return visited == c.Swarm
}

func (c harmonicCycle) passesForSteps() float64 { return float64(c.Swarm * (1 + c.Steps)) }

func (c harmonicCycle) passesForGeneration(g generation) float64 {
	return float64(c.Swarm * g.candidates * (1 + c.Local))
}

// fittingGenerations shares what is left of the budget equally among the cycles
// to come, and returns the generations that fit in one beside its KHM steps.
// There is at least one, or it would be no hybrid.
func (c harmonicCycle) fittingGenerations(p *Problem, g generation, cyclesLeft int) int {
	share := p.passesInReach() / float64(cyclesLeft)
	fitting := math.Floor((share - c.passesForSteps()) / c.passesForGeneration(g))
	return int(min(max(fitting, 1), float64(c.Generations)))
}

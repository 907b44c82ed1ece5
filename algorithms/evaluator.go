package algorithms

import (
	"fmt"
	"math"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// An evaluator is an objective at work on one problem. The problem has checked
// the centres that it is given.
type evaluator interface {
	// cost charges nothing.
	cost(centers []float64) float64
	// descend improves centres in place, pays for its steps, and returns the
	// cost reached, or +Inf if the budget allowed no step.
	descend(centers []float64, rule descentRule) float64
	newClustering() clustering
}

// A kernelFunction is a built-in objective function, which works in the
// problem's own scratch space and shares its passes among the workers.
type kernelFunction interface {
	evaluator(p *Problem) evaluator
}

// evaluatorOf returns the problem's evaluator of an objective.
func (p *Problem) evaluatorOf(o Objective) evaluator {
	name := o.String()
	if known, ok := p.evaluators[name]; ok {
		return known
	}
	if err := o.Check(p.data, p.k); err != nil {
		p.fail(err)
	}
	if p.evaluators == nil {
		p.evaluators = map[string]evaluator{}
	}
	if builtIn, ok := o.function().(kernelFunction); ok {
		p.evaluators[name] = builtIn.evaluator(p)
	} else {
		p.evaluators[name] = p.newStepper(userSlope{p: p, function: o.function()})
	}
	return p.evaluators[name]
}

// Objective returns what the method minimises in this trial.
func (p *Problem) Objective() Objective { return p.objective }

// Cost returns the method's objective at some centres, for one pass. It is +Inf
// for centres that have diverged. A method with an objective of its own, which
// the suite cannot compute, gets the sum of squares.
func (p *Problem) Cost(centers []float64) float64 { return p.costBy(p.evaluator, centers) }

// CostUnder is Cost for any objective.
func (p *Problem) CostUnder(o Objective, centers []float64) float64 {
	return p.costBy(p.evaluatorOf(o), centers)
}

func (p *Problem) costBy(e evaluator, centers []float64) float64 {
	if !p.evaluable(centers) {
		return math.Inf(1)
	}
	return e.cost(centers)
}

// Descend improves centres in place by at most so many steps of the descent of
// the method's objective, and stops early once it has converged. Each step costs
// a pass. So does the start, except under the sum of squares, where Descend is
// [Problem.Lloyd]. It returns the cost reached.
func (p *Problem) Descend(centers []float64, steps int) float64 {
	return p.DescendUnder(p.objective, centers, steps)
}

// DescendUnder is Descend for any objective that has a descent.
func (p *Problem) DescendUnder(o Objective, centers []float64, steps int) float64 {
	if !o.HasDescent() {
		p.fail(errNoDescent(o))
		return math.Inf(1)
	}
	return p.descendBy(p.evaluatorOf(o), centers, descentRule{steps: steps, empty: refillEmpty})
}

// improve is Descend under a rule, and proposes every gain.
func (p *Problem) improve(centers []float64, rule descentRule) float64 {
	rule.propose = true
	return p.descendBy(p.evaluator, centers, rule)
}

func (p *Problem) descendBy(e evaluator, centers []float64, rule descentRule) float64 {
	if !p.whole(centers) {
		return math.Inf(1)
	}
	if !geometry.Usable(centers) {
		return p.costBy(e, centers) // a wasted pass, as for any candidate that has diverged
	}
	return e.descend(centers, rule)
}

// checkedCost ends the trial if a user's objective function has broken its contract.
func (p *Problem) checkedCost(f ObjectiveFunction, cost float64) float64 {
	if cost >= 0 {
		return cost
	}
	p.fail(fmt.Errorf("the objective %s gave a cost of %v; a cost is at least 0", f.Info().Name, cost))
	return math.Inf(1)
}

func errNoDescent(o Objective) error { return fmt.Errorf("the objective %s has no descent", o) }

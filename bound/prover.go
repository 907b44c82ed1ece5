package bound

import (
	"context"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/bound/certificate"
)

// A prover runs stages that search more and more axes, and keeps the best.
type prover struct {
	options Options
	// caller is the context without the time limit. The crew has the one with it.
	caller context.Context
	// gap is the one asked for, or the least that rounding allows.
	gap   float64
	crew  *crew
	began time.Time

	best *incumbent
	// plannedCost is that of the clustering for which the stages were planned.
	plannedCost float64
	// manyAxes says that more matter than a first stage can search.
	manyAxes bool
	leader   *stage // with the highest bound
	latest   *stage
	cases    int
	// full says that there is no room for more cases.
	full  bool
	shown Progress
}

func (p *prover) prove(data *mat.Dense) Result {
	axes := p.findPrincipal(data)
	if axes == nil {
		return p.giveUp()
	}
	p.runStages(axes)
	result := Result{Centers: p.best.centers, Certificate: p.leader.certificate(), Work: p.crew.spent()}
	result.Progress = p.progress()
	result.Reached = result.Gap() <= max(p.options.Gap, SmallestGap)
	result.Reason = p.reason(result)
	return result
}

// giveUp returns the bound that needs no proof.
func (p *prover) giveUp() Result {
	n, _ := p.best.data.Dims()
	return Result{
		Progress: Progress{Upper: p.best.cost, Seconds: p.seconds(), Cases: 1},
		Centers:  p.best.centers,
		Certificate: &certificate.Certificate{
			Objective:   p.best.objective.Name(),
			K:           p.best.k,
			Multipliers: make([]float64, n),
		},
		Reached: p.best.cost == 0,
		Reason:  p.ending() + " The data is so large that even its principal axes were not found.",
		Work:    p.crew.spent(),
	}
}

// target is the lower bound that gives the gap, whatever the rounding of that.
func (p *prover) target() float64 { return p.best.cost * (1 - p.gap + 8*unit) }

func (p *prover) runStages(axes *principal) {
	plan := p.newPlan(axes)
	for p.progress().Gap() > p.gap && !p.crew.stopped() && !p.full {
		before := p.latest
		p.begin(axes, p.nextDivision(plan))
		p.latest.run()
		p.latest.measureGrowth(before)
		switch {
		case p.best.cost < replanningShare*p.plannedCost:
			plan = p.newPlan(axes)
		case p.latest.view.complete():
			return
		}
	}
}

// newPlan starts again from the view that searches no axis.
func (p *prover) newPlan(axes *principal) planner {
	plan := axes.newPlanner(p.best)
	p.plannedCost = p.best.cost
	p.gap = max(p.options.Gap, SmallestGap, axes.leastGap(p.best.cost, p.best.k))
	p.manyAxes = axes.count() > firstAxes && !p.negligible(plan.divide(firstAxes))
	p.begin(axes, plan.divide(0))
	return plan
}

// begin starts a stage, whose first bound is that of multipliers of 0.
func (p *prover) begin(axes *principal, d division) {
	s := &stage{prover: p, view: axes.newView(d, p.best.k), root: &node{}, loss: max(0, p.plannedCost-d.value)}
	s.last = d.searched > 0 && (s.view.complete() || p.negligible(d))
	p.latest = s
	if p.leader == nil {
		p.leader = s
	}
	p.report()
}

func (p *prover) seconds() float64 { return time.Since(p.began).Seconds() }

func (p *prover) progress() Progress {
	return Progress{Upper: p.best.cost, Lower: p.leader.lower(), Seconds: p.seconds(), Cases: p.cases}
}

func (p *prover) report() {
	// Multipliers of 0 prove nothing about searched axes, and would be slow to check on them.
	hasProof := p.latest.view.searched == 0 || p.latest.root.lower() > 0
	if hasProof && p.latest.lower() > p.leader.lower() {
		p.leader = p.latest
	}
	now := p.progress()
	changed := now.Upper != p.shown.Upper || now.Lower != p.shown.Lower || now.Cases != p.shown.Cases
	if changed && p.options.Progress != nil {
		p.options.Progress(now)
	}
	p.shown = now
}

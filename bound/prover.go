package bound

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
)

// A prover runs stages that search more and more axes, and keeps the best.
type prover struct {
	options Options
	gap     float64
	data    *mat.Dense
	crew    *crew
	began   time.Time

	best   *incumbent
	leader *stage // with the highest bound
	latest *stage
	cases  int
	// plannedCost is that of the clustering for which the stages were planned.
	plannedCost float64
	shown       Progress

	obstacle obstacle
}

// An obstacle is what ended a proof before any limit did.
type obstacle int

const (
	none obstacle = iota
	outOfRoom
)

func newProver(ctx context.Context, data *mat.Dense, best *incumbent, o Options) *prover {
	return &prover{
		options: o,
		data:    data,
		crew:    newCrew(ctx, o.Workers, o.Work),
		began:   time.Now(),
		best:    best,
		cases:   1,
	}
}

// target is the lower bound that gives the gap, whatever the rounding of that.
func (p *prover) target() float64 { return p.best.cost * (1 - p.gap + 8*unit) }

func (p *prover) run() Result {
	m := squared
	if p.options.Objective.Name() == algorithms.Distance {
		m = plain
	}
	axes := newPrincipal(p.data, m, p.best.k)
	p.runStages(axes)
	result := Result{Centers: p.best.centers, Certificate: p.leader.certificate(), Work: p.crew.spent()}
	result.Progress = p.progress()
	result.Reached = result.Gap() <= max(p.options.Gap, SmallestGap)
	result.Reason = p.reason(result)
	return result
}

func (p *prover) runStages(axes *principal) {
	plan := p.newPlan(axes)
	for p.leader.lower() < p.target() && !p.crew.stopped() && p.obstacle == none {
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

// consider keeps a clustering if it is the best so far.
func (p *prover) consider(found *incumbent) (better bool) {
	if !found.beats(p.best) {
		return false
	}
	p.best = found
	p.report()
	return true
}

func (p *prover) progress() Progress {
	return Progress{Upper: p.best.cost, Lower: p.leader.lower(), Seconds: time.Since(p.began).Seconds(), Cases: p.cases}
}

func (p *prover) report() {
	if p.latest.lower() > p.leader.lower() {
		p.leader = p.latest
	}
	now := p.progress()
	changed := now.Upper != p.shown.Upper || now.Lower != p.shown.Lower || now.Cases != p.shown.Cases
	if changed && p.options.Progress != nil {
		p.options.Progress(now)
	}
	p.shown = now
}

func (p *prover) reason(r Result) string {
	if r.Reached {
		return "The gap is as small as was asked."
	}
	var ending string
	switch {
	case errors.Is(context.Cause(p.crew.ctx), errTimeLimit):
		ending = "The time ran out."
	case p.crew.ctx.Err() != nil:
		ending = "The proof was interrupted."
	case p.crew.stopped():
		ending = "The work allowed ran out."
	case p.obstacle == outOfRoom:
		ending = "The certificate has grown as large as it may."
	case r.Gap() <= p.gap:
		return "What is left of the gap is the margin for rounding."
	default:
		ending = "The proof found no way to go further."
	}
	searched, all := p.leader.view.searched, p.leader.view.count()
	switch {
	case !p.leader.last && p.latest.view.searched > 3:
		return fmt.Sprintf("%s The bound is loose because many axes matter, and each multiplies the work: "+
			"it searches %d of the %d principal axes.", ending, searched, all)
	case p.cases > 1:
		return ending + " A blend of clusterings costs less than any one, so the proof must branch."
	}
	return ending
}

package reports

import (
	"math"
	"slices"
	"sort"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A clock measures work: in passes, or in seconds.
type clock struct {
	name string
	read func(model.Point) float64
	// budget is charged to a failed run, which may have ended at once.
	budget float64
}

// clocks returns those by which the methods can be compared, the fairest first.
func (g *group) clocks() []clock {
	var clocks []clock
	if g.metered() {
		clocks = append(clocks, clock{"passes", func(p model.Point) float64 { return p.Passes }, float64(g.Settings.Passes)})
	}
	if g.oneMachine {
		clocks = append(clocks, clock{"seconds", func(p model.Point) float64 { return p.Seconds }, g.Settings.Time.Seconds()})
	}
	if g.Settings.Time > 0 {
		slices.Reverse(clocks)
	}
	return clocks
}

// spent returns all the work of a run.
func (k clock) spent(r *model.Record) float64 {
	work := k.read(model.Point{Passes: r.Passes, Seconds: r.Seconds})
	if !r.OK() {
		return max(work, k.budget)
	}
	return work
}

// toTarget returns the work up to the first answer within a gap. A run whose
// trace ends early is judged by its final value.
func (k clock) toTarget(c *model.Cell, r *model.Record, final, target float64) compare.Effort {
	if p, ok := c.Instance.Reached(r, target); ok && r.OK() {
		return compare.Effort{Work: k.read(p), Hit: true}
	}
	return compare.Effort{Work: k.spent(r), Hit: c.Instance.Gap(final) <= target}
}

// runningTime counts a hit only if the run's final answer is one.
func (k clock) runningTime(c *model.Cell, traced model.Measure) compare.RunningTime {
	efforts := make([]compare.Effort, len(c.Records))
	for i, final := range c.Values(traced) {
		efforts[i] = compare.Effort{Work: k.spent(&c.Records[i])}
		if c.Instance.Hit(final) {
			efforts[i] = k.toTarget(c, &c.Records[i], final, 0)
		}
	}
	return compare.ExpectedRunningTime(efforts, repro.Seed("running time", c.Method.Label, c.Instance.Label))
}

// targets is the number of target gaps: 1e-1, 1e-2 and so on.
const targets = 9

// shareReached returns the staircase of targets reached by the cells' runs.
func (k clock) shareReached(cells []*model.Cell, traced model.Measure) []compare.Step {
	var attempts []compare.Effort
	for _, c := range cells {
		attempts = slices.Grow(attempts, targets*len(c.Records))
		for i, final := range c.Values(traced) {
			for digits := 1; digits <= targets; digits++ {
				attempts = append(attempts, k.toTarget(c, &c.Records[i], final, math.Pow10(-digits)))
			}
		}
	}
	return compare.ShareReached(attempts)
}

// sampleSteps reads a staircase at each amount of work.
func sampleSteps(steps []compare.Step, works []float64) []float64 {
	return present.Map(works, func(work float64) float64 {
		if after := sort.Search(len(steps), func(i int) bool { return steps[i].Work > work }); after > 0 {
			return steps[after-1].Share
		}
		return 0
	})
}

// span returns n log-spaced amounts of work, from the first answer of any run
// to the end of the longest.
func (k clock) span(cells []*model.Cell, n int) []float64 {
	first, last := math.Inf(1), 0.0
	for _, c := range cells {
		for i := range c.Records {
			r := &c.Records[i]
			work := k.spent(r)
			last = max(last, work)
			// A starting guess may cost nothing, which a log axis cannot show.
			if j := slices.IndexFunc(r.Trace, func(p model.Point) bool { return k.read(p) > 0 }); j >= 0 {
				work = k.read(r.Trace[j])
			}
			if work > 0 {
				first = min(first, work)
			}
		}
	}
	if last == 0 {
		return nil
	}
	first = max(first, 1e-6*last)
	works := make([]float64, n)
	for i := range works {
		works[i] = first * repro.Pow(last/first, float64(i)/float64(n-1))
	}
	works[n-1] = last
	return works
}

// mostTraces is the most runs that a curve rests on. More would not move it visibly.
const mostTraces = 2000

// convergence returns the quartiles of the gap at each amount of work. A run
// keeps its last answer once it has ended, and ranks last while it has none.
func (k clock) convergence(c *model.Cell, traced model.Measure, works []float64) figure.Series {
	s := figure.Series{Name: c.Method.Label, X: works, Steps: true}
	records := c.Records[:min(len(c.Records), mostTraces)]
	gaps := make([]float64, len(records))
	for _, work := range works {
		for i := range records {
			r, value := &records[i], math.NaN()
			if after := sort.Search(len(r.Trace), func(j int) bool { return k.read(r.Trace[j]) > work }); !r.OK() || work >= k.spent(r) {
				value = traced.Of(r)
			} else if after > 0 {
				value = r.Trace[after-1].Value
			}
			gaps[i] = c.Instance.Gap(value)
		}
		q := compare.Quantiles(gaps, 0.25, 0.5, 0.75)
		if math.IsInf(q[2], 0) {
			q[0] = math.NaN()
		}
		s.Low, s.Y, s.High = append(s.Low, q[0]), append(s.Y, q[1]), append(s.High, q[2])
	}
	return s
}

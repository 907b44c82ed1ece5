package reports

import (
	"math"
	"slices"
	"sort"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A clock reads the work of a group's runs: in passes, or in seconds.
type clock struct {
	group *model.Group
	// cost is the measure that traces are in.
	cost      model.Measure
	inSeconds bool
}

// clocks returns those by which the methods can be compared, the fairest first.
func (g *group) clocks() []clock {
	cost, ok := g.contest.Measure(g.study.Task.Traced)
	if !ok {
		return nil
	}
	unmetered := slices.ContainsFunc(g.contest.Cells, func(c *model.Cell) bool { return c.Method.Unmetered })
	var clocks []clock
	if g.Settings.Passes > 0 || !unmetered {
		clocks = append(clocks, clock{group: g.Group, cost: cost})
	}
	if len(g.contest.Machines) <= 1 {
		clocks = append(clocks, clock{group: g.Group, cost: cost, inSeconds: true})
	}
	if g.Settings.Time > 0 {
		slices.Reverse(clocks)
	}
	return clocks
}

func (k clock) name() string {
	if k.inSeconds {
		return "seconds"
	}
	return "passes"
}

// axisLabel uses the field's word beside ours.
func (k clock) axisLabel() string {
	if k.inSeconds {
		return "seconds"
	}
	return "function evaluations (passes)"
}

func (k clock) read(p model.Point) float64 {
	if k.inSeconds {
		return p.Seconds
	}
	return p.Passes
}

// budget returns the limit that some settings put on this clock, or 0.
func (k clock) budget(s model.Settings) float64 {
	return k.read(model.Point{Passes: float64(s.Passes), Seconds: s.Time.Seconds()})
}

// follows reports whether the clock can follow the runs of a cell: they have
// traces, and it counts all their work.
func (k clock) follows(c *model.Cell) bool { return c.Traced() && (k.inSeconds || !c.Method.Unmetered) }

// spent returns all the work of a run. A failed run, which may have ended at
// once, is charged its budget.
func (k clock) spent(c *model.Cell, r *model.Record) float64 {
	work := k.read(model.Point{Passes: r.Passes, Seconds: r.Seconds})
	if r.OK() {
		return work
	}
	return max(work, k.budget(k.group.Settings.For(c.Method)))
}

// costAt returns the cost of a run's answer after some work. A run keeps its
// last answer once it has ended. It is NaN before the first, and for a failure.
func (k clock) costAt(c *model.Cell, r *model.Record, work float64) float64 {
	if !r.OK() || work >= k.spent(c, r) {
		return k.cost.Of(r)
	}
	after := sort.Search(len(r.Trace), func(i int) bool { return k.read(r.Trace[i]) > work })
	if after == 0 {
		return math.NaN()
	}
	return r.Trace[after-1].Value
}

// medianCost ranks a run last while it has no answer, so it may be infinite.
func (k clock) medianCost(c *model.Cell, work float64) float64 {
	costs := make([]float64, len(c.Records))
	for i := range costs {
		costs[i] = k.costAt(c, &c.Records[i], work)
	}
	return compare.Quantiles(costs, 0.5)[0]
}

// toTarget returns the work up to the first answer within a gap. A run whose
// trace ends early is judged by its final value.
func (k clock) toTarget(c *model.Cell, r *model.Record, target float64) compare.Effort {
	point, reached := k.group.Reached(c.Instance, r, target)
	if reached && r.OK() {
		return compare.Effort{Work: k.read(point), Hit: true}
	}
	return compare.Effort{Work: k.spent(c, r), Hit: k.group.Gap(c.Instance, k.cost.Of(r)) <= target}
}

// runningTime counts a hit only if the run's final answer is one.
func (k clock) runningTime(c *model.Cell) compare.RunningTime {
	efforts := make([]compare.Effort, len(c.Records))
	for i := range c.Records {
		r := &c.Records[i]
		efforts[i] = compare.Effort{Work: k.spent(c, r)}
		if k.group.Hit(c.Instance, k.cost.Of(r)) {
			efforts[i] = k.toTarget(c, r, 0)
		}
	}
	return compare.ExpectedRunningTime(efforts, repro.Seed("running time", c.Method.Label, c.Instance.Label))
}

// targets is the number of target gaps: 1e-1, 1e-2 and so on.
const targets = 9

// shareReached returns the share of the targets that the cells' runs have
// reached at each amount of work. The works ascend.
func (k clock) shareReached(cells []*model.Cell, works []float64) []float64 {
	firstReached := make([]int, len(works)+1) // the last counts those beyond the works
	attempts := 0
	for _, c := range cells {
		attempts += targets * len(c.Records)
		for i := range c.Records {
			for digits := 1; digits <= targets; digits++ {
				effort := k.toTarget(c, &c.Records[i], math.Pow10(-digits))
				if !effort.Hit {
					break // the other targets are harder
				}
				place, _ := slices.BinarySearch(works, effort.Work)
				firstReached[place]++
			}
		}
	}
	shares := make([]float64, len(works))
	reached := 0
	for i := range works {
		reached += firstReached[i]
		shares[i] = float64(reached) / float64(attempts)
	}
	return shares
}

// A spacing returns n amounts of work at which to read the runs of some cells.
// It is nil if they did no work that the clock follows.
type spacing func(k clock, cells []*model.Cell, n int) []float64

// evenlySpaced leaves out the start, whose poor answers would flatten the rest.
func (k clock) evenlySpaced(cells []*model.Cell, n int) []float64 {
	_, last := k.extent(cells)
	if last == 0 {
		return nil
	}
	works := make([]float64, n)
	for i := range works {
		works[i] = last * float64(i+1) / float64(n)
	}
	works[n-1] = last
	return works
}

// widestRange is the largest ratio between the ends of a logarithmic axis of work.
const widestRange = 1e6

func (k clock) logSpaced(cells []*model.Cell, n int) []float64 {
	first, last := k.extent(cells)
	if last == 0 {
		return nil
	}
	first = max(first, last/widestRange)
	works := make([]float64, n)
	for i := range works {
		works[i] = first * repro.Pow(last/first, float64(i)/float64(n-1))
	}
	works[n-1] = last
	return works
}

// extent returns the work at the first answer of any run, and at the end of the longest.
func (k clock) extent(cells []*model.Cell) (first, last float64) {
	first = math.Inf(1)
	for _, c := range filter.Keep(cells, k.follows) {
		for i := range c.Records {
			r := &c.Records[i]
			work := k.spent(c, r)
			last = max(last, work)
			// A starting guess may cost nothing, which a log axis cannot show.
			start := slices.IndexFunc(r.Trace, func(p model.Point) bool { return k.read(p) > 0 })
			if start >= 0 {
				work = k.read(r.Trace[start])
			}
			if work > 0 {
				first = min(first, work)
			}
		}
	}
	return first, last
}

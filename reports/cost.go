package reports

import (
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// runningTimes holds a cell's expected running time by each of the group's clocks.
type runningTimes map[*model.Cell][]compare.RunningTime

// timeToHit bootstraps on all cores.
func (g *group) timeToHit() runningTimes {
	traced, ok := g.task.Measure(g.task.Traced)
	if !ok {
		return nil
	}
	times, clocks := runningTimes{}, g.clocks()
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, c := range g.compared {
		byClock := make([]compare.RunningTime, len(clocks))
		times[c] = byClock
		for i, k := range clocks {
			workers.Go(func() error {
				byClock[i] = k.runningTime(c, traced)
				return nil
			})
		}
	}
	_ = workers.Wait() // none fails
	return times
}

// unit returns the name of the unit in which to show running times, and its factor.
func (k clock) unit(times []compare.RunningTime) (string, float64) {
	if k.name != "seconds" {
		return k.name, 1
	}
	return number.TimeUnit(present.Map(times, func(t compare.RunningTime) float64 { return t.Expected })...)
}

func expected(t compare.RunningTime, factor float64) string {
	if t.Hits == 0 {
		return "0/" + number.Count(t.Runs)
	}
	return number.Digits(factor*t.Expected, 3)
}

func (g *group) cost() []doc.Block {
	var blocks []doc.Block
	if v, ok := g.view(g.task.Traced); ok {
		for i, k := range g.clocks() {
			if len(v.Instances) > 1 {
				blocks = append(blocks, g.runningTimeTable(v, i, k)...)
			}
			blocks = append(blocks, g.targetsFigure(v, k)...)
		}
	}
	seconds, ok := g.view("seconds")
	if !ok {
		return blocks
	}
	if g.task.Traced == "" && len(seconds.Instances) > 1 && !slices.Contains(g.task.Rankings, "seconds") && g.lead.Name != "seconds" {
		blocks = append(blocks, seconds.Overview()...)
	}
	if lead := g.views[0]; len(lead.Ranks) > 1 && g.lead.Name != "seconds" {
		blocks = append(blocks, doc.Figure{
			ID:      g.title + " quality against time",
			Caption: doc.T("Quality against time; the lower left is best. The time of a run is the geometric mean of the medians over the instances."),
			Drawing: figure.Scatter(
				figure.Axis{Label: "seconds per run", Log: true},
				figure.Axis{Label: "mean rank by " + lead.Title, Include: []float64{1, float64(len(lead.Ranks))}},
				present.Map(lead.Ranks, func(r compare.Rank) figure.Point {
					return figure.Point{Name: r.Algorithm, Style: lead.Styles[r.Algorithm], X: typical(seconds, r.Algorithm), Y: r.Mean}
				})...),
		})
	}
	return blocks
}

func (g *group) runningTimeTable(v present.View, i int, k clock) []doc.Block {
	unit, factor := k.unit(present.Map(g.compared, func(c *model.Cell) compare.RunningTime { return g.times[c][i] }))
	like := doc.Table{Caption: doc.T("Expected running time to a hit, in ", unit, ": the work of all runs, up to their hit if any, divided by the hits. ",
		"Bold: the lowest. With no hit it is infinite, and shown as hits/runs. Each instance’s section has the intervals.")}
	return v.ByInstance("running time in "+k.name, like, func(in *compare.Instance) func(*compare.Cell) doc.Text {
		of := func(c compare.Cell) compare.RunningTime { return g.times[g.cell(c.Algorithm, in.Name)][i] }
		lowest := slices.Min(present.Map(in.Cells, func(c compare.Cell) float64 { return of(c).Expected }))
		return func(c *compare.Cell) doc.Text {
			return present.BoldIf(of(*c).Expected == lowest && !math.IsInf(lowest, 0), expected(of(*c), factor))
		}
	})
}

func (g *group) targetsFigure(v present.View, k clock) []doc.Block {
	traced, _ := g.task.Measure(g.task.Traced)
	works := k.span(g.compared, 64)
	if len(v.Shared) == 0 || works == nil {
		return nil
	}
	series := present.Map(v.Order(), func(method string) figure.Series {
		cells := present.Map(v.Shared, func(instance string) *model.Cell { return g.cell(method, instance) })
		return figure.Series{Name: method, Style: v.Styles[method], X: works, Y: sampleSteps(k.shareReached(cells, traced), works), Steps: true}
	})
	return []doc.Block{doc.Figure{
		ID: g.title + " targets against " + k.name,
		Caption: doc.T("Share of the targets reached against ", k.name, ", over all runs on ", present.Count(len(v.Shared), "instance"),
			". The targets are gaps of 1e-1, 1e-2 and so on to 1e-", targets, ". A run has reached a target once any of its answers has, even if its last has not."),
		Drawing: figure.Curves(figure.Axis{Label: k.name, Log: true}, figure.Axis{Label: "targets reached", Percent: true, Include: []float64{0, 1}}, series...),
	}}
}

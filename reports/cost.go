package reports

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/finding"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// runningTimes holds the expected running time of each cell that a clock follows.
type runningTimes map[clock]map[*model.Cell]*compare.RunningTime

// timeToHit bootstraps on all cores.
func (g *group) timeToHit() runningTimes {
	if len(g.views) == 0 {
		return nil
	}
	times := runningTimes{}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, k := range g.clocks() {
		times[k] = map[*model.Cell]*compare.RunningTime{}
		for _, c := range filter.Keep(g.contest.Cells, k.follows) {
			time := new(compare.RunningTime)
			times[k][c] = time
			workers.Go(func() error {
				*time = k.runningTime(c)
				return nil
			})
		}
	}
	_ = workers.Wait() // none fails
	return times
}

// expected returns the expected running times of those cells that have one.
func (times runningTimes) expected(k clock, cells []*model.Cell) []float64 {
	return present.Map(filter.Keep(cells, k.follows), func(c *model.Cell) float64 { return times[k][c].Expected })
}

// unit returns the name of the unit in which some amounts of work read well,
// and the way to write one.
func (k clock) unit(works []float64) (string, func(float64) string) {
	name, factor := k.name(), 1.0
	if k.inSeconds {
		name, factor = number.TimeUnit(works...)
	}
	return name, func(work float64) string { return number.Digits(factor*work, 3) }
}

// noHit stands for an infinite running time.
func noHit(t *compare.RunningTime) string { return "0/" + number.Count(t.Runs) }

func (g *group) runningTimeTable(v view, k clock) []doc.Block {
	all := g.times.expected(k, g.contest.Cells)
	if len(v.Instances) < 2 || len(all) == 0 {
		return nil
	}
	unit, write := k.unit(all)
	t := doc.Table{
		ID: v.ID("running time in " + k.name()),
		Caption: doc.T("Expected running time to a hit in ", v.Title, " (", hitRule(), "), in ", unit,
			": the work of all runs, up to their hit if any, divided by the hits."),
		Notes: []doc.Text{doc.T("Bold: the lowest. With no hit it is infinite, and shown as hits/runs. ",
			"Each instance’s section of the appendix has the intervals.", g.unfollowed(k, " There is none for "))},
	}
	return []doc.Block{v.ByInstance(t, func(in *compare.Instance) present.CellWriter {
		bold := present.BoldBest(g.times.expected(k, g.cellsOn(v, in)), false, write)
		return func(c *compare.Cell) doc.Text {
			time := g.times[k][g.cell(c.Algorithm, in.Name)]
			switch {
			case time == nil:
				return doc.T(number.Missing)
			case time.Hits == 0:
				return doc.T(noHit(time))
			}
			return bold(time.Expected)
		}
	})}
}

// unfollowed ends a sentence with the methods that a clock cannot follow, and
// the reason. It is empty if there are none.
func (g *group) unfollowed(k clock, opening string) string {
	var unmetered, untraced []*model.Method
	for _, c := range g.contest.Cells {
		switch {
		case k.follows(c) || slices.Contains(unmetered, c.Method) || slices.Contains(untraced, c.Method):
		case c.Traced():
			unmetered = append(unmetered, c.Method)
		default:
			untraced = append(untraced, c.Method)
		}
	}
	text := ""
	if len(unmetered) > 0 {
		text += opening + present.Join(present.Map(unmetered, g.name)) + ", whose work is not counted in passes."
	}
	if len(untraced) > 0 {
		text += opening + present.Join(present.Map(untraced, g.name)) +
			" where the stored trials have no trace in this objective."
	}
	return text
}

func (g *group) targetsFigure(v view, k clock) []doc.Block {
	const points = 64
	works := k.logSpaced(g.contest.Cells, points)
	if len(v.Shared) == 0 || works == nil {
		return nil
	}
	var series []figure.Series
	for _, method := range v.Methods {
		cells := present.Map(v.Shared, func(instance string) *model.Cell { return g.cell(method, instance) })
		if len(filter.Keep(cells, k.follows)) == len(cells) {
			shares := k.shareReached(cells, works)
			series = append(series, figure.Series{Name: method, Style: v.Styles[method], X: works, Y: shares, Steps: true})
		}
	}
	x := figure.Axis{Label: k.axisLabel(), Log: true}
	y := figure.Axis{Label: "targets reached", Percent: true, Include: []float64{0, 1}}
	return []doc.Block{doc.Figure{
		ID: g.id("targets against " + k.name()),
		Caption: doc.T("Share of the targets reached against ", k.name(), ", over all runs on ",
			plural.Count(len(v.Shared), "instance"), ". The targets are gaps in ", v.Title,
			" of 1e-1, 1e-2 and so on to 1e-", targets, ". ",
			"A run has reached a target once any of its answers has, even if its last has not.",
			g.unfollowed(k, " There is no curve for ")),
		Drawing: figure.Curves(x, y, series...),
	}}
}

func (g *group) qualityAgainstTime(seconds view) []doc.Block {
	lead := g.views[0]
	if len(lead.Ranks) < 2 {
		return nil
	}
	points := present.Map(lead.Ranks, func(r compare.Rank) figure.Point {
		time := finding.Typical(seconds.Analysis, r.Algorithm)
		return figure.Point{Name: r.Algorithm, Style: lead.Styles[r.Algorithm], X: time, Y: r.Mean}
	})
	x := figure.Axis{Label: "seconds per run", Log: true}
	y := figure.Axis{Label: "mean rank by " + lead.Title, Include: []float64{1, float64(len(lead.Ranks))}}
	return []doc.Block{doc.Figure{
		ID: g.id("quality against time"),
		Caption: doc.T("Mean rank by ", lead.Title, " against time; the lower left is best. ",
			"The time of a run is the geometric mean of the medians over the instances."),
		Drawing: figure.Scatter(x, y, points...),
	}}
}

package reports

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// findings says who leads on each ranking, at what cost, and what is left open.
func (g *group) findings() doc.List {
	findings := g.gridFindings()
	if len(g.views) == 0 {
		return findings
	}
	rankings := g.views[:g.rankings]
	if len(rankings[0].Algorithms) == 1 || len(rankings[0].Shared) == 0 {
		rankings = rankings[:1]
	}
	for _, v := range rankings {
		findings = append(findings, v.Finding())
	}
	return list(append(findings, g.views[0].Equivalents(), g.costFinding(), g.views[0].Limits(), g.dependence())...)
}

// dependence warns that the tests across instances take them to be independent.
func (g *group) dependence() doc.Text {
	instances := distinct.By(g.compared, func(c *model.Cell) *model.Instance { return c.Instance })
	related := present.Filter(groupBy(instances, func(in *model.Instance) string { return in.Hash }), func(same []*model.Instance) bool {
		return len(same) > 1 && same[0].Hash != ""
	})
	if len(related) == 0 || len(g.views[0].Pairs) == 0 {
		return nil
	}
	return doc.T("Several instances come from ", present.Join(present.Map(related, func(same []*model.Instance) string { return same[0].Dataset })),
		". The tests across instances count each as new evidence, and so overstate what holds for other data.")
}

// headline is the one finding that stands for a group among several.
func (g *group) headline() doc.Text {
	if len(g.views) == 0 || len(g.compared) < len(g.fair) {
		return g.findings()[0]
	}
	return g.views[0].Finding()
}

func (g *group) costFinding() doc.Text {
	lead := g.views[0]
	if len(lead.Ranks) == 0 {
		return nil
	}
	order := lead.Order()
	var text doc.Text
	if v, ok := g.view(g.task.Traced); ok && len(v.Shared) > 0 {
		text = doc.T(" ", order[0], " reaches ", g.reference(), " in ", number.Share(hitShare(v, order[0])), " of its runs")
		if len(order) > 1 {
			next := slices.MaxFunc(order[1:], func(a, b string) int { return cmp.Compare(hitShare(v, a), hitShare(v, b)) })
			text = doc.T(text, ", and the best of the others, ", next, ", in ", number.Share(hitShare(v, next)))
		}
		text = doc.T(text, ".")
		if !slices.ContainsFunc(order, func(name string) bool { return hitShare(v, name) > 0 }) {
			text = doc.T(" No run reaches ", g.reference(), ".")
		}
	}
	// Where the clock alone ends every run, no method is faster than another.
	byClock := g.Settings.Time > 0 && g.Settings.Passes == 0 && !g.Settings.UntilHit
	if v, ok := g.view("seconds"); ok && !byClock {
		timed := present.Filter(order, func(name string) bool { return !math.IsNaN(typical(v, name)) })
		if len(timed) > 0 && timed[0] == order[0] {
			slices.SortStableFunc(timed, func(a, b string) int { return cmp.Compare(typical(v, a), typical(v, b)) })
			text = doc.T(text, " A typical run of ", order[0], " takes ", number.Seconds(typical(v, order[0])))
			for _, end := range [][2]string{{"fastest", timed[0]}, {"slowest", timed[len(timed)-1]}} {
				if end[1] != order[0] {
					text = doc.T(text, "; the ", end[0], ", ", end[1], ", takes ", number.Seconds(typical(v, end[1])))
				}
			}
			text = doc.T(text, ".")
		}
	}
	if text == nil {
		return nil
	}
	return doc.T(doc.Bold("Cost."), text)
}

// reference names what a hit reaches.
func (g *group) reference() string {
	if slices.ContainsFunc(g.fair, func(c *model.Cell) bool { return c.Instance.Best != nil }) {
		return "the best-known value"
	}
	return "the study’s best value"
}

// passesVary reports whether the methods decide how many passes they spend.
func (g *group) passesVary() bool {
	return g.Settings.Passes == 0 || g.Settings.Time > 0 || g.Settings.UntilHit
}

// standings is the table of the first screen: the rankings, with hits and cost.
func (g *group) standings() []doc.Block {
	if len(g.views) == 0 || len(g.views[0].Ranks) == 0 {
		return nil
	}
	t := present.Rankings(g.views[:g.rankings]...)
	column := func(title, note string, cell func(method string) string) {
		t.Columns = append(t.Columns, doc.Column{Title: title})
		t.Caption = doc.T(t.Caption, note)
		for i, name := range g.views[0].Order() {
			t.Rows[i] = append(t.Rows[i], doc.T(cell(name)))
		}
	}
	if v, ok := g.view(g.task.Traced); ok {
		column("hits", " Hits: the share of runs that reach "+g.reference()+".", func(name string) string { return number.Share(hitShare(v, name)) })
	}
	if v, ok := g.view("passes"); ok && g.passesVary() {
		column("passes per run", "", func(name string) string { return number.Digits(typical(v, name), 3) })
	}
	if v, ok := g.view("seconds"); ok {
		unit, factor := number.TimeUnit(present.Map(v.Order(), func(name string) float64 { return typical(v, name) })...)
		column(unit+" per run", " Cost per run: the geometric mean of the medians.", func(name string) string { return number.Digits(factor*typical(v, name), 3) })
	}
	return []doc.Block{t}
}

// sharedCells returns a method's cells on the instances that all methods share.
func sharedCells(v present.View, method string) []*compare.Cell {
	var cells []*compare.Cell
	for i := range v.Instances {
		if in := &v.Instances[i]; len(in.Missing) == 0 && in.Cell(method) != nil {
			cells = append(cells, in.Cell(method))
		}
	}
	return cells
}

func hitShare(v present.View, method string) float64 {
	hits, runs := 0, 0
	for _, c := range sharedCells(v, method) {
		hits, runs = hits+c.Hits.Hits, runs+c.Hits.Runs
	}
	return float64(hits) / float64(runs)
}

// typical returns the geometric mean of a method's medians, or NaN if it mostly
// failed somewhere.
func typical(v present.View, method string) float64 {
	medians := present.Map(sharedCells(v, method), func(c *compare.Cell) float64 { return c.Median })
	if len(medians) == 0 || math.IsInf(slices.Max(medians), 0) {
		return math.NaN()
	}
	return stat.GeometricMean(medians, nil)
}

func hitRates(v present.View) []doc.Block {
	like := doc.Table{Caption: doc.T("Hit rate: the share of runs that end with no gap. Bold: the highest.")}
	return v.ByInstance("hits", like, func(in *compare.Instance) func(*compare.Cell) doc.Text {
		highest := slices.Max(present.Map(in.Cells, func(c compare.Cell) float64 { return c.Hits.Share }))
		return func(c *compare.Cell) doc.Text {
			return present.BoldIf(c.Hits.Share == highest && highest > 0, number.Share(c.Hits.Share))
		}
	})
}

package reports

import (
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/finding"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// findings says who leads on each headline, at what cost, and what is left open.
// The chief ones open the report. The rest do too, if there is no other group.
func (g *group) findings() (chief, rest doc.List) {
	grids := g.gridFindings()
	if len(g.views) == 0 {
		first := min(len(grids), 1)
		return grids[:first], grids[first:]
	}
	lead := g.views[0]
	chief = list(lead.Finding())
	if len(lead.Algorithms) > 1 && len(lead.Shared) > 0 {
		rest = present.Map(g.viewsFrom(headline)[1:], func(v view) doc.Text { return v.Finding() })
	}
	rest = append(rest, grids...)
	rest = append(rest, lead.Equivalents(), g.hitsFinding(), g.timeFinding())
	if len(g.study.Groups) == 2 {
		chief = append(chief, g.sensitivityFinding())
	} else {
		rest = append(rest, g.sensitivityFinding())
	}
	rest = append(rest, lead.Limits(), g.dependence())
	return list(chief...), list(rest...)
}

// openingFindings returns what the group has on the first screen.
func (g *group) openingFindings() doc.List {
	chief, rest := g.findings()
	if g.title == "" {
		return slices.Concat(chief, rest)
	}
	var text doc.Text
	// A finding names its objective, which may be all that the title does.
	if g.title != present.Capital(g.lead.Title) && len(chief) > 0 {
		text = doc.T(doc.Bold(g.title+"."), " ")
	}
	for i, part := range chief {
		if i > 0 {
			text = doc.T(text, " ")
		}
		text = doc.T(text, part)
	}
	return list(explained(text, g.footnotes))
}

// dependence warns that the tests across instances take them to be independent.
func (g *group) dependence() doc.Text {
	instances := distinct.By(g.contest.Cells, func(c *model.Cell) *model.Instance { return c.Instance })
	var repeated []string
	for _, same := range groupBy(instances, func(in *model.Instance) string { return in.Hash }) {
		if len(same) > 1 && same[0].Hash != "" {
			repeated = append(repeated, same[0].Dataset)
		}
	}
	if len(repeated) == 0 || len(g.views[0].Pairs) == 0 {
		return nil
	}
	return doc.T("Several instances come from ", present.Join(repeated), ". The tests across instances ",
		"count each as new evidence, and so overstate what holds for other data.")
}

// hitsFinding says how often the leader, and the best of the others, end at the reference.
func (g *group) hitsFinding() doc.Text {
	v, ok := g.costView()
	if !ok || len(v.Ranks) == 0 {
		return nil
	}
	hits := finding.HitsOf(v.Analysis)
	target := g.referenceName() + " (" + hitRule() + ")"
	if hits.Leader.Value == 0 && hits.Rival.Value == 0 {
		return doc.T(doc.Bold("Hits."), " No run reaches ", target, ".")
	}
	text := doc.T(doc.Bold("Hits."), " ", hits.Leader.Method, " reaches ", target, " in ",
		number.Share(hits.Leader.Value), " of its runs")
	switch {
	case hits.Rival.Method == "":
	case hits.Rival.Value == 0:
		text = doc.T(text, ", and no other method in any")
	default:
		text = doc.T(text, ", and the best of the others, ", hits.Rival.Method, ", in ", number.Share(hits.Rival.Value))
	}
	return doc.T(text, ".")
}

// timeFinding sets the leader's time beside the extremes.
func (g *group) timeFinding() doc.Text {
	// Where the clock alone ends every run, no method is faster than another.
	byClock := g.Settings.Time > 0 && g.Settings.Passes == 0 && !g.Settings.UntilHit
	seconds, ok := g.view("seconds")
	if !ok || byClock || len(g.views[0].Ranks) == 0 {
		return nil
	}
	times, ok := finding.TimesOf(seconds.Analysis, g.views[0].Ranks[0].Algorithm)
	if !ok {
		return nil
	}
	text := doc.T(doc.Bold("Time."), " A typical run of ", times.Leader.Method, " takes ",
		number.Seconds(times.Leader.Value))
	if times.Fastest != times.Leader {
		text = doc.T(text, "; the fastest, ", times.Fastest.Method, ", takes ", number.Seconds(times.Fastest.Value))
	}
	if times.Slowest != times.Leader {
		text = doc.T(text, "; the slowest, ", times.Slowest.Method, ", takes ", number.Seconds(times.Slowest.Value))
	}
	return doc.T(text, ".")
}

// passesVary reports whether the methods decide how many passes they spend.
func (g *group) passesVary() bool {
	unequal := slices.ContainsFunc(g.Methods(), g.HasOwnBudget)
	return g.Settings.Passes == 0 || g.Settings.Time > 0 || g.Settings.UntilHit || unequal
}

// The orders of the standings. A terminal gets the best first.
func inPrintOrder(v view) []string { return v.Methods }
func bestFirst(v view) []string    { return present.Ranked(v.Analysis) }

// standings is the table of the first screen: the rankings, with hits and cost.
func (g *group) standings(order func(view) []string) []doc.Block {
	if len(g.views) == 0 || len(g.views[0].Ranks) == 0 {
		return nil
	}
	methods := order(g.views[0])
	rankings := present.Map(g.viewsFrom(ranked), func(v view) present.View { return v.View })
	t := present.Rankings(g.id("rankings"), methods, rankings...)
	if g.title != "" {
		t.Caption = doc.T(g.title, ". ", t.Caption)
	}
	addColumn := func(title string, write func(method string) string) {
		t.Columns = append(t.Columns, doc.Column{Title: title})
		for i, method := range methods {
			t.Rows[i] = append(t.Rows[i], doc.T(write(method)))
		}
	}
	if v, ok := g.costView(); ok {
		t.Caption = doc.T(t.Caption, " Hits: the share of runs that reach ", g.referenceName(), " (", hitRule(), ").")
		addColumn("hits", func(method string) string { return number.Share(finding.HitShare(v.Analysis, method)) })
	}
	typical := func(v view, factor float64) func(string) string {
		return func(method string) string { return number.Digits(factor*finding.Typical(v.Analysis, method), 3) }
	}
	passes, ok := g.view("passes")
	if ok && g.passesVary() {
		addColumn("passes per run", typical(passes, 1))
	}
	if v, ok := g.view("seconds"); ok {
		times := present.Map(methods, func(method string) float64 { return finding.Typical(v.Analysis, method) })
		unit, factor := number.TimeUnit(times...)
		t.Caption = doc.T(t.Caption, " Per run: the geometric mean of the medians.")
		addColumn(unit+" per run", typical(v, factor))
	}
	return keyed([]doc.Block{t}, g.footnotes)
}

package reports

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// An exhibit is some tables or figures, with their place in a report.
type exhibit struct {
	section string
	place   place
	blocks  []doc.Block
}

// A place is the most groups that a study can have for an exhibit to stay out
// of the appendix. The report proper so keeps to about ten tables and eight figures.
type place int

const (
	inAppendix  place = 0
	ifOneGroup  place = 1
	ifTwoGroups place = 2
	ifFewGroups place = 4
	always      place = math.MaxInt
)

// mostPairsInReport is the longest table of pairs outside the appendix.
const mostPairsInReport = 21

// The sections of a group, in their order.
const (
	parametersSection  = "Parameters"
	overviewSection    = "Overview"
	convergenceSection = "Convergence"
	rankingsSection    = "Rankings"
	pairsSection       = "Pairs"
	sensitivitySection = "Sensitivity"
	costSection        = "Cost"
)

// addGroup adds the sections of one of a number of groups.
func (r *Report) addGroup(g *group, groups int, pictured map[*model.Instance]bool) {
	level := 1
	if g.title != "" {
		level = 2
		r.section(1, g.title, doc.P("These trials ran ", g.budget(), "."), g.findings())
		r.Add(g.standings(inPrintOrder)...)
	}
	exhibits := g.exhibits()
	var appendix []doc.Block
	for _, title := range []string{
		parametersSection, overviewSection, convergenceSection, rankingsSection,
		pairsSection, sensitivitySection, costSection,
	} {
		var shown, rest []doc.Block
		for _, e := range exhibits {
			switch {
			case e.section != title:
			case groups <= int(e.place):
				shown = append(shown, keyed(e.blocks, g.footnotes)...)
			default:
				rest = append(rest, keyed(e.blocks, g.footnotes)...)
			}
		}
		r.section(level, title, shown...)
		appendix = append(appendix, section(level, title, rest...)...)
	}
	appendix = append(appendix, section(level, "Instances", g.instances(level+1, pictured)...)...)
	if g.title != "" {
		appendix = section(1, g.title, appendix...)
	}
	r.Appendix = append(r.Appendix, appendix...)
}

func (g *group) exhibits() []exhibit {
	exhibits := []exhibit{{section: parametersSection, place: always, blocks: g.grids()}}
	if len(g.views) == 0 {
		return exhibits
	}
	exhibits = append(exhibits, g.leadExhibits(g.views[0])...)
	for _, v := range g.views[1:] {
		exhibits = append(exhibits, g.otherExhibits(v)...)
	}
	return slices.Concat(exhibits, g.objectiveExhibits(), g.timeExhibits())
}

func (g *group) leadExhibits(v view) []exhibit {
	pairs := ifOneGroup
	if len(v.Pairs) > mostPairsInReport && v.Equivalence == nil {
		pairs = inAppendix
	}
	return []exhibit{
		{section: overviewSection, place: ifFewGroups, blocks: []doc.Block{g.summary(v)}},
		{section: overviewSection, place: ifTwoGroups, blocks: overview(v)},
		{section: overviewSection, place: ifTwoGroups, blocks: g.boxPlots(v)},
		{section: rankingsSection, place: ifFewGroups, blocks: v.Ranking()},
		{section: pairsSection, place: pairs, blocks: v.PairTests()},
		{section: pairsSection, place: inAppendix, blocks: v.Tallies()},
	}
}

func (g *group) otherExhibits(v view) []exhibit {
	summary := exhibit{section: overviewSection, place: inAppendix, blocks: []doc.Block{g.summary(v)}}
	if v.measure.Name == "passes" && !g.passesVary() {
		return nil
	}
	if v.role == described {
		return []exhibit{summary}
	}
	return []exhibit{
		summary,
		{section: overviewSection, place: ifOneGroup, blocks: overview(v)},
		{section: rankingsSection, place: ifOneGroup, blocks: v.Ranking()},
		{section: pairsSection, place: inAppendix, blocks: v.PairTests()},
	}
}

// objectiveExhibits are those that rest on gaps and traces.
func (g *group) objectiveExhibits() []exhibit {
	v, ok := g.costView()
	if !ok {
		return nil
	}
	exhibits := []exhibit{
		{section: overviewSection, place: ifOneGroup, blocks: g.hitRates(v)},
		{section: convergenceSection, place: always, blocks: g.meanCosts(v)},
		{section: convergenceSection, place: ifTwoGroups, blocks: g.meanGaps(v)},
		{section: sensitivitySection, place: ifTwoGroups, blocks: g.sensitivityTable()},
	}
	place := ifOneGroup
	for _, k := range g.clocks() {
		blocks := slices.Concat(g.runningTimeTable(v, k), g.targetsFigure(v, k))
		exhibits = append(exhibits, exhibit{section: costSection, place: place, blocks: blocks})
		place = inAppendix
	}
	return exhibits
}

func (g *group) timeExhibits() []exhibit {
	seconds, ok := g.view("seconds")
	if !ok || seconds.role != described {
		return nil
	}
	exhibits := []exhibit{{section: costSection, place: ifOneGroup, blocks: g.qualityAgainstTime(seconds)}}
	if g.study.Task.Traced == "" { // there is no expected running time to stand for the times
		exhibits = append(exhibits, exhibit{section: costSection, place: ifOneGroup, blocks: overview(seconds)})
	}
	return exhibits
}

// overview is left out for a single instance, whose own section has the medians.
func overview(v view) []doc.Block {
	if len(v.Instances) < 2 {
		return nil
	}
	return []doc.Block{v.Overview()}
}

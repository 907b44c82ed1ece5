package reports

import (
	"math"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// An exhibit is some tables or figures, with their place in a report.
type exhibit struct {
	section string
	place   place
	// shows ends the sentence "Table 1 shows".
	shows  string
	blocks []doc.Block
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

var sections = []string{
	parametersSection, overviewSection, convergenceSection, rankingsSection,
	pairsSection, sensitivitySection, costSection,
}

// addGroup adds the sections of one of a number of groups.
func (r *Report) addGroup(g *group, groups int, pictured map[*model.Instance]bool) {
	level := 1
	if g.title != "" {
		level = 2
		r.section(1, g.title, doc.P("These trials ran ", g.budget(), ".", key(g.footnotes)))
		_, findings := g.findings()
		if len(findings) > 0 {
			r.Add(findings)
		}
		r.Add(g.standings(inPrintOrder)...)
	}
	exhibits := g.exhibits()
	var appendix []doc.Block
	for _, title := range sections {
		var shown, rest []exhibit
		for _, e := range exhibits {
			switch {
			case e.section != title || len(e.blocks) == 0:
			case groups <= int(e.place):
				shown = append(shown, e)
			default:
				rest = append(rest, e)
			}
		}
		r.section(level, title, g.introduced(shown)...)
		appendix = append(appendix, section(level, title, g.introduced(rest)...)...)
	}
	appendix = append(appendix, section(level, "Instances", g.instances(level+1, pictured)...)...)
	if g.title != "" {
		appendix = section(1, g.title, appendix...)
	}
	r.Appendix = append(r.Appendix, appendix...)
}

// introduced returns the blocks of some exhibits, after a paragraph that points to
// each. In print, tables and figures float away from their section.
func (g *group) introduced(exhibits []exhibit) []doc.Block {
	var opening doc.Text
	var blocks []doc.Block
	for _, e := range exhibits {
		ref := firstRef(e.blocks)
		if ref != nil && e.shows != "" {
			if opening != nil {
				opening = doc.T(opening, " ")
			}
			opening = doc.T(opening, ref, " shows ", e.shows, ".")
		}
		blocks = append(blocks, keyed(e.blocks, g.footnotes)...)
	}
	if opening == nil {
		return blocks
	}
	return append([]doc.Block{doc.Paragraph(opening)}, blocks...)
}

// firstRef refers to the first table or figure among some blocks, or is nil.
func firstRef(blocks []doc.Block) doc.Text {
	for _, block := range blocks {
		switch b := block.(type) {
		case doc.Table:
			return doc.TableRef(b.ID)
		case doc.Figure:
			return doc.FigureRef(b.ID)
		}
	}
	return nil
}

// exhibits lists all that a group shows, within each section in its order.
func (g *group) exhibits() []exhibit {
	var all exhibitList
	all.add(parametersSection, always, "", g.grids()...)
	if len(g.views) == 0 {
		return all
	}
	all.addLead(g, g.views[0])
	if cost, ok := g.costView(); ok {
		all.addObjective(g, cost)
	}
	for _, v := range g.views[1:] {
		if v.measure.Name != "passes" || g.passesVary() {
			all.addOther(g, v)
		}
	}
	seconds, ok := g.view("seconds")
	if ok && seconds.role == described {
		all.add(costSection, ifOneGroup, "quality against time", g.qualityAgainstTime(seconds)...)
		if g.study.Task.Traced == "" { // there is no expected running time to stand for the times
			all.add(costSection, ifOneGroup, "the times", overview(seconds)...)
		}
	}
	return all
}

type exhibitList []exhibit

func (l *exhibitList) add(section string, p place, shows string, blocks ...doc.Block) {
	*l = append(*l, exhibit{section: section, place: p, shows: shows, blocks: blocks})
}

func (l *exhibitList) addLead(g *group, v view) {
	l.add(overviewSection, ifFewGroups, "the "+v.Title+" of every method on every instance", g.summary(v))
	l.add(overviewSection, ifTwoGroups, "the spread of the runs", g.boxPlots(v)...)
	medians := "the medians"
	if v.Gap != nil {
		medians = "how far the median run ends from the reference"
	}
	l.add(overviewSection, ifTwoGroups, medians, overview(v)...)
	l.add(rankingsSection, ifFewGroups, "the ranking by "+v.Title, v.Ranking()...)
	pairs := ifOneGroup
	if len(v.Pairs) > mostPairsInReport && v.Equivalence == nil {
		pairs = inAppendix
	}
	l.add(pairsSection, pairs, "the tests of pairs by "+v.Title, v.PairTests()...)
	l.add(pairsSection, inAppendix, "their wins and losses within instances", v.Tallies()...)
}

// addObjective adds what rests on gaps and traces.
func (l *exhibitList) addObjective(g *group, v view) {
	l.add(overviewSection, ifOneGroup, "how often a run reaches the reference", g.hitRates(v)...)
	l.add(convergenceSection, always, "how the "+v.Title+" falls with the work done", g.meanCosts(v)...)
	l.add(convergenceSection, ifTwoGroups, "the same runs as gaps, on logarithmic axes", g.meanGaps(v)...)
	l.add(sensitivitySection, ifTwoGroups, "how far the order rests on the study’s choices", g.sensitivityTable()...)
	targets := ifOneGroup
	for _, k := range g.clocks() {
		l.add(costSection, inAppendix, "the "+k.name()+" that a hit takes", g.runningTimeTable(v, k)...)
		l.add(costSection, targets, "the targets reached against "+k.name(), g.targetsFigure(v, k)...)
		targets = inAppendix
	}
}

func (l *exhibitList) addOther(g *group, v view) {
	l.add(overviewSection, inAppendix, "the "+v.Title, g.summary(v))
	if v.role == described {
		return
	}
	l.add(overviewSection, ifOneGroup, "the medians by "+v.Title, overview(v)...)
	l.add(rankingsSection, ifOneGroup, "the ranking by "+v.Title, v.Ranking()...)
	l.add(pairsSection, inAppendix, "the tests of pairs by "+v.Title, v.PairTests()...)
}

// overview is left out for a single instance, whose own section has the medians.
func overview(v view) []doc.Block {
	if len(v.Instances) < 2 {
		return nil
	}
	return []doc.Block{v.Overview()}
}

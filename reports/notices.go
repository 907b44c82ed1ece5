package reports

import (
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/contest"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// notices lists what a reader must know before any figure.
func (s *study) notices() []doc.Text {
	notices := present.Map(s.Warnings(), func(warning string) doc.Text { return doc.T(warning) })
	if s.options.subset() {
		methods := present.Map(s.Methods, func(m *model.Method) string { return s.print.name(m.Label) })
		notices = append(notices, doc.T("This report covers a part of the study: ", present.Join(methods),
			" on ", s.instanceNames(s.Instances), "."))
	}
	notices = append(notices, s.referenceNotices()...)
	told := map[string]bool{} // the IDs of cells; groups may share their trials
	for _, g := range s.groups {
		notices = append(notices, g.notices...)
		notices = append(notices, g.incidents(told)...)
		if len(g.views) == 0 {
			continue
		}
		for _, missing := range g.views[0].Warned(compare.MissingCells) {
			notices = append(notices, doc.T(g.where(), missing))
		}
	}
	return notices
}

// incidents words what happened in the group's runs. Of trials that are told
// already, it looks only at what depends on the objective.
func (g *group) incidents(told map[string]bool) []doc.Text {
	cells := filter.Keep(g.contest.Cells, func(c *model.Cell) bool { return c.ID == "" || !told[c.ID] })
	for _, c := range cells {
		told[c.ID] = true
	}
	var notices []doc.Text
	if clusters, ok := g.study.Task.Measure(model.Clusters); ok {
		notices = append(notices, g.emptyClusters(contest.Incidents(cells, contest.EmptyClusters(clusters)), clusters))
	}
	notices = append(notices, g.cutShort(contest.Incidents(cells, contest.CutShort)))
	for _, incident := range contest.Incidents(cells, contest.FalseClaims(g.Group)) {
		notices = append(notices, g.falseClaim(incident))
	}
	if cost, ok := g.study.Task.Measure(g.study.Task.Traced); ok {
		for _, incident := range contest.Incidents(g.contest.Cells, contest.ImpossibleCosts(g.Group, cost)) {
			notices = append(notices, g.impossibleCost(incident, cost))
		}
	}
	return list(notices...)
}

// howOften words the extent of an incident.
func (g *group) howOften(incident *contest.Incident) string {
	where := g.study.instanceNames(incident.Instances)
	if len(incident.Instances) > mostInstancesNamed {
		where = plural.Count(len(incident.Instances), "instance")
	}
	return "in " + number.Count(incident.Runs) + " of " + plural.Count(incident.Of, "run") + ", on " + where
}

const (
	mostInstancesNamed = 3
	mostIncidentsTold  = 6
)

// tell words the incidents of the first few methods, and counts the others.
func (g *group) tell(incidents []*contest.Incident, detail func(*contest.Incident) string) string {
	told := incidents[:min(len(incidents), mostIncidentsTold)]
	parts := present.Map(told, func(incident *contest.Incident) string {
		return g.study.print.name(incident.Method.Label) + " " + g.howOften(incident) + detail(incident)
	})
	if len(incidents) > len(told) {
		parts = append(parts, "and "+plural.Count(len(incidents)-len(told), "more method"))
	}
	return strings.Join(parts, "; ")
}

func (g *group) emptyClusters(incidents []*contest.Incident, clusters model.Measure) doc.Text {
	if len(incidents) == 0 {
		return nil
	}
	fewest := func(incident *contest.Incident) string {
		filled := int(clusters.Of(incident.Example))
		return " (as few as " + number.Count(filled) + " of " + number.Count(incident.Where.K) + " filled)"
	}
	return doc.T(g.where(), "Some answers leave clusters empty: ", g.tell(incidents, fewest), ". ",
		"They are scored as they are, which can flatter them on an index that depends on the number of clusters.")
}

func (g *group) cutShort(incidents []*contest.Incident) doc.Text {
	if len(incidents) == 0 {
		return nil
	}
	noDetail := func(*contest.Incident) string { return "" }
	return doc.T(g.where(), "The budget cut some runs short, before the method had once run to its end: ",
		g.tell(incidents, noDetail), ". A larger budget may rank them otherwise.")
}

func (g *group) falseClaim(incident *contest.Incident) doc.Text {
	r, in := incident.Example, incident.Where
	text := doc.T(g.where(), g.study.print.name(incident.Method.Label), " claimed a false value of the ",
		g.Minimised(incident.Method).Title, " ", g.howOften(incident), ". In run ", r.Run, " on ", g.instanceName(in),
		" it claimed ", referenceValue(*r.FalseClaim))
	if own, ok := g.study.Task.Measure(model.OwnObjective); ok {
		text = doc.T(text, ", but its answer has ", referenceValue(own.Of(r)))
	}
	text = doc.T(text, ".")
	if contest.ImpossibleClaim(g.Group, incident.Method, in, r) {
		text = doc.T(text, " That claim is impossible: it is below the proved lower bound of ",
			lowerBound(g.Reference(in)), ".")
	}
	return doc.T(text, " This report uses only values that swarmbench computed.")
}

func (g *group) impossibleCost(incident *contest.Incident, cost model.Measure) doc.Text {
	return doc.T(g.where(), g.study.print.name(incident.Method.Label), " has an impossible ", g.Objective.Title, " ",
		g.howOften(incident), ": ", referenceValue(cost.Of(incident.Example)), " on ", g.instanceName(incident.Where),
		" is below the proved lower bound of ", lowerBound(g.Reference(incident.Where)), ". Check the records with ",
		doc.Code("swarmbench verify"), ".")
}

// failures counts the failed trials of each cell, with the first one's cause.
func (s *study) failures() []doc.Block {
	const mostRows = 40
	t := doc.Table{
		ID:      "failures",
		Caption: doc.T("Failed trials, with the cause of the first."),
		Columns: slices.Concat(present.Columns("method"), present.Columns("instance", "failed"),
			[]doc.Column{{Title: "cause", Kind: doc.Prose}}),
	}
	for _, c := range s.DistinctCells() {
		failed := filter.Keep(c.Records, func(r model.Record) bool { return !r.OK() })
		if len(failed) == 0 {
			continue
		}
		if len(t.Rows) == mostRows {
			t.Notes = []doc.Text{doc.T("There are more; ", doc.Code("swarmbench export"), " lists them all.")}
			break
		}
		t.Row(s.print.name(c.Method.Label), s.print.name(c.Instance.Label), doc.T(len(failed), "/", len(c.Records)),
			failed[0].Status()+": "+shortened(failed[0].Failure.Message))
	}
	if len(t.Rows) == 0 {
		return nil
	}
	return []doc.Block{t}
}

// shortened keeps both ends of a long message: ours comes first, and a
// program's last lines tell most.
func shortened(message string) string {
	const end = 100
	letters := []rune(strings.Join(strings.Fields(message), " "))
	if len(letters) <= 2*end {
		return string(letters)
	}
	return string(letters[:end]) + " … " + string(letters[len(letters)-end:])
}

// objectives returns one group for each objective of the study.
func (s *study) objectives() []*group {
	if s.Task.Traced == "" {
		return nil
	}
	return present.Map(groupBy(s.groups, func(g *group) string { return g.Objective.Spec }), func(same []*group) *group {
		return same[0]
	})
}

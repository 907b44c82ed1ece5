package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// mostNamed is the most methods or instances that one finding gives in detail.
const mostNamed = 3

// Finding says who leads on the measure, and what the tests make of the lead.
func (v View) Finding() doc.Text {
	switch {
	case len(v.Algorithms) == 1:
		return doc.T("Only ", v.Algorithms[0], " is ranked, so there is nothing to compare.")
	case len(v.Shared) == 0:
		return doc.T("No instance has results of every method, so there is no ranking.")
	case len(v.Shared) == 1:
		return v.findingWithin(v.Instance(v.Shared[0]))
	}
	leaders := Map(Filter(v.Ranks, func(r compare.Rank) bool { return r.Mean == v.Ranks[0].Mean }), func(r compare.Rank) string { return r.Algorithm })
	text := doc.T("By ", v.Title, ", ", doc.Bold(Join(leaders)), Pick(len(leaders), " has", " share"), " the best mean rank (",
		number.Fixed(v.Ranks[0].Mean, 2), ") over ", len(v.Shared), " instances.")
	if v.Friedman.AllTied {
		text = doc.T("By ", v.Title, " there are no differences in the medians: all methods tie on each of the ", len(v.Shared), " instances.")
		if differing := Filter(v.Instances, decided); len(differing) > 0 {
			text = doc.T(text, " Their runs do differ significantly on ", Join(Map(differing, func(in compare.Instance) string { return in.Name })), ".")
		}
		return text
	}
	subject := cmp.Or(v.Control, leaders[0])
	if v.tooFewInstances() {
		return doc.T(text, v.untestedLead(leaders))
	}
	verdicts := v.verdicts(subject, len(leaders) == 1 && subject == leaders[0], v.Order(), func(other string) *compare.Decision {
		if p := v.Pair(subject, other); p != nil {
			return &p.Decision
		}
		return nil
	})
	return doc.T(text, verdicts, v.exceptions(subject))
}

// untestedLead stands in for the tests across instances where none of them could
// be significant, so that their outcome would say nothing.
func (v View) untestedLead(leaders []string) doc.Text {
	text := doc.T(" They are too few to test that lead.")
	if len(v.Shared) >= v.InstancesNeeded {
		text = doc.T(" Ties leave too few of them to test that lead.")
	}
	if v.singleRuns() || !slices.ContainsFunc(v.Instances, decided) {
		return text
	}
	subjects := leaders[:min(len(leaders), mostNamed)]
	if v.Control != "" {
		subjects = []string{v.Control}
	}
	records := Map(subjects, func(name string) string {
		t := v.tally(name, v.Algorithms...)
		if name == v.Control && !slices.Equal(leaders, subjects) {
			name = "the control, " + name + ","
		}
		return fmt.Sprintf("%s wins %d of its %d tests and loses %d", name, t.Wins, t.Wins+t.Ties+t.Losses, t.Losses)
	})
	return doc.T(text, " Within them, ", strings.Join(records, "; "), ".")
}

// FindingsWithin says who leads on each instance, if there is no ranking across
// them, or if they are a handful and too few to test it.
func (v View) FindingsWithin() doc.List {
	handful := len(v.Shared) > 1 && len(v.Instances) < v.InstancesNeeded && !v.singleRuns()
	if len(v.Shared) > 0 && !handful {
		return nil
	}
	contested := Filter(v.Instances, func(in compare.Instance) bool { return len(in.Cells) > 1 })
	return Map(contested, func(in compare.Instance) doc.Text { return v.findingWithin(&in) })
}

func (v View) findingWithin(in *compare.Instance) doc.Text {
	if in.Leader == "" {
		return doc.T("On ", in.Name, ", most runs of every method failed.")
	}
	order := Map(Cells(in), func(c compare.Cell) string { return c.Algorithm })
	leader := in.Cell(in.Leader)
	leaders := Filter(order, func(name string) bool { return in.Cell(name).Rank == leader.Rank })
	text := doc.T("By ", v.Title, " on ", in.Name, ", ", doc.Bold(Join(leaders)), Pick(len(leaders), " has", " share"), " the best median (", v.Format(in)(leader.Median), ").")
	subject := v.Rival(in)
	return doc.T(text, v.verdicts(subject, len(leaders) == 1 && subject == in.Leader, order, func(other string) *compare.Decision {
		if p := in.Pair(subject, other); p != nil {
			return &p.Decision
		}
		return nil
	}))
}

// verdicts sorts the others by how their test against the subject came out.
func (v View) verdicts(subject string, justNamed bool, others []string, test func(other string) *compare.Decision) doc.Text {
	var beats, trails, open []string
	for _, other := range others {
		switch d := test(other); {
		case d == nil:
		case d.Winner == subject:
			beats = append(beats, other)
		case d.Significant():
			trails = append(trails, other)
		default:
			open = append(open, other)
		}
	}
	var clauses []string
	for _, group := range []struct {
		words, all string
		names      []string
	}{
		{"is significantly better than ", "every other method", beats},
		{"is significantly worse than ", "every other method", trails},
		{"cannot be told apart from ", "any other method", open},
	} {
		if len(group.names) > 2 && len(group.names) == len(others)-1 {
			clauses = append(clauses, group.words+group.all)
		} else if len(group.names) > 0 {
			clauses = append(clauses, group.words+Join(group.names))
		}
	}
	name := subject
	switch {
	case len(clauses) == 0:
		return nil
	case justNamed:
		name = "It"
	case subject == v.Control:
		name = "The control, " + subject + ","
	}
	text := doc.T(" ", name, " ", clauses[0])
	for _, clause := range clauses[1:] {
		text = doc.T(text, "; it ", clause)
	}
	return doc.T(text, ".")
}

// exceptions says where tests within instances find the subject beaten, since
// a mean rank hides that.
func (v View) exceptions(subject string) doc.Text {
	var beaten []string
	for _, in := range v.Instances {
		if slices.ContainsFunc(in.Pairs, func(p compare.InstancePair) bool {
			return (p.A == subject || p.B == subject) && p.Significant() && p.Winner != subject
		}) {
			beaten = append(beaten, in.Name)
		}
	}
	switch {
	case !slices.ContainsFunc(v.Instances, decided):
		return nil
	case len(beaten) == 0:
		return doc.T(" On no instance is ", subject, " significantly beaten.")
	case len(beaten) > mostNamed:
		return doc.T(" On ", len(beaten), " instances, another method significantly beats ", subject, ".")
	}
	return doc.T(" On ", Join(beaten), ", another method significantly beats ", subject, ".")
}

func decided(in compare.Instance) bool {
	return slices.ContainsFunc(in.Pairs, compare.InstancePair.Significant)
}

func (v View) tooFewInstances() bool { return len(v.Warned(compare.FewInstances)) > 0 }

// foregone warns beside a table or figure that its tests could not be significant.
func (v View) foregone() string {
	if v.tooFewInstances() {
		return " With so few instances that differ, no pair could be significant."
	}
	return ""
}

// Warned returns the warnings of the given kinds.
func (v View) Warned(kinds ...compare.WarningKind) []doc.Text {
	return Map(Filter(v.Warnings, func(w compare.Warning) bool { return slices.Contains(kinds, w.Kind) }),
		func(w compare.Warning) doc.Text { return doc.T(w.Text) })
}

// Limits says what the results are too small to show, or is empty.
func (v View) Limits() doc.Text {
	var text doc.Text
	warnings := v.Warned(compare.FewInstances, compare.FewRuns)
	if v.singleRuns() && len(v.Shared) > 1 { // such a table asks only about the instances as a whole
		warnings = v.Warned(compare.FewInstances)
	}
	for _, warning := range warnings {
		text = doc.T(text, " ", warning)
	}
	open := len(Filter(v.Pairs, func(p compare.Pair) bool { return !p.Significant() }))
	if open > 0 && !v.tooFewInstances() {
		text = doc.T(text, " By ", v.Title, ", ", Count(len(v.Shared), "instance"), " leave ", Pick(len(v.Pairs), "the one pair", fmt.Sprint(open, " of ", len(v.Pairs), " pairs")), " undecided.",
			" More instances would give the tests more power.")
	}
	if text == nil {
		return nil
	}
	return doc.T(doc.Bold("Limits."), text, " Methods that cannot be told apart may still differ.")
}

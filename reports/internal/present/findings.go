package present

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/finding"
)

const (
	// mostNamed is the most methods or instances that a finding gives in detail.
	mostNamed = 3
	// mostMargins is the most methods that each get the size of their lead.
	// More get the range of the sizes.
	mostMargins = 5
)

// Finding says who leads on the measure, and what the tests make of the lead.
func (v View) Finding() doc.Text { return v.word(finding.Across(v.Analysis)) }

// FindingsWithin says who leads on each instance, if there is no ranking across
// them, or if they are a handful and too few to test it.
func (v View) FindingsWithin() doc.List {
	handful := len(v.Shared) > 1 && len(v.Instances) < v.InstancesNeeded && !v.SingleRuns()
	if len(v.Shared) > 0 && !handful {
		return nil
	}
	contested := filter.Keep(v.Instances, func(in compare.Instance) bool { return len(in.Cells) > 1 })
	return Map(contested, func(in compare.Instance) doc.Text { return v.word(finding.Within(v.Analysis, &in)) })
}

func (v View) word(l finding.Lead) doc.Text {
	switch l.Kind {
	case finding.Alone:
		return doc.T("Only ", l.Leaders[0], " is ranked, so there is nothing to compare.")
	case finding.Unshared:
		return doc.T("No instance has results of every method, so there is no ranking.")
	case finding.AllFailed:
		return doc.T("On ", l.Instance.Name, ", most runs of every method failed.")
	case finding.AllTied:
		text := doc.T("By ", v.Title, " there are no differences in the medians: all methods tie on each of the ",
			len(v.Shared), " instances.")
		if len(l.Decided) > 0 {
			text = doc.T(text, " Their runs do differ significantly on ", Join(l.Decided), ".")
		}
		return text
	case finding.Untestable:
		return doc.T(v.leaders(l), v.untested(l))
	default:
		return doc.T(v.leaders(l), v.verdicts(l), exceptions(l))
	}
}

func (v View) leaders(l finding.Lead) doc.Text {
	who := doc.T(doc.Bold(Join(l.Leaders)), plural.Pick(len(l.Leaders), " has", " share"))
	if l.Instance != nil {
		median := v.Format(l.Instance)(l.Best)
		return doc.T("By ", v.Title, " on ", l.Instance.Name, ", ", who, " the best median (", median, ").")
	}
	return doc.T("By ", v.Title, ", ", who, " the best mean rank (", number.Fixed(l.Best, 2), ") over ",
		len(v.Shared), " instances.")
}

// untested stands in for the tests across instances where none of them could be
// significant, so that their outcome would say nothing.
func (v View) untested(l finding.Lead) doc.Text {
	text := doc.T(" They are too few to test that lead.")
	if len(v.Shared) >= v.InstancesNeeded {
		text = doc.T(" Ties leave too few of them to test that lead.")
	}
	if len(l.Decided) == 0 {
		return text
	}
	subjects := l.Leaders
	if v.Control != "" {
		subjects = []string{v.Control}
	}
	if len(subjects) > mostNamed {
		wins := Map(subjects, func(name string) int { return v.tally(name, v.Algorithms...).Wins })
		losses := Map(subjects, func(name string) int { return v.tally(name, v.Algorithms...).Losses })
		return doc.T(text, " Within them, each leader wins ", countRange(wins), " of its tests and loses ",
			countRange(losses), ".")
	}
	records := Map(subjects, func(name string) string {
		t := v.tally(name, v.Algorithms...)
		if !slices.Equal(l.Leaders, subjects) && name == v.Control {
			name = "the control, " + name + ","
		}
		return fmt.Sprintf("%s wins %d of its %d tests and loses %d", name, t.Wins, t.Wins+t.Ties+t.Losses, t.Losses)
	})
	return doc.T(text, " Within them, ", strings.Join(records, "; "), ".")
}

// countRange writes the least and the greatest of some counts.
func countRange(counts []int) string {
	least, most := slices.Min(counts), slices.Max(counts)
	if least == most {
		return number.Count(least)
	}
	return number.Count(least) + " to " + number.Count(most)
}

// verdicts tells how the subject's tests came out.
func (v View) verdicts(l finding.Lead) doc.Text {
	tests := len(l.Beats) + len(l.Trails) + len(l.Undecided)
	var clauses []string
	if len(l.Beats) > 0 {
		clauses = append(clauses, "is significantly better than "+v.margins(l.Beats, tests, 1))
	}
	if len(l.Trails) > 0 {
		clauses = append(clauses, "is significantly worse than "+v.margins(l.Trails, tests, -1))
	}
	if len(l.Undecided) == tests && tests > 2 {
		clauses = append(clauses, "cannot be told apart from any other method")
	} else if len(l.Undecided) > 0 {
		clauses = append(clauses, "cannot be told apart from "+Join(l.Undecided))
	}
	subject := l.Subject
	switch {
	case len(clauses) == 0:
		return nil
	case slices.Equal(l.Leaders, []string{subject}):
		subject = "It"
	case subject == v.Control:
		subject = "The control, " + subject + ","
	}
	return doc.T(" ", subject, " ", strings.Join(clauses, "; it "), ".")
}

// margins names methods with the size of each difference. The sign is 1 for
// the subject's wins, and -1 for its losses.
func (v View) margins(margins []finding.Margin, tests int, sign float64) string {
	sizes := Map(margins, func(m finding.Margin) float64 { return sign * m.Size })
	least, most := slices.Min(sizes), slices.Max(sizes)
	if len(margins) <= mostMargins {
		return Join(Map(margins, func(m finding.Margin) string {
			return m.Method + " (" + v.margin(sign*m.Size, m.Basis) + ")"
		}))
	}
	who := Join(Map(margins, func(m finding.Margin) string { return m.Method }))
	if len(margins) == tests {
		who = "every other method"
	} else if len(margins) > mostJoined {
		who = plural.Count(len(margins), "method")
	}
	if math.IsInf(most, 0) {
		return who + " (by " + v.lead(least) + " or more)"
	}
	return who + " (by " + v.lead(least) + " to " + v.lead(most) + ")"
}

func (v View) margin(size float64, basis finding.Basis) string {
	switch {
	case math.IsInf(size, 0):
		return "through failed runs"
	case size <= 0:
		return "in its runs as a whole, though not in the median"
	case basis == finding.UntiedMedians:
		return "by " + v.lead(size) + " where they differ"
	case basis == finding.Means:
		return "by " + v.lead(size) + " in the mean"
	}
	return "by " + v.lead(size)
}

func (v View) lead(size float64) string {
	return number.Format{Digits: 2, Percent: v.Measure.Relative}.Text(size)
}

// exceptions says where tests within instances find the subject beaten, since
// a mean rank hides that.
func exceptions(l finding.Lead) doc.Text {
	switch {
	case len(l.Decided) == 0:
		return nil
	case len(l.BeatenOn) == 0:
		return doc.T(" On no instance is ", l.Subject, " significantly beaten.")
	case len(l.BeatenOn) > mostNamed:
		return doc.T(" On ", len(l.BeatenOn), " instances, another method significantly beats ", l.Subject, ".")
	}
	return doc.T(" On ", Join(l.BeatenOn), ", another method significantly beats ", l.Subject, ".")
}

// foregone warns beside a table or figure that its tests could not be significant.
func (v View) foregone() string {
	if finding.TooFewInstances(v.Analysis) {
		return " With so few instances that differ, no pair could be significant."
	}
	return ""
}

// Warned returns the warnings of the given kinds.
func (v View) Warned(kinds ...compare.WarningKind) []doc.Text {
	wanted := filter.Keep(v.Warnings, func(w compare.Warning) bool { return slices.Contains(kinds, w.Kind) })
	return Map(wanted, func(w compare.Warning) doc.Text { return doc.T(w.Text) })
}

// Limits says what the results are too small to show, or is empty.
func (v View) Limits() doc.Text {
	warnings := v.Warned(compare.FewInstances, compare.FewRuns)
	if v.SingleRuns() && len(v.Shared) > 1 { // such a table asks only about the instances as a whole
		warnings = v.Warned(compare.FewInstances)
	}
	var text doc.Text
	for _, warning := range warnings {
		text = doc.T(text, " ", warning)
	}
	undecided := len(filter.Keep(v.Pairs, func(p compare.Pair) bool { return !p.Significant() }))
	if undecided > 0 && !finding.TooFewInstances(v.Analysis) {
		which := plural.Pick(len(v.Pairs), "the one pair", fmt.Sprint(undecided, " of ", len(v.Pairs), " pairs"))
		text = doc.T(text, " By ", v.Title, ", ", len(v.Shared), " instances leave ", which, " undecided.",
			" More instances would give the tests more power.")
	}
	if text == nil {
		return nil
	}
	return doc.T(doc.Bold("Limits."), text, " Methods that cannot be told apart may still differ.")
}

package reports

import (
	"cmp"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// referenceDigits is enough to tell a hit from a miss.
const referenceDigits = 10

func referenceValue(value float64) string { return number.Digits(value, referenceDigits) }

// lowerBound writes a proved bound rounded down, so that it still holds.
func lowerBound(r *model.Reference) string {
	if r.Lower <= 0 {
		return number.Missing
	}
	return referenceValue(bound.RoundDown(r.Lower, referenceDigits))
}

// hitRule gives the tolerance, which stands beside every hit rate.
func hitRule() string { return "gap ≤ " + number.Exact(model.GapTolerance) }

// isStandIn reports whether a reference is one that the study found itself.
func isStandIn(r *model.Reference) bool {
	return r != nil && (r.Status == model.StudyBest || r.Status == model.Searched)
}

// referenceName names what a hit reaches.
func (g *group) referenceName() string {
	references := present.Map(g.Instances(), g.Reference)
	isOtherThanBestRun := func(r *model.Reference) bool { return r != nil && r.Status != model.StudyBest }
	switch {
	case !slices.ContainsFunc(references, isStandIn):
		return "the best-known value"
	case !slices.ContainsFunc(references, isOtherThanBestRun):
		return "the study’s best value"
	}
	return "the reference value"
}

// isTight reports whether a reference's lower bound is near enough to speak of
// it as nearly optimal.
func isTight(r *model.Reference) bool {
	const widestGap = 0.1
	return r.Lower > 0 && r.Lower >= (1-widestGap)*r.Value
}

// standing says how good a reference is known to be.
func standing(r *model.Reference) string {
	if r.Status == "proved" {
		return "proved optimal"
	}
	if r.Impossible(r.Value) {
		return "impossible: below the bound"
	}
	if isTight(r) {
		return "optimal to within " + bound.Within(1-r.Lower/r.Value)
	}
	origins := map[string]string{
		"published":     "best published",
		"found":         "best found by long searches",
		model.Given:     "given with the data",
		model.Searched:  "best of a search for this study",
		model.StudyBest: "this study’s best",
	}
	return cmp.Or(origins[r.Status], r.Status)
}

// referenceNotices say where gaps are not measured from a best-known value.
func (s *study) referenceNotices() []doc.Text {
	var notices []doc.Text
	for _, g := range s.objectives() {
		standIns := filter.Keep(s.Instances, func(in *model.Instance) bool { return isStandIn(g.Reference(in)) })
		if len(standIns) > 0 {
			notices = append(notices, g.standInNotice(standIns))
		}
		for _, in := range s.Instances {
			r := g.Reference(in)
			if r != nil && r.Status == model.Given && r.Impossible(r.Value) {
				notices = append(notices, doc.T("The best value given for ", g.instanceName(in), ", ",
					referenceValue(r.Value), ", is impossible: it is below the proved lower bound of ", lowerBound(r),
					". No run can hit it."))
			}
		}
	}
	return notices
}

func (g *group) standInNotice(instances []*model.Instance) doc.Text {
	text := doc.T("There is no best-known ", g.costTitle(), " for ", g.study.instanceNames(instances), ". ",
		"The lowest that was found for this study is the reference, so a hit there need not be an optimum.")
	bounded := filter.Keep(instances, func(in *model.Instance) bool { return g.Reference(in).Lower > 0 })
	for _, in := range bounded[:min(len(bounded), mostInstancesNamed)] {
		r := g.Reference(in)
		text = doc.T(text, " On ", g.instanceName(in), " the optimum is proved to lie between ", lowerBound(r), " and ",
			referenceValue(r.Value))
		if isTight(r) {
			text = doc.T(text, ", so the reference is ", standing(r))
		}
		text = doc.T(text, ".")
	}
	if len(bounded) > mostInstancesNamed {
		text = doc.T(text, " The table of reference values has the other bounds.")
	}
	return text
}

// costTitle names the group's objective.
func (g *group) costTitle() string {
	cost, _ := g.contest.Measure(g.study.Task.Traced)
	return cost.Title
}

// references tabulates, for each objective, what gaps are measured from.
func (s *study) references() []doc.Block {
	t := doc.Table{
		ID:      "references",
		Caption: doc.T("The reference values, from which gaps are measured."),
		Columns: present.Columns("instance"),
		Rows: present.Map(s.Instances, func(in *model.Instance) []doc.Text {
			return []doc.Text{doc.T(s.print.name(in.Label))}
		}),
	}
	for _, g := range s.objectives() {
		addColumn := func(title string, kind doc.Kind, write func(*model.Reference) string) {
			t.Columns = append(t.Columns, doc.Column{Title: title, Kind: kind, Group: g.costTitle()})
			for i, in := range s.Instances {
				text := number.Missing
				if r := g.Reference(in); r != nil {
					text = write(r)
				}
				t.Rows[i] = append(t.Rows[i], doc.T(text))
			}
		}
		addColumn("reference", doc.Numbers, func(r *model.Reference) string { return referenceValue(r.Value) })
		bounded := func(in *model.Instance) bool { return g.Reference(in) != nil && g.Reference(in).Lower > 0 }
		if slices.ContainsFunc(s.Instances, bounded) {
			addColumn("lower bound", doc.Numbers, lowerBound)
			t.Notes = []doc.Text{doc.T("A lower bound is proved: the optimum lies between it and the reference.")}
		}
		addColumn("status", doc.Names, standing)
	}
	if len(t.Columns) == 1 {
		return nil
	}
	return []doc.Block{t}
}

package reports

import (
	"cmp"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/contest"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/claims"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// A study is the part of some results that is reported, with the way to print it.
type study struct {
	*model.Results
	options Options
	// print has labels for names, and includes the wishes of the study itself.
	print  Print
	styles map[string]figure.Style
	groups []*group
}

// New reports a study, finished or not. Figures are drawn only when the report
// is rendered. Options that do not fit the study give an [OptionError].
func New(results *model.Results, o Options) (*Report, error) {
	s, err := newStudy(results, o)
	if err != nil {
		return nil, err
	}
	r := &Report{Notices: s.notices()}
	r.Title = cmp.Or(s.Title, "Study "+s.Name)
	r.Layout = s.print.layout()
	r.References = s.bibliography()

	paper, err := s.claims(results)
	if err != nil { // the rest of the report stands without the claims
		r.Notices = append(r.Notices, doc.T("The paper’s claims are not checked: ", sentence(err.Error())))
	}
	r.Add(doc.P(s.scope(), " ", s.Description))
	if len(r.Notices) > 0 {
		r.Add(doc.Notice(r.Notices))
	}
	tuned := s.tunedContests(results)
	r.addFindings(s.groups, paper, tuningFindings(tuned))
	r.addTuning(tuned)
	if len(paper.Claims) > 0 {
		r.section(1, "The paper’s claims", paper.Blocks()...)
	}
	pictured := map[*model.Instance]bool{}
	for _, g := range s.groups {
		r.addGroup(g, len(s.groups), pictured)
	}
	r.section(1, "Failed trials", s.failures()...)
	r.addMethod(s)
	return r, nil
}

func newStudy(whole *model.Results, o Options) (*study, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	methods := methodCatalogue(&whole.Manifest)
	printing, err := o.Print.resolve(whole.Print, methods, instanceCatalogue(&whole.Manifest))
	if err != nil {
		return nil, err
	}
	printing = printing.withTuned(&whole.Manifest)
	res, err := o.narrow(whole, printing)
	if err != nil {
		return nil, err
	}
	// The styles are those of the whole study, so that a part of it looks the same.
	s := &study{Results: res, options: o, print: printing, styles: figure.Styles(methods.labels())}
	for _, stored := range res.Groups {
		g, err := newGroup(s, stored)
		if err != nil {
			return nil, err
		}
		s.groups = append(s.groups, g)
	}
	if contest.OneForEachObjective(res.Groups) {
		first := contest.Foremost(res.Groups, res.Measure)
		s.groups = slices.Concat(s.groups[first:first+1], s.groups[:first], s.groups[first+1:])
	}
	return s, nil
}

func (s *study) rows(in *model.Instance) [][]float64 {
	if s.options.Rows != nil {
		return s.options.Rows(in)
	}
	return bench.Rows(in)
}

// trialsServeAll reports whether the groups have the very same trials, and differ
// only in the objective by which they judge them.
func (s *study) trialsServeAll() bool {
	same := func(a, b *model.Cell) bool { return a.ID != "" && a.ID == b.ID && a.Runs == b.Runs }
	for _, g := range s.Groups {
		if !slices.EqualFunc(g.Cells, s.Groups[0].Cells, same) {
			return false
		}
	}
	return contest.OneForEachObjective(s.Groups)
}

// claims tests the paper that the study names, unless only a part is reported.
func (s *study) claims(whole *model.Results) (claims.Section, error) {
	if s.Claims == "" || s.options.subset() {
		return claims.Section{}, nil
	}
	paper, err := claims.Check(whole, cmp.Or(s.options.Level, compare.DefaultLevel))
	if s.Control != whole.Control {
		paper.Evidence = append(paper.Evidence, doc.P("The claims are tested among the pairs that the study planned, ",
			"so their corrected p-values may differ from those below."))
	}
	return paper, err
}

// scope says in a sentence what was run.
func (s *study) scope() string {
	text := plural.Count(len(s.Methods), "method") + " on " + plural.Count(len(s.Instances), "instance")
	runs := distinct.By(s.Cells(), func(c *model.Cell) int { return c.Runs })
	if len(runs) == 1 {
		text += ", " + plural.Count(runs[0], "run") + " each"
	}
	budgets := distinct.By(s.groups, (*group).budget)
	if len(budgets) == 1 {
		text += ", " + budgets[0]
	}
	done, _ := s.Progress()
	text += ": " + plural.Count(done, "trial") + "."
	if slices.ContainsFunc(s.groups, func(g *group) bool { return g.Settings.Passes > 0 }) {
		text += " A pass is one function evaluation: the distances from every point to every centre."
	}
	return text
}

// addFindings fills the first screen: a few sentences, and the rankings.
func (r *Report) addFindings(groups []*group, paper claims.Section, findings []doc.Text) {
	if len(paper.Claims) > 0 {
		findings = append(findings, paper.Finding())
	}
	var tables, gist []doc.Block
	for _, g := range groups {
		findings = append(findings, g.openingFindings()...)
		if g.title == "" {
			tables = g.standings(inPrintOrder)
		}
		gist = append(gist, g.standings(bestFirst)...)
	}
	if len(findings) == 0 {
		findings = append(findings, doc.T("There are no results to rank."))
	}
	r.gist = append([]doc.Block{list(findings...)}, gist...)
	r.section(1, "Findings", slices.Concat([]doc.Block{list(findings...)}, tables, []doc.Block{doc.Contents{}})...)
}

func (s *study) instanceNames(instances []*model.Instance) string {
	return present.Join(present.Map(instances, func(in *model.Instance) string { return s.print.name(in.Label) }))
}

func methodLabel(m *model.Method) string { return m.Label }

// sentence ends a text with a full stop, unless it has one.
func sentence(text string) string {
	text = strings.TrimSpace(text)
	if text == "" || strings.HasSuffix(text, ".") {
		return text
	}
	return text + "."
}

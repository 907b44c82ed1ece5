package reports

import (
	"cmp"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/claims"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// New reports a study, finished or not. Figures are drawn only when the report
// is rendered. Options that do not fit the study give an [OptionError].
func New(results *model.Results, o Options) (*Report, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	res, err := o.narrow(results)
	if err != nil {
		return nil, err
	}
	groups := make([]*group, len(res.Groups))
	for i, stored := range res.Groups {
		if groups[i], err = newGroup(res, stored, groupTitle(res, stored), o); err != nil {
			return nil, err
		}
	}

	r := &Report{Document: doc.Document{Title: cmp.Or(res.Title, "Study "+res.Name)}, Notices: notices(res, groups, o)}
	var paper claims.Section
	if res.Claims != "" && !o.subset() {
		// The rest of the report stands without the claims.
		if paper, err = claims.Check(results, cmp.Or(o.Level, compare.DefaultLevel)); err != nil {
			r.Notices = append(r.Notices, doc.T("The paper’s claims are not checked: ", sentence(err.Error())))
		}
		if res.Control != results.Control {
			paper.Evidence = append(paper.Evidence, doc.P("The claims are tested among the pairs that the study planned, so their corrected p-values may differ from those below."))
		}
	}
	r.Add(doc.P(scope(res), " ", res.Description))
	if len(r.Notices) > 0 {
		r.Add(doc.Notice(r.Notices))
	}
	r.addFindings(groups, paper)
	if len(paper.Claims) > 0 {
		r.section(1, "The paper’s claims", paper.Blocks()...)
	}
	pictured := map[*model.Instance]bool{}
	for _, g := range groups {
		r.addGroup(g, pictured)
	}
	r.section(1, "Failed trials", failures(res)...)
	r.addMethod(res, groups, o)
	return r, nil
}

func groupTitle(res *model.Results, g *model.Group) string {
	switch {
	case len(res.Groups) == 1:
		return ""
	case g.Name != "":
		return g.Name
	case slices.ContainsFunc(res.Groups, func(other *model.Group) bool { return other.Settings.KHMPower != g.Settings.KHMPower }):
		return present.Capital(g.Settings.Budget()) + ", p = " + number.Exact(g.Settings.KHMPower)
	}
	return present.Capital(g.Settings.Budget())
}

// scope says in a sentence what was run.
func scope(res *model.Results) string {
	done, _ := res.Progress()
	text := present.Count(len(res.Methods), "method") + " on " + present.Count(len(res.Instances), "instance")
	if runs := distinct.By(res.Cells(), func(c *model.Cell) int { return c.Runs }); len(runs) == 1 {
		text += ", " + present.Count(runs[0], "run") + " each"
	}
	if len(res.Groups) == 1 {
		text += ", " + budget(res.Groups[0].Settings)
	}
	return text + ": " + present.Count(done, "trial") + "."
}

func budget(s model.Settings) string {
	var limits []string
	if s.Passes > 0 {
		limits = append(limits, number.Count(s.Passes)+present.Pick(s.Passes, " pass", " passes"))
	}
	if s.Time > 0 {
		limits = append(limits, s.Time.String())
	}
	text := "at an equal budget of " + strings.Join(limits, " or ")
	if s.OwnRule() {
		text = "under each method’s own stopping rule"
	}
	if s.UntilHit {
		text += ", ending at the best-known value"
	}
	return text
}

// addFindings fills the first screen: a few sentences, and a single group's rankings.
func (r *Report) addFindings(groups []*group, paper claims.Section) {
	var findings []doc.Text
	if len(paper.Claims) > 0 {
		findings = append(findings, paper.Finding())
	}
	var tables []doc.Block
	for _, g := range groups {
		if g.title == "" {
			findings, tables = append(findings, g.findings()...), g.standings()
		} else if own := g.findings(); len(own) > 0 {
			findings = append(findings, doc.T(doc.Bold(g.title+"."), " ", g.headline()))
		}
	}
	if len(findings) == 0 {
		findings = append(findings, doc.T("There are no results to rank."))
	}
	r.gist = append([]doc.Block{list(findings...)}, tables...)
	r.section(1, "Findings", append(slices.Clone(r.gist), doc.Contents{})...)
	for _, g := range groups {
		for _, block := range g.standings() {
			if t, ok := block.(doc.Table); ok && g.title != "" {
				t.Caption, t.Notes = doc.T(g.where(), "mean ranks; 1 is best, and • optimises the measure."), nil
				r.gist = append(r.gist, t)
			}
		}
	}
}

func (r *Report) addGroup(g *group, pictured map[*model.Instance]bool) {
	level := 1
	if g.title != "" {
		level = 2
		r.section(1, g.title, doc.P("These trials ran ", budget(g.Settings), "."), list(g.findings()...))
		r.Add(g.standings()...)
	}
	r.section(level, "Parameters", g.grids()...)
	var rankings, overviews, pairs []doc.Block
	for i, v := range g.views[:g.rankings] {
		rankings = append(rankings, v.Ranking()...)
		if len(v.Instances) > 1 {
			overviews = append(overviews, v.Overview()...)
			if v.Hits {
				overviews = append(overviews, hitRates(v)...)
			}
		}
		if i == 0 && len(v.Shared) > 1 {
			pairs = v.Tallies()
		}
		pairs = append(pairs, v.PairTests()...)
	}
	r.section(level, "Rankings", rankings...)
	r.section(level, "Overview", overviews...)
	r.section(level, "Pairs", pairs...)
	r.section(level, "Cost", g.cost()...)
	r.section(level, "Unmetered methods", g.unmetered()...)
	r.section(level, "Instances", g.instances(level+1, pictured)...)
}

// sentence ends a text with a full stop, unless it has one.
func sentence(text string) string {
	if text = strings.TrimSpace(text); text == "" || strings.HasSuffix(text, ".") {
		return text
	}
	return text + "."
}

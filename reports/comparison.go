package reports

import (
	"cmp"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// Comparison reports an analysis of results from any source.
func Comparison(title string, analysis *compare.Analysis) *Report {
	return comparison(title, analysis, Print{})
}

// NewComparison is [Comparison] with options for print. Options that do not fit
// the analysis give an [OptionError].
func NewComparison(title string, analysis *compare.Analysis, p Print) (*Report, error) {
	instances := present.Map(analysis.Instances, func(in compare.Instance) string { return in.Name })
	p, err := p.resolve(model.Print{}, labelCatalogue(analysis.Algorithms), labelCatalogue(instances))
	if err != nil {
		return nil, err
	}
	return comparison(title, analysis, p), nil
}

func comparison(title string, analysis *compare.Analysis, p Print) *Report {
	v := p.view(analysis, analysis.Algorithms, figure.Styles(analysis.Algorithms))
	v.ID = func(kind string) string { return kind + " " + cmp.Or(v.Measure.Objective, v.Measure.Name) }
	summaryID := v.ID("summary")
	if v.Measure.Objective != "" {
		summaryID = "summary " + model.Cost
	}
	withKey := func(blocks ...doc.Block) []doc.Block { return keyed(blocks, v.Footnotes) }

	r := &Report{Notices: v.Warned(compare.FailedRuns, compare.MissingCells)}
	r.Title = title
	r.Layout = p.layout()
	scope := doc.P(plural.Count(len(v.Algorithms), "method"), " on ", plural.Count(len(v.Instances), "instance"),
		", compared by ", v.Title, " (", present.Direction(v.Measure), ").", key(v.Footnotes))
	r.Add(scope)
	if len(r.Notices) > 0 {
		r.Add(doc.Notice(r.Notices))
	}
	findings := list(slices.Concat(doc.List{v.Finding()}, v.FindingsWithin(), doc.List{v.Equivalents(), v.Limits()})...)
	r.section(1, "Findings", findings)
	r.Add(withKey(rankings(v, v.Methods)...)...)
	r.Add(doc.Contents{})
	r.section(1, "Ranking", withKey(v.Ranking()...)...)
	r.section(1, "Overview", withKey(v.Summary(summaryID))...)
	if v.SingleRuns() { // the summary has the same values
		r.Appendix = section(1, "Overview", withKey(v.Overview())...)
	} else {
		r.Add(withKey(v.Overview())...)
	}
	r.section(1, "Pairs", withKey(slices.Concat(v.Tallies(), v.PairTests())...)...)
	r.section(1, "Method", v.Statistics())
	r.Appendix = append(r.Appendix, section(1, "Instances", withKey(instanceSections(v)...)...)...)

	r.gist = slices.Concat([]doc.Block{scope, findings}, rankings(v, present.Ranked(v.Analysis)), v.Ranking())
	if len(v.Shared) == 1 {
		in := v.Instance(v.Shared[0])
		r.gist = slices.Concat(r.gist, []doc.Block{v.Runs(in)}, v.Tests(in))
	}
	r.gist = append(r.gist, v.PairTests()...)
	return r
}

func rankings(v present.View, methods []string) []doc.Block {
	if len(v.Ranks) < 2 {
		return nil
	}
	return []doc.Block{present.Rankings("rankings", methods, v)}
}

// instanceSections leaves out the instances with one value a cell, of which the
// overview has said it all.
func instanceSections(v present.View) []doc.Block {
	var blocks []doc.Block
	for i := range v.Instances {
		in := &v.Instances[i]
		if present.HasRuns(in) {
			blocks = append(blocks, doc.Heading{Level: 2, Title: in.Name}, v.Runs(in))
			blocks = append(blocks, v.Tests(in)...)
		}
	}
	return blocks
}

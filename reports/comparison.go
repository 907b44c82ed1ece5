package reports

import (
	"cmp"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/figure"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// Comparison reports an analysis of results from any source.
func Comparison(title string, analysis *compare.Analysis) *Report {
	v := present.View{Analysis: analysis, Title: cmp.Or(analysis.Measure.Name, "value"), Styles: figure.Styles(analysis.Algorithms)}
	r := &Report{Document: doc.Document{Title: title}}
	scope := doc.P(present.Count(len(v.Algorithms), "method"), " on ", present.Count(len(v.Instances), "instance"), ", compared by ", v.Title,
		" (", present.Direction(v.Measure), ").")
	r.Add(scope)
	if r.Notices = v.Warned(compare.FailedRuns, compare.MissingCells); len(r.Notices) > 0 {
		r.Add(doc.Notice(r.Notices))
	}

	r.gist = []doc.Block{list(slices.Concat(doc.List{v.Finding()}, v.FindingsWithin(), doc.List{v.Equivalents(), v.Limits()})...)}
	if len(v.Ranks) > 1 {
		r.gist = append(r.gist, present.Rankings(v))
	}
	r.section(1, "Findings", append(slices.Clone(r.gist), doc.Contents{})...)
	r.section(1, "Ranking", v.Ranking()...)
	r.section(1, "Overview", v.Overview()...)
	r.section(1, "Pairs", slices.Concat(v.Tallies(), v.PairTests())...)

	var instances []doc.Block
	for i := range v.Instances {
		// With one value a cell, the overview has said it all.
		if in := &v.Instances[i]; present.HasRuns(in) {
			instances = append(append(instances, doc.Heading{Level: 2, Title: in.Name}, v.Runs(in)), v.Tests(in)...)
		}
	}
	r.section(1, "Instances", instances...)
	r.section(1, "Method", v.Statistics())

	r.gist = slices.Concat([]doc.Block{scope}, r.gist, v.Ranking())
	if len(v.Shared) == 1 {
		in := v.Instance(v.Shared[0])
		r.gist = append(append(r.gist, v.Runs(in)), v.Tests(in)...)
	}
	r.gist = append(r.gist, v.PairTests()...)
	return r
}

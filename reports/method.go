package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"

	"github.com/swarmbench/swarmbench/bench/model"
)

// addMethod closes the report with all that a reviewer needs to check it.
func (r *Report) addMethod(res *model.Results, groups []*group, o Options) {
	rules := doc.List(present.Map(describe(&res.Task).rules, func(rule string) doc.Text { return doc.T(rule) }))
	if i := slices.IndexFunc(groups, func(g *group) bool { return len(g.views) > 0 }); i >= 0 {
		v, ok := groups[i].view(res.Task.Traced)
		if !ok || o.Equivalence != nil {
			v = groups[i].views[0]
		}
		rules = append(rules, v.Statistics()...)
	}
	r.section(1, "Method", rules)
	r.section(2, "Algorithms", algorithms(res)...)
	r.section(2, "Data", data(res)...)
	r.section(2, "Provenance", provenance(res)...)
	r.section(2, "Reproducing this report", reproduction(res, o)...)
}

// algorithms describes each algorithm once, however many settings of it ran.
func algorithms(res *model.Results) []doc.Block {
	t := doc.Table{
		ID:      "algorithms",
		Caption: doc.T("The algorithms, with every parameter."),
		Columns: slices.Concat(present.Columns("algorithm", "revision"), present.Columns("source"), present.Columns("minimises"),
			[]doc.Column{{Title: "parameters", Kind: doc.Prose}}),
	}
	var reconstructed []string
	var sources doc.List
	for _, variants := range groupBy(res.Methods, func(m *model.Method) string { return m.Name }) {
		m := variants[0]
		objectives := distinct.By(variants, func(m *model.Method) string { return cmp.Or(m.Objective, number.Missing) })
		t.Row(m.Name, m.Revision, m.Source, strings.Join(objectives, ", "), parameters(variants))
		if strings.Contains(m.Source, "reconstructed") {
			reconstructed = append(reconstructed, m.Name)
		}
		text := doc.T(doc.Bold(m.Name), ": ", sentence(m.Summary), " ", sentence(m.Citation), " ", sentence(m.Notes))
		if len(m.Program) > 0 {
			text = doc.T(text, " It is the command ", doc.Code(shellquote.Join(m.Program...)), ".")
		}
		sources = append(sources, text)
	}
	t.Notes = []doc.Text{doc.T("Published: the paper gives the whole method. Standard: the usual form in the literature. Reconstructed: the paper leaves out steps.")}
	blocks := []doc.Block{t}
	if n := len(reconstructed); n > 0 {
		blocks = append(blocks, doc.P(doc.Bold(present.Join(reconstructed)+present.Pick(n, " is a reconstruction.", " are reconstructions.")),
			" The missing steps are our choices, so do not cite these results as those of the authors’ own method."))
	}
	return append(blocks, sources)
}

// parameters lists each parameter with the values that it takes among the variants.
func parameters(variants []*model.Method) string {
	return strings.Join(present.Map(variants[0].Parameters, func(p model.Parameter) string {
		values := distinct.By(variants, func(m *model.Method) string {
			value, _ := m.Parameter(p.Name)
			return value
		})
		slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(numeric(a), numeric(b)) })
		switch {
		case len(values) > 8:
			return fmt.Sprintf("%s=%s to %s (%d values)", p.Name, values[0], values[len(values)-1], len(values))
		case len(values) > 1:
			return p.Name + "={" + strings.Join(values, ", ") + "}"
		}
		return p.Name + "=" + values[0]
	}), ", ")
}

func data(res *model.Results) []doc.Block {
	t := doc.Table{
		ID:      "data",
		Caption: doc.T("The instances. Data is rescaled only where a scaling is named."),
		Columns: slices.Concat(present.Columns("instance", "rows", "columns", "classes"), present.Columns("scaling"), present.Columns("hash")),
	}
	if res.Task.Traced != "" {
		t.Columns = slices.Concat(t.Columns, []doc.Column{{Title: "k"}, {Title: "reference"}}, present.Columns("status"))
	}
	for _, in := range res.Instances {
		row := []any{in.Label, number.Count(in.N), in.D, number.Missing, cmp.Or(in.Scale, "none"), doc.Code(in.Hash[:min(len(in.Hash), 12)])}
		if in.Classes > 0 {
			row[3] = in.Classes
		}
		if in.Reference != nil {
			row = append(row, in.K, number.Digits(in.Reference.Value, 10), in.Reference.Status)
		}
		t.Row(row...)
	}
	credited := present.Filter(res.Instances, func(in *model.Instance) bool { return in.Credit != "" })
	credits := present.Map(groupBy(credited, func(in *model.Instance) string { return in.Credit }), func(same []*model.Instance) doc.Text {
		names := distinct.By(same, func(in *model.Instance) string { return in.Dataset })
		return doc.T(doc.Bold(strings.Join(names, ", ")), ": ", sentence(same[0].Credit))
	})
	if len(credits) == 0 {
		return []doc.Block{t}
	}
	return []doc.Block{t, doc.List(credits)}
}

func provenance(res *model.Results) []doc.Block {
	lines := distinct.By(res.Sessions, func(s *model.Session) string {
		return fmt.Sprintf("swarmbench %s, built with %s, ran %s on %s.", s.Version, s.Go, present.Count(s.Workers, "worker"), s.Machine)
	})
	seeds := distinct.By(res.Groups, func(g *model.Group) string { return fmt.Sprint(g.Settings.Seed) })
	lines = append(lines, "Each trial’s seed derives from the study’s seed ("+strings.Join(seeds, ", ")+"), the algorithm, the instance and the run number. "+
		"Unless it is limited by time, a trial gives the same bits on any machine; only its seconds change.")
	return []doc.Block{doc.List(present.Map(lines, func(line string) doc.Text { return doc.T(line) }))}
}

func reproduction(res *model.Results, o Options) []doc.Block {
	var lines []string
	if len(res.Command) > 0 {
		lines = append(lines, shellquote.Join(res.Command...))
	}
	if flags := o.flags(); len(flags) > 0 || lines == nil {
		lines = append(lines, shellquote.Join(append([]string{"swarmbench", "report", "DIR"}, flags...)...))
	}
	return []doc.Block{
		doc.Command(strings.Join(lines, "\n")),
		doc.P("With DIR the folder of the records, ", doc.Code("swarmbench verify DIR"), " replays trials and compares their bits, and ",
			doc.Code("swarmbench export DIR --format csv"), " lists every trial."),
	}
}

package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/distinct"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

// addMethod closes the report with all that a reviewer needs to check it.
func (r *Report) addMethod(s *study) {
	r.section(1, "Method", slices.Concat(s.tuningRules(), s.rules()))
	r.section(2, "Algorithms", s.algorithms()...)
	r.section(2, "Data", slices.Concat([]doc.Block{s.dataTable()}, s.references(), s.credits())...)
	r.section(2, "Provenance", s.provenance())
	r.section(2, "Reproducing this report", s.reproduction()...)
}

// rules says how the trials were run, scored and tested.
func (s *study) rules() doc.List {
	rules := present.Map(describe(&s.Task).rules, func(rule string) doc.Text { return doc.T(rule) })
	for _, g := range s.groups {
		if len(g.views) == 0 {
			continue
		}
		v, ok := g.costView()
		if !ok || s.options.Equivalence != nil {
			v = g.views[0]
		}
		return append(rules, v.Statistics()...)
	}
	return rules
}

// algorithms describes each method once, however many settings of it ran.
func (s *study) algorithms() []doc.Block {
	prose := func(title string) doc.Column { return doc.Column{Title: title, Kind: doc.Prose} }
	t := doc.Table{
		ID:      "algorithms",
		Caption: doc.T("The methods, with every parameter."),
		Columns: slices.Concat(present.Columns("method"), present.Columns("source")),
		Notes: []doc.Text{doc.T("Published: the paper gives the whole method. ",
			"Standard: the usual form in the literature. Reconstructed: the paper leaves out steps.")},
	}
	if s.Task.Traced != "" {
		t.Columns = append(t.Columns, prose("minimises"))
	}
	t.Columns = append(t.Columns, prose("parameters"))

	var reconstructed []string
	var sources doc.List
	for _, variants := range s.variants() {
		m := variants[0]
		name := m.Name
		if len(variants) == 1 && s.print.Rename[m.Label] != "" {
			name = s.print.name(m.Label)
		}
		row := []any{name, m.Source}
		if s.Task.Traced != "" {
			row = append(row, strings.Join(distinct.Of(present.Map(variants, s.minimises)), "; "))
		}
		t.Row(append(row, parameters(variants))...)
		if strings.Contains(m.Source, "reconstructed") {
			reconstructed = append(reconstructed, name)
		}
		sources = append(sources, s.source(name, variants))
	}
	blocks := []doc.Block{t}
	if len(reconstructed) > 0 {
		are := plural.Pick(len(reconstructed), " is a reconstruction.", " are reconstructions.")
		blocks = append(blocks, doc.P(doc.Bold(present.Join(reconstructed)+are),
			" The missing steps are our choices, so do not cite these results as those of the authors’ own method."))
	}
	return append(blocks, sources)
}

// variants returns the methods in the order for print, gathered by their bare names.
func (s *study) variants() [][]*model.Method {
	byLabel := map[string]*model.Method{}
	for _, m := range s.Methods {
		byLabel[m.Label] = m
	}
	labels := s.print.ordered(present.Map(s.Methods, methodLabel))
	methods := present.Map(labels, func(label string) *model.Method { return byLabel[label] })
	return groupBy(methods, func(m *model.Method) string { return m.Name })
}

func (s *study) minimises(m *model.Method) string {
	objectives := s.objectives()
	switch {
	case m.Own != nil:
		return m.Own.Title
	case len(objectives) == 1:
		return objectives[0].costTitle()
	}
	return "the objective of each contest"
}

// source says what a method is, whose it is, and which code ran.
func (s *study) source(name string, variants []*model.Method) doc.Text {
	m := variants[0]
	version := "revision " + strconv.Itoa(m.Revision)
	if m.Fingerprint != "" {
		version = "code fingerprint " + m.Fingerprint + ", a hash of its source files"
	}
	sentences := filter.Keep([]string{m.Summary, m.Citation, m.Notes}, func(text string) bool { return text != "" })
	text := doc.T(doc.Bold(name), " (", version, "): ", strings.Join(present.Map(sentences, sentence), " "))
	if len(m.Program) > 0 {
		text = doc.T(text, " It is the command ", doc.Code(shellquote.Join(m.Program...)), ".")
	}
	for _, variant := range variants {
		if printed := s.print.name(variant.Label); printed != variant.Label {
			text = doc.T(text, " ", printed, " stands for ", doc.Code(variant.Label), ".")
		}
	}
	return text
}

// parameters lists each parameter with the values that it takes among the variants.
func parameters(variants []*model.Method) string {
	const mostListed = 8
	return strings.Join(present.Map(variants[0].Parameters, func(p model.Parameter) string {
		values := distinct.By(variants, func(m *model.Method) string {
			value, _ := m.Parameter(p.Name)
			return value
		})
		slices.SortStableFunc(values, func(a, b string) int { return cmp.Compare(numeric(a), numeric(b)) })
		switch {
		case len(values) > mostListed:
			return fmt.Sprintf("%s=%s to %s (%d values)", p.Name, values[0], values[len(values)-1], len(values))
		case len(values) > 1:
			return p.Name + "={" + strings.Join(values, ", ") + "}"
		}
		return p.Name + "=" + values[0]
	}), ", ")
}

func (s *study) dataTable() doc.Table {
	const hashLetters = 12
	t := doc.Table{
		ID:      "data",
		Caption: doc.T("The instances. Data is rescaled only where a scaling is named."),
		Columns: present.Columns("instance", "rows", "columns", "classes"),
	}
	hasK := slices.ContainsFunc(s.Instances, func(in *model.Instance) bool { return in.K > 0 })
	if hasK {
		t.Columns = append(t.Columns, doc.Column{Title: "k"})
	}
	t.Columns = slices.Concat(t.Columns, present.Columns("scaling"), present.Columns("hash"))
	for _, in := range s.Instances {
		classes := number.Missing
		if in.Classes > 0 {
			classes = number.Count(in.Classes)
		}
		row := []any{s.print.name(in.Label), number.Count(in.N), in.D, classes}
		if hasK {
			row = append(row, in.K)
		}
		t.Row(append(row, cmp.Or(in.Scale, "none"), doc.Code(in.Hash[:min(len(in.Hash), hashLetters)]))...)
	}
	return t
}

func (s *study) credits() []doc.Block {
	credited := filter.Keep(s.Instances, func(in *model.Instance) bool { return in.Credit != "" })
	if len(credited) == 0 {
		return nil
	}
	var credits doc.List
	for _, same := range groupBy(credited, func(in *model.Instance) string { return in.Credit }) {
		names := distinct.By(same, func(in *model.Instance) string { return s.print.name(in.Dataset) })
		credits = append(credits, doc.T(doc.Bold(strings.Join(names, ", ")), ": ", sentence(same[0].Credit)))
	}
	return []doc.Block{credits}
}

func (s *study) provenance() doc.List {
	sessions := distinct.By(s.Sessions, func(session *model.Session) string {
		return fmt.Sprintf("swarmbench %s, built with %s, ran %s on %s.",
			session.Version, session.Go, plural.Count(session.Workers, "worker"), session.Machine)
	})
	seeds := distinct.By(s.Groups, func(g *model.Group) string { return fmt.Sprint(g.Settings.Seed) })
	sources := "the method, the instance and the run number"
	if slices.ContainsFunc(s.Groups, func(g *model.Group) bool { return g.Settings.SharedSeeds }) {
		sources = "the instance and the run number, so that the methods share it"
	}
	lines := present.Map(sessions, func(line string) doc.Text { return doc.T(line) })
	return append(lines, doc.T("Each trial’s seed derives from the study’s seed (", strings.Join(seeds, ", "), "), ",
		sources, ". Unless it is limited by time, a trial gives the same bits on any machine; only its seconds change."))
}

func (s *study) reproduction() []doc.Block {
	var lines []string
	if len(s.Command) > 0 {
		lines = append(lines, shellquote.Join(s.Command...))
	}
	flags := s.options.flags()
	if len(flags) > 0 || lines == nil {
		lines = append(lines, shellquote.Join(append([]string{"swarmbench", "report", "DIR"}, flags...)...))
	}
	return []doc.Block{
		doc.Command(strings.Join(lines, "\n")),
		doc.P("With DIR the folder of the records, ", doc.Code("swarmbench verify DIR"),
			" replays trials and compares their bits, and ", doc.Code("swarmbench export DIR --format csv"),
			" lists every trial."),
	}
}

package source

import (
	"fmt"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// onlyInstance names the instance of a table that has no column for it.
const onlyInstance = "all runs"

// A tableReader adds the rows of a table to an input.
type tableReader struct {
	*roles.Results
	shared *reader
	in     *Input
	table  *table.Table
	spec   string
	// respelled lists the names that were read as others, so that each is told once.
	respelled map[string]bool
}

func (r *reader) readTable(in *Input, file *table.File, layout table.Layout, spec string) error {
	t, err := file.Read(table.Options{Layout: layout, IsName: roles.IsResultsHeading, KeepText: true, Deviations: true})
	if err != nil {
		return err
	}
	t, filtered, err := selectRows(t, r.Where)
	if err != nil {
		return err
	}
	t, err = in.dropSummaries(t)
	if err != nil {
		return err
	}
	t, measure, err := in.chooseContest(t, r.Options)
	if err != nil {
		return err
	}
	results, err := roles.ForResults(t, roles.Flags{
		Map: r.Map, Measure: measure, Algorithms: r.Algorithms, Filtered: filtered,
		SeveralFiles: len(r.specs) > 1 && !r.Repeats && !r.BeforeAfter,
	})
	if err != nil {
		return err
	}
	tr := &tableReader{shared: r, Results: results, in: in, table: t, spec: spec, respelled: map[string]bool{}}
	in.notef("%s", tr.describe())
	for _, note := range append(t.Notes, results.Notes...) {
		in.notef("%s", note)
	}
	return tr.read()
}

// describe says what was taken for what, and why.
func (r *tableReader) describe() string {
	var values []string
	for _, v := range r.Values {
		values = append(values, table.Shorten(v.Name))
	}
	where := func(s roles.Source, otherwise string) string {
		switch {
		case len(s.Columns) > 0:
			return "the column " + strings.Join(table.Titles(s.Columns), " with ") + ", " + s.Why
		case s.Origin == roles.Header:
			return "the headings " + table.Listed(values) + ", " + s.Why
		case s.Origin == roles.File:
			return "the file's name, " + s.Why
		case s.Origin == roles.Row:
			return "the rows in order, " + s.Why
		}
		return otherwise
	}
	instances := where(r.Datasets, "one")
	if r.Instance != nil {
		instances = "the column " + r.Instance.Title() + ", by its heading"
	}
	text := fmt.Sprintf("Methods: %s. Instances: %s. Runs: %s.", where(r.Methods, ""), instances,
		where(r.Runs, "one each"))
	if r.Methods.Origin != roles.Header && r.Datasets.Origin != roles.Header && r.Runs.Origin != roles.Header {
		text += " Values: the column " + values[0] + "."
	}
	return text
}

// A result is an observation with its place in the table.
type result struct {
	compare.Observation
	row    int
	column *table.Column
}

func (r *tableReader) read() error {
	if err := r.checkNames(); err != nil {
		return err
	}
	results, err := r.results()
	if err != nil {
		return err
	}
	results, err = r.followStudy(results)
	if err != nil {
		return err
	}
	results = r.mergeSharedSeeds(results)
	groups := r.labelsOf(func(row int) string { return table.Tidy(cell(r.Details["group"], row)) }, r.Details["group"])
	r.in.Observations = make([]compare.Observation, 0, len(results))
	for _, res := range results {
		r.in.add(res.Observation, groups.at(res.row))
	}
	r.in.Numbered = r.Runs.Exists() && (r.Runs.Origin != roles.Row || r.shared.Map["run"] != "")
	r.keepLowest(results)
	if err := r.describeMeasure(results); err != nil {
		return err
	}
	return r.in.selectGroup("")
}

// checkNames refuses an empty cell where a name belongs, and a method that may be a summary.
func (r *tableReader) checkNames() error {
	naming := append([]*table.Column{r.Instance}, r.Methods.Columns...)
	for _, c := range append(append(naming, r.Datasets.Columns...), r.Runs.Columns...) {
		if c == nil {
			continue
		}
		for _, w := range c.Words {
			line := r.table.Line(w.Row)
			if w.Text == "" {
				return table.Ask(fmt.Sprintf("line %d, %s: the cell is empty; fill it in on every row", line, c),
					table.Option("omit", line, "if the line holds no results"))
			}
			isMethod := len(r.Methods.Columns) > 0 && c == r.Methods.Columns[0]
			if isMethod && r.Datasets.Origin == roles.Header && r.shared.Algorithms == nil && roles.IsSummary(w.Text) {
				return table.Ask(fmt.Sprintf("line %d, %s: %q may sum up the methods; if it is one, list them all with --alg",
					line, c, w.Text), table.Option("omit", line, "if it sums them up"))
			}
		}
	}
	return nil
}

func (r *tableReader) results() ([]result, error) {
	methods := r.names(r.Methods, func(row int) string { return r.respell(r.named(r.Methods, row)) })
	instances := r.names(r.Datasets, func(row int) string { return r.instanceName(r.named(r.Datasets, row), row) },
		r.Instance, r.Details["k"])
	runs := r.runNumbers(methods, instances)
	failed, err := r.failures()
	if err != nil {
		return nil, err
	}
	headings := make([]string, len(r.Values))
	for i, v := range r.Values {
		headings[i] = v.Name
		if len(r.Values) > 1 || r.Methods.Origin == roles.Header {
			headings[i] = r.respell(v.Name)
		}
	}
	hits := r.Details["hit"]
	results := make([]result, 0, r.table.Rows*len(r.Values))
	for row := range r.table.Rows {
		o := compare.Observation{Algorithm: methods.at(row), Instance: instances.at(row), Run: runs[row]}
		o.Hit = hits != nil && hits.Number(row) == 1
		for i, v := range r.Values {
			switch roles.Header {
			case r.Methods.Origin:
				o.Algorithm = headings[i]
			case r.Datasets.Origin:
				o.Instance = r.instanceName(headings[i], row)
			case r.Runs.Origin:
				o.Run = i
			}
			o.Value, o.Failed, err = r.value(v.Column, row, failed[row])
			if err != nil {
				return nil, err
			}
			results = append(results, result{Observation: o, row: row, column: v.Column})
		}
	}
	return results, nil
}

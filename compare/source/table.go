package source

import (
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// onlyInstance names the instance of a table that has no column for it.
const onlyInstance = "all runs"

// A tableReader adds the rows of a table to an input.
type tableReader struct {
	*layout
	shared *reader
	in     *Input
	spec   string
	// respelled lists the names that were read as others, so that each is told once.
	respelled map[string]bool
}

func (r *reader) readTable(in *Input, file *table.File, given table.Layout, spec string) error {
	t, err := file.Read(table.Options{Layout: given, IsName: roles.Results.IsHeading, KeepText: true, Deviations: true})
	if err != nil {
		return err
	}
	t, filtered, err := selectRows(t, r.Where)
	if err != nil {
		return err
	}
	t, measure, err := in.chooseContest(t, r.Options)
	if err != nil {
		return err
	}
	found, err := r.findLayout(t, measure, filtered)
	if err != nil {
		return err
	}
	for _, note := range slices.Concat([]string{found.describe()}, found.table.Notes, found.notes) {
		in.notef("%s", note)
	}
	tr := &tableReader{layout: found, shared: r, in: in, spec: spec, respelled: map[string]bool{}}
	return tr.read()
}

// A result is an observation with its place in the table.
type result struct {
	compare.Observation
	row    int
	column *table.Column
}

func (r *tableReader) read() error {
	if err := r.checkMethods(); err != nil {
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
	groups := r.labelsOf(func(row int) string { return table.Tidy(cell(r.details["group"], row)) }, r.details["group"])
	r.in.Observations = make([]compare.Observation, 0, len(results))
	for _, res := range results {
		r.in.add(res.Observation, groups.at(res.row))
	}
	r.in.Numbered = r.runs.exists() && (r.runs.origin != roles.Row || r.shared.Map["run"] != "")
	r.keepLowest(results)
	if err := r.describeMeasure(results); err != nil {
		return err
	}
	return r.in.selectGroup("")
}

// checkMethods refuses a row among the methods that may be a summary.
func (r *tableReader) checkMethods() error {
	if len(r.methods.columns) == 0 || r.datasets.origin != roles.Header || r.shared.Algorithms != nil {
		return nil
	}
	c := r.methods.columns[0]
	for _, w := range c.Words {
		if roles.IsSummary(w.Text) {
			line := r.table.Line(w.Row)
			cause := fmt.Sprintf("line %d, %s: %q may sum up the methods; if it is one, list them all with --alg",
				line, c, w.Text)
			return table.Ask(cause, table.Option("omit", line, "if it sums them up"))
		}
	}
	return nil
}

func (r *tableReader) results() ([]result, error) {
	methods := r.names(r.methods, func(row int) string { return r.respell(r.named(r.methods, row)) })
	instances := r.names(r.datasets, func(row int) string { return r.instanceName(r.named(r.datasets, row), row) },
		r.instance, r.details["k"])
	runs := r.runNumbers(methods, instances)
	failed, err := r.failures()
	if err != nil {
		return nil, err
	}
	headings := make([]string, len(r.values))
	for i, v := range r.values {
		headings[i] = v.Label
		if len(r.values) > 1 || r.methods.origin == roles.Header {
			headings[i] = r.respell(v.Label)
		}
	}
	hits := r.details["hit"]
	results := make([]result, 0, r.table.Rows*len(r.values))
	for row := range r.table.Rows {
		o := compare.Observation{Algorithm: methods.at(row), Instance: instances.at(row), Run: runs[row]}
		o.Hit = hits != nil && hits.Number(row) == 1
		for i, v := range r.values {
			switch roles.Header {
			case r.methods.origin:
				o.Algorithm = headings[i]
			case r.datasets.origin:
				o.Instance = r.instanceName(headings[i], row)
			case r.runs.origin:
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

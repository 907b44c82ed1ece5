package source

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// onlyInstance names the instance of a table that has no column for it.
const onlyInstance = "all runs"

// A tableReader adds the rows of a table to an input.
type tableReader struct {
	*reader
	*roles.Results
	in    *Input
	table *table.Table
	spec  string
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
	results, err := roles.ForResults(t, roles.Flags{
		Map: r.Map, Measure: r.Measure, Algorithms: r.Algorithms, Filtered: filtered,
		SeveralFiles: len(r.specs) > 1 && !r.Repeats && !r.BeforeAfter,
	})
	if err != nil {
		return err
	}
	tr := &tableReader{reader: r, Results: results, in: in, table: t, spec: spec, respelled: map[string]bool{}}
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
	text := fmt.Sprintf("Methods: %s. Instances: %s. Runs: %s.", where(r.Methods, ""), instances, where(r.Runs, "one each"))
	if r.Methods.Origin != roles.Header && r.Datasets.Origin != roles.Header && r.Runs.Origin != roles.Header {
		text += " Values: the column " + values[0] + "."
	}
	return text
}

// A labels gives each row a text, which is worked out once for each level.
type labels struct {
	table.Levels
	texts []string
}

func (l labels) at(row int) string { return l.texts[l.Of[row]] }

func newLabels(levels table.Levels, text func(row int) string) labels {
	l := labels{Levels: levels, texts: make([]string, len(levels.First))}
	for level, row := range levels.First {
		l.texts[level] = text(row)
	}
	return l
}

// cell returns the text of a column that may be nil.
func cell(c *table.Column, row int) string {
	if c == nil {
		return ""
	}
	return c.Text(row)
}

// labelsOf names the rows by some columns, of which any may be nil.
func (r *tableReader) labelsOf(text func(row int) string, columns ...*table.Column) labels {
	levels := r.table.OneLevel()
	for _, c := range columns {
		if c != nil {
			levels = levels.Cross(c.Levels())
		}
	}
	return newLabels(levels, text)
}

// named returns what a source other than the header calls a row.
func (r *tableReader) named(s roles.Source, row int) string {
	switch s.Origin {
	case roles.File:
		if r.BeforeAfter && r.Datasets.Origin != roles.File {
			return unnamedAlgorithm
		}
		return nameAmong(r.spec, r.specs)
	case roles.Row:
		return "row " + strconv.Itoa(row+1)
	}
	parts := make([]string, len(s.Columns))
	for i, c := range s.Columns {
		parts[i] = c.Text(row)
		if c.Word(row) == nil && len(parts) > 1 {
			parts[i] = c.Title() + "=" + parts[i]
		}
	}
	return strings.Join(parts, "/")
}

func (r *tableReader) names(s roles.Source, text func(row int) string, more ...*table.Column) labels {
	if s.Origin == roles.Row {
		every := table.Levels{Of: make([]int32, r.table.Rows), First: make([]int, r.table.Rows)}
		for row := range r.table.Rows {
			every.Of[row], every.First[row] = int32(row), row
		}
		return newLabels(every, text)
	}
	return r.labelsOf(text, append(more, s.Columns...)...)
}

func (r *tableReader) respell(typed string) string {
	name, shown := r.spellings.name(typed)
	if name != shown && !r.respelled[shown] {
		r.respelled[shown] = true
		r.in.notef("%q is read as %q.", shown, name)
	}
	return name
}

func (r *tableReader) instanceName(dataset string, row int) string {
	instance, k := cell(r.Instance, row), cell(r.Details["k"], row)
	name := cmp.Or(instance, dataset, onlyInstance)
	if !strings.Contains(name, dataset) && !r.IsExport {
		name = dataset + "/" + name
	}
	// In an export, the instance already says which k it has.
	if k != "" && (instance == "" || dataset == "") {
		name += ":k=" + k
	}
	return r.respell(name)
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
	results, err = r.keepGroup(results)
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
	r.in.Numbered = r.Runs.Exists() && (r.Runs.Origin != roles.Row || r.Map["run"] != "")
	r.keepLowest(results)
	if err := r.describeMeasure(results); err != nil {
		return err
	}
	return r.in.selectGroup("")
}

// keepGroup keeps the results of the group that was asked for, if one was.
func (r *tableReader) keepGroup(results []result) ([]result, error) {
	if r.Group == "" {
		return results, nil
	}
	groups := r.valuesOf("group", results)
	if groups == nil {
		groups = []string{""}
	}
	picked, err := pickGroups(groups, r.Group)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(results, func(res result) bool { return r.detail("group", res.row) != picked[0] }), nil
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
			if isMethod && r.Datasets.Origin == roles.Header && r.Algorithms == nil && roles.IsSummary(w.Text) {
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

func (r *tableReader) runNumbers(methods, instances labels) []int {
	numbers := make([]int, r.table.Rows)
	if r.Runs.Origin == roles.Row {
		counts := map[[3]string]int{}
		for row := range numbers {
			key := [3]string{methods.at(row), instances.at(row), cell(r.Details["group"], row)}
			numbers[row] = counts[key]
			counts[key]++
		}
		return numbers
	}
	runs := r.names(r.Runs, func(row int) string { return r.named(r.Runs, row) })
	byLevel := make([]int, len(runs.texts))
	for level, label := range runs.texts {
		byLevel[level] = r.spellings.run(cmp.Or(label, "0"))
	}
	for row, level := range runs.Of {
		numbers[row] = byLevel[level]
	}
	return numbers
}

// failures says of each row whether its status is that of a failure.
func (r *tableReader) failures() ([]bool, error) {
	failed := make([]bool, r.table.Rows)
	if r.Status == nil {
		return failed, nil
	}
	statuses := r.labelsOf(func(row int) string { return table.Tidy(r.Status.Text(row)) }, r.Status)
	byLevel := make([]bool, len(statuses.texts))
	for level, word := range statuses.texts {
		switch {
		case hasName(r.Succeeded, word):
		case r.isFailure(word):
			byLevel[level] = true
		case word != "" && !roles.IsSuccess(word):
			return nil, r.askStatus(word, statuses, level)
		}
	}
	for row, level := range statuses.Of {
		failed[row] = byLevel[level]
	}
	return failed, nil
}

func (r *tableReader) isFailure(word string) bool {
	return hasName(r.Failed, word) || roles.IsFailure(word)
}

func (r *tableReader) askStatus(word string, statuses labels, level int) error {
	listed := strings.ReplaceAll(word, ",", `\,`)
	answers := []table.Answer{
		table.Flags("to rank such runs last", "--failed-status="+listed),
		table.Flags("if their values count", "--ok-status="+listed),
	}
	rows := 0
	for _, other := range statuses.Of {
		if int(other) == level {
			rows++
		}
	}
	if 2*rows > r.table.Rows { // most runs succeed
		answers[0], answers[1] = answers[1], answers[0]
	}
	line := r.table.Line(statuses.First[level])
	return table.Ask(fmt.Sprintf("line %d, %s: %s is not known as a success or a failure", line, r.Status, table.Quote(word)),
		answers...)
}

// value returns the number in a cell. In an export, an empty one gives NaN.
func (r *tableReader) value(c *table.Column, row int, failed bool) (float64, bool, error) {
	v := c.Number(row)
	switch {
	case failed:
		return 0, true, nil
	case !math.IsNaN(v), r.IsExport && c.Text(row) == "":
		return v, false, nil
	case r.isFailure(c.Text(row)):
		return 0, true, nil
	}
	text, line := table.Tidy(c.Text(row)), r.table.Line(row)
	answers := []table.Answer{table.Option("omit", line, "to leave out the line")}
	if text == "" {
		return 0, false, table.Ask(fmt.Sprintf(`line %d, %s: the cell is empty; give a number, or "failed" to rank the run last`,
			line, c), answers...)
	}
	answers = append([]table.Answer{table.Flags("to rank such runs last", "--failed-status="+text)}, answers...)
	return 0, false, table.Ask(fmt.Sprintf("line %d, %s: %s is not a finite number; correct it if you can",
		line, c, table.Quote(text)), answers...)
}

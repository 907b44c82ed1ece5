package source

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// A layout says what the columns of a table of results are for.
type layout struct {
	table                   *table.Table
	methods, datasets, runs naming
	values                  []*roles.Column
	// measure names the values, or is empty.
	measure string
	// These are nil where the table has none.
	instance, seed, status *table.Column
	// details holds the columns that tell of a study, by their headings in an export, without the underscores.
	details map[string]*table.Column
	// isExport says that swarmbench wrote the table.
	isExport bool
	notes    []string
}

// A naming is where the methods, the data sets or the runs are named, and why there. The zero value is nowhere.
type naming struct {
	origin  roles.Origin
	columns []*table.Column
	why     string
}

func (n naming) exists() bool { return n.origin != "" && n.origin != roles.Nowhere }

// findLayout obeys the flags, and leaves the rest to the rules. The columns
// that are filtered, by which the rows were selected, hold no values.
func (r *reader) findLayout(t *table.Table, measure string, filtered []int) (*layout, error) {
	reading := roles.New(t, roles.Results)
	reading.Measure = measure
	reading.SeveralFiles = len(r.specs) > 1 && !r.Repeats && !r.BeforeAfter
	reading.RunsAreCertain = r.Map["run"] != "" || isExport(reading)
	for _, j := range filtered {
		reading.Columns[j].Barred = true
	}
	obeyAlg(reading, r.Algorithms)
	if err := obeyMap(reading, r.Map); err != nil {
		return nil, err
	}
	obeyMeasure(reading)
	if r.Map == nil && filter.All(t.Columns, func(c *table.Column) bool { return c.Name == "" }) {
		return nil, adviser{reading}.askLayout("the table has no header")
	}
	err := reading.Decide()
	doubt, inDoubt := errors.AsType[*roles.Doubt](err)
	if inDoubt && doubt.Kind == roles.SummaryRows {
		t, err = withoutSummaries(t, doubt)
		if err != nil {
			return nil, err
		}
		return r.findLayout(t, measure, filtered)
	}
	// An empty name comes first, as it causes other doubts.
	if err := checkNames(reading); err != nil {
		return nil, err
	}
	if inDoubt {
		return nil, adviser{reading}.ask(doubt)
	}
	if err != nil {
		return nil, err
	}
	if err := checkValues(reading, r.Algorithms); err != nil {
		return nil, err
	}
	return r.newLayout(reading), nil
}

// checkNames refuses an empty cell where a name belongs.
func checkNames(r *roles.Reading) error {
	for _, c := range r.With(roles.Method, roles.Dataset, roles.Instance, roles.Run) {
		i := slices.IndexFunc(c.Words, func(w table.Word) bool { return table.Tidy(w.Text) == "" })
		if i < 0 {
			continue
		}
		line := r.Table.Line(c.Words[i].Row)
		answers := []table.Answer{table.Option("omit", line, "if the line holds no results")}
		if c.Words[i].Row > 0 {
			answers = append(answers, c.FillAnswer())
		}
		if c.HasGapsBelowNames() {
			slices.Reverse(answers)
		}
		return table.Ask(fmt.Sprintf("line %d, %s: the cell is empty", line, c), answers...)
	}
	return nil
}

func isExport(r *roles.Reading) bool { return r.Has("instance", "group", "budget", "error") }

// withoutSummaries leaves out rows such as a last one named Mean. They would pass
// for instances, and make whole numbers look like fractions.
func withoutSummaries(t *table.Table, d *roles.Doubt) (*table.Table, error) {
	for _, row := range d.Rows {
		t.Notes = append(t.Notes, fmt.Sprintf("Line %d (%s) sums up the other rows, and is left out; omit=none keeps it.",
			t.Line(row), d.Columns[0].Text(row)))
	}
	return t.Select(func(row int) bool {
		_, isSummary := slices.BinarySearch(d.Rows, row)
		return !isSummary
	})
}

// checkValues makes sure that there are columns of values, and several only in a wide table.
func checkValues(r *roles.Reading, listed []string) error {
	values := r.With(roles.Value)
	switch {
	case values == nil && r.Origins[roles.Method] == roles.Header && listed != nil && r.Numbers() != nil:
		return errNoColumn(listed[0], r.Numbers())
	case values == nil:
		return errNoValues
	case len(values) > 1 && !r.IsWide():
		return fmt.Errorf("--map gives several columns of values; say what their headings name, as with dataset=%s",
			roles.Header)
	case r.IsWide():
		return checkHeadings(values)
	}
	return nil
}

// checkHeadings makes sure that each column of a wide table stands for something of its own.
func checkHeadings(columns []*roles.Column) error {
	seen := map[string]bool{}
	for _, c := range columns {
		if c.Name == "" && c.Why != byMap || seen[table.Fold(c.Label)] {
			return fmt.Errorf("%s has values but no heading of its own; give it one, or choose the others with --map value=", c)
		}
		seen[table.Fold(c.Label)] = true
	}
	return nil
}

func errNoColumn(heading string, columns []*roles.Column) error {
	var labels []string
	for _, c := range columns {
		labels = append(labels, table.Shorten(c.Label))
	}
	return fmt.Errorf("no column is headed %q; %s", heading, param.Remedy(heading, labels))
}

func (r *reader) newLayout(reading *roles.Reading) *layout {
	first := func(role roles.Role) *table.Column {
		if c := reading.First(role); c != nil {
			return c.Column
		}
		return nil
	}
	l := &layout{
		table: reading.Table, values: reading.With(roles.Value), measure: nameMeasure(reading),
		methods:  r.naming(reading, "algorithm"),
		datasets: r.naming(reading, "dataset"),
		runs:     r.naming(reading, "run"),
		instance: first(roles.Instance), seed: first(roles.Seed), status: first(roles.Status),
		details: map[string]*table.Column{}, isExport: isExport(reading),
	}
	if !l.runs.exists() && l.seed != nil {
		l.runs = r.naming(reading, "seed")
	}
	for _, c := range reading.With(roles.Detail) {
		l.details[c.Key] = c.Column
	}
	var left []string
	for _, c := range reading.With(roles.Undecided, roles.Empty, roles.ID, roles.Setting) {
		left = append(left, fmt.Sprintf("%s (%s)", table.Shorten(c.Title()), cmp.Or(c.Role, "not needed")))
	}
	if left != nil && !l.isExport {
		l.notes = append(l.notes, "Left out: "+table.Listed(left)+".")
	}
	return l
}

// naming returns where a role of --map is named.
func (r *reader) naming(reading *roles.Reading, key string) naming {
	role := mapRoles[key]
	n := naming{origin: reading.Origins[role], columns: roles.Plain(reading.With(role))}
	switch {
	case r.Map[key] != "":
		n.why = byMap
	case len(n.columns) > 0:
		n.why = reading.First(role).Why
	case n.origin == roles.Header:
		n.why = reading.First(roles.Value).Why
	default:
		n.why = "as no column names them"
	}
	return n
}

func nameMeasure(r *roles.Reading) string {
	values, subject := r.First(roles.Value), r.First(roles.Subject)
	namesMeasure := subject != nil && !subject.IsHeadedAsObjective()
	switch {
	case namesMeasure && r.Measure == "" && (r.IsWide() || values.IsAnonymous()):
		return table.Tidy(subject.Text(0))
	case r.IsWide() || r.Measure != "" && roles.Keyword(r.Measure) != values.Key:
		return r.Measure
	}
	return values.Name
}

// describe says what was taken for what, and why.
func (l *layout) describe() string {
	var labels []string
	for _, c := range l.values {
		labels = append(labels, table.Shorten(c.Label))
	}
	where := func(n naming, otherwise string) string {
		switch n.origin {
		case roles.InColumns:
			return "the column " + strings.Join(table.Titles(n.columns), " with ") + ", " + n.why
		case roles.Header:
			return "the headings " + table.Listed(labels) + ", " + n.why
		case roles.File:
			return "the file's name, " + n.why
		case roles.Row:
			return "the rows in order, " + n.why
		}
		return otherwise
	}
	instances := where(l.datasets, "one")
	if l.instance != nil {
		instances = "the column " + l.instance.Title() + ", by its heading"
	}
	if l.details["k"] != nil && !l.isExport {
		instances += ", with the column k"
	}
	runs := where(l.runs, "one each")
	text := fmt.Sprintf("Methods: %s. Instances: %s. Runs: %s.", where(l.methods, ""), instances, runs)
	if !slices.Contains([]roles.Origin{l.methods.origin, l.datasets.origin, l.runs.origin}, roles.Header) {
		text += " Values: the column " + labels[0] + ", " + l.values[0].Why + "."
	}
	return text
}

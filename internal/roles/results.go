package roles

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/table"
)

// Flags hold what a user has said about a table of results.
type Flags struct {
	// Map gives a list of columns, or an [Origin], for some of [MapRoles].
	Map map[string]string
	// Measure names the column of values, and Algorithms the methods.
	Measure    string
	Algorithms []string
	// Filtered lists the columns by which the rows were selected.
	Filtered []int
	// SeveralFiles says that the table is to be ranked together with others.
	SeveralFiles bool
}

// MapRoles returns the keys of [Flags.Map].
func MapRoles() []string { return slices.Sorted(maps.Keys(mapRoles)) }

var mapRoles = map[string]role{
	"algorithm": method, "dataset": dataset, "run": run, "value": value, "seed": seed, "status": status,
}

// An Origin is where names come from, if not from columns.
type Origin string

// The origins.
const (
	Header  Origin = "@header" // the headings of the columns of values
	File    Origin = "@file"   // the name of the file
	Row     Origin = "@row"    // the order of the rows
	Nowhere Origin = "@none"
)

// A Source is where the methods, the data sets or the runs are named. The zero value is nowhere.
type Source struct {
	Origin  Origin
	Columns []*table.Column
	// Why is the reason for it, as in "by its heading".
	Why string
}

// Exists reports whether anything names them.
func (s Source) Exists() bool { return len(s.Columns) > 0 || s.Origin != "" && s.Origin != Nowhere }

// A Value is a column of values. Name is what its heading names, if a source is [Header].
type Value struct {
	*table.Column
	Name string
}

// Results says what the columns of a table of results are for.
type Results struct {
	Methods, Datasets, Runs Source
	Values                  []Value
	// Measure names the values, or is empty.
	Measure string
	// These are nil where the table has none.
	Instance, Seed, Status *table.Column
	// Details holds the columns that tell of a study, by their headings in an export, without the underscores.
	Details map[string]*table.Column
	// IsExport says that swarmbench wrote the table.
	IsExport bool
	Notes    []string
}

type resultsReading struct {
	flags   Flags
	origins map[role]Origin
	// names holds what a column of values stands for, where that is not its heading.
	names map[*column]string
}

// ForResults applies the rules to a table of results.
func ForResults(t *table.Table, flags Flags) (*Results, error) {
	r := &reading{scope: inResults}
	r.flags, r.origins, r.names = flags, map[role]Origin{}, map[*column]string{}
	if err := r.applyRules(t); err != nil {
		return nil, err
	}
	res := &Results{
		Methods: r.source(method), Datasets: r.source(dataset), Runs: r.source(run), Measure: r.measure(),
		Instance: r.first(instance), Seed: r.first(seed), Status: r.first(status),
		Details: map[string]*table.Column{}, IsExport: r.isExport(), Notes: r.notes,
	}
	if !res.Runs.Exists() && res.Seed != nil {
		res.Runs = r.source(seed)
	}
	for _, c := range r.with(value) {
		res.Values = append(res.Values, Value{Column: c.Column, Name: r.nameOf(c)})
	}
	for _, c := range r.with(detail) {
		res.Details[keyword(c.Name)] = c.Column
	}
	var left []string
	for _, c := range filter(r.columns, func(c *column) bool { return c.role == aside || c.role == undecided }) {
		left = append(left, fmt.Sprintf("%s (%s)", table.Shorten(c.Title()), cmp.Or(c.why, "not needed")))
	}
	if left != nil && r.isWide() {
		res.Notes = append(res.Notes, "Left out: "+table.Listed(left)+".")
	}
	return res, nil
}

func (r *reading) source(of role) Source {
	s := Source{Origin: r.origins[of], Columns: plain(r.with(of))}
	switch {
	case len(s.Columns) > 0:
		s.Why = r.with(of)[0].why
	case s.Origin == Header:
		s.Why = r.with(value)[0].why
	case s.Origin != "":
		s.Why = "as no column names them"
	}
	return s
}

func (r *reading) first(of role) *table.Column {
	if columns := r.with(of); len(columns) > 0 {
		return columns[0].Column
	}
	return nil
}

// knows reports whether it is settled where a role is named.
func (r *reading) knows(of role) bool { return r.origins[of] != "" || r.first(of) != nil }

func (r *reading) knowsInstances() bool { return r.knows(dataset) || r.knows(instance) }

// isWide reports whether the headings name something, so that there are several columns of values.
func (r *reading) isWide() bool {
	return slices.Contains(slices.Collect(maps.Values(r.origins)), Header)
}

func (r *reading) isExport() bool {
	return r.has("instance") && r.has("group") && r.has("budget") && r.has("error")
}

func (r *reading) measure() string {
	values := r.with(value)
	subjects := r.with(subject)
	switch {
	case len(subjects) > 0 && r.flags.Measure == "" && (r.isWide() || values[0].isAnonymous()):
		return table.Tidy(subjects[0].Text(0))
	case r.isWide() || r.flags.Measure != "" && keyword(r.flags.Measure) != keyword(values[0].Name):
		return r.flags.Measure
	}
	return values[0].Name
}

// isAnonymous reports whether a heading such as "value" leaves the measure to be named elsewhere.
func (c *column) isAnonymous() bool {
	_, known := directionOfWords(c.Name)
	return !known
}

func (r *reading) obeyFlags() error {
	for _, key := range slices.Sorted(maps.Keys(r.flags.Map)) {
		list := r.flags.Map[key]
		origin := Origin(strings.ToLower(list))
		switch {
		case origin == Header && r.isWide():
			return fmt.Errorf("--map gives %s twice; the headings can name only one thing", Header)
		case origin == Nowhere && key != "algorithm" && key != "value",
			(origin == Header || origin == File || origin == Row) && among(key, "algorithm dataset run"):
			r.origins[mapRoles[key]] = origin
			continue
		}
		named, err := r.find(list)
		if err != nil {
			return fmt.Errorf("--map %s=%s: %w", key, list, err)
		}
		for _, c := range named {
			if c.role != undecided {
				return fmt.Errorf("--map gives %s two roles; keep one", c)
			}
			c.assign(mapRoles[key], "as --map says")
		}
	}
	for _, j := range r.flags.Filtered {
		r.columns[j].barred = true
	}
	if !slices.ContainsFunc(r.columns, func(c *column) bool { return c.Name != "" }) && r.flags.Map == nil {
		return r.askLayout("the table has no header")
	}
	return nil
}

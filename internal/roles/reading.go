package roles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/table"
)

// A Scope is a kind of table.
type Scope string

// The kinds of table.
const (
	Data    Scope = "data"
	Results Scope = "results"
	both    Scope = "both"
)

func (s Scope) covers(other Scope) bool { return s == both || s == other }

// A Role is what a column is used for, or why it is not.
type Role string

// The roles.
const (
	Undecided   Role = ""
	Empty       Role = "empty"
	ID          Role = "an id"
	Ignored     Role = "as asked"
	Measurement Role = "a measurement"
	Class       Role = "the classes"
	Category    Role = "categories" // it could hold the classes, but is not known to
	NoClasses   Role = "a target, but not of classes"
	Method      Role = "the methods"
	Dataset     Role = "the data sets"
	Instance    Role = "the instances"
	Run         Role = "the runs"
	Seed        Role = "the seeds"
	Status      Role = "the status"
	Value       Role = "the values"
	Subject     Role = "the name of the measure"
	Detail      Role = "a detail of a study, as `export` writes it"
	Setting     Role = "a setting or a remark"
)

// An Origin is where the names of a role are.
type Origin string

// The origins. A user can ask for all but the first.
const (
	InColumns Origin = "columns"
	Header    Origin = "@header" // the headings of the columns of values
	File      Origin = "@file"   // the name of the file
	Row       Origin = "@row"    // the order of the rows
	Nowhere   Origin = "@none"
)

// A Reading is a table on its way through the rules. What the user has said goes in before [Reading.Decide].
type Reading struct {
	Table   *table.Table
	Columns []*Column
	Origins map[Role]Origin
	// Measure is what --measure says.
	Measure string
	// These say that --alg is given, that --map or an export numbers the runs, and that other tables are ranked with it.
	MethodsAreListed, RunsAreCertain, SeveralFiles bool

	scope Scope
	keys  map[string]bool
	// open holds the columns that the current rule may decide, and numbers those of them that are usable.
	open, numbers []*Column
	// Samples share their room, or those of a wide table would double the memory.
	sampledRows   [sampleRows]int
	sampledValues [sampleRows]float64
}

// New starts to read a table.
func New(t *table.Table, s Scope) *Reading {
	r := &Reading{Table: t, Origins: map[Role]Origin{}, scope: s, keys: map[string]bool{}}
	for _, source := range t.Columns {
		c := newColumn(source, r)
		r.Columns = append(r.Columns, c)
		r.keys[c.Key] = true
	}
	return r
}

// Give gives columns a role. Once the classes are settled, a rule can only find further categories.
func (r *Reading) Give(role Role, why string, columns ...*Column) {
	for _, c := range columns {
		c.Role, c.Why = role, why
		if role == Class && r.Knows(Class) {
			c.Role = Category
		}
		r.Origins[role] = cmp.Or(r.Origins[role], InColumns)
	}
}

// With returns the columns that have any of some roles, in the table's order.
func (r *Reading) With(roles ...Role) []*Column {
	return filter.Keep(r.Columns, func(c *Column) bool { return slices.Contains(roles, c.Role) })
}

// First returns the first column that has a role, or nil.
func (r *Reading) First(role Role) *Column { return append(r.With(role), nil)[0] }

// Numbers returns the undecided columns that could hold measurements or values.
func (r *Reading) Numbers() []*Column { return filter.Keep(r.With(Undecided), (*Column).isUsable) }

// NamedValues returns the undecided columns under a heading such as "value", the preferred one first.
func (r *Reading) NamedValues() []*Column {
	return filter.Drop(headed(r.With(Undecided), valueHeadings), func(c *Column) bool { return c.Barred })
}

// IsHeadedAsMethods reports whether a column's heading is one such as "algorithm".
func (c *Column) IsHeadedAsMethods() bool { return fits(c.forms, methodHeadings) }

// IsHeadedAsObjective reports whether a column names what the methods minimised, which need not be what was measured.
func (c *Column) IsHeadedAsObjective() bool { return strings.HasPrefix(c.Key, "obj") }

// Words returns the undecided columns that could hold names.
func (r *Reading) Words() []*Column {
	return filter.Drop(r.With(Undecided), func(c *Column) bool {
		return c.Barred || c.isUsable() || fits(c.forms, valueHeadings)
	})
}

// KnowsInstances reports whether it is settled where the instances are named.
func (r *Reading) KnowsInstances() bool { return r.Knows(Dataset) || r.Knows(Instance) }

// Knows reports whether it is settled where a role is named.
func (r *Reading) Knows(role Role) bool { return r.Origins[role] != "" }

// IsWide reports whether the headings name something, so that several columns hold values.
func (r *Reading) IsWide() bool {
	return r.Origins[Method] == Header || r.Origins[Dataset] == Header || r.Origins[Run] == Header
}

// Has reports whether there are columns with all of some keys.
func (r *Reading) Has(keys ...string) bool {
	return filter.All(keys, func(key string) bool { return r.keys[key] })
}

// Find resolves the list of columns that an option gives.
func (r *Reading) Find(list string) ([]*Column, error) {
	found, err := r.Table.FindAll(list)
	columns := make([]*Column, len(found))
	for i, c := range found {
		columns[i] = r.Columns[c.Index]
	}
	return columns, err
}

// Plain returns the columns as the table has them.
func Plain(columns []*Column) []*table.Column {
	plain := make([]*table.Column, len(columns))
	for i, c := range columns {
		plain[i] = c.Column
	}
	return plain
}

// Levels numbers the different combinations of names in some columns.
func (r *Reading) Levels(columns ...*Column) table.Levels {
	all := r.Table.OneLevel()
	for _, c := range columns {
		all = all.Cross(c.Levels().Merge(func(row int) string { return table.Fold(c.Text(row)) }))
	}
	return all
}

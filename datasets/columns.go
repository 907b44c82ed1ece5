package datasets

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// choice holds the options by which a user gives columns their roles.
type choice struct {
	Class   string `param:"class" help:"the column of classes: a name, a number, first, last or none"`
	Columns string `param:"columns" help:"the columns to use, such as 2-5 or width+height"`
	Ignore  string `param:"ignore" help:"columns to set aside, written as for columns"`
	Keep    string `param:"keep" help:"columns to use beside those that are found, whatever they look like"`
}

// columns says what the columns of a file of data are for.
type columns struct {
	*roles.Reading
	measurements []*table.Column
	// class is nil if no column holds the classes.
	class *roles.Column
}

// findColumns obeys the options, and leaves the rest to the rules. With classesApart, they are in another file.
func findColumns(t *table.Table, chosen choice, classesApart bool) (*columns, error) {
	r := roles.New(t, roles.Data)
	if err := chosen.giveColumns(r); err != nil {
		return nil, err
	}
	if err := chosen.giveClass(r); err != nil {
		return nil, err
	}
	if classesApart {
		r.Origins[roles.Class] = roles.File
	}
	if err := r.Decide(); err != nil {
		return nil, err
	}
	found := &columns{Reading: r, measurements: roles.Plain(r.With(roles.Measurement)), class: r.First(roles.Class)}
	if len(found.measurements) == 0 {
		return nil, fmt.Errorf("no column of numbers is left to cluster; "+
			"choose them with columns=, or check the separator. %s", found.describe(0))
	}
	return found, nil
}

func (chosen choice) giveColumns(r *roles.Reading) error {
	for _, option := range []struct {
		key, list string
		role      roles.Role
	}{
		{"columns", chosen.Columns, roles.Measurement},
		{"keep", chosen.Keep, roles.Measurement},
		{"ignore", chosen.Ignore, roles.Ignored},
	} {
		named, err := r.Find(option.list)
		if err != nil {
			return fmt.Errorf("%s=%s: %w", option.key, option.list, err)
		}
		r.Give(option.role, "", named...)
	}
	for _, c := range r.With(roles.Undecided) {
		c.Barred = c.Barred || chosen.Columns != ""
	}
	return nil
}

func (chosen choice) giveClass(r *roles.Reading) error {
	if chosen.Class == "" {
		return nil
	}
	if strings.EqualFold(chosen.Class, "none") {
		r.Origins[roles.Class] = roles.Nowhere
		return nil
	}
	found, err := r.Table.Find(chosen.Class)
	if err != nil {
		return fmt.Errorf("class=%s: %w", chosen.Class, err)
	}
	c := r.Columns[found.Index]
	if c.Role == roles.Measurement {
		return fmt.Errorf("%s holds the classes, and cannot be in columns= too; take it out, or add class=none", c)
	}
	r.Give(roles.Class, "as class= says", c)
	return nil
}

// classes returns nil if no column holds them.
func (c *columns) classes() *classColumn {
	if c.class == nil {
		return nil
	}
	return classesIn(c.class.Column)
}

// notes says what became of each column and why, given the number of classes that there proved to be.
func (c *columns) notes(classes int) []string {
	notes := []string{c.describe(classes)}
	categories := c.With(roles.Category)
	switch {
	case c.class != nil:
		return append(notes, fmt.Sprintf("The classes are in %s, %s.", c.class, c.class.Why))
	case categories != nil && !c.Knows(roles.Class):
		notes = append(notes, "No column is taken for the classes; if one holds them, add an option such as "+
			classOption(categories[len(categories)-1])+".")
	}
	for _, coded := range filter.Keep(c.Columns, func(column *roles.Column) bool { return column.Coded }) {
		notes = append(notes, fmt.Sprintf("There are only %d values in %s; if they are classes, add %s.",
			len(coded.Levels().First), coded, classOption(coded)))
	}
	return notes
}

func classOption(c *roles.Column) string { return "class=" + shellquote.Join(c.Ref()) }

func (c *columns) describe(classes int) string {
	var others []string
	for _, column := range c.Columns {
		if column.Role != roles.Measurement {
			others = append(others, fmt.Sprintf("%s (%s)", table.Shorten(column.Title()), whySetAside(column, classes)))
		}
	}
	used := table.Listed(table.Titles(c.measurements))
	if others == nil {
		return fmt.Sprintf("Using every column (%d): %s.", len(c.Columns), used)
	}
	return fmt.Sprintf("Using %d of %d columns: %s. Set aside: %s.",
		len(c.measurements), len(c.Columns), cmp.Or(used, "none"), table.Listed(others))
}

func whySetAside(c *roles.Column, classes int) string {
	switch {
	case c.Role == roles.Class && classes > 0:
		return plural.Count(classes, "class")
	case c.Role != roles.Undecided:
		return string(c.Role)
	case c.Type == table.Target:
		return string(roles.NoClasses)
	case !c.IsNumeric:
		return "not a measurement"
	case c.Type == table.Beside:
		return "another array"
	}
	return string(roles.Ignored)
}

package roles

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/table"
)

// Choice holds the options by which a user gives columns of data their roles.
type Choice struct {
	Class   string `param:"class" help:"the column of classes: a name, a number, first, last or none"`
	Columns string `param:"columns" help:"the columns to use, such as 2-5 or width+height"`
	Ignore  string `param:"ignore" help:"columns to set aside, written as for columns"`
	Keep    string `param:"keep" help:"columns to use beside those that are found, whatever they look like"`
}

// Data says what the columns of a file of data are for.
type Data struct {
	Measurements []*table.Column
	// Class is nil if there are no classes. Categories could have held them.
	Class      *table.Column
	Categories []*table.Column

	reading *reading
}

type dataReading struct {
	choice Choice
	// classSettled says that no rule is to look for the classes.
	classSettled bool
}

// ForData applies the rules to a table of data. With classesApart, they come from another file.
func ForData(t *table.Table, choice Choice, classesApart bool) (*Data, error) {
	r := &reading{scope: inData}
	r.choice, r.classSettled = choice, classesApart || choice.Class != ""
	if err := r.applyRules(t); err != nil {
		return nil, err
	}
	d := &Data{Measurements: plain(r.with(measurement)), Categories: plain(r.with(category)), reading: r}
	if classes := r.with(class); len(classes) > 0 {
		d.Class = classes[0].Column
	}
	if len(d.Measurements) == 0 {
		return nil, fmt.Errorf("no column of numbers is left to cluster; "+
			"choose them with columns=, or check the separator. %s",
			d.Notes(0)[0])
	}
	return d, nil
}

// Notes says what became of each column and why, given the number of classes that there proved to be.
func (d *Data) Notes(classes int) []string {
	r := d.reading
	var others []string
	for _, c := range r.columns {
		why := c.why
		switch c.role {
		case measurement:
			continue
		case class:
			why = plural.Count(classes, "class")
		case category:
			why = string(category)
		}
		others = append(others, fmt.Sprintf("%s (%s)", table.Shorten(c.Title()), why))
	}
	used := table.Listed(table.Titles(d.Measurements))
	notes := []string{fmt.Sprintf("Using %d of %d columns: %s. Set aside: %s.",
		len(d.Measurements), len(r.columns), cmp.Or(used, "none"), table.Listed(others))}
	if others == nil {
		notes[0] = fmt.Sprintf("Using every column (%d): %s.", len(r.columns), used)
	}
	switch {
	case d.Class != nil:
		notes = append(notes, fmt.Sprintf("The classes are in %s: %s.", d.Class, r.columns[d.Class.Index].why))
	case len(d.Categories) > 0 && !r.classSettled:
		notes = append(notes, fmt.Sprintf("No column is taken for the classes; "+
			"if one holds them, add an option such as class=%s.",
			d.Categories[len(d.Categories)-1].Ref()))
	}
	return append(notes, r.notes...)
}

func (r *reading) obeyOptions() error {
	for _, option := range []struct {
		key, list string
		role      role
	}{{"columns", r.choice.Columns, measurement}, {"keep", r.choice.Keep, measurement}, {"ignore", r.choice.Ignore,
		aside}} {
		named, err := r.find(option.list)
		if err != nil {
			return fmt.Errorf("%s=%s: %w", option.key, option.list, err)
		}
		for _, c := range named {
			c.assign(option.role, "as asked")
		}
	}
	for _, c := range r.with(undecided) {
		c.barred = r.choice.Columns != ""
	}
	if r.choice.Class == "" || strings.EqualFold(r.choice.Class, "none") {
		return nil
	}
	found, err := r.table.Find(r.choice.Class)
	if err != nil {
		return fmt.Errorf("class=%s: %w", r.choice.Class, err)
	}
	c := r.columns[found.Index]
	if c.role == measurement {
		return fmt.Errorf("%s holds the classes, and cannot be in columns= too; take it out, or add class=none", c)
	}
	c.assign(class, "class= says so")
	return nil
}

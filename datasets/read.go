package datasets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/roles"
	"github.com/swarmbench/swarmbench/internal/table"
)

// largestValue keeps squared distances finite.
const largestValue = 1e100

func readTable(ctx context.Context, r io.Reader, o table.Options) (*table.Table, error) {
	file, err := table.Open(ctx, r)
	if err != nil {
		return nil, err
	}
	o.IsName, o.Largest = roles.Data.IsHeading, largestValue
	return file.Read(o)
}

// read makes an unscaled instance of a file's bytes, and those of its classes if they come apart.
func read(ctx context.Context, values, classFile io.Reader, o fileOptions) (*Instance, error) {
	options := table.Options{Layout: o.Layout}
	var early earlyHash
	if o.Scale == "none" {
		options.Watch = early.add
	}
	t, err := readTable(ctx, values, options)
	early.finish()
	if err != nil {
		return nil, err
	}
	data, err := findColumns(t, o.choice, classFile != nil)
	if err != nil {
		return nil, err
	}
	classes := data.classes()
	if classFile != nil {
		classes, err = readClasses(ctx, classFile, t.Rows)
		if err != nil {
			return nil, fmt.Errorf("the classes in %s: %w", table.PrintablePath(filepath.Base(o.Classes)), err)
		}
	}
	drop := o.Missing == "drop"
	if err := firstFault(t, data, classes, drop); err != nil {
		return nil, err
	}

	in := &Instance{Unnamed: true}
	for _, c := range data.measurements {
		in.Columns = append(in.Columns, c.Title())
		in.Unnamed = in.Unnamed && c.Name == ""
	}
	categories := data.With(roles.Category)
	for _, c := range categories[max(0, len(categories)-mostClassAnswers):] {
		in.categories = append(in.categories, c.Ref())
	}
	if drop {
		in.Dropped = incompleteRows(t.Rows, data.measurements, classes)
	}
	if len(in.Dropped) == t.Rows {
		return nil, errors.New("every row has a missing value; set the emptiest columns aside with ignore=")
	}
	classNotes, err := in.setClasses(classes, o.Noise)
	if err != nil {
		return nil, err
	}
	in.Notes = slices.Concat(data.notes(len(in.ClassNames)), classNotes, t.Notes)
	if drop {
		in.Notes = append(in.Notes, fmt.Sprintf("Dropped %d of %d rows for missing values.", len(in.Dropped), t.Rows))
	}
	in.setData(t.Matrix(data.measurements))
	in.Hash = early.of(in.Data)
	return in, nil
}

// setData takes a matrix of all the input's rows, and closes the gaps of those that were dropped.
func (in *Instance) setData(values []float64) {
	width, kept := len(in.Columns), 0
	if len(in.Dropped) > 0 {
		for row := range len(values) / width {
			_, dropped := slices.BinarySearch(in.Dropped, row)
			if !dropped {
				kept += copy(values[kept:], values[row*width:][:width])
			}
		}
		values = values[:kept]
	}
	in.Data = mat.NewDense(len(values)/width, width, values)
}

func incompleteRows(rows int, columns []*table.Column, classes *classColumn) []int {
	gappy := filter.Keep(columns, func(c *table.Column) bool { return len(c.Words) > 0 })
	var incomplete []int
	for row := range rows {
		lacks := func(c *table.Column) bool { return c.Word(row) != nil && c.Word(row).Kind == table.Missing }
		if slices.ContainsFunc(gappy, lacks) || classes != nil && classes.missing[classes.Of[row]] {
			incomplete = append(incomplete, row)
		}
	}
	return incomplete
}

// firstFault explains the earliest cell that stands in the way, if any.
func firstFault(t *table.Table, data *columns, classes *classColumn, drop bool) error {
	var first *table.Word
	var in *table.Column
	for _, c := range data.measurements {
		for i, w := range c.Words {
			usable := !math.IsNaN(w.Value) || drop && w.Kind == table.Missing
			if !usable && (first == nil || w.Row < first.Row) {
				first, in = &c.Words[i], c
			}
		}
	}
	if first != nil {
		return explainFault(t, in, first)
	}
	if classes == nil || drop || !slices.Contains(classes.missing, true) {
		return nil
	}
	row := classes.First[slices.Index(classes.missing, true)]
	dropRows := table.Option("missing", "drop", "to leave out such rows")
	if data.class == nil {
		return table.Ask(fmt.Sprintf("row %d has no class in the file of classes", row+1), dropRows)
	}
	c := data.class.Column
	cause := fmt.Sprintf("%s: the value is missing (%s)", place(t, row, c), table.Quote(c.Text(row)))
	answers := []table.Answer{dropRows, table.Option("class", "none", "to do without the classes")}
	if c.HasGapsBelowNames() {
		answers = slices.Insert(answers, 0, c.FillAnswer())
	}
	return table.Ask(cause, answers...)
}

func place(t *table.Table, row int, c *table.Column) string {
	line := t.Line(row)
	if line > 0 && line != row+1 {
		return fmt.Sprintf("row %d (line %d), %s", row+1, line, c)
	}
	return fmt.Sprintf("row %d, %s", row+1, c)
}

func explainFault(t *table.Table, c *table.Column, w *table.Word) error {
	where, cell := place(t, w.Row, c), table.Quote(w.Text)
	ignore := table.Option("ignore", c.Ref(), "to leave out the column")
	digitsAndMarks := strings.Trim(strings.TrimLeft(w.Text, "+-"), "0123456789.,") == ""
	numbers, missing, _ := c.Tally()
	switch w.Kind {
	case table.Missing:
		answers := []table.Answer{table.Option("missing", "drop", "to leave out such rows"), ignore}
		if missing > numbers {
			slices.Reverse(answers)
		}
		return table.Ask(fmt.Sprintf("%s: the value is missing (%s)", where, cell), answers...)
	case table.TooLarge:
		return fmt.Errorf("%s: %s is too large; values must be finite and at most %g in size", where, cell, largestValue)
	}
	cause := fmt.Sprintf("%s: %s is not a number; correct it if you can", where, cell)
	if digitsAndMarks && strings.ContainsAny(w.Text, ".,") {
		cause = fmt.Sprintf("%s: %s is not written like the other numbers; correct it if you can", where, cell)
	}
	if decimal := table.DecimalIfGrouped(w.Text); decimal != "" {
		return table.Ask(cause, table.Option("decimal", decimal, "if its mark groups thousands"), ignore)
	}
	if w.Count == 1 && numbers > 0 && t.Line(w.Row) > 0 {
		return table.Ask(cause, table.Option("omit", t.Line(w.Row), "to leave out the row"), ignore)
	}
	return table.Ask(cause, ignore, table.Option("class", c.Ref(), "if it holds the classes"))
}

package datasets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/table"
)

// A classColumn holds the class of each row of the input, with a level for each spelling.
type classColumn struct {
	table.Levels
	title string
	// names and missing are by level.
	names   []string
	missing []bool
	// exact says that the format declares the classes, so that no two are the same.
	exact      bool
	overflowed bool
}

func classesIn(c *table.Column) *classColumn {
	classes := &classColumn{Levels: c.Levels(), title: c.Title(), exact: c.Type != table.Undeclared,
		overflowed: c.Overflowed}
	for _, row := range classes.First {
		name, w := c.Text(row), c.Word(row)
		// "None" and "-" are fair names for a class.
		missing := w != nil && w.Kind == table.Missing && !strings.EqualFold(name, "none") && name != "-"
		classes.names = append(classes.names, table.Tidy(name))
		classes.missing = append(classes.missing, missing)
	}
	return classes
}

// key makes one class of "Setosa", "setosa" and "setosa.", but not of short
// codes such as "a" and "A", or "AA" and "Aa".
func (c *classColumn) key(level int32) string {
	const longestCode = 2
	name := norm.NFKC.String(c.names[level])
	switch {
	case c.exact:
		return strconv.Itoa(int(level))
	case len(name) <= longestCode:
		return name
	}
	return table.Fold(name)
}

// setClasses numbers the classes of the rows that are kept, and returns what a user should know of them.
func (in *Instance) setClasses(c *classColumn, noise string) (notes []string, err error) {
	switch {
	case c == nil && noise != "" && noise != "none":
		return nil, fmt.Errorf("noise=%s names a class, but there are no classes; add class= or classes=", noise)
	case c == nil:
		return nil, nil
	case c.overflowed:
		return nil, fmt.Errorf("%s has too many different words to be classes; check the column, or number them", c.title)
	}
	const unseen = -1
	byKey, byLevel := map[string]int{}, slices.Repeat([]int{unseen}, len(c.names))
	var merged []string
	in.ClassColumn, in.Classes = c.title, make([]int, 0, len(c.Of)-len(in.Dropped))
	dropped := in.Dropped
	for row, level := range c.Of {
		if len(dropped) > 0 && dropped[0] == row {
			dropped = dropped[1:]
			continue
		}
		if byLevel[level] == unseen {
			name := c.names[level]
			class, known := byKey[c.key(level)]
			if !known {
				class = len(in.ClassNames)
				byKey[c.key(level)] = class
				in.ClassNames = append(in.ClassNames, name)
			}
			if name != in.ClassNames[class] {
				merged = append(merged, table.Quote(name)+" as "+table.Quote(in.ClassNames[class]))
			}
			byLevel[level] = class
		}
		in.Classes = append(in.Classes, byLevel[level])
	}
	if merged != nil {
		notes = append(notes, "Spellings of one class are merged: "+table.Listed(merged)+".")
	}
	noiseNotes, err := in.setNoise(noise)
	return append(notes, noiseNotes...), err
}

// findNoise returns the class that the option names or else, beside two or more
// others, one called noise or outlier, or -1 beside 0, 1, 2... It is -1 for none.
func findNoise(names []string, option string) (int, error) {
	find := func(wanted ...string) int {
		return slices.IndexFunc(names, func(name string) bool { return slices.Contains(wanted, table.Fold(name)) })
	}
	switch {
	case option != "" && find(table.Fold(option)) >= 0:
		return find(table.Fold(option)), nil
	case option != "" && !strings.EqualFold(option, "none"):
		return 0, fmt.Errorf("noise=%s: there is no such class; choose none, or one of %s", option, table.Listed(names))
	case option != "" || len(names) < 3:
		return -1, nil
	case find("0") >= 0 && find("1") >= 0 && find("2") >= 0 && find("-2") < 0:
		return find("-1", "noise", "outlier", "outliers"), nil
	}
	return find("noise", "outlier", "outliers"), nil
}

func (in *Instance) setNoise(option string) (notes []string, err error) {
	noise, err := findNoise(in.ClassNames, option)
	if err != nil || noise < 0 {
		return nil, err
	}
	if len(in.ClassNames) == 1 {
		return nil, fmt.Errorf("noise=%s: it is the only class; give class=none instead", option)
	}
	in.NoiseName = in.ClassNames[noise]
	in.ClassNames = slices.Delete(in.ClassNames, noise, noise+1)
	rows := 0
	for i, class := range in.Classes {
		if class == noise {
			in.Classes[i] = Noise
			rows++
		} else if class > noise {
			in.Classes[i]--
		}
	}
	note := fmt.Sprintf("The class %s is taken for noise (%s): it is clustered, but counts neither in k nor in the "+
		"scores of agreement. The option noise=none makes it a class.", table.Quote(in.NoiseName), plural.Count(rows, "row"))
	return []string{note}, nil
}

// readClasses reads a file with a class for each of so many rows: in its only
// column, or in the last of two.
func readClasses(ctx context.Context, r io.Reader, rows int) (*classColumn, error) {
	t, err := readTable(ctx, r, table.Options{Layout: table.AutoLayout(), KeepSpaces: true})
	if q, ok := errors.AsType[*table.Question](err); ok { // the options are those of the other file
		return nil, fmt.Errorf("%s; give one class a line", q.Cause)
	}
	if err != nil {
		return nil, err
	}
	if len(t.Columns) > 2 {
		return nil, fmt.Errorf("it has %d columns; give one class a line, alone or after an index", len(t.Columns))
	}
	// Among words, only the count of rows shows that the first is a header.
	last := t.Columns[len(t.Columns)-1]
	if t.Rows == rows+1 && last.Name == "" && last.Word(0) != nil && last.Word(0).Count == 1 {
		t, err = t.Select(func(row int) bool { return row > 0 })
		if err != nil {
			return nil, err
		}
	}
	if t.Rows != rows {
		return nil, fmt.Errorf("there are %d for %d rows; give one class for each row, NA where it is unknown, "+
			"and no number as a header", t.Rows, rows)
	}
	index := t.Columns[0]
	for row := 1; row < rows && len(t.Columns) == 2; row++ {
		if index.Number(row) <= index.Number(row-1) {
			return nil, errors.New("its first column is not in rising order; list the classes in the order of the rows")
		}
	}
	classes := classesIn(t.Columns[len(t.Columns)-1])
	classes.title = "class"
	return classes, nil
}

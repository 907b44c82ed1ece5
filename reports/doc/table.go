package doc

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Table has a caption above it and its notes below. It may have any size:
// LaTeX continues one that is too long, and splits one that is too wide, with
// its leading columns of [Names] in each part.
type Table struct {
	ID      string // names its LaTeX file and label; made safe and unique on output
	Caption Text
	Columns []Column
	Rows    [][]Text
	// GroupStarts lists the rows that start a group. A rule sets a group off,
	// and a page breaks between groups if it can.
	GroupStarts []int
	Notes       []Text
}

// A Column is a table's heading for, and layout of, one cell of each row.
type Column struct {
	Title string
	Kind  Kind
	// Group, if set, is a heading above the titles. Neighbours that have the
	// same one share it.
	Group string
}

// A Kind is what a column holds.
type Kind int

// The kinds of column.
const (
	Numbers Kind = iota // aligned right
	Names               // aligned left, on one line
	Prose               // aligned left, wrapped
)

// Row appends a row. Each cell is anything that [T] accepts.
func (t *Table) Row(cells ...any) {
	row := make([]Text, len(cells))
	for i, cell := range cells {
		row[i] = T(cell)
	}
	t.Rows = append(t.Rows, row)
}

// StartGroup makes the next row the first of a group.
func (t *Table) StartGroup() { t.GroupStarts = append(t.GroupStarts, len(t.Rows)) }

// cell allows for rows that end early.
func (t Table) cell(row, column int) Text {
	if column < len(t.Rows[row]) {
		return t.Rows[row][column]
	}
	return nil
}

// An interval is the rows or columns from one up to, but not including, another.
type interval struct{ from, to int }

func (i interval) size() int { return i.to - i.from }

// rowGroups divides the rows. A table with no groups is one.
func (t Table) rowGroups() []interval {
	var groups []interval
	from := 0
	for to := 1; to <= len(t.Rows); to++ {
		if to == len(t.Rows) || slices.Contains(t.GroupStarts, to) {
			groups = append(groups, interval{from: from, to: to})
			from = to
		}
	}
	return groups
}

// columnGroups divides the columns. One that has no group stands alone.
func (t Table) columnGroups() []interval {
	var groups []interval
	for i, column := range t.Columns {
		if i > 0 && column.Group != "" && column.Group == t.Columns[i-1].Group {
			groups[len(groups)-1].to++
		} else {
			groups = append(groups, interval{from: i, to: i + 1})
		}
	}
	return groups
}

func (t Table) hasColumnGroups() bool {
	return slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Group != "" })
}

// String lays the table out for a terminal, without its caption and notes.
func (t Table) String() string {
	var out strings.Builder
	for _, line := range t.aligned(Text.String) {
		fmt.Fprintln(&out, strings.TrimRight(strings.Join(line, "  "), " "))
	}
	return out.String()
}

// aligned writes one line of headings and the rows, padded to line up as text.
func (t Table) aligned(write func(Text) string) [][]string {
	const mostProsePadding = 30
	lines := make([][]string, 1+len(t.Rows))
	for j, column := range t.Columns {
		heading := T(column.Title)
		if column.Group != "" {
			heading = T(column.Group, ": ", column.Title)
		}
		cells := []string{write(heading)}
		for i := range t.Rows {
			cells = append(cells, write(t.cell(i, j)))
		}
		width := 0
		for _, cell := range cells {
			width = max(width, utf8.RuneCountInString(cell))
		}
		if column.Kind == Prose {
			width = min(width, mostProsePadding)
		}
		format := "%-*s"
		if column.Kind == Numbers {
			format = "%*s"
		}
		for i, cell := range cells {
			lines[i] = append(lines[i], fmt.Sprintf(format, width, cell))
		}
	}
	return lines
}

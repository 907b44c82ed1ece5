package table

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/swarmbench/swarmbench/internal/plural"
)

// A delimited reads the rows of a text whose top has been sorted out.
type delimited struct {
	*builder
	records *scanner
	// margin counts the empty columns on the left.
	margin int
}

func readDelimited(h head, records *scanner, o Options) (*Table, error) {
	records.deviations = o.Deviations
	s, err := findSeparator(h, records, o)
	if err != nil {
		return nil, err
	}
	// A fault further down is reported when it is reached.
	if s.err != nil && len(s.records) < leastRecords {
		return nil, s.err
	}
	if s.width == 0 && !h.whole {
		return nil, records.each(func([]byte) error { return errNoRows }) // unless the line is too long
	}
	if s.width == 0 {
		return nil, errNoRows
	}
	top, err := findTop(s, o)
	if err != nil {
		return nil, err
	}
	d, err := newDelimited(top, records, o)
	if err != nil {
		return nil, err
	}
	comments, err := d.readRows(top.rows[0].line)
	if err != nil {
		return nil, err
	}
	if top.size.line > 0 && top.announces(top.size) != d.Rows {
		return nil, d.wrongSize(top)
	}
	d.noteSkipped(top, comments)
	return d.Table, nil
}

func newDelimited(top *top, records *scanner, o Options) (*delimited, error) {
	if len(top.rows) == 0 {
		return nil, errNoRows
	}
	numeric := top.numericColumns(top.rows)
	n, err := findNotation(top.rows, numeric, top.separator, o.decimalMark())
	if err != nil {
		return nil, err
	}
	names := make([]string, top.width)
	for j := range min(len(top.header), top.width) {
		names[j] = unquoteName(string(top.header[j]))
	}
	isUsed := func(j int) bool {
		return names[j] != "" || slices.ContainsFunc(top.rows, func(r record) bool { return len(r.cell(j)) > 0 })
	}
	d := &delimited{records: records}
	for d.margin < top.width-1 && !isUsed(d.margin) {
		d.margin++
	}
	d.builder = newBuilder(names[d.margin:], n, o)
	for j, c := range d.Columns {
		c.wordy = !numeric[d.margin+j]
	}
	records.separator = top.separator
	return d, nil
}

// unquoteName takes off the quotes that Weka, or a header in a comment, leaves around a name.
func unquoteName(name string) string {
	last := len(name) - 1
	if last > 1 && name[0] == name[last] && (name[0] == '\'' || name[0] == '"') {
		return name[1:last]
	}
	return name
}

// readRows reads from a line to the end, and counts the comments.
func (d *delimited) readRows(firstLine int) (comments int, err error) {
	for d.records.line < firstLine-1 {
		if _, err := d.records.nextLine(); err != nil {
			return 0, err
		}
	}
	end := d.margin + len(d.Columns)
	for {
		cells, comment, err := d.records.next()
		line := d.records.start
		switch {
		case errors.Is(err, io.EOF):
			return comments, nil
		case err != nil:
		case comment && d.couldBeRow(cells):
			cause := fmt.Sprintf("line %d is either a comment or a row named %s, which then needs quotes",
				line, Quote(string(cells[0])))
			err = Ask(cause, Option("omit", line, "if it is a comment"))
		case comment:
			comments++
		case len(cells) < end || filled(cells) > end || filled(cells[:d.margin]) > 0:
			err = d.wrongWidth(len(cells)-d.margin, line)
		default:
			err = d.addRow(cells[d.margin:end], line)
		}
		if err != nil {
			return 0, err
		}
	}
}

// couldBeRow reports whether a comment is just as well a row whose name starts
// with the comment mark.
func (d *delimited) couldBeRow(cells [][]byte) bool {
	if !d.Columns[0].wordy || len(cells) != len(d.Columns) || len(cells[0]) < 2 || isBlank(cells[0][1]) {
		return false
	}
	return !slices.ContainsFunc(d.Columns, func(c *Column) bool { return !c.wordy && !looksNumeric(cells[c.Index]) })
}

func (d *delimited) wrongWidth(cells, line int) error {
	separator := map[byte]string{' ': "a space", '\t': "a tab"}[d.records.separator]
	if separator == "" {
		separator = Quote(string(d.records.separator))
	}
	cause := fmt.Sprintf("line %d has %s, but the table has %s; add or remove a cell, and quote any text that holds %s",
		line, plural.Count(cells, "cell"), plural.Count(len(d.Columns), "column"), separator)
	return Ask(cause, Option("omit", line, "if the line is no row of the table"))
}

func (d *delimited) wrongSize(top *top) error {
	cause := fmt.Sprintf("line %d announces %s, but the file has %s; correct the line, or get the whole file",
		top.size.line, plural.Count(top.announces(top.size), "row"), plural.Count(d.Rows, "row"))
	if top.width == 2 && top.options.Header == "auto" && top.header == nil {
		return Ask(cause, Option("header", "no", "if the line is a row itself"))
	}
	return Ask(cause, Option("omit", top.size.line, "if the line is wrong, and no row is lacking"))
}

func (d *delimited) noteSkipped(top *top, comments int) {
	titles := top.titles
	if len(titles) == 1 {
		d.notef("Skipped line %d as a title.", titles[0].line)
	}
	if len(titles) > 1 {
		d.notef("Skipped lines %d to %d as a title.", titles[0].line, titles[len(titles)-1].line)
	}
	if top.size.line > 0 {
		d.notef("Read line %d as the numbers of rows and columns.", top.size.line)
	}
	if comments > 0 {
		d.notef("Comment lines among the rows: %d.", comments)
	}
	if d.records.cutAny {
		d.notef("What follows a value after ± or in brackets, such as its deviation, is not used.")
	}
}

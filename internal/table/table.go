// Package table turns the bytes of a table, as people really save one, into
// rows of cells. It finds the separator, the decimal mark and the header from
// the first rows, and stops with an [AmbiguousError] where they could be read
// in two ways. It gives the cells no meaning beyond numbers and words.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Limits on what is read. They are far above real use.
const (
	MaxColumns = 100_000
	maxLine    = 16 << 20 // bytes in a row
	MaxCells   = 250_000_000
)

// Header says whether the first row holds names.
type Header int

// The settings of [Options.Header].
const (
	HeaderAuto Header = iota
	HeaderYes
	HeaderNo
)

// Options settle what would otherwise be found from the text.
type Options struct {
	// Separator is ',', ';', '\t', '|', or ' ' for any run of blanks.
	Separator byte
	// Decimal is '.' or ','.
	Decimal byte
	Header  Header
	// IsName, if set, recognises words that head a column, such as "id". One of
	// them makes a header of a first row that otherwise holds numbers.
	IsName func(word string) bool
	// KeepSpaces says that blanks never separate cells.
	KeepSpaces bool
}

// An AmbiguousError is about text that can be read in two ways.
type AmbiguousError struct {
	Line  int
	Cause string
	// Setting names the options that decide, such as "header=yes or header=no".
	Setting string
}

func (e *AmbiguousError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// A Layout is what the start of a table says about all of it.
type Layout struct {
	// Header is nil if the columns have no names. A name may be empty.
	Header []string
	// Numeric tells, for each column, whether it holds numbers.
	Numeric []bool
	// Nominal marks the columns that an ARFF file declares as categories.
	Nominal []bool

	notation
	separator byte
	margin    int // empty columns on the left
	first     int // the line of the first row
	size      *sizeLine
	titles    []int
	comments  int // among the rows
	arff      bool
}

// A sizeLine is a first line of "n d".
type sizeLine struct{ line, rows int }

// Notes says, in sentences, which lines were not read as rows.
func (l *Layout) Notes() []string {
	var notes []string
	if n := len(l.titles); n == 1 {
		notes = append(notes, fmt.Sprintf("Skipped line %d as a title.", l.titles[0]))
	} else if n > 1 {
		notes = append(notes, fmt.Sprintf("Skipped lines %d to %d as a title.", l.titles[0], l.titles[n-1]))
	}
	if l.size != nil {
		notes = append(notes, fmt.Sprintf("Read line %d as the numbers of rows and columns.", l.size.line))
	}
	if l.comments > 0 {
		notes = append(notes, fmt.Sprintf("Comment lines among the rows: %d.", l.comments))
	}
	return notes
}

// A Reader yields the rows of a table one by one, without allocating.
type Reader struct {
	Layout

	records *scanner
	rows    int
	sparse  sparseRows
}

// NewReader reads enough of r, which may be gzipped, to know its layout.
func NewReader(r io.Reader, o Options) (*Reader, error) {
	unpacked, err := Unpack(r)
	if err != nil {
		return nil, err
	}
	text := decode(unpacked)
	head, err := readHead(text)
	if err != nil {
		return nil, err
	}
	t := &Reader{}
	t.records = newScanner(io.MultiReader(bytes.NewReader(head.bytes), text))
	if isARFF(head.bytes) {
		return t, t.readDeclarations()
	}
	if t.Layout, err = sniff(head, o); err != nil {
		return nil, err
	}
	t.records.separator = t.separator
	for t.records.line < t.first-1 {
		if _, err := t.records.nextLine(); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// Line returns the line on which the latest row starts.
func (t *Reader) Line() int { return t.records.start }

// Next returns a cell for each column, or io.EOF after the last row. The cells
// have no quotes or outer blanks, and last until the next call.
func (t *Reader) Next() ([][]byte, error) {
	for {
		cells, comment, err := t.records.next()
		switch {
		case errors.Is(err, io.EOF):
			return nil, t.end()
		case err != nil:
			return nil, err
		case comment && t.couldBeRow(cells):
			return nil, fmt.Errorf("line %d is either a comment or a row named %s; remove it, or put the name in quotes", t.Line(), Quote(cells[0]))
		case comment:
			t.comments++
			continue
		}
		if t.rows++; t.rows > MaxCells/len(t.Numeric) {
			return nil, fmt.Errorf("line %d: the table has more than %d cells, which is the limit; take a sample", t.Line(), MaxCells)
		}
		if t.arff && bytes.HasPrefix(cells[0], []byte("{")) {
			return t.expand(cells)
		}
		return t.fit(cells)
	}
}

// couldBeRow reports whether a comment is just as well a row whose name starts
// with the comment mark.
func (t *Reader) couldBeRow(cells [][]byte) bool {
	last := len(t.Numeric) - 1
	if t.arff || t.Numeric[0] || len(cells) != last+1 || len(cells[0]) < 2 || isBlank(cells[0][1]) {
		return false
	}
	for j, cell := range cells {
		if t.Numeric[j] && !looksNumeric(cell) {
			return false
		}
	}
	return true
}

// fit checks the width of a row, and takes off its empty ends.
func (t *Reader) fit(cells [][]byte) ([][]byte, error) {
	end := t.margin + len(t.Numeric)
	if len(cells) < end || filled(cells) > end || filled(cells[:t.margin]) > 0 {
		return nil, fmt.Errorf("line %d has %s, but the table has %s; add or remove a cell, and quote any text that holds %s",
			t.Line(), count(len(cells)-t.margin, "cell"), count(len(t.Numeric), "column"), separatorName(t.separator))
	}
	return cells[t.margin:end], nil
}

func (t *Reader) end() error {
	if t.size != nil && t.size.rows != t.rows {
		return t.size.mismatch(t.rows)
	}
	if t.rows == 0 {
		return errNoRows
	}
	return io.EOF
}

func (s *sizeLine) mismatch(rows int) error {
	cause := fmt.Sprintf("it announces %s, but the file has %d after it; correct the line, or get the whole file", count(s.rows, "row"), rows)
	return &AmbiguousError{s.line, cause, "header=no, if the line is a row itself"}
}

var errNoRows = errors.New("there are no rows of data in it")

// Quote shows a cell in a message, cut short if it is long.
func Quote(cell []byte) string {
	const longest = 40
	if len(cell) > longest {
		return fmt.Sprintf("%q...", bytes.ToValidUTF8(cell[:longest], nil))
	}
	return fmt.Sprintf("%q", cell)
}

func texts(cells [][]byte) []string {
	out := make([]string, len(cells))
	for j, cell := range cells {
		out[j] = string(cell)
	}
	return out
}

// filled returns the number of cells up to the last that is not empty.
func filled(cells [][]byte) int {
	n := len(cells)
	for n > 0 && len(cells[n-1]) == 0 {
		n--
	}
	return n
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func separatorName(separator byte) string {
	switch separator {
	case ' ':
		return "a space"
	case '\t':
		return "a tab"
	}
	return fmt.Sprintf("%q", string(separator))
}

// Package table reads a file of any format that swarmbench takes into columns of
// numbers and words: delimited text, ARFF, TSPLIB, LIBSVM, Excel workbooks, and
// NumPy's .npy and .npz.
//
// [Open] unpacks a stream and [File.Read] makes a [Table] of it. The separator,
// the decimal mark and the header of delimited text are found from its first
// rows, by [LineRules]. What they do not settle is a [Question]. What a column
// is for is left to package roles.
package table

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sort"
)

// Limits on what is read, in every format. They are far above real use.
const (
	MaxColumns = 100_000
	MaxCells   = 250_000_000
	maxLine    = 16 << 20 // bytes in a row
	// MaxHeldBytes limits what is held in memory as it stands: the text under
	// [Options.KeepText], a workbook, or an archive that comes through a pipe.
	MaxHeldBytes = 1 << 30
)

// Layout holds the options by which a user settles how a file is laid out.
type Layout struct {
	Header  string `param:"header" choices:"auto,yes,no" help:"whether the first row holds names"`
	Sep     string `param:"sep" choices:"auto,comma,semicolon,tab,space,pipe" help:"what separates the cells"`
	Decimal string `param:"decimal" choices:"auto,point,comma" help:"the decimal mark"`
	Omit    string `param:"omit" help:"lines to leave out, such as 2 or 1-3+152"`
	Fill    string `param:"fill" help:"columns in which an empty cell repeats the one above"`
	Sheet   string `param:"sheet" help:"the sheet of a workbook, by name or number"`
	Array   string `param:"array" help:"the array of an .npz file, by name"`
}

// AutoLayout leaves everything to be found from the file.
func AutoLayout() Layout { return Layout{Header: "auto", Sep: "auto", Decimal: "auto"} }

func (l Layout) separator() byte {
	return map[string]byte{"comma": ',', "semicolon": ';', "tab": '\t', "space": ' ', "pipe": '|'}[l.Sep]
}

func (l Layout) decimalMark() byte { return map[string]byte{"point": '.', "comma": ','}[l.Decimal] }

// Options say how to read a file.
type Options struct {
	Layout
	// IsName, if set, recognises words that head a column, such as "id". One of
	// them makes a header of a first row that otherwise holds numbers.
	IsName func(word string) bool
	// KeepSpaces says that blanks never separate cells.
	KeepSpaces bool
	// KeepText keeps numbers as they are written, for [Column.Text].
	KeepText bool
	// Deviations reads "1.5 ± 0.2" and "1.5 (0.2)" as 1.5.
	Deviations bool
	// Largest, unless it is 0, makes a larger number a word of the kind [TooLarge].
	Largest float64
	// Watch, if set, is given the rows of a NumPy array as they arrive, in order
	// and in parts, provided that [Table.Matrix] could return that very memory.
	Watch func(part []float64, width int)
}

// A Table is all that a file holds.
type Table struct {
	Columns []*Column
	Rows    int
	// Notes tell, in sentences, what was skipped or assumed.
	Notes []string

	notation notation
	options  Options
	// jumps lists the rows that are not on the line after the previous row.
	jumps []jump
}

type jump struct{ row, line int }

// Line returns the line on which a row starts, or 0 if the format has no lines.
func (t *Table) Line(row int) int {
	i := sort.Search(len(t.jumps), func(i int) bool { return t.jumps[i].row > row })
	if i == 0 {
		return 0
	}
	return t.jumps[i-1].line + row - t.jumps[i-1].row
}

func (t *Table) notef(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

var errNoRows = errors.New("there are no rows of data in it")

// A File is an unpacked stream of which only the start has been read.
type File struct {
	ctx context.Context //nolint:containedctx // it lasts for one reading
	// stream is the rest of the content, after head.
	stream *bufio.Reader
	// whole gives all the content at once, if it is a plain file on a disk.
	whole *io.SectionReader
	// magic starts a binary format, and is empty for text.
	magic string
	head  head
}

const (
	npyMagic = "\x93NUMPY"
	zipMagic = "PK\x03\x04"
	oleMagic = "\xd0\xcf\x11\xe0"
)

// Open starts to read r, which may be gzipped. Reading ends when ctx does.
func Open(ctx context.Context, r io.Reader) (*File, error) {
	f := &File{ctx: ctx, whole: section(r)}
	var gzipped bool
	var err error
	f.stream, gzipped, err = unpack(interruptible{ctx: ctx, r: r, mayBlock: f.whole == nil})
	if err != nil {
		return nil, err
	}
	if gzipped {
		f.whole = nil
	}
	start, _ := f.stream.Peek(len(npyMagic)) // whoever reads on meets any error again
	for _, magic := range []string{npyMagic, zipMagic, oleMagic} {
		if bytes.HasPrefix(start, []byte(magic)) {
			f.magic = magic
			return f, nil
		}
	}
	return f, f.startText(decode(f.stream))
}

func (f *File) startText(text io.Reader) (err error) {
	f.stream = bufio.NewReader(text)
	f.head, err = readHead(f.stream)
	return err
}

// Head returns the first megabyte or so of a text, or nil for a binary format.
func (f *File) Head() []byte { return f.head.bytes }

// EachLine calls visit with each line of a text, numbered from 1, in place of [File.Read].
func (f *File) EachLine(visit func(line []byte, number int) error) error {
	lines := f.lines()
	return lines.each(func(line []byte) error { return visit(line, lines.line) })
}

func (f *File) lines() *scanner {
	return newScanner(io.MultiReader(bytes.NewReader(f.head.bytes), f.stream))
}

// Read reads the whole table. The content decides the format.
func (f *File) Read(o Options) (*Table, error) {
	t, err := f.read(o)
	if err != nil {
		return nil, err
	}
	if t.Rows == 0 {
		return nil, errNoRows
	}
	return t, t.fillDown(o.Fill)
}

func (f *File) read(o Options) (*Table, error) {
	if f.magic == zipMagic {
		return f.readArchive(o)
	}
	switch {
	case f.magic == oleMagic:
		return nil, errors.New("it is an .xls workbook, or one with a password; save it as .xlsx without one, or as CSV")
	case o.Sheet != "":
		return nil, errNoWorkbook
	case o.Array != "":
		return nil, errNoArchive
	case f.magic == npyMagic:
		return f.readNPY(o)
	}
	lines := f.lines()
	var err error
	lines.omitted, err = parseLines(o.Omit)
	switch {
	case err != nil:
		return nil, err
	case bytes.Contains(f.head.bytes, []byte(`\begin{tabular`)):
		return nil, errors.New("it is a table in LaTeX; keep only its rows, with commas between the cells")
	case isARFF(f.head.bytes):
		return readARFF(lines, o)
	case isTSPLIB(f.head.bytes):
		return readTSPLIB(lines, o)
	case isLIBSVM(f.head.bytes):
		return readLIBSVM(lines, o)
	}
	return readDelimited(f.head, lines, o)
}

// checkSize refuses a table that is past the limits.
func checkSize(rows, columns int) error {
	if columns > MaxColumns {
		return fmt.Errorf("the table has more than %d columns, which is the limit", MaxColumns)
	}
	if rows > MaxCells/max(1, columns) {
		return fmt.Errorf("the table has more than %d cells, which is the limit; take a sample", MaxCells)
	}
	return nil
}

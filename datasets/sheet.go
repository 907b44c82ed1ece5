package datasets

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/swarmbench/swarmbench/internal/table"
)

// A sheet is all that a file holds, before its columns have their roles. Faults
// wait in their columns, since one in an unused column does no harm.
type sheet struct {
	columns []*column
	rows    int
	notes   []string
	class   *column

	// The value of a row and a slot is at row*rowStep + slot*slotStep. It is NaN
	// where the cell has a fault.
	values            chunks
	rowStep, slotStep int
}

func (s *sheet) at(row int, c *column) float64 { return s.values.at(row*s.rowStep + c.slot*s.slotStep) }

// A column holds numbers in a slot of its sheet, or else words.
type column struct {
	index int
	name  string
	role  role
	slot  int
	words *words
	// An ARFF file declares the kind of a column, which may be a list of categories.
	declared, nominal bool

	missing, invalid *fault // the first of each
}

func (c *column) title() string {
	if c.name == "" {
		return placeName(c.index)
	}
	return c.name
}

func placeName(index int) string { return "x" + strconv.Itoa(index+1) }

// place is how a message points at the column.
func (c *column) place() string {
	if c.name == "" {
		return strconv.Itoa(c.index + 1)
	}
	return fmt.Sprintf("%d (%s)", c.index+1, shorten(c.name))
}

func (c *column) record(f fault) {
	first := &c.invalid
	if errors.Is(f.err, table.ErrMissing) {
		first = &c.missing
	}
	if *first == nil {
		kept := f
		*first = &kept
	}
}

// chunks is a list of values that grows without being copied.
type chunks struct {
	full [][]float64
	last []float64
}

const chunkSize = 1 << 13

func (c *chunks) add(v float64) {
	if len(c.last) == chunkSize {
		c.full, c.last = append(c.full, c.last), make([]float64, 0, chunkSize)
	}
	c.last = append(c.last, v)
}

func (c *chunks) len() int { return len(c.full)*chunkSize + len(c.last) }

func (c *chunks) at(i int) float64 {
	if chunk := uint(i) / chunkSize; chunk < uint(len(c.full)) {
		return c.full[chunk][uint(i)%chunkSize]
	}
	return c.last[uint(i)%chunkSize]
}

// newSheet makes the columns, and marks those that the options name.
func newSheet(width int, header []string, chosen selection) (*sheet, error) {
	s := &sheet{columns: make([]*column, width), slotStep: 1}
	for j := range s.columns {
		s.columns[j] = &column{index: j}
		if header != nil {
			s.columns[j].name = printable(header[j])
		}
	}
	return s, s.choose(chosen)
}

// printable makes a file's text fit for a terminal and for JSON.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func readText(t *table.Reader, chosen selection) (*sheet, error) {
	s, err := newSheet(len(t.Numeric), t.Header, chosen)
	if err != nil {
		return nil, err
	}
	for j, c := range s.columns {
		c.declared, c.nominal = t.Nominal != nil, t.Nominal != nil && t.Nominal[j]
		// A column named "class" may hold 1, 2 and "other".
		if c.role == feature || t.Numeric[j] && c.role != class && (c.role == aside || meaningOf(c.name) != className) {
			c.slot, s.rowStep = s.rowStep, s.rowStep+1
		} else {
			c.words = newWords(c.role == class || meaningOf(c.name) == className)
		}
	}
	for ; ; s.rows++ {
		cells, err := t.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for j, c := range s.columns {
			if c.words != nil {
				c.addWord(cells[j], s.rows, t)
				continue
			}
			v, err := t.Parse(cells[j])
			if err == nil && math.Abs(v) > largestValue {
				err = errTooLarge
			}
			if err != nil {
				c.record(fault{s.rows, t.Line(), string(cells[j]), err})
				v = math.NaN()
			}
			s.values.add(v)
		}
	}
	s.notes = t.Notes()
	return s, s.checkForTotals(t.Line())
}

func (c *column) addWord(cell []byte, row int, t *table.Reader) {
	// "None" and "-" are fair names for a class.
	if table.IsMissing(cell) && !strings.EqualFold(string(cell), "none") && string(cell) != "-" {
		if c.words.addMissing(); c.missing == nil {
			c.record(fault{row, t.Line(), string(cell), table.ErrMissing})
		}
		return
	}
	if c.words.add(cell) {
		return
	}
	if v, err := t.Parse(cell); err == nil {
		c.words.addNew(cell, formatClass(v))
	} else {
		c.words.addNew(cell, printable(string(cell)))
	}
	if c.invalid == nil {
		c.record(fault{row, t.Line(), string(cell), table.ErrNotNumber})
	}
}

func formatClass(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 64) }

// checkForTotals refuses a spreadsheet's last row of sums, which would pass for a point.
func (s *sheet) checkForTotals(lastLine int) error {
	totals := []string{"total", "totals", "grand total", "sum", "mean", "average"}
	for _, c := range s.columns {
		word, line := "", lastLine
		if c.words != nil && c.words.lastIsNew {
			word = string(c.words.last)
		} else if c.words == nil && c.invalid != nil && math.IsNaN(s.at(s.rows-1, c)) {
			word, line = c.invalid.cell, c.invalid.line
		}
		if slices.Contains(totals, strings.ToLower(strings.TrimSuffix(word, ":"))) {
			return fmt.Errorf("line %d is a row of %q, not a point; remove it, or put # before it", line, word)
		}
	}
	return nil
}

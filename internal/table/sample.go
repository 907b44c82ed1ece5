package table

import (
	"bytes"
	"errors"
	"io"
)

// The layout is found from so many records, or fewer where they are wide.
const (
	sampleRecords = 1000
	sampleCells   = 50_000
	leastRecords  = 16
)

// A record is a row, header, title or comment of the sample.
type record struct {
	line  int
	text  []byte // the line as it stands
	cells [][]byte
	// Of the cells, so many are not empty, look like numbers, and have a decimal mark too.
	given, numbers, fractions int
	// comment is the comment on the line above, if any.
	comment *record
}

func (r record) cell(j int) []byte {
	if j < len(r.cells) {
		return r.cells[j]
	}
	return nil
}

func (r record) hasFractions() bool { return r.fractions > 0 }

// newRecord copies cells out of the scanner.
func newRecord(line int, cells [][]byte) record {
	r := record{line: line, cells: make([][]byte, len(cells))}
	for j, cell := range cells {
		r.cells[j] = bytes.Clone(cell)
		r.given += min(1, len(cell))
		if !looksNumeric(cell) {
			continue
		}
		r.numbers++
		if bytes.ContainsAny(cell, ".,") || bytes.Contains(cell, []byte("e-")) {
			r.fractions++
		}
	}
	return r
}

// A sample is the first records, as one separator splits them.
type sample struct {
	separator byte
	records   []record
	complete  bool  // it is the whole table
	err       error // what ended it early

	width   int // the usual number of cells
	split   int // records in which the separator occurs
	fitting int // records of the usual width
	rows    int // of those, the ones with any number
	numbers int // cells in them that are numbers
	digits  int // in those numbers
}

func (s *sample) fits(r record) bool { return len(r.cells) >= s.width && filled(r.cells) <= s.width }

// takeSample reads a head as the scanner like would, but for the separator.
func takeSample(h head, like *scanner, separator byte) *sample {
	text := h.bytes
	if !h.whole {
		text = text[:max(0, bytes.LastIndexAny(text, "\r\n"))]
	}
	scan := newScanner(bytes.NewReader(text))
	scan.separator, scan.omitted, scan.deviations = separator, like.omitted, like.deviations
	s := &sample{separator: separator}
	var above *record
	for held := 0; len(s.records) < leastRecords || len(s.records) < sampleRecords && held < sampleCells; {
		cells, comment, err := scan.next()
		if errors.As(err, new(quoteError)) && scan.line == scan.start {
			// It may be a title. If it is a row, reading it will fail.
			cells, err = [][]byte{[]byte(`"`)}, nil
		}
		if errors.Is(err, io.EOF) {
			s.complete = h.whole
			break
		}
		if err != nil {
			s.err = err
			break
		}
		if comment {
			above = new(newRecord(scan.start, withoutMark(cells, separator)))
			continue
		}
		r := newRecord(scan.start, cells)
		if above != nil && above.line+1 == r.line {
			r.comment = above
		}
		r.text = bytes.Clone(scan.lines.Bytes())
		s.records = append(s.records, r)
		held += len(cells)
	}
	s.measure()
	return s
}

// withoutMark takes the mark off the cells of a comment.
func withoutMark(cells [][]byte, separator byte) [][]byte {
	cells[0] = trim(bytes.TrimLeft(cells[0], "#%/"))
	if len(cells[0]) == 0 && separator == ' ' {
		return cells[1:]
	}
	return cells
}

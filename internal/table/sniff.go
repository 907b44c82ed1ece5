package table

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// The layout is found from so many records, or fewer where they are wide.
const (
	sampleRecords = 1000
	sampleCells   = 50_000
	leastRecords  = 16
)

// A record is a row, header, title or comment of the sample.
type record struct {
	line    int
	text    []byte // the line as it stands
	cells   [][]byte
	numbers int // how many of the cells look like one
	// comment is the comment just above, if any.
	comment *record
}

func (r record) cell(j int) []byte {
	if j < len(r.cells) {
		return r.cells[j]
	}
	return nil
}

// newRecord copies cells out of the scanner.
func newRecord(line int, cells [][]byte) record {
	r := record{line: line, cells: make([][]byte, len(cells))}
	for j, cell := range cells {
		r.cells[j] = bytes.Clone(cell)
		if looksNumeric(cell) {
			r.numbers++
		}
	}
	return r
}

// A sample is the first records, as one separator splits them.
type sample struct {
	separator byte
	records   []record
	whole     bool  // it is the whole table
	width     int   // the usual number of cells
	err       error // what ended it early

	fitting int // records of the usual width
	rows    int // of those, the ones with any number
	numbers int // cells in them that are numbers
	digits  int // in those numbers
	split   int // records in which the separator occurs
}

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
			s.whole = h.whole
			break
		}
		if err != nil {
			s.err = err
			break
		}
		r := newRecord(scan.start, cells)
		if comment {
			above = &r
			continue
		}
		r.text, r.comment, above = bytes.Clone(scan.lines.Bytes()), above, nil
		s.records = append(s.records, r)
		held += len(cells)
	}
	s.findWidth()
	s.score()
	return s
}

// findWidth takes the commonest width, preferring records with numbers and
// then later ones, less the columns on the right that are always empty.
func (s *sample) findWidth() {
	votes, commonest := map[int]int{}, 0
	for _, r := range s.records {
		n := len(r.cells)
		votes[n] += 1 + sampleRecords*min(1, r.numbers)
		if votes[n] >= votes[commonest] {
			commonest = n
		}
	}
	for _, r := range s.records {
		if filled(r.cells) <= commonest {
			s.width = max(s.width, filled(r.cells))
		}
	}
}

func (s *sample) fits(r record) bool { return len(r.cells) >= s.width && filled(r.cells) <= s.width }

// score counts how well the separator explains the sample.
func (s *sample) score() {
	for _, r := range s.records {
		s.split += min(1, len(r.cells)-1)
		if !s.fits(r) {
			continue
		}
		s.fitting++
		s.rows += min(1, r.numbers)
		s.numbers += r.numbers
		for _, cell := range r.cells {
			// "1 234" is a number only once blanks are known not to separate.
			if looksNumeric(cell) && (s.separator != ',' || bytes.IndexByte(cell, ' ') < 0) {
				s.digits += countDigits(cell)
			}
		}
	}
}

// findSeparator takes the separator that leaves the most digits in numbers.
// The order settles ties, so that "1,5;2,5" and "1,5 2,5" hold two numbers.
func findSeparator(h head, like *scanner, o Options) *sample {
	if o.separator() != 0 {
		return takeSample(h, like, o.separator())
	}
	var best, failed *sample
	for _, separator := range []byte("\t;|,") {
		if bytes.IndexByte(h.bytes, separator) < 0 {
			continue
		}
		s := takeSample(h, like, separator)
		if s.err != nil && failed == nil {
			failed = s
		}
		if s.separates() && (best == nil || s.digits > best.digits) {
			best = s
		}
	}
	mayBeBlanks := !o.KeepSpaces && bytes.ContainsAny(h.bytes, " \t")
	switch {
	case best == nil && failed != nil:
		return failed
	case best == nil && !mayBeBlanks:
		return takeSample(h, like, '\t')
	case !mayBeBlanks:
		return best
	}
	blanks := takeSample(h, like, ' ')
	if best == nil || blanks.beat(best) {
		return blanks
	}
	return best
}

// separates is false for a rare mark, and for one name above numbers with and without decimal commas.
func (s *sample) separates() bool {
	if s.width <= 1 && 2*s.split <= len(s.records) {
		return false
	}
	if s.separator != ',' || len(s.records[0].cells) > 1 || s.records[0].numbers > 0 {
		return true
	}
	isWhole := func(r record) bool { return len(r.cells) == 1 && r.numbers == 1 }
	isNoNumber := func(r record) bool { return !notation{decimal: ','}.reads(r.text) }
	return !slices.ContainsFunc(s.records[1:], isWhole) || slices.ContainsFunc(s.records[1:], isNoNumber)
}

// beat reports whether blanks beat a separator. They need clear grounds, since
// names such as "Sample 12" hold blanks and digits too.
func (s *sample) beat(other *sample) bool {
	if other.separator == '\t' && s.fitting > other.fitting {
		// Tabs that only align come in any number.
		return slices.ContainsFunc(other.records, func(r record) bool { return r.numbers > 0 && !other.fits(r) })
	}
	decimalCommas := other.separator == ',' && s.numbers > s.rows && s.fitting >= other.fitting
	return s.digits > other.digits && (other.numbers == 0 || decimalCommas)
}

// numericColumns takes a column for numeric if it has at least as many numbers
// as different words.
func (s *sample) numericColumns(rows []record) []bool {
	numeric := make([]bool, s.width)
	words := map[string]bool{}
	for j := range numeric {
		numbers := 0
		clear(words)
		for _, r := range rows {
			switch {
			case !s.fits(r) || isMissing(r.cells[j]):
			case r.numbers == s.width || looksNumeric(r.cells[j]):
				numbers++
			default:
				words[string(r.cells[j])] = true
			}
		}
		numeric[j] = numbers > 0 && numbers >= len(words)
	}
	return numeric
}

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

// A sample is the first records, as one separator splits them.
type sample struct {
	separator byte
	records   []record
	whole     bool  // it is the whole table
	width     int   // the usual number of cells
	err       error // what ended it early
}

func takeSample(h head, separator byte) *sample {
	text := h.bytes
	if end := bytes.LastIndexAny(text, "\r\n"); !h.whole && end >= 0 {
		text = text[:end]
	}
	s, scan := &sample{separator: separator}, newScanner(bytes.NewReader(text))
	scan.separator = separator
	var above *record
	for held := 0; len(s.records) < sampleRecords && (held < sampleCells || len(s.records) < leastRecords); {
		cells, comment, err := scan.next()
		if errors.As(err, new(quoteError)) && scan.line == scan.start {
			// It may be a title. If it is a row, reading it will fail.
			cells, err = [][]byte{[]byte(`"`)}, nil
		}
		if err != nil {
			if s.whole = errors.Is(err, io.EOF) && h.whole; !errors.Is(err, io.EOF) {
				s.err = err
			}
			break
		}
		if comment && len(s.records) >= leastRecords {
			continue
		}
		r := keep(scan.start, cells)
		if comment {
			above = &r
			continue
		}
		r.comment, above = above, nil
		s.records, held = append(s.records, r), held+len(cells)
	}
	s.width = s.usualWidth()
	return s
}

// keep copies a record out of the scanner.
func keep(line int, cells [][]byte) record {
	r := record{line: line, cells: make([][]byte, len(cells))}
	text := slices.Concat(cells...)
	for j, cell := range cells {
		r.cells[j], text = text[:len(cell):len(cell)], text[len(cell):]
		if looksNumeric(cell) {
			r.numbers++
		}
	}
	return r
}

// usualWidth returns the commonest width, preferring records with numbers and
// then later ones, less the columns on the right that are always empty.
func (s *sample) usualWidth() int {
	votes, width, used := map[int]int{}, 0, 0
	for _, r := range s.records {
		n := len(r.cells)
		if votes[n]++; r.numbers > 0 {
			votes[n] += sampleRecords
		}
		if votes[n] >= votes[width] {
			width = n
		}
	}
	for _, r := range s.records {
		if n := filled(r.cells); n <= width {
			used = max(used, n)
		}
	}
	return used
}

func (s *sample) fits(r record) bool { return len(r.cells) >= s.width && filled(r.cells) <= s.width }

// A score says how well a separator explains a sample.
type score struct {
	fitting int // records of the usual width
	rows    int // of those, the ones with any number
	numbers int // cells in them that are numbers
	digits  int // in those numbers
	split   int // records in which the separator occurs
}

func (s *sample) score() score {
	var sc score
	for _, r := range s.records {
		if len(r.cells) > 1 {
			sc.split++
		}
		if !s.fits(r) {
			continue
		}
		sc.fitting, sc.rows, sc.numbers = sc.fitting+1, sc.rows+min(1, r.numbers), sc.numbers+r.numbers
		for _, cell := range r.cells {
			// "1 234" is a number only once blanks are known not to separate.
			if r.numbers > 0 && (s.separator != ',' || bytes.IndexByte(cell, ' ') < 0) && looksNumeric(cell) {
				for _, c := range cell {
					if c-'0' <= 9 {
						sc.digits++
					}
				}
			}
		}
	}
	return sc
}

// findSeparator takes the separator that leaves the most digits in numbers.
// The order settles ties, so that "1,5;2,5" and "1,5 2,5" hold two numbers.
func findSeparator(h head, o Options) *sample {
	if o.Separator != 0 {
		return takeSample(h, o.Separator)
	}
	var best, failed *sample
	var top score
	for _, separator := range []byte("\t;|,") {
		if bytes.IndexByte(h.bytes, separator) < 0 {
			continue
		}
		s := takeSample(h, separator)
		sc := s.score()
		if s.err != nil && failed == nil {
			failed = s
		}
		if (s.width > 1 || 2*sc.split > len(s.records)) && !s.isOneColumn() && (best == nil || sc.digits > top.digits) {
			best, top = s, sc
		}
	}
	if best == nil && failed != nil {
		return failed
	}
	if o.KeepSpaces || !bytes.ContainsAny(h.bytes, " \t") {
		if best == nil {
			return takeSample(h, '\t')
		}
		return best
	}
	blanks := takeSample(h, ' ')
	if sc := blanks.score(); best == nil || blanksWin(sc, top, best) {
		return blanks
	}
	return best
}

// isOneColumn recognises one name above numbers with and without decimal commas.
func (s *sample) isOneColumn() bool {
	if s.separator != ',' || len(s.records[0].cells) > 1 || s.records[0].numbers > 0 {
		return false
	}
	rows := s.records[1:]
	return slices.ContainsFunc(rows, func(r record) bool { return len(r.cells) == 1 && r.numbers == 1 }) &&
		!slices.ContainsFunc(rows, func(r record) bool { return !notation{decimal: ','}.reads(bytes.Join(r.cells, []byte(","))) })
}

// blanksWin reports whether blanks beat a separator. They need clear grounds,
// since names such as "Sample 12" hold blanks and digits too.
func blanksWin(blanks, other score, s *sample) bool {
	if s.separator == '\t' && slices.ContainsFunc(s.records, func(r record) bool { return r.numbers > 0 && !s.fits(r) }) {
		// Tabs that only align come in any number.
		return blanks.fitting > other.fitting
	}
	return blanks.digits > other.digits && (other.numbers == 0 || s.separator == ',' && blanks.numbers > blanks.rows && blanks.fitting >= other.fitting)
}

// numericColumns takes a column for numeric if it has at least as many numbers
// as different words, so that stray words in it are reported.
func (s *sample) numericColumns(rows []record) []bool {
	numeric := make([]bool, s.width)
	words := map[string]bool{}
	for j := range numeric {
		numbers := 0
		clear(words)
		for _, r := range rows {
			switch cell := r.cell(j); {
			case !s.fits(r) || IsMissing(cell):
			case r.numbers == s.width || looksNumeric(cell):
				numbers++
			default:
				words[string(cell)] = true
			}
		}
		numeric[j] = numbers > 0 && numbers >= len(words)
	}
	return numeric
}

func sniff(h head, o Options) (Layout, error) {
	s := findSeparator(h, o)
	// A fault further down is reported when it is reached.
	if s.err != nil && len(s.records) < leastRecords {
		return Layout{}, s.err
	}
	if len(s.records) == 0 || s.width == 0 {
		return Layout{}, errNoRows
	}
	top := &topFinder{sample: s, options: o, text: h.bytes}
	if err := top.find(); err != nil {
		return Layout{}, err
	}
	l, rows := top.layout, s.records[top.body:]
	if len(rows) == 0 {
		return Layout{}, errNoRows
	}
	l.separator, l.first, l.Numeric = s.separator, rows[0].line, s.numericColumns(rows)
	var err error
	if l.notation, err = findNotation(rows, l.Numeric, s.separator, o.Decimal); err != nil {
		return Layout{}, err
	}
	for l.margin < s.width-1 && (l.Header == nil || l.Header[l.margin] == "") &&
		!slices.ContainsFunc(rows, func(r record) bool { return len(r.cell(l.margin)) > 0 }) {
		l.margin++
	}
	if l.Numeric = l.Numeric[l.margin:]; l.Header != nil {
		l.Header = l.Header[l.margin:]
	}
	return l, nil
}

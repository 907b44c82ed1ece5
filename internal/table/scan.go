package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

// A scanner splits text into records of cells.
type scanner struct {
	lines     *bufio.Scanner
	separator byte
	omitted   lineSet
	// deviations cuts "± 0.2" or "(0.2)" off a number, and cutAny says that it has.
	deviations, cutAny bool

	line, start int // the latest line read, and the first of the latest record
	cells       [][]byte
	unquoted    []byte // holds the cells of a record with quotes
}

func newScanner(r io.Reader) *scanner {
	s := &scanner{lines: bufio.NewScanner(filler{r})}
	s.lines.Buffer(make([]byte, bufferSize), maxLine)
	s.lines.Split(splitLines)
	return s
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	const window = 1024 // or text with one kind of ending is searched to its end for the other
	for from := 0; from < len(data); from += window {
		part := data[from:min(from+window, len(data))]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		cr := bytes.IndexByte(part, '\r')
		if cr >= 0 {
			end = cr
		}
		if end < 0 {
			continue
		}
		end += from
		if end+1 == len(data) && data[end] == '\r' && !atEOF {
			return 0, nil, nil
		}
		if bytes.HasPrefix(data[end:], []byte("\r\n")) {
			return end + 2, data[:end], nil
		}
		return end + 1, data[:end], nil
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// nextLine returns io.EOF after the last line. An omitted line comes back empty.
func (s *scanner) nextLine() ([]byte, error) {
	scanned := s.lines.Scan()
	err := s.lines.Err()
	switch {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("line %d is longer than %d MB, which is the limit; put each row on a line of its own",
			s.line+1, maxLine>>20)
	case err != nil:
		return nil, err
	case !scanned:
		return nil, io.EOF
	}
	s.line++
	if s.omitted.has(s.line) {
		return nil, nil
	}
	return s.lines.Bytes(), nil
}

// each visits the remaining lines, until visit returns an error. One of io.EOF only ends the visits.
func (s *scanner) each(visit func(line []byte) error) error {
	for {
		line, err := s.nextLine()
		if err == nil {
			err = visit(line)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// firstLines returns up to n lines of a text that are neither empty nor comments.
func firstLines(text []byte, n int) [][]byte {
	var lines [][]byte
	for len(text) > 0 && len(lines) < n {
		advance, line, _ := splitLines(text, true)
		text = text[advance:]
		line = trim(line)
		if len(line) > 0 && !isComment(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// next returns the next record that is not empty. A comment is split too, as it
// may be a header. The cells have no quotes or outer blanks, and last until the next call.
func (s *scanner) next() (cells [][]byte, comment bool, err error) {
	for {
		line, err := s.nextLine()
		if err != nil {
			return nil, false, err
		}
		s.start, s.cells = s.line, s.cells[:0]
		comment = isComment(line)
		if !comment && bytes.IndexByte(line, '"') >= 0 {
			err = s.splitQuoted(line)
		} else {
			s.split(line)
		}
		if err == nil && len(s.cells) > MaxColumns {
			err = fmt.Errorf("line %d has more than %d cells, which is the limit; put each row on a line of its own",
				s.start, MaxColumns)
		}
		if s.deviations && mayHaveDeviation(line) {
			s.cutDeviations()
		}
		if err != nil || filled(s.cells) > 0 {
			return s.cells, comment, err
		}
	}
}

func mayHaveDeviation(line []byte) bool {
	const endOfPlusMinus = 0xb1 // the second byte of ±
	return bytes.IndexByte(line, endOfPlusMinus) >= 0 || bytes.IndexByte(line, '+') >= 0 || bytes.IndexByte(line, '(') >= 0
}

func (s *scanner) cutDeviations() {
	for j, cell := range s.cells {
		for _, mark := range []string{"±", "+/-", "+-", "("} {
			value, deviation, found := bytes.Cut(cell, []byte(mark))
			deviation = bytes.Trim(deviation, " ±)")
			if found && looksNumeric(trim(value)) && looksNumeric(trim(deviation)) {
				s.cells[j] = trim(value)
				s.cutAny = true
			}
		}
	}
}

// filled returns the number of cells up to the last that is not empty.
func filled(cells [][]byte) int {
	n := len(cells)
	for n > 0 && len(cells[n-1]) == 0 {
		n--
	}
	return n
}

func (s *scanner) split(line []byte) {
	for more := true; more && len(s.cells) <= MaxColumns; {
		var cell []byte
		cell, line, more = s.cut(line)
		s.cells = append(s.cells, cell)
	}
}

// cut takes a cell without quotes off a line.
func (s *scanner) cut(line []byte) (cell, rest []byte, more bool) {
	if s.separator == ' ' {
		line = s.skipBlanks(line)
		end := 0
		for end < len(line) && !isBlank(line[end]) {
			end++
		}
		rest = s.skipBlanks(line[end:])
		return line[:end], rest, len(rest) > 0
	}
	end := bytes.IndexByte(line, s.separator)
	if end < 0 {
		return trim(line), nil, false
	}
	return trim(line[:end]), line[end+1:], true
}

func (s *scanner) splitQuoted(line []byte) (err error) {
	s.unquoted = s.unquoted[:0]
	for more := true; more && len(s.cells) <= MaxColumns; {
		from := len(s.unquoted)
		line = s.skipBlanks(line)
		if len(line) > 0 && line[0] == '"' {
			line, err = s.unquote(line[1:])
			if err != nil {
				return err
			}
			line, more, err = s.afterQuote(line)
			if err != nil {
				return err
			}
		} else {
			var cell []byte
			cell, line, more = s.cut(line)
			s.unquoted = append(s.unquoted, cell...)
		}
		s.cells = append(s.cells, trim(s.unquoted[from:]))
	}
	return nil
}

// A quoteError is a record whose quotes do not pair up.
type quoteError struct{ line int }

func (e quoteError) Error() string {
	return fmt.Sprintf(`line %d: a quote opens a cell, but none closes it; add one at the cell's end, `+
		`and write "" for a quote inside it`, e.line)
}

// unquote keeps the text up to the closing quote, on however many lines.
func (s *scanner) unquote(line []byte) (rest []byte, err error) {
	for len(s.unquoted) <= maxLine {
		text, after, closed := bytes.Cut(line, []byte(`"`))
		s.unquoted = append(s.unquoted, text...)
		if closed && !bytes.HasPrefix(after, []byte(`"`)) {
			return after, nil
		}
		if closed {
			s.unquoted = append(s.unquoted, '"')
			line = after[1:]
			continue
		}
		s.unquoted = append(s.unquoted, ' ')
		line, err = s.nextLine()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, quoteError{line: s.start}
}

func (s *scanner) afterQuote(line []byte) (rest []byte, more bool, err error) {
	rest = s.skipBlanks(line)
	switch {
	case len(rest) == 0:
		return nil, false, nil
	case s.separator == ' ' && len(rest) < len(line):
		return rest, true, nil
	case rest[0] == s.separator:
		return rest[1:], true, nil
	}
	return nil, false, quoteError{line: s.start}
}

// skipBlanks leaves a tab that is the separator.
func (s *scanner) skipBlanks(line []byte) []byte {
	for len(line) > 0 && (line[0] == ' ' || line[0] == '\t' && s.separator != '\t') {
		line = line[1:]
	}
	return line
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func trim(cell []byte) []byte {
	if len(cell) > 0 && isVisibleASCII(cell[0]) && isVisibleASCII(cell[len(cell)-1]) {
		return cell
	}
	return bytes.TrimSpace(cell)
}

func isVisibleASCII(c byte) bool { return '!' <= c && c <= '~' }

// isComment reports whether a line starts with #, % or //, or is a ruler as
// Markdown has. What a spreadsheet writes for a failed formula, such as #N/A, is a cell.
func isComment(line []byte) bool {
	for len(line) > 0 && line[0] == ' ' {
		line = line[1:]
	}
	if len(line) > 2 && (line[0] == '|' || line[0] == '-' && line[1] == '-') && bytes.Contains(line, []byte("---")) {
		return len(bytes.Trim(line, "-|:+ ")) == 0
	}
	if len(line) == 0 || line[0] != '#' {
		return bytes.HasPrefix(line, []byte("%")) || bytes.HasPrefix(line, []byte("//"))
	}
	failures := []string{"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#WERT!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
	return !slices.ContainsFunc(failures, func(f string) bool { return bytes.HasPrefix(line, []byte(f)) })
}

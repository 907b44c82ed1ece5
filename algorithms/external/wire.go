package external

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Limits on what a program may send.
const (
	longestLine   = 64 << 10
	mostNumbers   = 1 << 24 // in a matrix, unless the answer itself needs more
	longestNumber = 32      // as text, on average
)

// A wire is our end of a program's standard input and output. Errors in writing
// are left to show when the reply fails to come.
type wire struct {
	in     *bufio.Reader
	out    *bufio.Writer
	binary bool
}

// A message is one turn of the program.
type message struct {
	line, verb string
	args       []string // after the matrix's shape
	matrix
}

type matrix struct {
	rows, cols int
	values     []float64
}

func (m matrix) row(i int) []float64 { return m.values[i*m.cols:][:m.cols] }

// cutWord returns the first word, in lower case, and the rest.
func cutWord(s string) (word, rest string) {
	s = strings.TrimSpace(s)
	if i := strings.IndexFunc(s, unicode.IsSpace); i >= 0 {
		s, rest = s[:i], strings.TrimSpace(s[i:])
	}
	return strings.ToLower(s), rest
}

func strayError(line, want string) error {
	return fmt.Errorf("stray output %.80q in place of %s; "+
		"standard output is for the protocol, so print to standard error", line, want)
}

func (w *wire) readLine(limit int) (string, error) {
	var line []byte
	for {
		part, err := w.in.ReadSlice('\n')
		line = append(line, part...)
		if len(line) > limit {
			return "", fmt.Errorf("the line that starts %.40q is longer than %d bytes", line, limit)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return strings.TrimSpace(string(line)), err
		}
	}
}

// read takes a message whose matrix, if any, has at most limit numbers.
func (w *wire) read(limit int) (m message, err error) {
	m.line, err = w.readLine(longestLine)
	if err != nil {
		return m, err
	}
	verb, rest := cutWord(m.line)
	m.verb, m.args = verb, strings.Fields(rest)
	if !m.carriesAnswer() && !m.carriesCandidates() {
		return m, nil
	}
	if len(m.args) >= 2 {
		m.rows, m.cols = count(m.args[0]), count(m.args[1])
	}
	if m.rows < 1 || m.cols < 1 {
		return m, fmt.Errorf("%.80q: %s is followed by the numbers of rows and columns, each at least 1",
			m.line, verb)
	}
	if m.rows > limit/m.cols {
		return m, fmt.Errorf("%.80q: a message holds at most %d numbers; send smaller batches", m.line, limit)
	}
	m.args, m.values = m.args[2:], make([]float64, m.rows*m.cols)
	if w.binary {
		return m, w.readBinary(m.values)
	}
	if err := w.readText(m.values); err != nil {
		return m, fmt.Errorf("after %.80q: %w", m.line, err)
	}
	return m, nil
}

// count reads a whole number, which R may write as 1e+05. It is -1 for anything else.
func count(word string) int {
	v, err := strconv.ParseFloat(word, 64)
	if err != nil || !isCount(v) {
		return -1
	}
	return int(v)
}

func isCount(v float64) bool { return v == math.Trunc(v) && v >= 0 && v <= 1<<53 }

func (w *wire) readBinary(values []float64) error {
	for i := range values {
		raw, err := w.in.Peek(8)
		if err != nil {
			return err
		}
		values[i] = math.Float64frombits(binary.LittleEndian.Uint64(raw))
		_, _ = w.in.Discard(8) // they are in the buffer
	}
	return nil
}

func (w *wire) readText(values []float64) error {
	line, err := w.readLine(longestLine + longestNumber*len(values))
	if err != nil {
		return err
	}
	found := 0
	for word := range strings.FieldsSeq(line) {
		v, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return fmt.Errorf("%.40q is not a number", word)
		}
		if found < len(values) {
			values[found] = v
		}
		found++
	}
	if found != len(values) {
		return fmt.Errorf("the next line has %d numbers, and should have all %d", found, len(values))
	}
	return nil
}

func (w *wire) writeLine(words ...any) {
	for i, word := range words {
		if word == math.Inf(1) {
			words[i] = "inf" // which more languages read than +Inf
		}
	}
	fmt.Fprintln(w.out, words...)
}

// writeMatrix writes a line with the shape, and then any numbers.
func (w *wire) writeMatrix(verb string, rows, cols int, row func(int) []float64, args ...any) {
	w.writeLine(append([]any{verb, rows, cols}, args...)...)
	for i := range rows {
		for t, v := range row(i) {
			w.writeNumber(v, i == rows-1 && t == cols-1)
		}
	}
}

func (w *wire) writeNumber(v float64, isLast bool) {
	buf := w.out.AvailableBuffer()
	switch {
	case w.binary:
		_, _ = w.out.Write(binary.LittleEndian.AppendUint64(buf, math.Float64bits(v)))
		return
	case math.IsInf(v, 1):
		buf = append(buf, "inf"...)
	default:
		buf = strconv.AppendFloat(buf, v, 'g', -1, 64)
	}
	separator := byte(' ')
	if isLast {
		separator = '\n'
	}
	_, _ = w.out.Write(append(buf, separator))
}

func newWire(in io.Reader, out io.Writer) *wire {
	const size = 64 << 10 // of a pipe
	return &wire{in: bufio.NewReaderSize(in, size), out: bufio.NewWriterSize(out, size)}
}

package table

import (
	"bytes"
	"errors"
	"fmt"
	"math"
)

// This file reads the sparse format of LIBSVM and SVMlight: a label, then index:value pairs.

func isLIBSVM(text []byte) bool {
	for _, line := range firstLines(text, sampleRecords) {
		label, pairs := cutField(withoutRemark(line))
		if !looksNumeric(label) && !isLabelList(label) {
			return false
		}
		if len(pairs) == 0 || isTimeOfDay(pairs) {
			continue // a row of zeros, or one that settles nothing
		}
		for field := range bytes.FieldsSeq(pairs) {
			if bytes.Count(field, []byte(":")) != 1 {
				return false
			}
		}
		return true
	}
	return false
}

// isLabelList reports whether a field is like 2,5,7, which gives a row several labels.
func isLabelList(field []byte) bool { return len(bytes.Trim(field, "0123456789,")) == 0 }

// isTimeOfDay reports whether a text is like 9:05 or 10:30.
func isTimeOfDay(text []byte) bool {
	before, after, _ := bytes.Cut(text, []byte(":"))
	hour, hasHour := wholeNumber(before)
	minute, hasMinute := wholeNumber(after)
	return hasHour && hasMinute && len(after) == 2 && hour <= 24 && minute < 60
}

func cutField(line []byte) (field, rest []byte) {
	blanks := scanner{separator: ' '}
	field, rest, _ = blanks.cut(line)
	return field, rest
}

func withoutRemark(line []byte) []byte {
	line, _, _ = bytes.Cut(line, []byte("#"))
	return trim(line)
}

// sparseRows holds the pairs until the last of them has shown how wide the table is.
type sparseRows struct {
	// labels has a row for each line.
	labels *builder
	blocks []*pairBlock
	// first is the lowest index: 1, unless a 0 occurs.
	first, last int
}

// A pairBlock holds the pairs of some rows. One list of them all would be copied whenever it grew.
type pairBlock struct {
	indices []int32
	values  []float64
	ends    []int // of each row's pairs
}

// openBlock returns the block that takes the next row.
func (s *sparseRows) openBlock() *pairBlock {
	const room, full = 1 << 16, 1<<16 - 1<<12
	if len(s.blocks) == 0 || len(s.blocks[len(s.blocks)-1].values) >= full {
		s.blocks = append(s.blocks, &pairBlock{indices: make([]int32, 0, room), values: make([]float64, 0, room)})
	}
	return s.blocks[len(s.blocks)-1]
}

func readLIBSVM(lines *scanner, o Options) (*Table, error) {
	o.KeepText = false
	s := &sparseRows{labels: newBuilder([]string{"label"}, pointNotation, o), first: 1}
	err := lines.each(func(line []byte) error {
		label, pairs := cutField(withoutRemark(line))
		if len(label) == 0 || isComment(line) {
			return nil
		}
		if bytes.ContainsRune(label, ':') {
			return fmt.Errorf("line %d has no label; put one before %s", lines.line, Quote(string(label)))
		}
		if err := s.labels.addRow([][]byte{label}, lines.line); err != nil {
			return err
		}
		return onLine(lines.line, s.addPairs(pairs))
	})
	if err != nil {
		return nil, err
	}
	if s.last < s.first {
		return nil, errNoRows
	}
	return s.table(), nil
}

func (s *sparseRows) addPairs(pairs []byte) error {
	block, previous := s.openBlock(), -1
	for pair := range bytes.FieldsSeq(pairs) {
		key, text, _ := bytes.Cut(pair, []byte(":"))
		if string(key) == "qid" {
			continue
		}
		index, whole := wholeNumber(key)
		value, err := pointNotation.parse(text)
		switch {
		case !whole || err != nil:
			return fmt.Errorf("%s is not an index and a number, such as 3:0.5", Quote(string(pair)))
		case math.Abs(value) > s.labels.largest:
			return fmt.Errorf("%s is too large; values must be at most %g in size", Quote(string(pair)), s.labels.largest)
		case index <= previous:
			return errors.New("its indices do not rise; give each once, in order")
		case index > MaxColumns:
			return checkSize(1, index)
		}
		previous = index
		s.first, s.last = min(s.first, index), max(s.last, index)
		block.indices = append(block.indices, int32(index))
		block.values = append(block.values, value)
	}
	block.ends = append(block.ends, len(block.values))
	return checkSize(s.labels.Rows, s.last-s.first+1)
}

// table has the features first, so that each has the number that the file gives it, and then the label.
func (s *sparseRows) table() *Table {
	width := s.last - s.first + 1
	t := s.labels.Table
	cells := make([]float64, t.Rows*width)
	rest := cells
	for _, block := range s.blocks {
		start := 0
		for _, end := range block.ends {
			for i := start; i < end; i++ {
				rest[int(block.indices[i])-s.first] = block.values[i]
			}
			start, rest = end, rest[width:]
		}
	}
	label := t.Columns[0]
	t.Columns = nil
	features := flatGrid(cells, width, 1)
	for j := range width {
		t.addColumn("", features, j).Type = Coordinate
	}
	t.adopt(label, Target)
	return t
}

// adopt appends a column that was read apart.
func (t *Table) adopt(c *Column, kind Type) {
	c.table, c.Index, c.Type = t, len(t.Columns), kind
	t.Columns = append(t.Columns, c)
}

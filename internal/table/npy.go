package table

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"golang.org/x/text/encoding/unicode/utf32"
)

// This file reads NumPy's format. The library npyio would allocate whatever a
// header claims, hold a second copy in the file's own type, and lacks float16.

func (f *File) readNPY(o Options) (*Table, error) {
	var size int64
	if f.whole != nil {
		size = f.whole.Size()
	}
	return readNPY(f.stream, size, o)
}

// readNPY reads an array from r, which has so many bytes, or 0 if that is unknown.
func readNPY(r io.Reader, size int64, o Options) (*Table, error) {
	if o.Omit != "" {
		return nil, errors.New("omit= is for lines, and an array has none; leave it out")
	}
	a, err := readNPYArray(r)
	if err != nil {
		return nil, err
	}
	rows, columns, err := a.dimensions()
	if err != nil {
		return nil, err
	}
	var t *Table
	switch {
	case size > 0 && size < int64(rows*columns)*int64(a.size):
		err = io.ErrUnexpectedEOF
	case a.isText():
		t, err = a.readWords(r, rows, o)
	default:
		t, err = a.readNumbers(r, rows, columns, size > 0, o)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fmt.Errorf("the file ends before its %d by %d values do; get the whole file", rows, columns)
	}
	if err != nil {
		return nil, err
	}
	// Reading to the end also checks the sum of packed data.
	_, err = io.ReadFull(r, make([]byte, 1))
	if err == nil {
		return nil, errors.New("more follows the array; save one array to a file")
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return t, nil
}

// readNumbers holds only the values that arrive, unless it is certain that all will.
func (a npyArray) readNumbers(r io.Reader, rows, columns int, certain bool, o Options) (*Table, error) {
	const batch = 1 << 15 // values, which stay in the cache from one step to the next
	total := rows * columns
	t := &Table{Rows: rows, notation: pointNotation, options: o}
	g := flatGrid(nil, columns, 1)
	if a.byColumn && columns > 1 {
		g = flatGrid(nil, 1, rows)
	}
	for j := range columns {
		t.addColumn("", g, j)
	}
	var cells []float64
	if certain {
		cells = make([]float64, 0, total)
	}
	buffer := make([]byte, min(total, batch)*a.size)
	for len(cells) < total {
		start := len(cells)
		n := min(total-start, batch)
		if _, err := io.ReadFull(r, buffer[:n*a.size]); err != nil {
			return nil, err
		}
		if start+n > cap(cells) {
			cells = slices.Grow(cells, min(total-start, start+n))
		}
		cells = cells[:start+n]
		part := cells[start:]
		a.decode(part, buffer)
		t.markFaults(part, start, a.byColumn)
		if certain && g.slotStep == 1 && o.Watch != nil {
			o.Watch(part, columns)
		}
	}
	g.blocks[0] = cells
	return t, nil
}

// markFaults makes words of what are no usable numbers, among the cells from an offset.
func (t *Table) markFaults(cells []float64, offset int, byColumn bool) {
	largest := t.options.largest()
	for i, v := range cells {
		if math.Abs(v) <= largest {
			continue
		}
		row, j := (offset+i)/len(t.Columns), (offset+i)%len(t.Columns)
		if byColumn {
			row, j = (offset+i)%t.Rows, (offset+i)/t.Rows
		}
		if math.IsNaN(v) {
			cells[i] = t.Columns[j].add([]byte("NaN"), Missing, row)
		} else {
			cells[i] = t.Columns[j].add(fmt.Append(nil, v), TooLarge, row)
		}
	}
}

// decode fills values from their bytes, which it may reorder.
func (a npyArray) decode(values []float64, b []byte) {
	if a.bigEndian {
		for value := range slices.Chunk(b, a.size) {
			slices.Reverse(value)
		}
	}
	switch {
	case a.kind == 'f' && a.size == 8:
		for i := range values {
			values[i] = math.Float64frombits(binary.LittleEndian.Uint64(b[8*i : 8*i+8]))
		}
	case a.kind == 'f' && a.size == 4:
		for i := range values {
			values[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(b[4*i : 4*i+4])))
		}
	case a.kind == 'f':
		for i := range values {
			values[i] = float16(uint64(binary.LittleEndian.Uint16(b[2*i:])))
		}
	default:
		for i := range values {
			values[i] = integer(b[i*a.size:][:a.size], a.kind == 'i')
		}
	}
}

func integer(b []byte, signed bool) float64 {
	var bits uint64
	for i, c := range b {
		bits |= uint64(c) << (8 * i)
	}
	if signed {
		spare := 64 - 8*len(b)
		return float64(int64(bits<<spare) >> spare)
	}
	return float64(bits)
}

func float16(bits uint64) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return sign * math.Inf(1)
	}
	return math.NaN()
}

// readWords reads one column of strings, as classes are often stored.
func (a npyArray) readWords(r io.Reader, rows int, o Options) (*Table, error) {
	order := utf32.LittleEndian
	if a.bigEndian {
		order = utf32.BigEndian
	}
	decoder := utf32.UTF32(order, utf32.IgnoreBOM).NewDecoder()
	b := newBuilder([]string{""}, pointNotation, o)
	buffer := make([]byte, a.size)
	for row := range rows {
		_, err := io.ReadFull(r, buffer)
		text := buffer
		if err == nil && a.kind == 'U' {
			text, err = decoder.Bytes(buffer)
		}
		if err == nil {
			err = b.addRow([][]byte{bytes.TrimRight(text, "\x00")}, row)
		}
		if err != nil {
			return nil, err
		}
	}
	b.jumps = nil
	return b.Table, nil
}

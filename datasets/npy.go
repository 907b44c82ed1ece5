package datasets

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/swarmbench/swarmbench/internal/table"
)

const npyMagic = "\x93NUMPY"

func isNPY(r *bufio.Reader) bool {
	magic, _ := r.Peek(len(npyMagic)) // whoever reads on meets the error again
	return string(magic) == npyMagic
}

// An npyArray is what the header of NumPy's format says.
type npyArray struct {
	rows, columns int
	byColumn      bool
	size          int // of a value, in bytes
	decode        func([]byte) float64
}

var errDamagedNPY = errors.New("its .npy header is damaged; save the array again with numpy.save")

func readNPYHeader(r io.Reader) (string, error) {
	const longest = 1 << 16
	var start [len(npyMagic) + 2]byte
	var length [4]byte
	if _, err := io.ReadFull(r, start[:]); err != nil {
		return "", errDamagedNPY
	}
	width := len(length)
	if start[len(npyMagic)] == 1 {
		width = 2
	}
	if _, err := io.ReadFull(r, length[:width]); err != nil || binary.LittleEndian.Uint32(length[:]) > longest {
		return "", errDamagedNPY
	}
	header := make([]byte, binary.LittleEndian.Uint32(length[:]))
	if _, err := io.ReadFull(r, header); err != nil {
		return "", errDamagedNPY
	}
	return string(header), nil
}

func parseNPYHeader(header string) (npyArray, error) {
	field := func(name, pattern string) []string {
		return regexp.MustCompile(`['"]` + name + `['"]\s*:\s*` + pattern).FindStringSubmatch(header)
	}
	order, shape := field("fortran_order", `(True|False)`), field("shape", `\(([\d\sL,]*)\)`)
	if order == nil || shape == nil {
		return npyArray{}, errDamagedNPY
	}
	a := npyArray{byColumn: order[1] == "True"}
	if kind := field("descr", `['"]([<>|=])([fiub])([1248])['"]`); kind != nil {
		a.size = int(kind[3][0] - '0')
		a.decode = npyDecoder(kind[2][0], a.size, kind[1] == ">")
	}
	if a.decode == nil {
		return a, errors.New("the array does not hold plain numbers; save it with astype(float), and classes as codes or as a text file")
	}
	sizes := strings.FieldsFunc(shape[1], func(r rune) bool { return r < '0' || r > '9' })
	if len(sizes) != 1 && len(sizes) != 2 {
		return a, fmt.Errorf("the array has %d dimensions; reshape it to a row for each point", len(sizes))
	}
	sizes = append(sizes, "1")
	a.rows, _ = strconv.Atoi(sizes[0]) // one that overflows comes back as the largest int
	a.columns, _ = strconv.Atoi(sizes[1])
	if a.rows == 0 || a.columns == 0 {
		return a, errors.New("the array is empty")
	}
	if a.columns > table.MaxColumns || a.rows > table.MaxCells/a.columns {
		return a, fmt.Errorf("the array is %.20s by %.20s, past the limit of %d values or %d columns; take a sample", sizes[0], sizes[1], table.MaxCells, table.MaxColumns)
	}
	return a, nil
}

// npyDecoder returns nil for a type that it does not know.
func npyDecoder(kind byte, size int, bigEndian bool) func([]byte) float64 {
	bits := func(b []byte) uint64 {
		var word [8]byte
		if bigEndian {
			copy(word[8-size:], b)
			return binary.BigEndian.Uint64(word[:])
		}
		copy(word[:], b)
		return binary.LittleEndian.Uint64(word[:])
	}
	switch spare := 64 - 8*size; {
	case kind == 'f' && size == 8:
		return func(b []byte) float64 { return math.Float64frombits(bits(b)) }
	case kind == 'f' && size == 4:
		return func(b []byte) float64 { return float64(math.Float32frombits(uint32(bits(b)))) }
	case kind == 'f' && size == 2:
		return func(b []byte) float64 { return float16(bits(b)) }
	case kind == 'i':
		return func(b []byte) float64 { return float64(int64(bits(b)<<spare) >> spare) }
	case kind == 'u' || kind == 'b':
		return func(b []byte) float64 { return float64(bits(b)) }
	}
	return nil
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

// readNPY holds only the values that arrive, whatever the header claims.
func readNPY(r io.Reader, chosen selection) (*sheet, error) {
	header, err := readNPYHeader(r)
	if err != nil {
		return nil, err
	}
	a, err := parseNPYHeader(header)
	if err != nil {
		return nil, err
	}
	s, err := newSheet(a.columns, nil, chosen)
	if err != nil {
		return nil, err
	}
	if s.rows, s.rowStep = a.rows, a.columns; a.byColumn {
		s.rowStep, s.slotStep = 1, a.rows
	}
	for j, c := range s.columns {
		c.slot = j
	}
	buffer := make([]byte, chunkSize*a.size)
	for left := a.rows * a.columns; left > 0; left -= chunkSize {
		block := buffer[:min(left, chunkSize)*a.size]
		if _, err := io.ReadFull(r, block); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, fmt.Errorf("the file ends before its %d by %d values do; get the whole file", a.rows, a.columns)
		} else if err != nil {
			return nil, err
		}
		for ; len(block) > 0; block = block[a.size:] {
			v := a.decode(block[:a.size])
			if !(math.Abs(v) <= largestValue) {
				s.recordNPYFault(a, v)
				v = math.NaN()
			}
			s.values.add(v)
		}
	}
	// Reading to the end also checks the sum of a gzip stream.
	if _, err := io.ReadFull(r, buffer[:1]); err == nil {
		return nil, errors.New("more follows the array; save one array to a file")
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return s, nil
}

// recordNPYFault notes a fault in the value that comes next.
func (s *sheet) recordNPYFault(a npyArray, v float64) {
	row, j := s.values.len()/a.columns, s.values.len()%a.columns
	if a.byColumn {
		row, j = s.values.len()%a.rows, s.values.len()/a.rows
	}
	if math.IsNaN(v) {
		s.columns[j].record(fault{row: row, cell: "NaN", err: table.ErrMissing})
	} else {
		s.columns[j].record(fault{row: row, cell: fmt.Sprint(v), err: errTooLarge})
	}
}

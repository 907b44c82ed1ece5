package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// An npyArray is what the header of NumPy's format says.
type npyArray struct {
	shape    []int
	byColumn bool
	// kind is NumPy's letter for the type, or 0 for a type that is not read.
	kind      byte
	size      int // of a value, in bytes
	bigEndian bool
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
	_, err := io.ReadFull(r, length[:width])
	size := binary.LittleEndian.Uint32(length[:])
	if err != nil || size > longest {
		return "", errDamagedNPY
	}
	header := make([]byte, size)
	if _, err := io.ReadFull(r, header); err != nil {
		return "", errDamagedNPY
	}
	return string(header), nil
}

func readNPYArray(r io.Reader) (npyArray, error) {
	header, err := readNPYHeader(r)
	if err != nil {
		return npyArray{}, err
	}
	field := func(name, pattern string) []string {
		return regexp.MustCompile(`['"]` + name + `['"]\s*:\s*` + pattern).FindStringSubmatch(header)
	}
	order, shape := field("fortran_order", `(True|False)`), field("shape", `\(([\d\sL,]*)\)`)
	if order == nil || shape == nil {
		return npyArray{}, errDamagedNPY
	}
	a := npyArray{byColumn: order[1] == "True"}
	for _, digits := range strings.FieldsFunc(shape[1], func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(digits) // one that overflows comes back as the largest int
		a.shape = append(a.shape, n)
	}
	kind := field("descr", `['"]([<>|=])(f[248]|[iu][1248]|b1|[SU][1-9]\d{0,2})['"]`)
	if kind != nil {
		a.kind, a.bigEndian = kind[2][0], kind[1] == ">"
		a.size, _ = strconv.Atoi(kind[2][1:])
	}
	if a.kind == 'U' {
		a.size *= 4
	}
	return a, nil
}

func (a npyArray) isText() bool { return a.kind == 'S' || a.kind == 'U' }

// isColumn reports whether the array has one value for each row.
func (a npyArray) isColumn() bool { return len(a.shape) == 1 || len(a.shape) == 2 && a.shape[1] == 1 }

// dimensions returns the rows and columns of an array that can be read.
func (a npyArray) dimensions() (rows, columns int, err error) {
	switch {
	case a.kind == 0 || a.isText() && !a.isColumn():
		return 0, 0, errors.New("the array does not hold plain numbers; " +
			"save it with astype(float), or classes with astype(str)")
	case len(a.shape) != 1 && len(a.shape) != 2:
		return 0, 0, fmt.Errorf("the array has %d dimensions; reshape it to a row for each point", len(a.shape))
	}
	rows, columns = a.shape[0], 1
	if len(a.shape) == 2 {
		columns = a.shape[1]
	}
	if rows == 0 || columns == 0 {
		return 0, 0, errors.New("the array is empty")
	}
	return rows, columns, checkSize(rows, columns)
}

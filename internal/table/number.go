package table

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// The errors of [Layout.Parse].
var (
	ErrMissing   = errors.New("the value is missing")
	ErrNotNumber = errors.New("not a number")
)

// A notation is a way of writing numbers.
type notation struct {
	decimal byte
	// grouped says that the other of point and comma is known to mark thousands.
	grouped bool
}

// Parse reads a cell as a number, which may be infinite. An empty cell, NaN and
// the usual words for no value give [ErrMissing], and all else [ErrNotNumber].
func (n notation) Parse(cell []byte) (float64, error) {
	if v, ok := parsePlain(cell, n.decimal); ok {
		return v, nil
	}
	if IsMissing(cell) {
		return 0, ErrMissing
	}
	var buffer [64]byte
	if v, ok := parsePlain(n.simplify(buffer[:0], cell), n.decimal); ok {
		return v, nil
	}
	return 0, ErrNotNumber
}

// IsMissing reports whether a cell stands for no value.
func IsMissing(cell []byte) bool {
	if len(cell) > len("missing") {
		return false
	}
	for _, word := range [...]string{"", "?", "-", "--", ".", "NA", "N/A", "#N/A", "#NV", "<NA>", "NaN", "-NaN", "null", "None", "missing", `\N`} {
		if len(word) == len(cell) && bytes.EqualFold(cell, []byte(word)) {
			return true
		}
	}
	return false
}

// parsePlain reads digits with at most a sign, a decimal mark and an exponent.
func parsePlain(cell []byte, decimal byte) (float64, bool) {
	if len(cell) == 0 {
		return 0, false
	}
	if v, ok := parseShort(cell, decimal); ok {
		return v, true
	}
	if decimal == ',' {
		if bytes.IndexByte(cell, '.') >= 0 {
			return 0, false
		}
		var buffer [32]byte
		cell = append(buffer[:0], cell...)
		if i := bytes.IndexByte(cell, ','); i >= 0 {
			cell[i] = '.'
		}
	}
	// ParseFloat also takes Go's own 0x1p2 and 1_000, and allocates when it fails.
	digits := cell
	if len(cell) > 1 && (cell[0] == '-' || cell[0] == '+') {
		digits = cell[1:]
	}
	if c := digits[0]; c-'0' > 9 && c != '.' && !bytes.EqualFold(digits, []byte("inf")) && !bytes.EqualFold(digits, []byte("infinity")) ||
		len(digits) > 1 && digits[1]|0x20 == 'x' || bytes.IndexByte(digits, '_') >= 0 {
		return 0, false
	}
	v, err := strconv.ParseFloat(string(cell), 64)
	return v, err == nil || math.IsInf(v, 0)
}

// parseShort reads up to 15 digits. They and their power of ten are exact as
// floats, so one division rounds correctly (Clinger 1990).
func parseShort(cell []byte, decimal byte) (float64, bool) {
	const most = 15
	sign := 1.0
	if cell[0] == '-' {
		sign, cell = -1, cell[1:]
	}
	if len(cell) > most {
		return 0, false
	}
	var digits int64
	mark := -1
	for i, c := range cell {
		switch {
		case c-'0' <= 9:
			digits = digits*10 + int64(c-'0')
		case c == decimal && mark < 0:
			mark = i
		default:
			return 0, false
		}
	}
	if mark < 0 {
		return sign * float64(digits), len(cell) > 0
	}
	return sign * float64(digits) / math.Pow10(len(cell)-1-mark), len(cell) > 1
}

// simplify appends a number without its typography: marks of thousands, the
// minus sign of Unicode and Fortran's D. It returns nil for a misplaced mark.
func (n notation) simplify(dst, cell []byte) []byte {
	if rest, ok := bytes.CutPrefix(cell, []byte("−")); ok {
		dst, cell = append(dst, '-'), rest
	} else if cell[0] == '-' || cell[0] == '+' {
		dst, cell = append(dst, cell[0]), cell[1:]
	}
	lead := leadingDigits(cell)
	if lead == 0 && (len(cell) == 0 || cell[0] != n.decimal) {
		return nil
	}
	groupable := lead >= 1 && lead <= 3 && cell[0] != '0'
	dst, cell = append(dst, cell[:lead]...), cell[lead:]
	for width := n.groupMark(cell); width > 0; width = n.groupMark(cell) {
		if cell = cell[width:]; !groupable || leadingDigits(cell) != 3 {
			return nil
		}
		dst, cell = append(dst, cell[:3]...), cell[3:]
	}
	dst = append(dst, cell...)
	if i := bytes.IndexAny(dst, "dD"); i >= 0 && i+1 < len(dst) && (dst[i+1] == '+' || dst[i+1] == '-') {
		dst[i] = 'e'
	}
	return dst
}

// groupMark returns the length of the mark of thousands that starts s, or 0.
func (n notation) groupMark(s []byte) int {
	if len(s) > 0 && n.grouped && (s[0] == '.' || s[0] == ',') && s[0] != n.decimal {
		return 1
	}
	for _, mark := range [...]string{" ", "'", "’", "\u00a0", "\u202f", "\u2009"} {
		if bytes.HasPrefix(s, []byte(mark)) {
			return len(mark)
		}
	}
	return 0
}

func leadingDigits(s []byte) int {
	n := 0
	for n < len(s) && s[n]-'0' <= 9 {
		n++
	}
	return n
}

func (n notation) reads(cell []byte) bool {
	_, err := n.Parse(cell)
	return err == nil
}

// looksNumeric reports whether a cell is a number in any notation.
func looksNumeric(cell []byte) bool {
	return notation{'.', true}.reads(cell) || notation{',', true}.reads(cell)
}

// wholeNumber reads a cell of nothing but a few digits.
func wholeNumber(cell []byte) (int, bool) {
	if len(cell) == 0 || leadingDigits(cell) != len(cell) {
		return 0, false
	}
	v, err := strconv.Atoi(string(cell))
	return v, err == nil
}

// evidence is what a table's numbers say about one of point and comma.
type evidence struct {
	decimal   bool // some number needs it as its decimal mark
	thousands bool // some number needs it as its mark of thousands
	// doubt is a number such as 1,234, on line doubtLine.
	doubt     []byte
	doubtLine int
	// mixed says that a column has both such a number and one without marks.
	mixed bool
}

func weigh(rows []record, numeric []bool, mark, other byte) evidence {
	var e evidence
	for j := range numeric {
		var doubt, bare bool
		for _, r := range rows {
			cell := r.cell(j)
			if !numeric[j] || bytes.IndexByte(cell, mark) < 0 {
				_, whole := wholeNumber(bytes.TrimPrefix(cell, []byte("-")))
				bare = bare || whole
				continue
			}
			asDecimal, asThousands := notation{mark, true}.reads(cell), notation{other, true}.reads(cell)
			e.decimal = e.decimal || asDecimal && !asThousands
			e.thousands = e.thousands || asThousands && !asDecimal
			if asDecimal && asThousands {
				if doubt = true; e.doubt == nil {
					e.doubt, e.doubtLine = cell, r.line
				}
			}
		}
		e.mixed = e.mixed || doubt && bare
	}
	return e
}

// findNotation decides between decimal points and commas. Numbers in the other
// notation then fail to parse, and are reported where they stand.
func findNotation(rows []record, numeric []bool, separator, given byte) (notation, error) {
	if given != 0 {
		return notation{given, true}, nil
	}
	point, comma := weigh(rows, numeric, '.', ','), weigh(rows, numeric, ',', '.')
	doubtful := comma
	switch {
	case point.decimal && comma.decimal:
		return notation{commonerMark(rows), false}, nil
	case point.decimal || comma.thousands:
		return notation{'.', comma.thousands || separator == ','}, nil
	case comma.decimal || point.thousands:
		return notation{',', point.thousands}, nil
	case comma.doubt == nil && separator == ';' && point.mixed:
		doubtful = point
	case comma.doubt == nil:
		return notation{'.', false}, nil
	case separator == ';' && !comma.mixed && point.doubt == nil:
		return notation{',', false}, nil
	}
	cause := fmt.Sprintf("the mark in %s could stand for decimals or for thousands", Quote(doubtful.doubt))
	return notation{}, &AmbiguousError{doubtful.doubtLine, cause, "decimal=comma or decimal=point"}
}

func commonerMark(rows []record) byte {
	lead := 0
	for _, r := range rows {
		for _, cell := range r.cells {
			if looksNumeric(cell) {
				lead += bytes.Count(cell, []byte(",")) - bytes.Count(cell, []byte("."))
			}
		}
	}
	if lead > 0 {
		return ','
	}
	return '.'
}

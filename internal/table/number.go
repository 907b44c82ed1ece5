package table

import (
	"bytes"
	"errors"
	"math"
	"math/bits"
	"strconv"
)

// The errors of parse.
var (
	errMissing   = errors.New("the value is missing")
	errNotNumber = errors.New("not a number")
)

// A notation is a way of writing numbers.
type notation struct {
	decimal byte
	// grouped says that the other of point and comma is known to mark thousands.
	grouped bool
}

// pointNotation is that of the formats that programs write.
var pointNotation = notation{decimal: '.'}

// grouping returns the notation with a decimal mark, in which the other mark groups thousands.
func grouping(decimal byte) notation { return notation{decimal: decimal, grouped: true} }

// parse reads a cell as a number, which may be infinite. An empty cell, NaN and
// the usual words for no value give errMissing, and all else errNotNumber.
func (n notation) parse(cell []byte) (float64, error) {
	if v, ok := parsePlain(cell, n.decimal); ok {
		return v, nil
	}
	if isMissing(cell) {
		return 0, errMissing
	}
	var buffer [64]byte
	if v, ok := parsePlain(n.simplify(buffer[:0], cell), n.decimal); ok {
		return v, nil
	}
	return 0, errNotNumber
}

// plain returns a number as Go would write it, with the same digits.
func (n notation) plain(cell []byte) string {
	return string(bytes.Replace(n.simplify(nil, cell), []byte(","), []byte("."), 1))
}

var missingWords = [...]string{
	"", "?", "-", "--", ".", "NA", "N/A", "#N/A", "#NV", "<NA>", "NaN", "-NaN", "null", "<null>", "None", "missing", `\N`,
}

// isMissing reports whether a cell stands for no value.
func isMissing(cell []byte) bool {
	if len(cell) > len("missing") {
		return false
	}
	for _, word := range missingWords {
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
	if !mayBeDecimal(cell) {
		return 0, false
	}
	v, err := strconv.ParseFloat(string(cell), 64)
	return v, err == nil || math.IsInf(v, 0)
}

// mayBeDecimal spares ParseFloat, which allocates when it fails, and also takes Go's own 0x1p2 and 1_000.
func mayBeDecimal(cell []byte) bool {
	if len(cell) > 1 && (cell[0] == '-' || cell[0] == '+') {
		cell = cell[1:]
	}
	if !isDigit(cell[0]) && cell[0] != '.' {
		return bytes.EqualFold(cell, []byte("inf")) || bytes.EqualFold(cell, []byte("infinity"))
	}
	hexadecimal := len(cell) > 1 && (cell[1] == 'x' || cell[1] == 'X')
	return !hexadecimal && bytes.IndexByte(cell, '_') < 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// parseShort reads up to 19 digits without an exponent, which is most numbers, twice as fast as ParseFloat.
func parseShort(cell []byte, decimal byte) (float64, bool) {
	const mostDigits = 19
	// Signs are as good as random, so they are kept out of branches.
	negative := 0
	if cell[0] == '-' {
		negative = 1
	}
	cell = cell[negative:]
	whole, wholeDigits := appendDigits(0, cell)
	digits, decimals := whole, 0
	if wholeDigits < len(cell) {
		digits, decimals = appendDigits(whole, cell[wholeDigits+1:])
		if cell[wholeDigits] != decimal || wholeDigits+1+decimals < len(cell) {
			return 0, false
		}
	}
	count := wholeDigits + decimals
	if count == 0 || count > mostDigits || digits > math.MaxInt64 {
		return 0, false
	}
	size := quotient(digits, powersOfTen[decimals])
	return math.Float64frombits(math.Float64bits(size) | uint64(negative)<<63), true
}

// appendDigits continues a number with the digits that start a text, and counts them. It may overflow.
func appendDigits(number uint64, text []byte) (uint64, int) {
	for i, c := range text {
		if !isDigit(c) {
			return number, i
		}
		number = 10*number + uint64(c-'0')
	}
	return number, len(text)
}

var powersOfTen = [...]uint64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// quotient divides a number below 2^63 by a power of ten, and rounds correctly.
func quotient(number, power uint64) float64 {
	if number < 1<<53 {
		return float64(int64(number)) / float64(power) // both are exact (Clinger 1990)
	}
	// Divide to 62 bits or more, of which the last tells whether anything was left over.
	numberShift, powerShift := bits.LeadingZeros64(number)-1, bits.LeadingZeros64(power)
	q, rest := bits.Div64(number<<numberShift, 0, power<<powerShift)
	q = q>>1 | q&1 | min(rest, 1)
	const bias = 1023
	scale := math.Float64frombits(uint64(bias+powerShift-numberShift-63) << 52)
	return float64(int64(q)) * scale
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
		cell = cell[width:]
		if !groupable || leadingDigits(cell) != 3 {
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
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

func (n notation) reads(cell []byte) bool {
	_, err := n.parse(cell)
	return err == nil
}

// looksNumeric reports whether a cell is a number in any notation.
func looksNumeric(cell []byte) bool {
	return grouping('.').reads(cell) || grouping(',').reads(cell)
}

// anyNumber reads a cell in whichever notation suits it, and gives NaN if none does.
func anyNumber(cell []byte) float64 {
	for _, n := range []notation{pointNotation, grouping(','), grouping('.')} {
		if v, err := n.parse(cell); err == nil {
			return v
		}
	}
	return math.NaN()
}

// wholeNumber reads a cell of nothing but a few digits.
func wholeNumber(cell []byte) (int, bool) {
	if len(cell) == 0 || leadingDigits(cell) != len(cell) {
		return 0, false
	}
	v, err := strconv.Atoi(string(cell))
	return v, err == nil
}

func countDigits(cell []byte) int {
	n := 0
	for _, c := range cell {
		if isDigit(c) {
			n++
		}
	}
	return n
}

// Package number writes the numbers of a report. None comes out as -0 or NaN,
// no p-value as 0, and a [Format] can be widened until values that must be
// told apart print differently.
package number

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// Missing stands for a value that does not exist.
const Missing = "–"

// A Format writes values with a number of significant digits.
type Format struct {
	Digits int
	// Percent shows fractions as percentages.
	Percent bool
	// Scale, unless 0, is the magnitude at which the digits are counted. All
	// values then have the same decimals or exponent, and so line up.
	Scale float64
}

// Column returns a format in which the values line up, and the largest of them
// has the given digits.
func Column(digits int, values ...float64) Format {
	f := Format{Digits: digits}
	for _, v := range values {
		if !math.IsInf(v, 0) && math.Abs(v) > f.Scale {
			f.Scale = math.Abs(v)
		}
	}
	return f
}

// allDigits is enough to tell any two float64 values apart.
const allDigits = 17

// Apart returns f with as many more digits as it takes for a and b to print
// differently, if they differ at all.
func (f Format) Apart(a, b float64) Format {
	differ := a < b || a > b // unlike !=, false for NaN
	for differ && f.Digits < allDigits && f.Text(a) == f.Text(b) {
		f.Digits++
	}
	return f
}

// Text writes a value. One that is not 0 is never written as 0.
func (f Format) Text(v float64) string {
	if text, ok := special(v); ok {
		return text
	}
	if v == 0 {
		return "0"
	}
	scale := cmp.Or(f.Scale, v)
	suffix := ""
	if f.Percent {
		v *= 100
		scale *= 100
		suffix = "%"
	}

	_, exponent := split(scale, f.Digits)
	shown := v
	decimals := max(0, f.Digits-1-exponent)
	power := ""
	if needsExponent(exponent) {
		shown = v / math.Pow10(exponent)
		decimals = f.Digits - 1
		power = "e" + strconv.Itoa(exponent)
	}
	text := strconv.FormatFloat(shown, 'f', decimals, 64)
	switch {
	case math.IsInf(shown, 0):
		return Exact(v) + suffix
	case looksZero(text):
		return Digits(v, min(f.Digits, 2)) + suffix
	}
	return group(text) + power + suffix
}

// needsExponent reports whether values of this power of ten are too long without one.
func needsExponent(exponent int) bool { return exponent < -4 || exponent >= 7 }

func looksZero(text string) bool { return strings.Trim(text, "-0.") == "" }

// Digits writes a value with that many significant digits.
func Digits(v float64, digits int) string { return Format{Digits: digits}.Text(v) }

// Fixed writes a value of known range, such as a rank, with that many decimals.
func Fixed(v float64, decimals int) string {
	if text, ok := special(v); ok {
		return text
	}
	text := strconv.FormatFloat(v, 'f', decimals, 64)
	if looksZero(text) {
		text = strings.TrimPrefix(text, "-")
	}
	return group(text)
}

// Exact writes a setting or a tick with all its digits and no more.
func Exact(v float64) string {
	if text, ok := special(v); ok {
		return text
	}
	if v == 0 {
		return "0"
	}
	_, exponent := split(v, shortest)
	if !needsExponent(exponent) {
		return group(strconv.FormatFloat(v, 'f', -1, 64))
	}
	return Scientific(v)
}

// Scientific writes a finite value with all its digits and an exponent: 2.5e6.
func Scientific(v float64) string {
	mantissa, exponent := split(v, shortest)
	return mantissa + "e" + strconv.Itoa(exponent)
}

// Count writes a whole number with commas between the thousands.
func Count(n int) string { return group(strconv.Itoa(n)) }

// Share writes a fraction as a whole percentage. Only none and all are written
// as 0% and 100%.
func Share(v float64) string {
	if text, ok := special(v); ok {
		return text
	}
	const mostDecimals = 6
	for decimals := range mostDecimals {
		text := Fixed(100*v, decimals)
		rounded, _ := strconv.ParseFloat(text, 64)
		falseNone := looksZero(text) && v != 0
		falseAll := rounded == 100 && v != 1
		if !falseNone && !falseAll {
			return text + "%"
		}
	}
	return Fixed(100*v, mostDecimals) + "%"
}

// P writes a p-value with two digits, or more if two would put it on the other
// side of the level or on it.
func P(p, level float64) string {
	switch {
	case p < 1e-300:
		return "< 1e-300"
	case p >= 1:
		return "1"
	}
	return Format{Digits: 2}.Apart(p, level).Text(p)
}

// Seconds writes a duration in the unit that suits it.
func Seconds(v float64) string {
	if text, ok := special(v); ok {
		return text
	}
	unit, factor := TimeUnit(v)
	return Digits(v*factor, 3) + " " + unit
}

// TimeUnit returns the unit in which some durations read well, and
// how many of it make a second.
func TimeUnit(seconds ...float64) (unit string, factor float64) {
	least, most := math.Inf(1), 0.0
	for _, s := range seconds {
		if s > 0 && !math.IsInf(s, 0) {
			least = min(least, s)
			most = max(most, s)
		}
	}
	switch {
	case least < 1e-6 && most < 1e-4:
		return "ns", 1e9
	case least < 1e-4 && most < 0.01:
		return "µs", 1e6
	case least < 1:
		return "ms", 1e3
	}
	return "s", 1
}

// special words a value that is not finite.
func special(v float64) (string, bool) {
	switch {
	case math.IsNaN(v):
		return Missing, true
	case math.IsInf(v, 1):
		return "∞", true
	case math.IsInf(v, -1):
		return "-∞", true
	}
	return "", false
}

// shortest asks [split] for the fewest digits that read back as the same value.
const shortest = 0

// split returns the mantissa and the power of ten of v, rounded to digits.
func split(v float64, digits int) (mantissa string, exponent int) {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(v, 'e', digits-1, 64), "e")
	exponent, _ = strconv.Atoi(power)
	return mantissa, exponent
}

// group puts commas between the thousands.
func group(text string) string {
	end := strings.IndexByte(text+".", '.')
	for i := end - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

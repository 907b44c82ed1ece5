package main

import "math"

// A power raises t to a negative exponent in two stages, with memory between
// them. As one chain it is too long for the CPU to overlap with the next.
type power struct {
	begin  func(m machine, s strip, t, exponent cursor) vector
	finish func(m machine, s strip, t, begun, exponent cursor) vector
}

var (
	anyPower        = power{begin: logarithm, finish: exponential}
	powerInQuarters = power{begin: fourthRoot, finish: quarterPower}
	inversePower    = power{begin: reciprocal, finish: asBegun}
	inverseSquare   = power{begin: reciprocal, finish: squareOfBegun}
)

func reciprocal(m machine, s strip, t, _ cursor) vector { return m.do(div, m.number(1), m.load(t, s)) }

func asBegun(m machine, s strip, _, begun, _ cursor) vector { return m.fresh(s, m.load(begun, s)) }

func squareOfBegun(m machine, s strip, _, begun, _ cursor) vector {
	return squared(m, m.fresh(s, m.load(begun, s)))
}

// fourthRoot guesses y = t^(−1/4) from the bits of t, to 3%, and corrects it by
// the series in e = 1 − t·y⁴. With quarterPower's second correction that is
// twice as fast as two square roots, and unlike the CPUs' approximate roots it
// is the same everywhere.
func fourthRoot(m machine, s strip, t, _ cursor) vector {
	const guess = 0x4feb_0000_0000_0000
	y := m.do(subBits, m.pattern(guess), m.shifted(m.load(t, s), -2))
	e := residual(m, s, squared(m, squared(m, y)), t)
	return corrected(m, s, y, e, m.number(1.0/4), m.number(5.0/32), m.number(15.0/128))
}

func quarterPower(m machine, s strip, t, root, exponent cursor) vector {
	square := squared(m, m.fresh(s, m.load(root, s)))
	result := squared(m, square)
	e := residual(m, s, result, t)
	m.repeat(m.argument("halves"), 0, func() { m.into(result, mul, result, square) })
	m.repeat(m.argument("quarters"), 0, func() { m.into(result, mul, result, m.load(root, s)) })
	series := []vector{m.broadcast(exponent.plus(1)), m.broadcast(exponent.plus(2)), m.broadcast(exponent.plus(3))}
	return corrected(m, s, result, e, series...)
}

func squared(m machine, v vector) vector { return m.do(mul, v, v) }

func residual(m machine, s strip, fourth vector, t cursor) vector {
	return m.into(m.fresh(s, m.number(1)), subProduct, fourth, m.load(t, s))
}

// corrected multiplies value by 1 + series[0]·e + series[1]·e² + ...
func corrected(m machine, s strip, value, e vector, series ...vector) vector {
	return m.into(value, addProduct, m.do(mul, m.polynomial(s, e, series...), e), value)
}

// logarithm returns exponent·log₂ t, within the range of a float's exponent.
func logarithm(m machine, s strip, t, exponent cursor) vector {
	rootHalf := math.Float64bits(math.Sqrt2 / 2)
	// t = 2^n·f with f between √½ and √2.
	recentred := func() vector { return m.do(addBits, m.load(t, s), m.pattern(math.Float64bits(1)-rootHalf)) }
	f := m.do(addBits, m.do(andBits, recentred(), m.pattern(1<<52-1)), m.pattern(rootHalf))
	z := m.do(div, m.do(sub, f, m.number(1)), m.do(add, f, m.number(1)))
	var atanh []vector
	for odd := 1.0; odd < 20; odd += 2 {
		atanh = append(atanh, m.number(2/math.Ln2/odd))
	}
	series := m.polynomial(s, m.do(mul, z, z), atanh...)
	n := m.do(sub, m.do(orBits, m.shifted(recentred(), -52), m.number(1<<52)), m.number(1<<52+1023))
	log := m.do(mul, m.into(n, addProduct, series, z), m.broadcast(exponent))
	return m.do(maximum, m.do(minimum, log, m.number(1023)), m.number(-1023))
}

// exponential returns 2^log, and 0 at the low end of the range.
func exponential(m machine, s strip, _, log, _ cursor) vector {
	// Adding this leaves the nearest whole number, with the bias, in the low bits.
	rounder := m.number(1<<52 + 1<<51 + 1023)
	whole := m.do(add, m.load(log, s), rounder)
	fraction := m.do(sub, m.load(log, s), m.do(sub, whole, rounder))
	var series []vector
	coefficient := 1.0
	for i := 1.0; i <= 13; i++ {
		series = append(series, m.number(coefficient))
		coefficient = coefficient * math.Ln2 / i
	}
	return m.do(mul, m.polynomial(s, fraction, series...), m.shifted(whole, 52))
}

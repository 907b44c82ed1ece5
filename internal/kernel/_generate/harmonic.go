package main

import "math"

const harmonicSignature = "(x []float64, d int, centers []float64, k int, exponent []float64, halves int, quarters int, weights *[32]float64, shares []float64, work *[128]float64, sums *[8]float64)"

var harmonicKernels = []kernel{
	{
		"HarmonicAny", harmonicSignature,
		"adds each point's weighted m^p/s to sums, where m is its least distance,\nr = m/distance and s = Σ r^p. For Pull it leaves a block of r^−2 and one of r^p\nfor each centre in shares, and m^(p−2)/s² in work[:32]. exponent[0] is −p/2.",
		func(m machine) { harmonic(m, power{logarithm, exponential}) },
	},
	{
		"HarmonicQuarters", harmonicSignature,
		"is a faster HarmonicAny for p/2 = 1 + halves/2 + quarters/4, up to 4.\nexponent[1:4] are the first coefficients of the series of (1−e)^(−p/2).",
		func(m machine) { harmonic(m, power{fourthRoot, quarterPower}) },
	},
	{
		"Pull", "(x []float64, d int, centers []float64, k int, shares []float64, work *[128]float64, sums []float64)",
		"adds to d+1 rows of sums for each centre: the weights q that a harmonic\nkernel left, then q·(centre − point) for each attribute.",
		pull,
	},
}

// Squared distances are raised by floor, so that a centre on a point needs no
// special case. It is lost in rounding beside any distance that data can have.
const floor = 1e-150

// A power finds t^(−p/2) in two stages, with memory between them. As one chain
// it is too long for the CPU to overlap with the next.
type power struct {
	begin  func(m machine, s strip, t, exponent cursor) vector
	finish func(m machine, s strip, t, begun, exponent cursor) vector
}

func harmonic(m machine, raise power) {
	m.eachLane(func() {
		work, exponent, k, d := m.open("work"), m.open("exponent"), m.argument("k"), m.argument("d")
		least, inverse, total, spare := work, work.plus(block), work.plus(2*block), work.plus(3*block)
		eachCenter := func(body func(shares cursor)) {
			shares := m.open("shares")
			m.repeat(k, 0, func() {
				body(shares)
				m.step(shares, 2*block)
			})
		}
		for _, s := range strips(1) {
			m.save(least, s, m.number(infinity))
			m.save(total, s, m.number(0))
		}
		x, centers := m.open("x"), m.open("centers")
		eachCenter(func(shares cursor) {
			for r, distance := range distances(m, m.fork(x), centers, d) {
				s := strips(1)[r]
				m.save(shares, s, m.do(add, distance, m.number(floor)))
				m.save(least, s, m.do(minimum, distance, m.load(least, s)))
			}
		})
		for _, s := range strips(1) {
			m.save(inverse, s, m.do(div, m.number(1), m.do(add, m.load(least, s), m.number(floor))))
		}
		eachCenter(func(shares cursor) {
			for _, s := range strips(1) {
				m.save(shares, s, m.do(minimum, m.do(mul, m.load(shares, s), m.load(inverse, s)), m.number(1e300)))
			}
		})
		for _, s := range m.deepStrips() {
			m.save(spare, s, raise.begin(m, s, inverse, exponent))
		}
		eachCenter(func(shares cursor) {
			for _, s := range m.deepStrips() {
				m.save(shares.plus(block), s, raise.begin(m, s, shares, exponent))
			}
		})
		weights := m.open("weights")
		for _, s := range m.deepStrips() {
			m.save(spare, s, m.do(mul, m.do(mul, raise.finish(m, s, inverse, spare, exponent), m.load(inverse, s)), m.load(weights, s)))
		}
		eachCenter(func(shares cursor) {
			for _, s := range m.deepStrips() {
				term := raise.finish(m, s, shares, shares.plus(block), exponent)
				m.save(total, s, m.do(add, term, m.load(total, s)))
				m.save(shares.plus(block), s, term)
			}
		})
		addRows(m, m.open("sums"), func(sum vector, s strip) {
			scale := m.do(div, m.load(spare, s), m.load(total, s))
			m.into(sum, addProduct, scale, m.load(least, s))
			m.save(work, s, m.do(div, scale, m.load(total, s)))
		})
	})
}

// fourthRoot guesses y = t^(−1/4) from the bits of t, to 3%, and corrects it by
// the series in e = 1 − t·y⁴. With quarterPower's second correction that is
// twice as fast as two square roots, and unlike the CPUs' approximate roots it
// is the same everywhere.
func fourthRoot(m machine, s strip, t, _ cursor) vector {
	const guess = 0x4feb_0000_0000_0000
	y := m.do(subBits, m.pattern(guess), m.shifted(m.load(t, s), -2))
	return corrected(m, s, y, residual(m, s, squared(m, squared(m, y)), t), m.number(1.0/4), m.number(5.0/32), m.number(15.0/128))
}

func quarterPower(m machine, s strip, t, root, exponent cursor) vector {
	square := squared(m, m.fresh(s, m.load(root, s)))
	result := squared(m, square)
	e := residual(m, s, result, t)
	m.repeat(m.argument("halves"), 0, func() { m.into(result, mul, result, square) })
	m.repeat(m.argument("quarters"), 0, func() { m.into(result, mul, result, m.load(root, s)) })
	return corrected(m, s, result, e, m.broadcast(exponent.plus(1)), m.broadcast(exponent.plus(2)), m.broadcast(exponent.plus(3)))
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
	for i, c := 1.0, 1.0; i <= 13; i, c = i+1, c*math.Ln2/i {
		series = append(series, m.number(c))
	}
	return m.do(mul, m.polynomial(s, fraction, series...), m.shifted(whole, 52))
}

func pull(m machine) {
	m.eachLane(func() {
		work, centers, shares, sums, d := m.open("work"), m.open("centers"), m.open("shares"), m.open("sums"), m.argument("d")
		m.repeat(m.argument("k"), 0, func() {
			var q [rows]vector
			addRows(m, sums, func(total vector, s strip) {
				q[s.first] = m.do(mul, m.do(div, m.load(shares.plus(block), s), m.load(shares, s)), m.load(work, s))
				m.into(total, add, total, q[s.first])
			})
			m.step(shares, 2*block)
			m.step(sums, lanes)
			x := m.open("x")
			m.repeat(d, 0, func() {
				c := m.broadcast(centers)
				addRows(m, sums, func(total vector, s strip) {
					m.into(total, addProduct, q[s.first], m.do(sub, c, m.load(x, s)))
				})
				m.step(x, block)
				m.step(centers, 1)
				m.step(sums, lanes)
			})
		})
	})
}

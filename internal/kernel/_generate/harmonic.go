package main

const harmonicSignature = "(x []float64, d int, centers []float64, k int, exponent []float64, halves int, " +
	"quarters int, weights *[32]float64, shares []float64, work *[128]float64, sums *[8]float64)"

var harmonicKernels = []kernel{
	{
		name:      "HarmonicAny",
		signature: harmonicSignature,
		doc: `adds each point's weighted m^p/s to sums, where m is its least distance,
r = m/distance and s = Σ r^p. For Pull it leaves a block of r^−2 and one of r^p
for each centre in shares, and m^(p−2)/s² in work[:32]. exponent[0] is −p/2.`,
		describe: func(m machine) { harmonic(m, anyPower) },
	},
	{
		name:      "HarmonicQuarters",
		signature: harmonicSignature,
		doc: `is a faster HarmonicAny for p/2 = 1 + halves/2 + quarters/4, up to 4.
exponent[1:4] are the first coefficients of the series of (1−e)^(−p/2).`,
		describe: func(m machine) { harmonic(m, powerInQuarters) },
	},
	{
		name:      "FuzzyAny",
		signature: harmonicSignature,
		doc: `is HarmonicAny for fuzzy c-means with the fuzzifier f = 1 + 2/p. It adds
m²·s^(1−f) to sums, and leaves s^−f in work[:32]. exponent[4] is −f.`,
		describe: func(m machine) { fuzzy(m, anyPower, anyPower) },
	},
	{
		name:      "FuzzyQuarters",
		signature: harmonicSignature,
		doc:       "is a faster FuzzyAny, for the powers of HarmonicQuarters.",
		describe:  func(m machine) { fuzzy(m, powerInQuarters, anyPower) },
	},
	{
		name:      "FuzzyTwo",
		signature: harmonicSignature,
		doc:       "is a faster FuzzyAny for f = 2, which needs only divisions.",
		describe:  func(m machine) { fuzzy(m, inversePower, inverseSquare) },
	},
	{
		name:      "Pull",
		signature: "(x []float64, d int, centers []float64, k int, shares []float64, work *[128]float64, sums []float64)",
		doc: `adds to d+1 rows of sums for each centre: the weights q that a harmonic
kernel left, then q·(centre − point) for each attribute.`,
		describe: pull,
	},
}

// Squared distances are raised by floor, so that a centre on a point needs no
// special case. It is lost in rounding beside any distance that data can have.
const floor = 1e-150

// largestRatio keeps the ratio of two squared distances finite.
const largestRatio = 1e300

// A sharing is the state of a kernel in which each point shares itself among
// all the centres. It keeps four blocks of values in the work argument.
type sharing struct {
	machine
	exponent cursor
	k        operand
	least    cursor // squared distance
	inverse  cursor // of that
	total    cursor // of the shares
	spare    cursor
}

func newSharing(m machine) sharing {
	work := m.open("work")
	return sharing{
		machine:  m,
		exponent: m.open("exponent"),
		k:        m.argument("k"),
		least:    work,
		inverse:  work.plus(block),
		total:    work.plus(2 * block),
		spare:    work.plus(3 * block),
	}
}

// eachCenter visits the two blocks that each centre has in the shares argument.
func (h sharing) eachCenter(body func(ratios, shares cursor)) {
	ratios := h.open("shares")
	h.repeat(h.k, 0, func() {
		body(ratios, ratios.plus(block))
		h.step(ratios, 2*block)
	})
}

// findRatios divides each squared distance by the point's least.
func (h sharing) findRatios() {
	for _, s := range strips(1) {
		h.save(h.least, s, h.number(infinity))
		h.save(h.total, s, h.number(0))
	}
	x, centers, d := h.open("x"), h.open("centers"), h.argument("d")
	h.eachCenter(func(ratios, _ cursor) {
		for r, distance := range distances(h.machine, h.fork(x), centers, d) {
			s := strips(1)[r]
			h.save(ratios, s, h.do(add, distance, h.number(floor)))
			h.save(h.least, s, h.do(minimum, distance, h.load(h.least, s)))
		}
	})
	for _, s := range strips(1) {
		raised := h.do(add, h.load(h.least, s), h.number(floor))
		h.save(h.inverse, s, h.do(div, h.number(1), raised))
	}
	h.eachCenter(func(ratios, _ cursor) {
		for _, s := range strips(1) {
			ratio := h.do(mul, h.load(ratios, s), h.load(h.inverse, s))
			h.save(ratios, s, h.do(minimum, ratio, h.number(largestRatio)))
		}
	})
}

func (h sharing) beginShares(raise power) {
	h.eachCenter(func(ratios, shares cursor) {
		for _, s := range h.deepStrips() {
			h.save(shares, s, raise.begin(h.machine, s, ratios, h.exponent))
		}
	})
}

func (h sharing) finishShares(raise power) {
	h.eachCenter(func(ratios, shares cursor) {
		for _, s := range h.deepStrips() {
			share := raise.finish(h.machine, s, ratios, shares, h.exponent)
			h.save(h.total, s, h.do(add, share, h.load(h.total, s)))
			h.save(shares, s, share)
		}
	})
}

func harmonic(m machine, raise power) {
	m.eachLane(func() {
		h := newSharing(m)
		h.findRatios()
		// The least distance is raised between the stages of the shares, to overlap with them.
		for _, s := range m.deepStrips() {
			m.save(h.spare, s, raise.begin(m, s, h.inverse, h.exponent))
		}
		h.beginShares(raise)
		weights := m.open("weights")
		for _, s := range m.deepStrips() {
			raised := raise.finish(m, s, h.inverse, h.spare, h.exponent)
			lowered := m.do(mul, raised, m.load(h.inverse, s))
			m.save(h.spare, s, m.do(mul, lowered, m.load(weights, s)))
		}
		h.finishShares(raise)
		addRows(m, m.open("sums"), func(sum vector, s strip) {
			scale := m.do(div, m.load(h.spare, s), m.load(h.total, s))
			m.into(sum, addProduct, scale, m.load(h.least, s))
			m.save(h.least, s, m.do(div, scale, m.load(h.total, s)))
		})
	})
}

func fuzzy(m machine, raise, raiseTotal power) {
	m.eachLane(func() {
		h := newSharing(m)
		h.findRatios()
		h.beginShares(raise)
		h.finishShares(raise)
		fuzzifier, weights := h.exponent.plus(4), m.open("weights")
		for _, s := range m.deepStrips() {
			m.save(h.spare, s, raiseTotal.begin(m, s, h.total, fuzzifier))
		}
		for _, s := range m.deepStrips() {
			raised := raiseTotal.finish(m, s, h.total, h.spare, fuzzifier)
			m.save(h.spare, s, m.do(mul, raised, m.load(weights, s)))
		}
		addRows(m, m.open("sums"), func(sum vector, s strip) {
			scale := m.do(mul, m.load(h.spare, s), m.load(h.total, s))
			m.into(sum, addProduct, scale, m.load(h.least, s))
			m.save(h.least, s, m.load(h.spare, s))
		})
	})
}

func pull(m machine) {
	m.eachLane(func() {
		work, centers, ratios := m.open("work"), m.open("centers"), m.open("shares")
		sums, d := m.open("sums"), m.argument("d")
		m.repeat(m.argument("k"), 0, func() {
			var q [rows]vector
			addRows(m, sums, func(total vector, s strip) {
				share := m.do(div, m.load(ratios.plus(block), s), m.load(ratios, s))
				q[s.first] = m.do(mul, share, m.load(work, s))
				m.into(total, add, total, q[s.first])
			})
			m.step(ratios, 2*block)
			m.step(sums, lanes)
			addPulls(m, q, centers, sums, d)
		})
	})
}

// addPulls adds q·(centre − point) to a row of sums for each attribute. It leaves
// both cursors just past what it used.
func addPulls(m machine, q [rows]vector, center, sums cursor, d operand) {
	x := m.open("x")
	m.repeat(d, 0, func() {
		c := m.broadcast(center)
		addRows(m, sums, func(total vector, s strip) {
			m.into(total, addProduct, q[s.first], m.do(sub, c, m.load(x, s)))
		})
		m.step(x, block)
		m.step(center, 1)
		m.step(sums, lanes)
	})
}

package main

import "math"

const costSignature = "(x []float64, d int, centers []float64, list []int32, weights *[32]float64, " +
	"work *[128]float64, sums *[8]float64)"

var nearestKernels = []kernel{
	{
		name:      "Cost",
		signature: costSignature,
		doc: `adds each point's weighted squared distance to the nearest listed centre
to its lane of sums.`,
		describe: func(m machine) { cost(m, func(square vector) vector { return square }) },
	},
	{
		name: "Nearest",
		signature: "(x []float64, d int, centers []float64, list []int32, old *[32]int32, labels *[32]int32, " +
			"work *[128]float64) uint32",
		doc: `labels each point with the nearest listed centre, the earliest on a tie,
and leaves the squared distances in work[:32]. It returns a bit for each
point whose label equals its old one.`,
		describe: nearest,
	},
	{
		name: "Rivals",
		signature: "(x []float64, d int, centers []float64, list []int32, factors []float64, labels *[32]int32, " +
			"rivals *[32]int32, work *[128]float64) uint32",
		doc: `prices each point's leaving its own cluster in work[:32] (+Inf if unlisted),
and its joining the cheapest other listed one in work[32:64]. A price is the
squared distance times factors[2j] to leave j, or factors[2j+1] to join it.
It returns a bit for each point that would gain by moving to its rival.`,
		describe: rivals,
	},
	{
		name: "Contenders",
		signature: "(middles []float64, widths []float64, anchors []float64, d int, centers []float64, " +
			"list []int32, slack float64, masks []uint32, work *[128]float64)",
		doc: `tests 32 boxes against each listed centre. It clears a box's bit in the
centre's mask only if, everywhere in the box, the squared distance to the
centre exceeds 1+slack times that to the box's anchor.`,
		describe: contenders,
	},
	{
		name: "Tally",
		signature: "(x []float64, d int, center []float64, label float64, old *[32]int32, labels *[32]int32, " +
			"weights *[32]float64, sums []float64, left *[1]uint32) uint32",
		doc: `sets d+1 rows of sums to what a cluster gains from the points that join it,
less those that leave: centre − point for each attribute, then the squared
distance. It returns its new members, and puts the old ones in left.`,
		describe: tally,
	},
	{
		name: "Closer",
		signature: "(x []float64, d int, blocks int, center []float64, old []float64, closer []float64, " +
			"sums *[8]float64)",
		doc: `sets closer to the lesser of old and the squared distance to center, over
several blocks, and adds it to sums.`,
		describe: closer,
	},
}

var infinity = math.Inf(1)

// distances returns, row by row, the squared distances from the block at x to
// a centre. It leaves both cursors just past what it read.
func distances(m machine, x, center cursor, d operand) (sums [rows]vector) {
	attribute := func() {
		c := m.broadcast(center)
		for r, s := range strips(1) {
			difference := m.do(sub, c, m.load(x, s))
			if sums[r] == nil {
				sums[r] = m.do(mul, difference, difference)
			} else {
				m.into(sums[r], addProduct, difference, difference)
			}
		}
		m.step(x, block)
		m.step(center, 1)
	}
	attribute()
	m.repeat(d, 1, attribute)
	return sums
}

// eachListed calls body with the distances to every centre in the list. The
// first stands outside the loop, so that body can start its variables from it.
func eachListed(m machine, body func(first bool, entry cursor, distance [rows]vector)) {
	x, centers, list, d := m.open("x"), m.open("centers"), m.open("list"), m.argument("d")
	visit := func(first bool) {
		center := m.seek(centers, m.offsetOf(m.label(list.base), d))
		body(first, list, distances(m, m.fork(x), center, d))
		m.step(list, 1)
	}
	visit(true)
	m.repeat(m.length("list"), 1, func() { visit(false) })
}

// addRows adds a block's rows, in order, to a row in memory.
func addRows(m machine, sums cursor, term func(total vector, s strip)) {
	total := m.fresh(firstRow, m.load(sums.row(), firstRow))
	for _, s := range strips(1) {
		term(total, s)
	}
	m.save(sums.row(), firstRow, total)
}

// cost adds up some measure of each least squared distance.
func cost(m machine, measure func(square vector) vector) {
	m.eachLane(func() {
		least := m.variable(m.scratch())
		eachListed(m, func(first bool, _ cursor, distance [rows]vector) {
			for r, s := range strips(1) {
				if !first {
					distance[r] = m.do(minimum, distance[r], least.get(s))
				}
				least.set(s, distance[r])
			}
		})
		weights := m.open("weights")
		addRows(m, m.open("sums"), func(total vector, s strip) {
			m.into(total, addProduct, measure(least.get(s)), m.load(weights, s))
		})
	})
}

// A leader is the least value so far at each point, and whose it is.
type leader struct{ value, label *variable }

func (l leader) challenge(m machine, first bool, s strip, value, label vector) {
	if !first {
		label = m.pick(m.do(less, value, l.value.get(s)), label, l.label.get(s))
		value = m.do(minimum, value, l.value.get(s))
	}
	l.value.set(s, value)
	l.label.set(s, label)
}

func nearest(m machine) {
	same := m.newBits()
	m.eachLane(func() {
		work := m.open("work")
		best := leader{value: m.variable(work), label: m.variable(work.plus(block))}
		eachListed(m, func(first bool, entry cursor, distance [rows]vector) {
			label := vector{m.splatLabel(entry)}
			for r, s := range strips(1) {
				best.challenge(m, first, s, distance[r], label)
			}
		})
		old, labels := m.open("old"), m.open("labels")
		for _, s := range strips(1) {
			best.value.flush(s)
			m.gather(same, s, m.do(equal, m.loadLabels(old, s), best.label.get(s)))
			m.saveLabels(labels, s, best.label.get(s))
		}
	})
	m.returnBits(same)
}

func rivals(m machine) {
	gains := m.newBits()
	m.eachLane(func() {
		work, labels, factors := m.open("work"), m.open("labels"), m.open("factors")
		own, home := m.variable(work), m.variable(work.plus(3*block))
		rival := leader{value: m.variable(work.plus(block)), label: m.variable(work.plus(2 * block))}
		for _, s := range strips(1) {
			home.set(s, m.loadLabels(labels, s))
			own.set(s, m.number(infinity))
		}
		eachListed(m, func(first bool, entry cursor, distance [rows]vector) {
			j := m.label(entry.base)
			factor := m.seek(m.seek(factors, j), j)
			label, leave, join := vector{m.splatLabel(entry)}, m.broadcast(factor), m.broadcast(factor.plus(1))
			for r, s := range strips(1) {
				atHome := m.do(equal, label, home.get(s))
				own.set(s, m.pick(atHome, m.do(mul, distance[r], leave), own.get(s)))
				price := m.pick(atHome, m.number(infinity), m.do(mul, distance[r], join))
				rival.challenge(m, first, s, price, label)
			}
		})
		out := m.open("rivals")
		for _, s := range strips(1) {
			own.flush(s)
			rival.value.flush(s)
			m.gather(gains, s, m.do(less, rival.value.get(s), own.get(s)))
			m.saveLabels(out, s, rival.label.get(s))
		}
	})
	m.returnBits(gains)
}

// contenders rests on |x−c|² − |x−a|² being linear in x. Over a box with middle
// m and widths w its least value is |m−c|² − |m−a|² − Σ w·|c−a|.
func contenders(m machine) {
	d, work := m.argument("d"), m.open("work")
	eachAttribute := func(body func(middles, widths, anchors cursor)) {
		middles, widths, anchors := m.open("middles"), m.open("widths"), m.open("anchors")
		m.repeat(d, 0, func() {
			body(middles, widths, anchors)
			m.step(middles, block)
			m.step(widths, block)
			m.step(anchors, block)
		})
	}
	zeros := func() (sums [rows]vector) {
		for r, s := range strips(1) {
			sums[r] = m.fresh(s, m.number(0))
		}
		return sums
	}
	m.eachLane(func() {
		limit, slack, half := zeros(), vector{m.splatArgument("slack")}, m.number(0.5)
		eachAttribute(func(middles, widths, anchors cursor) {
			for r, s := range strips(1) {
				near := m.abs(m.do(sub, m.load(middles, s), m.load(anchors, s)))
				m.into(limit[r], addProduct, near, near)
				far := m.into(near, addProduct, half, m.load(widths, s))
				m.into(limit[r], addProduct, m.do(mul, far, slack), far)
			}
		})
		for r, s := range strips(1) {
			m.save(work, s, limit[r])
		}
	})
	centers, list, masks := m.open("centers"), m.open("list"), m.open("masks")
	m.repeat(m.length("list"), 0, func() {
		mask := m.newBits()
		m.eachLane(func() {
			center, least := m.seek(centers, m.offsetOf(m.label(list.base), d)), zeros()
			magnitude := vector{m.move(nil, m.constant(1<<63-1))}
			eachAttribute(func(middles, widths, anchors cursor) {
				c := m.broadcast(center)
				for r, s := range strips(1) {
					difference := m.do(sub, c, m.load(middles, s))
					m.into(least[r], addProduct, difference, difference)
					fromAnchor := m.do(andBits, m.do(sub, c, m.load(anchors, s)), magnitude)
					m.into(least[r], subProduct, fromAnchor, m.load(widths, s))
				}
				m.step(center, 1)
			})
			for r, s := range strips(1) {
				m.gather(mask, s, m.do(lessOrEqual, least[r], m.load(work, s)))
			}
		})
		m.storeBits(masks.base, mask)
		m.step(list, 1)
		m.step(masks, 1)
	})
}

func tally(m machine) {
	before, after := m.newBits(), m.newBits()
	m.eachLane(func() {
		old, labels, weights := m.open("old"), m.open("labels"), m.open("weights")
		label := vector{m.splatArgument("label")}
		zero := vector{m.move(nil, m.constant(0))}
		var signs [rows]vector
		for r, s := range strips(1) {
			member := func(bits operand, labels cursor) vector {
				mask := m.do(equal, m.loadLabels(labels, s), label)
				m.gather(bits, s, mask)
				return m.pick(mask, m.load(weights, s), zero)
			}
			signs[r] = m.do(sub, member(after, labels), member(before, old))
		}
		x, center, sums := m.open("x"), m.open("center"), m.open("sums").row()
		squares := m.fresh(firstRow, zero)
		m.repeat(m.argument("d"), 0, func() {
			c, total := m.broadcast(center), vector(nil)
			for r, s := range strips(1) {
				// One register at a time, or AVX2 runs out.
				total = zip(func(i int) operand {
					difference := m.binary(sub, nil, c[0], m.load(x, s)[i])
					signed := m.binary(mul, nil, difference, signs[r][i])
					m.fused(addProduct, squares[i], signed, difference)
					if r == 0 {
						return signed
					}
					return m.binary(add, nil, signed, total[i])
				}, squares)
			}
			m.save(sums, firstRow, total)
			m.step(x, block)
			m.step(center, 1)
			m.step(sums, lanes)
		})
		m.save(sums, firstRow, squares)
	})
	m.storeBits(m.argument("left"), before)
	m.returnBits(after)
}

func closer(m machine) {
	m.eachLane(func() {
		x, old, out, sums, d := m.open("x"), m.open("old"), m.open("closer"), m.open("sums").row(), m.argument("d")
		total := m.fresh(firstRow, m.load(sums, firstRow))
		m.repeat(m.argument("blocks"), 0, func() {
			distance := distances(m, x, m.open("center"), d)
			for r, s := range strips(1) {
				m.into(distance[r], minimum, distance[r], m.load(old, s))
				m.save(out, s, distance[r])
			}
			upper, lower := m.do(add, distance[0], distance[1]), m.do(add, distance[2], distance[3])
			m.into(total, add, total, m.do(add, upper, lower))
			m.step(old, block)
			m.step(out, block)
		})
		m.save(sums, firstRow, total)
	})
}

package main

// These serve the proofs of lower bounds. They work on tiles of 16 points, stored
// attribute by attribute. A list of tiles gives the first slot of each. Where
// roots is 1 a cost is a distance, and where it is 0 a squared distance.
var boundKernels = []kernel{
	{
		name:      "Reached",
		signature: "(low []float64, high []float64, d int, center []float64, reach []float64) uint32",
		doc: "tests a tile of boxes. It returns a bit for each whose squared distance\n" +
			"to center is less than its reach.",
		describe: reached,
	},
	{
		name: "TileCosts",
		signature: "(x []float64, d int, roots int, center []float64, tiles []int32, limits []float64, " +
			"costs []float64, masks []uint32)",
		doc: "writes the costs of the listed tiles one after another, and for each\n" +
			"tile a mask of the points that cost less than their limits.",
		describe: tileCosts,
	},
	{
		name: "Gain",
		signature: "(x []float64, d int, roots int, center []float64, tiles []int32, multipliers []float64, " +
			"weights []float64, sums *[16]float64)",
		doc: "sums max(0, multiplier − cost) over the listed tiles into sums[:8]. It\n" +
			"writes a weight for each point, summed in sums[8:], which is 0 if the point\n" +
			"adds nothing, and else 1 or, with roots, the inverse of its distance.",
		describe: gain,
	},
	{
		name:      "Moments",
		signature: "(x []float64, d int, origin []float64, tiles []int32, weights []float64, sums []float64)",
		doc:       "sums weight·(x − origin) over the listed tiles, into a row of lanes for\neach attribute.",
		describe:  moments,
	},
	{
		name: "Chords",
		signature: "(x []float64, d int, roots int, middle []float64, halves []float64, lift float64, count int, " +
			"multipliers []float64, weights []float64, masks []uint32, sums *[16]float64)",
		doc: "bounds max(0, multiplier − cost(v)) for the first count tiles, where v is\n" +
			"the squared distance to a place in a box, less something from 0 to lift. The\n" +
			"bound is the chord height − weight·(v − the squared distance to the middle).\n" +
			"With roots, a point whose v may be under lift costs −√lift throughout.\n" +
			"The heights are summed into sums[:8] and the weights into sums[8:]. Each tile\n" +
			"gets two masks: of the points that may add something, and of those that must.",
		describe: chords,
	},
	{
		name: "SoftGain",
		signature: "(costs []float64, tiles []int32, tops []float64, widths []float64, inverses []float64, " +
			"sums *[8]float64)",
		doc: "sums a rounded max(0, top − width/2 − cost) over the listed tiles. The\n" +
			"corner is replaced by a parabola of that width, whose inverse is given too.",
		describe: softGain,
	},
	{
		name:      "SoftSlopes",
		signature: "(costs []float64, tiles []int32, tops []float64, widths []float64, weight float64, slopes []float64)",
		doc:       "adds the slope of each term of SoftGain, times its width and the\nweight, to the point's slope.",
		describe:  softSlopes,
	},
	{
		name:      "AddAndDot",
		signature: "(dst []float64, a []float64, factor float64, b []float64, c []float64, count int, sums *[8]float64)",
		doc:       "sets count tiles of dst to a + factor·b, and sums dst·c.",
		describe:  addAndDot,
	},
	{
		name:      "AddProducts",
		signature: "(dst []float64, a []float64, b []float64, c []float64, count int)",
		doc:       "sets count tiles of dst to a + b·c.",
		describe:  addProducts,
	},
}

const tile = 2 * lanes

var (
	wholeTile = strip{0, 2}
	tileRows  = []strip{{0, 1}, {1, 1}}
)

// These keep a divisor from being 0, and its inverse from overflowing a sum.
const (
	tiny     = 1e-290
	tinyRoot = 1e-145
)

func (m machine) openTiles(name string) cursor { return cursor{m.argument(name), 0, tile} }

// eachTile runs the body with the first slot of each listed tile.
func (m machine) eachTile(body func(slot operand)) {
	list := m.open("tiles")
	m.repeat(m.length("tiles"), 0, func() {
		body(m.label(list.base))
		m.step(list, 1)
	})
}

// ifRoots runs the body where costs are plain distances.
func (m machine) ifRoots(body func()) { m.repeat(m.argument("roots"), 0, body) }

// assign overwrites registers, so that a value outlives the loop that sets it.
func (m machine) assign(dst, v vector) {
	zip(func(i int) operand { return m.move(dst[i], v.part(i)) }, dst)
}

// foldRows adds the two rows of a tile.
func (m machine) foldRows(v vector) vector { return m.do(add, v[:len(v)/2], v[len(v)/2:]) }

// costsOfTile returns the costs from the tile at a slot to the centre.
func costsOfTile(m machine, slot, d operand) vector {
	x, center := m.seek(m.openTiles("x"), m.offsetOf(slot, d)), m.open("center")
	costs := m.fresh(wholeTile, m.number(0))
	m.repeat(d, 0, func() {
		difference := m.do(sub, m.broadcast(center), m.load(x, wholeTile))
		m.into(costs, addProduct, difference, difference)
		m.step(x, tile)
		m.step(center, 1)
	})
	m.ifRoots(func() { m.assign(costs, m.root(costs)) })
	return costs
}

func reached(m machine) {
	bits := m.newBits()
	m.eachLane(func() {
		low, high, center := m.openTiles("low"), m.openTiles("high"), m.open("center")
		sum := m.fresh(wholeTile, m.number(0))
		m.repeat(m.argument("d"), 0, func() {
			c := m.broadcast(center)
			nearest := m.do(minimum, m.do(maximum, c, m.load(low, wholeTile)), m.load(high, wholeTile))
			difference := m.do(sub, nearest, c)
			m.into(sum, addProduct, difference, difference)
			m.step(low, tile)
			m.step(high, tile)
			m.step(center, 1)
		})
		m.gather(bits, wholeTile, m.do(less, sum, m.load(m.openTiles("reach"), wholeTile)))
	})
	m.returnBits(bits)
}

func tileCosts(m machine) {
	d, out, masks := m.argument("d"), m.openTiles("costs"), m.open("masks")
	m.eachTile(func(slot operand) {
		bits := m.newBits()
		m.eachLane(func() {
			costs := costsOfTile(m, slot, d)
			m.save(out, wholeTile, costs)
			limits := m.seek(m.openTiles("limits"), slot)
			m.gather(bits, wholeTile, m.do(less, costs, m.load(limits, wholeTile)))
		})
		m.storeBits(masks.base, bits)
		m.step(out, tile)
		m.step(masks, 1)
	})
}

func gain(m machine) {
	m.eachLane(func() {
		d, out, zero := m.argument("d"), m.openTiles("weights"), vector{m.move(nil, m.constant(0))}
		total, mass := m.fresh(firstRow, zero), m.fresh(firstRow, zero)
		m.eachTile(func(slot operand) {
			costs := costsOfTile(m, slot, d)
			pay := m.do(sub, m.load(m.seek(m.openTiles("multipliers"), slot), wholeTile), costs)
			m.into(total, add, total, m.foldRows(m.into(pay, maximum, pay, zero)))
			weights := m.pick(m.do(less, zero, pay), m.number(1), zero)
			m.ifRoots(func() { m.into(weights, div, weights, m.into(costs, maximum, costs, m.number(tinyRoot))) })
			m.save(out, wholeTile, weights)
			m.into(mass, add, mass, m.foldRows(weights))
			m.step(out, tile)
		})
		saveTwoRows(m, total, mass)
	})
}

func saveTwoRows(m machine, first, second vector) {
	sums := m.openTiles("sums")
	m.save(sums, tileRows[0], first)
	m.save(sums, tileRows[1], second)
}

func moments(m machine) {
	m.eachLane(func() {
		d, x, origin, sums := m.argument("d"), m.openTiles("x"), m.open("origin"), m.open("sums").row()
		m.repeat(d, 0, func() {
			sum, from, weights := m.fresh(wholeTile, m.number(0)), m.broadcast(origin), m.openTiles("weights")
			m.eachTile(func(slot operand) {
				values := m.load(m.seek(x, m.offsetOf(slot, d)), wholeTile)
				m.into(sum, subProduct, m.do(sub, from, values), m.load(weights, wholeTile))
				m.step(weights, tile)
			})
			m.save(sums, firstRow, m.foldRows(sum))
			m.step(x, tile)
			m.step(origin, 1)
			m.step(sums, lanes)
		})
	})
}

func chords(m machine) {
	d, x, masks := m.argument("d"), m.openTiles("x"), m.open("masks")
	multipliers, weights, sums := m.openTiles("multipliers"), m.openTiles("weights"), m.openTiles("sums")
	m.eachLane(func() { m.save(sums, wholeTile, m.number(0)) })
	// AVX2 has registers for one row at a time.
	parts := []strip{wholeTile}
	if m.cramped() {
		parts = tileRows
	}
	m.repeat(m.argument("count"), 0, func() {
		somewhere, everywhere := m.newBits(), m.newBits()
		m.eachLane(func() {
			for _, s := range parts {
				near, far, middle := rangeInBox(m, m.fork(x), s, d)
				heights := m.do(sub, far, middle)
				m.into(near, sub, near, vector{m.splatArgument("lift")})
				m.ifRoots(func() { takeRoots(m, near, far) })
				multiplier := m.load(multipliers, s)
				m.gather(somewhere, s, m.do(less, near, multiplier))
				m.gather(everywhere, s, m.do(less, far, multiplier))
				most := m.do(maximum, m.do(sub, multiplier, near), m.number(0))
				slope := m.do(div, most, m.do(maximum, m.do(sub, far, near), m.number(tiny)))
				m.into(slope, minimum, slope, m.number(1))
				m.ifRoots(func() {
					m.into(slope, div, slope, m.do(maximum, m.do(add, far, near), m.number(tinyRoot)))
					m.assign(slope, m.pick(m.do(less, far, m.number(0)), m.number(0), slope))
				})
				m.save(weights, s, slope)
				m.into(heights, horner, slope, m.do(maximum, m.do(sub, multiplier, far), m.number(0)))
				addToLanes(m, sums.row(), heights)
				addToLanes(m, sums.plus(lanes).row(), slope)
			}
		})
		m.storeBits(masks.base, somewhere)
		m.step(masks, 1)
		m.storeBits(masks.base, everywhere)
		m.step(masks, 1)
		m.repeat(d, 0, func() { m.step(x, tile) })
		m.step(multipliers, tile)
		m.step(weights, tile)
	})
}

// addToLanes adds each row of v in turn to a row of lanes in memory.
func addToLanes(m machine, sums cursor, v vector) {
	total := m.load(sums, firstRow)
	for width := m.registersPerRow(); len(v) > 0; v = v[width:] {
		total = m.do(add, v[:width], total)
	}
	m.save(sums, firstRow, total)
}

// takeRoots turns a range of squared distances into one of distances, or into −√lift where it starts below lift.
func takeRoots(m machine, near, far vector) {
	lift := vector{m.splatArgument("lift")}
	isClose, closeCost := m.do(less, near, lift), m.do(mul, m.root(lift), m.number(-1))
	m.assign(near, m.pick(isClose, closeCost, m.root(m.do(maximum, near, m.number(0)))))
	m.assign(far, m.pick(isClose, closeCost, m.root(far)))
}

// rangeInBox returns the squared distances to the nearest and farthest places in the box, and to its middle.
func rangeInBox(m machine, x cursor, s strip, d operand) (near, far, middle vector) {
	middles, halves := m.open("middle"), m.open("halves")
	near, far, middle = m.fresh(s, m.number(0)), m.fresh(s, m.number(0)), m.fresh(s, m.number(0))
	m.repeat(d, 0, func() {
		center, half := m.broadcast(middles), m.broadcast(halves)
		// One register at a time, or AVX2 runs out.
		for i, value := range m.load(x, s) {
			apart := m.abs(m.do(sub, center, vector{value}))
			outside := m.do(maximum, m.do(sub, apart, half), m.number(0))
			across := m.do(add, apart, half)
			m.into(near[i:i+1], addProduct, outside, outside)
			m.into(far[i:i+1], addProduct, across, across)
			m.into(middle[i:i+1], addProduct, apart, apart)
		}
		m.step(x, tile)
		m.step(middles, 1)
		m.step(halves, 1)
	})
	return near, far, middle
}

// softPay returns max(0, top − cost), and the part of it that lies within the width.
func softPay(m machine, costs, tops, widths cursor, slot operand) (pay, rounded vector) {
	pay = m.do(sub, m.load(m.seek(tops, slot), wholeTile), m.load(costs, wholeTile))
	m.into(pay, maximum, pay, m.number(0))
	return pay, m.do(minimum, pay, m.load(m.seek(widths, slot), wholeTile))
}

func softGain(m machine) {
	m.eachLane(func() {
		costs, tops := m.openTiles("costs"), m.openTiles("tops")
		widths, inverses := m.openTiles("widths"), m.openTiles("inverses")
		total := m.fresh(wholeTile, m.number(0))
		m.eachTile(func(slot operand) {
			pay, rounded := softPay(m, costs, tops, widths, slot)
			m.into(pay, subProduct, rounded, m.number(0.5))
			m.into(rounded, mul, rounded, m.load(m.seek(inverses, slot), wholeTile))
			m.into(total, addProduct, pay, rounded)
			m.step(costs, tile)
		})
		m.save(m.open("sums").row(), firstRow, m.foldRows(total))
	})
}

func softSlopes(m machine) {
	m.eachLane(func() {
		costs, tops := m.openTiles("costs"), m.openTiles("tops")
		widths, slopes := m.openTiles("widths"), m.openTiles("slopes")
		weight := vector{m.splatArgument("weight")}
		m.eachTile(func(slot operand) {
			_, rounded := softPay(m, costs, tops, widths, slot)
			place := m.seek(slopes, slot)
			m.save(place, wholeTile, m.into(rounded, horner, weight, m.load(place, wholeTile)))
			m.step(costs, tile)
		})
	})
}

// eachOfCount runs the body on count tiles of the named arrays.
func (m machine) eachOfCount(body func(dst, a, b, c cursor)) {
	dst, a, b, c := m.openTiles("dst"), m.openTiles("a"), m.openTiles("b"), m.openTiles("c")
	m.repeat(m.argument("count"), 0, func() {
		body(dst, a, b, c)
		for _, array := range []cursor{dst, a, b, c} {
			m.step(array, tile)
		}
	})
}

func addAndDot(m machine) {
	m.eachLane(func() {
		factor, total := vector{m.splatArgument("factor")}, m.fresh(wholeTile, m.number(0))
		m.eachOfCount(func(dst, a, b, c cursor) {
			sum := m.into(m.fresh(wholeTile, m.load(a, wholeTile)), addProduct, factor, m.load(b, wholeTile))
			m.save(dst, wholeTile, sum)
			m.into(total, addProduct, sum, m.load(c, wholeTile))
		})
		m.save(m.open("sums").row(), firstRow, m.foldRows(total))
	})
}

func addProducts(m machine) {
	m.eachLane(func() {
		m.eachOfCount(func(dst, a, b, c cursor) {
			sum := m.fresh(wholeTile, m.load(a, wholeTile))
			m.save(dst, wholeTile, m.into(sum, addProduct, m.load(b, wholeTile), m.load(c, wholeTile)))
		})
	})
}

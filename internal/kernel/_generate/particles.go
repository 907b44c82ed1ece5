package main

import "math"

const particleSignature = "(particles []float64, count int, d int, winner []float64, place int, rows int, " +
	"width int, visits []float64, settings *[24]float64)"

// These put centres in the lanes, for a method that visits one point at a time.
var particleKernels = []kernel{
	{
		name:      "Compete",
		signature: particleSignature,
		doc: "gives a point to the winner among some particles, and finds the winner of the next.\n" +
			"winner is a position, a velocity and a mean. A visit is a point and the weights of the\n" +
			"pulls to the mean and to the point. Each of those has width values, of which so many\n" +
			"rows of eight are used. particles is count groups of eight: a row of their tags, and one\n" +
			"for each attribute. settings holds the winner's tag, 1/(its size), the inertia, the speed\n" +
			"limit, the push and the mask of an index. settings[8:16] gets each lane's least squared\n" +
			"distance to the next visit's point, with the particle's index in the masked bits.",
		describe: func(m machine) { compete(m, false) },
	},
	{
		name:      "CompeteAndRepel",
		signature: particleSignature,
		doc: "is Compete, but also pushes the losers straight away from the winner. It reads the\n" +
			"winner's position from particles, where its tag is at place, in whole rows of attributes.\n" +
			"settings[16:24] counts from 0 to 7.",
		describe: func(m machine) { compete(m, true) },
	},
}

// The places in settings.
const (
	tagSetting = iota
	shareSetting
	inertiaSetting
	limitSetting
	pushSetting
	maskSetting
	nearestRow  = lanes
	countingRow = 2 * lanes
)

func compete(m machine, repel bool) {
	m.eachLane(func() { reward(m, repel) })
	m.eachLane(func() { place(m, repel) })
}

// reward has the attributes in the lanes. It adds the point to the winner's mean,
// and accelerates the winner towards both.
func reward(m machine, repel bool) {
	settings, width := m.open("settings"), m.argument("width")
	setting := func(place int) vector { return m.broadcast(settings.plus(place)) }
	positions := m.open("winner").row()
	velocities := m.seek(positions, width)
	means := m.seek(velocities, width)
	points := m.open("visits").row()
	meanWeights := m.seek(points, width)
	pointWeights := m.seek(meanWeights, width)
	var lane cursor
	if repel {
		lane = m.seek(m.open("particles"), m.argument("place"))
	}
	m.repeat(m.argument("rows"), 0, func() {
		position := m.load(positions, firstRow)
		if repel {
			position = transposed(m, lane, settings.row().plus(countingRow))
			m.step(lane, lanes*lanes)
		}
		load := func(c cursor) vector { return m.load(c, firstRow) }
		offset := m.do(sub, load(points), load(means))
		mean := m.do(add, m.do(mul, offset, setting(shareSetting)), load(means))
		m.save(means, firstRow, mean)

		toPoint := m.do(mul, m.do(sub, load(points), position), load(pointWeights))
		toMean := m.do(mul, m.do(sub, mean, position), load(meanWeights))
		speed := m.do(add, m.do(add, m.do(mul, setting(inertiaSetting), load(velocities)), toPoint), toMean)
		limit := setting(limitSetting)
		speed = m.do(maximum, m.do(minimum, speed, limit), m.do(sub, m.number(0), limit))
		m.save(velocities, firstRow, speed)
		m.save(positions, firstRow, m.do(add, speed, position))
		for _, c := range []cursor{positions, velocities, means, points, meanWeights, pointWeights} {
			m.step(c, lanes)
		}
	})
}

// transposed returns the next eight attributes of the particle in a lane. Written to
// memory one by one, they would stall the load that reads them as a row.
func transposed(m machine, lane, counting cursor) vector {
	row := m.fresh(firstRow, m.broadcast(lane.plus(lanes)))
	for t := 1; t < lanes; t++ {
		isTurn := m.do(equal, m.number(float64(t)), m.load(counting, firstRow))
		row = m.pick(isTurn, m.broadcast(lane.plus((1+t)*lanes)), row)
	}
	return row
}

// place has the particles in the lanes. It puts the winner where reward left it,
// and measures the distances to the next point.
func place(m machine, repel bool) {
	settings, width, d := m.open("settings"), m.argument("width"), m.argument("d")
	particles := m.open("particles").row()
	next := m.seek(m.seek(m.seek(m.open("visits"), width), width), width)
	nearest := m.fresh(firstRow, m.number(math.MaxFloat64))
	m.repeat(m.argument("count"), 0, func() {
		tags := m.fork(particles)
		m.step(particles, lanes)
		var stretch vector
		if repel {
			stretch = repulsion(m, m.fork(particles), d, settings)
		}
		won := m.do(equal, m.broadcast(settings.plus(tagSetting)), m.load(tags, firstRow))
		sum := m.fresh(firstRow, m.number(0))
		moved, point := m.open("winner"), m.fork(next)
		m.repeat(d, 0, func() {
			x := m.fresh(firstRow, m.load(particles, firstRow))
			there := m.broadcast(moved)
			if repel {
				m.into(x, addProduct, stretch, m.do(sub, x, there))
			}
			x = m.pick(won, there, x)
			m.save(particles, firstRow, x)
			difference := m.do(sub, x, m.broadcast(point))
			m.into(sum, addProduct, difference, difference)
			m.step(particles, lanes)
			m.step(moved, 1)
			m.step(point, 1)
		})
		mask := m.broadcast(settings.plus(maskSetting))
		cleared := m.do(subBits, sum, m.do(andBits, sum, mask))
		m.into(nearest, minimum, nearest, m.do(orBits, cleared, m.do(andBits, mask, m.load(tags, firstRow))))
	})
	m.save(settings.row().plus(nearestRow), firstRow, nearest)
}

// repulsion returns the push over each particle's distance to the winner. One
// that coincides with the winner has no direction, and so does not move.
func repulsion(m machine, particles cursor, d operand, settings cursor) vector {
	sum := m.fresh(firstRow, m.number(floor))
	moved := m.open("winner")
	m.repeat(d, 0, func() {
		difference := m.do(sub, m.broadcast(moved), m.load(particles, firstRow))
		m.into(sum, addProduct, difference, difference)
		m.step(particles, lanes)
		m.step(moved, 1)
	})
	return m.do(div, m.broadcast(settings.plus(pushSetting)), m.root(sum))
}

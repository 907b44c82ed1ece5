package main

const particleSignature = "(particles []float64, indices []float64, count int, d int, winner float64, moved []float64, push float64, point []float64, distances []float64)"

// These put centres in the lanes, for a method that visits one point at a time.
var particleKernels = []kernel{
	{
		"Place", particleSignature,
		"works on count rows of eight particles, each stored attribute by attribute.\nIt puts the particle whose index is winner at moved, and finds every\nparticle's squared distance to point.",
		func(m machine) { place(m, false) },
	},
	{
		"PlaceAndRepel", particleSignature,
		"is Place, but first pushes the others straight away from the winner.",
		func(m machine) { place(m, true) },
	},
}

func place(m machine, repel bool) {
	m.eachLane(func() {
		particles, indices, out, d := m.open("particles").row(), m.open("indices").row(), m.open("distances").row(), m.argument("d")
		winner := vector{m.splatArgument("winner")}
		m.repeat(m.argument("count"), 0, func() {
			var stretch vector
			if repel {
				stretch = repulsion(m, m.fork(particles), d)
			}
			won := m.do(equal, winner, m.load(indices, firstRow))
			sum, moved, point := m.fresh(firstRow, m.number(0)), m.open("moved"), m.open("point")
			m.repeat(d, 0, func() {
				x, there := m.fresh(firstRow, m.load(particles, firstRow)), m.broadcast(moved)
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
			m.save(out, firstRow, sum)
			m.step(indices, lanes)
			m.step(out, lanes)
		})
	})
}

// repulsion returns the push over each particle's distance to the winner. One
// that coincides with the winner has no direction, and so does not move.
func repulsion(m machine, particles cursor, d operand) vector {
	sum, moved := m.fresh(firstRow, m.number(floor)), m.open("moved")
	m.repeat(d, 0, func() {
		difference := m.do(sub, m.broadcast(moved), m.load(particles, firstRow))
		m.into(sum, addProduct, difference, difference)
		m.step(particles, lanes)
		m.step(moved, 1)
	})
	return m.do(div, vector{m.splatArgument("push")}, m.root(sum))
}

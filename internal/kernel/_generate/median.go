package main

var medianKernels = []kernel{
	{
		name:      "RootCost",
		signature: costSignature,
		doc:       "is Cost for plain distances.",
		describe:  func(m machine) { cost(m, m.root) },
	},
	{
		name:      "Invert",
		signature: "(work *[128]float64, weights *[32]float64, inverses *[32]float64, sums *[8]float64)",
		doc: `takes the squared distances that Nearest left in work, and adds their
weighted roots to sums. It sets inverses to weight/distance, or to −weight for
a point that lies on its centre.`,
		describe: invert,
	},
	{
		name: "Attract",
		signature: "(x []float64, d int, center []float64, label float64, labels *[32]int32, " +
			"inverses *[32]float64, sums []float64) uint32",
		doc: `adds the points with a label to d+2 rows of sums: their inverse distances,
the number that lie on the centre, then (centre − point)/distance for each
attribute. It returns a bit for each of them.`,
		describe: attract,
	},
}

func invert(m machine) {
	m.eachLane(func() {
		work, weights, inverses := m.open("work"), m.open("weights"), m.open("inverses")
		addRows(m, m.open("sums"), func(total vector, s strip) {
			distance, weight := m.root(m.load(work, s)), m.load(weights, s)
			m.into(total, addProduct, distance, weight)
			onCenter := m.do(equal, distance, m.number(0))
			divisor := m.pick(onCenter, m.number(-1), distance)
			m.save(inverses, s, m.do(div, weight, divisor))
		})
	})
}

func attract(m machine) {
	members := m.newBits()
	m.eachLane(func() {
		labels, inverses, sums := m.open("labels"), m.open("inverses"), m.open("sums")
		label, zero := vector{m.splatArgument("label")}, vector{m.move(nil, m.constant(0))}
		var q [rows]vector
		addRows(m, sums.plus(lanes), func(onCenter vector, s strip) {
			member := m.do(equal, m.loadLabels(labels, s), label)
			m.gather(members, s, member)
			inverse := m.pick(member, m.load(inverses, s), zero)
			m.into(onCenter, sub, onCenter, m.do(minimum, inverse, zero))
			q[s.first] = m.do(maximum, inverse, zero)
		})
		addRows(m, sums, func(total vector, s strip) { m.into(total, add, total, q[s.first]) })
		m.step(sums, 2*lanes)
		addPulls(m, q, m.open("center"), sums, m.argument("d"))
	})
	m.returnBits(members)
}

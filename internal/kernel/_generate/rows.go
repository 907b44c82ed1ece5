package main

// These kernels take one point as it is stored in a matrix. Their lanes run
// along its attributes, of which they take eight times count.
var rowKernels = []kernel{
	{
		name:      "rowDistance",
		signature: "(x []float64, center []float64, fours int, count int, sums *[8]float64)",
		doc: `sets sums to the squared distance from x to center. Before the count of
single rows it takes so many fours, whose sums do not wait for each other.`,
		describe: func(m machine) { eachDifference(m, func() func(vector) { return func(vector) {} }) },
	},
	{
		name: "rowAccount",
		signature: "(x []float64, center []float64, fours int, count int, weight float64, residual []float64, " +
			"sums *[8]float64)",
		doc:      `is rowDistance, and also adds weight times x − center to residual.`,
		describe: rowAccount,
	},
	{
		name:      "rowEnclose",
		signature: "(x []float64, count int, low []float64, high []float64)",
		doc:       `widens a box to hold x.`,
		describe:  rowEnclose,
	},
	{
		name:      "rowMoments",
		signature: "(x []float64, origin []float64, count int, sums []float64, squares []float64)",
		doc:       `adds x − origin to sums, and its squares to squares.`,
		describe:  rowMoments,
	},
	{
		name:      "rowRound",
		signature: "(x []float64, origin []float64, count int, scale float64, words []int32, sums *[8]float64)",
		doc: `rounds scale times x − origin to 16-bit integers, and sets sums to their
squared length. It takes sixteen times count attributes, and packs each of
eight with the eighth after it into a word.`,
		describe: rowRound,
	},
}

// eachDifference sums the squares of x − center. It hands each row of
// differences to the function that begin returns.
func eachDifference(m machine, begin func() func(difference vector)) {
	m.eachLane(func() {
		x, center := m.open("x").row(), m.open("center").row()
		use := begin()
		addRow := func(total vector) {
			difference := m.do(sub, m.load(x, firstRow), m.load(center, firstRow))
			m.into(total, addProduct, difference, difference)
			use(difference)
			m.step(x, lanes)
			m.step(center, lanes)
		}
		var totals [rows]vector
		for r := range totals {
			totals[r] = m.fresh(firstRow, m.number(0))
		}
		m.repeat(m.argument("fours"), 0, func() {
			for _, total := range totals {
				addRow(total)
			}
		})
		total := m.do(add, m.do(add, totals[0], totals[1]), m.do(add, totals[2], totals[3]))
		m.repeat(m.argument("count"), 0, func() { addRow(total) })
		m.save(m.open("sums").row(), firstRow, total)
	})
}

func rowAccount(m machine) {
	eachDifference(m, func() func(vector) {
		residual, weight := m.open("residual").row(), vector{m.splatArgument("weight")}
		return func(difference vector) {
			sum := m.fresh(firstRow, m.load(residual, firstRow))
			m.save(residual, firstRow, m.into(sum, addProduct, weight, difference))
			m.step(residual, lanes)
		}
	})
}

func rowEnclose(m machine) {
	m.eachLane(func() {
		x, low, high := m.open("x").row(), m.open("low").row(), m.open("high").row()
		m.repeat(m.argument("count"), 0, func() {
			// Adding zero turns −0 into 0, between which the paths would choose differently.
			value := m.do(add, m.load(x, firstRow), m.number(0))
			m.save(low, firstRow, m.do(minimum, value, m.load(low, firstRow)))
			m.save(high, firstRow, m.do(maximum, value, m.load(high, firstRow)))
			m.step(x, lanes)
			m.step(low, lanes)
			m.step(high, lanes)
		})
	})
}

func rowMoments(m machine) {
	m.eachLane(func() {
		x, origin := m.open("x").row(), m.open("origin").row()
		sums, squares := m.open("sums").row(), m.open("squares").row()
		m.repeat(m.argument("count"), 0, func() {
			difference := m.do(sub, m.load(x, firstRow), m.load(origin, firstRow))
			m.save(sums, firstRow, m.do(add, difference, m.load(sums, firstRow)))
			m.save(squares, firstRow, m.do(add, m.do(mul, difference, difference), m.load(squares, firstRow)))
			for _, c := range []cursor{x, origin, sums, squares} {
				m.step(c, lanes)
			}
		})
	})
}

func rowRound(m machine) {
	const (
		rounder = 0x1.8p52 // a sum with this has no fraction
		half    = 1 << 16  // the place of a word's upper half
	)
	m.eachLane(func() {
		x, origin, words := m.open("x").row(), m.open("origin").row(), m.open("words").row()
		scale := vector{m.splatArgument("scale")}
		total := m.fresh(firstRow, m.number(0))
		next := func() vector {
			difference := m.do(sub, m.load(x, firstRow), m.load(origin, firstRow))
			shifted := m.into(m.fresh(firstRow, m.number(rounder)), addProduct, difference, scale)
			rounded := m.do(sub, shifted, m.number(rounder))
			m.into(total, addProduct, rounded, rounded)
			m.step(x, lanes)
			m.step(origin, lanes)
			return rounded
		}
		m.repeat(m.argument("count"), 0, func() {
			lower := next()
			word := m.pick(m.do(less, lower, m.number(0)), m.do(add, lower, m.number(half)), lower)
			m.saveLabels(words, firstRow, m.into(word, addProduct, next(), m.number(half)))
			m.step(words, lanes)
		})
		m.save(m.open("sums").row(), firstRow, total)
	})
}

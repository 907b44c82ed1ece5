package main

var pairKernels = []kernel{
	{
		name: "TileDistances",
		signature: "(x []float64, d int, count int, first []float64, second []float64, third []float64, " +
			"fourth []float64, distances []float64, stride int)",
		doc: "writes the distances from each of four points to the points of so many\n" +
			"tiles. Those of one point start stride values after those of the one before.",
		describe: tileDistances,
	},
}

// tileDistances takes four points at once, so that their sums do not wait for each
// other, and each value of a tile is loaded once for all.
func tileDistances(m machine) {
	parts := []strip{wholeTile}
	if m.cramped() {
		parts = tileRows
	}
	for _, part := range parts {
		m.eachLane(func() {
			x, out := m.openTiles("x"), m.openTiles("distances")
			m.repeat(m.argument("count"), 0, func() {
				row := out
				for i, square := range fourSquares(m, x, part) {
					if i > 0 {
						row = m.seek(row, m.argument("stride"))
					}
					m.save(row, part, m.root(square))
				}
				m.step(out, tile)
			})
		})
	}
}

// fourSquares returns the squared distances from the four points to a part of a tile, and steps past the tile.
func fourSquares(m machine, x cursor, part strip) (sums []vector) {
	var points []cursor
	for _, name := range []string{"first", "second", "third", "fourth"} {
		points = append(points, m.open(name))
		sums = append(sums, m.fresh(part, m.number(0)))
	}
	m.repeat(m.argument("d"), 0, func() {
		values := m.fresh(part, m.load(x, part))
		for i, point := range points {
			difference := m.do(sub, m.broadcast(point), values)
			m.into(sums[i], addProduct, difference, difference)
			m.step(point, 1)
		}
		m.step(x, tile)
	})
	return sums
}

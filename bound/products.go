package bound

import "gonum.org/v1/gonum/mat"

// These products are most of the work of finding principal axes. Unlike gonum's,
// they use the kernels, keep to the crew's workers, and end when the crew stops.

const (
	// A job multiplies so many rows of the left matrix by so many of the right.
	leftRows, rightRows = 240, 30
	// It takes so many of their columns at a time, which then fit in the cache.
	columnsAtOnce = 32 * tile
)

// A block is the first row of each matrix in a job.
type block struct{ left, right int }

// rowProducts returns left·rightᵀ. It is incomplete if the crew has stopped.
func rowProducts(c *crew, left, right *mat.Dense) *mat.Dense {
	return multiplyBlocks(c, left, right, func(block) bool { return true })
}

// selfProducts returns m·mᵀ. It is incomplete if the crew has stopped.
func selfProducts(c *crew, m *mat.Dense) *mat.SymDense {
	reachesUpperTriangle := func(b block) bool { return b.right+rightRows > b.left }
	upper := multiplyBlocks(c, m, m, reachesUpperTriangle).RawMatrix()
	return mat.NewSymDense(upper.Rows, upper.Data)
}

// columnProducts returns mᵀ·m. It is incomplete if the crew has stopped.
func columnProducts(c *crew, m *mat.Dense) *mat.SymDense { return selfProducts(c, transpose(m)) }

func transpose(m *mat.Dense) *mat.Dense { return mat.DenseCopyOf(m.T()) }

func multiplyBlocks(c *crew, left, right *mat.Dense, wanted func(block) bool) *mat.Dense {
	rows, inner := left.Dims()
	columns, _ := right.Dims()
	var blocks []block
	for i := 0; i < rows; i += leftRows {
		for j := 0; j < columns; j += rightRows {
			b := block{left: i, right: j}
			if wanted(b) {
				blocks = append(blocks, b)
			}
		}
	}
	product := mat.NewDense(rows, columns, nil)
	c.each(len(blocks), rows*columns*inner, func(w *worker, i int) {
		b := blocks[i]
		leftEnd, rightEnd := min(b.left+leftRows, rows), min(b.right+rightRows, columns)
		for from := 0; from < inner && c.ctx.Err() == nil; from += columnsAtOnce {
			to := min(from+columnsAtOnce, inner)
			w.addRowProducts(
				part(product, b.left, leftEnd, b.right, rightEnd),
				part(left, b.left, leftEnd, from, to),
				part(right, b.right, rightEnd, from, to))
		}
	})
	return product
}

func part(m *mat.Dense, firstRow, endRow, firstColumn, endColumn int) *mat.Dense {
	return m.Slice(firstRow, endRow, firstColumn, endColumn).(*mat.Dense)
}

// addRowProducts adds left·rightᵀ to dst. The kernel Moments sums points times their
// weights, so each column of right serves as a point, and each row of left as the weights.
func (w *worker) addRowProducts(dst, left, right *mat.Dense) {
	d, count := right.Dims()
	w.tiles = w.tiles[:0]
	for first := 0; first < count; first += tile {
		w.tiles = append(w.tiles, int32(first))
	}
	w.fit(len(w.tiles), d)
	w.points = resize(w.points, len(w.tiles)*tile*d)
	clear(w.points)
	clear(w.weights)
	for t := range d {
		row := right.RawRowView(t)
		for first := 0; first < count; first += tile {
			copy(w.points[coordinate(first, t, d):][:tile], row[first:])
		}
	}
	var origin [rightRows]float64
	for i := range left.RawMatrix().Rows {
		copy(w.weights, left.RawRowView(i))
		w.Moments(w.points, d, origin[:], w.tiles, w.weights, w.lanes)
		sums := dst.RawRowView(i)
		for t := range sums {
			sums[t] += total(w.lanes[t*lanes:])
		}
	}
}

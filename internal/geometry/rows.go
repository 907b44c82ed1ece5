package geometry

import (
	"math"
	"slices"
)

// Wide points are read from the rows of the source. [kernel.Path.Distance] is the
// fast way, but it adds in another order than the kernels on blocks do. Where a
// result must be theirs to the bit, the functions here add as they do.

// blockDistance is the squared distance as the kernels on blocks compute it.
func blockDistance(x, center []float64) (sum float64) {
	for t, c := range center[:len(x)] {
		sum = math.FMA(c-x[t], c-x[t], sum)
	}
	return sum
}

// fourBlockDistances is blockDistance for four pairs, whose sums do not wait for each other.
func fourBlockDistances(x, centers *[4][]float64) [4]float64 {
	d := len(x[0])
	x0, x1, x2, x3 := x[0], x[1][:d], x[2][:d], x[3][:d]
	c0, c1, c2, c3 := centers[0][:d], centers[1][:d], centers[2][:d], centers[3][:d]
	var s0, s1, s2, s3 float64
	for t := range x0 {
		d0, d1, d2, d3 := c0[t]-x0[t], c1[t]-x1[t], c2[t]-x2[t], c3[t]-x3[t]
		s0 = math.FMA(d0, d0, s0)
		s1 = math.FMA(d1, d1, s1)
		s2 = math.FMA(d2, d2, s2)
		s3 = math.FMA(d3, d3, s3)
	}
	return [4]float64{s0, s1, s2, s3}
}

// rowCost is about how many distances in a kernel take as long as reading a row from memory.
const rowCost = 32

// measureFound sets the squares of some rows, to the centres found.
func (s *Scanner) measureFound(first, end int, centers []float64) {
	for ; first < end; first += 4 {
		var points, nearest [4][]float64
		var slots [4]int32
		for i := range points {
			row := min(first+i, end-1)
			slots[i] = s.grid.slots[row]
			points[i], nearest[i] = s.Row(row), centers[int(s.found[slots[i]])*s.D:]
		}
		for i, square := range fourBlockDistances(&points, &nearest) {
			s.squares[slots[i]] = square
		}
	}
}

// Between returns the squared distance between two vectors, in the way that is fastest for these points.
func (p *Points) Between(a, b []float64) float64 {
	if p.Wide() {
		return p.Path.Distance(a, b)
	}
	return Distance(a, b)
}

// NewQuickPartition is NewPartition, but on wide points it keeps its sums a row at
// a time. That spares it the blocks, and gives the same labels, but other last bits.
func (s *Scanner) NewQuickPartition() *Partition {
	p := s.NewPartition()
	p.byRows = s.Wide()
	return p
}

// relabelByRows applies the flagged moves in the order of the rows, which is that of
// memory. Each worker keeps the sums of some of the clusters, so their number changes nothing.
func (p *Partition) relabelByRows() {
	p.movedRows = resized(p.movedRows, p.blocks)
	clear(p.movedRows)
	count := 0
	p.eachFlaggedSlot(func(slot int) {
		row := p.rows[slot]
		p.movedRows[row/block] |= 1 << (row % block)
		p.present[slot/block] |= setOf(p.found[slot])
		count++
	})
	p.moves = slices.Grow(p.moves[:0], count)
	for b, todo := range p.movedRows {
		for ; todo != 0; todo = withoutLowest(todo) {
			row := b*block + lowest(todo)
			slot := p.grid.slots[row]
			p.moves = append(p.moves, move{row: int32(row), from: p.labels[slot], to: p.found[slot]})
			p.labels[slot] = p.found[slot]
		}
	}
	shares := p.workersFor(count * p.D * rowCost)
	k := len(p.Sizes)
	peaks := make([]float64, shares)
	inParallel(shares, shares, func(_, i int) { peaks[i] = p.accountMoves(int32(i*k/shares), int32((i+1)*k/shares)) })
	for _, peak := range peaks {
		p.peak = max(p.peak, peak)
	}
}

// A move takes a point from one cluster, or from none, to another.
type move struct{ row, from, to int32 }

// accountMoves keeps the sums of the clusters from first to before end, and
// returns the largest cost that any had.
func (p *Partition) accountMoves(first, end int32) (peak float64) {
	account := func(row, j int32, sign int) {
		if j < first || j >= end {
			return
		}
		peak = max(peak, p.add(int(j), sign, p.accountRow(int(row), int(j), sign)))
	}
	for _, m := range p.moves {
		account(m.row, m.from, -1)
		account(m.row, m.to, 1)
	}
	return peak
}

// accountRow adds a point to the residual of cluster j, or with sign −1 takes it out.
// It returns the change in the cluster's cost.
func (p *Partition) accountRow(row, j, sign int) float64 {
	weight := float64(sign)
	return float64(weight * p.Path.Account(p.Row(row), p.Center(j), weight, p.residual(j)))
}

package geometry

import (
	"math"

	"github.com/swarmbench/swarmbench/internal/kernel"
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

// sumOfFound adds up, over a group, some measure of the squared distances to the centres found.
func (s *Scanner) sumOfFound(g int, centers []float64, measure func(square float64) float64) float64 {
	var sums [lanes]float64
	end := min((g+1)*group, s.N)
	for first := g * group; first < end; first += 4 {
		var points, nearest [4][]float64
		for i := range points {
			slot := min(first+i, end-1)
			points[i], nearest[i] = s.At(slot), centers[int(s.found[slot])*s.D:]
		}
		squares := fourBlockDistances(&points, &nearest)
		for i, square := range squares[:min(4, end-first)] {
			sums[(first+i)%lanes] += measure(square)
		}
	}
	return kernel.Total(&sums)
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

// relabelByRows applies the flagged moves. Each worker keeps the sums of some of the
// clusters, and takes the moves in order, so their number changes nothing.
func (p *Partition) relabelByRows() {
	p.moves = p.moves[:0]
	p.eachFlaggedSlot(func(slot int) {
		p.moves = append(p.moves, move{slot: int32(slot), from: p.labels[slot], to: p.found[slot]})
		p.labels[slot] = p.found[slot]
		p.present[slot/block] |= setOf(p.found[slot])
	})
	shares := 1
	if len(p.moves)*p.D*block >= leastSharedWork {
		shares = len(p.workers)
	}
	k := len(p.Sizes)
	peaks := make([]float64, shares)
	inParallel(shares, shares, func(_, i int) { peaks[i] = p.accountMoves(int32(i*k/shares), int32((i+1)*k/shares)) })
	for _, peak := range peaks {
		p.peak = max(p.peak, peak)
	}
}

// A move takes a point from one cluster, or from none, to another.
type move struct{ slot, from, to int32 }

// accountMoves keeps the sums of the clusters from first to before end, and
// returns the largest cost that any had.
func (p *Partition) accountMoves(first, end int32) (peak float64) {
	account := func(slot, j int32, sign int) {
		if j < first || j >= end {
			return
		}
		peak = max(peak, p.add(int(j), sign, p.accountRow(int(slot), int(j), sign)))
	}
	for _, m := range p.moves {
		account(m.slot, m.from, -1)
		account(m.slot, m.to, 1)
	}
	return peak
}

// accountRow adds a point to the residual of cluster j, or with sign −1 takes it out.
// It returns the change in the cluster's cost.
func (p *Partition) accountRow(slot, j, sign int) float64 {
	weight := float64(sign)
	return float64(weight * p.Path.Account(p.At(slot), p.Center(j), weight, p.residual(j)))
}

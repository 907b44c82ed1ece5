// Package geometry runs the kernels over whole data sets. It sorts the points
// into small boxes, so that most centres are ruled out for a whole box at once,
// and keeps partitions whose sums change only with the points that move.
//
// Ruling out never changes an answer, and sums are taken in an order that
// depends on the data alone. Results are therefore the same, to the bit, on
// every kernel path and with any number of workers.
package geometry

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

const (
	block = kernel.Block
	lanes = kernel.Lanes
	group = block * block // points to a group of blocks
)

// Points is a data set laid out for the kernels. It never changes, so any
// number of goroutines may share it. A point's place in the layout is its slot.
type Points struct {
	N, D      int
	Low, High []float64 // the bounding box
	Path      kernel.Path

	source         blas64.General
	rows           []int32   // of each slot
	x              []float64 // blocks; the last is filled up with copies of its last point
	blocks, groups int
	blockBoxes     boxes
	groupBoxes     boxes
	frame          frame
	ones, tail     [block]float64
}

// boxes are stored like points, so that a kernel tests 32 of them at once.
type boxes struct{ middles, widths []float64 }

func newBoxes(count, d int) boxes {
	size := ceilDiv(count, block) * block * d
	both := make([]float64, 2*size)
	return boxes{both[:size], both[size:]}
}

func (b boxes) set(i, t, d int, low, high float64) {
	middle := float64((low + high) / 2)
	b.middles[index(i, t, d)] = middle
	b.widths[index(i, t, d)] = 2 * max(high-middle, middle-low)
}

// index locates attribute t of item i in blocked storage.
func index(i, t, d int) int { return (i&^(block-1))*d + t*block + i&(block-1) }

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// New lays out the rows of m, which are finite. It keeps m, to serve Row.
func New(m blas64.General, path kernel.Path) *Points {
	n, d := m.Rows, m.Cols
	p := &Points{N: n, D: d, Path: path, source: m, blocks: ceilDiv(n, block), groups: ceilDiv(n, group)}
	p.rows = spatialOrder(m)
	p.x = make([]float64, p.blocks*block*d)
	// Eight points at a time, so that each line of the cache is written once.
	for first := 0; first < p.blocks*block; first += lanes {
		var points [lanes][]float64
		for i := range points {
			points[i] = p.At(min(first+i, n-1))
		}
		for t := range d {
			row := (*[lanes]float64)(p.x[index(first, t, d):])
			for i := range row {
				row[i] = points[i][t]
			}
		}
	}
	for i := range block {
		p.ones[i] = 1
	}
	copy(p.tail[:p.count(p.blocks-1)], p.ones[:])
	p.measureBoxes()
	p.measureFrame()
	return p
}

func (p *Points) measureBoxes() {
	d := p.D
	p.blockBoxes, p.groupBoxes = newBoxes(p.blocks, d), newBoxes(p.groups, d)
	p.Low, p.High = slices.Clone(p.Row(0)), slices.Clone(p.Row(0))
	for g := range p.groups {
		for t := range d {
			groupLow, groupHigh := math.Inf(1), math.Inf(-1)
			for b := g * block; b < min((g+1)*block, p.blocks); b++ {
				low, high := extremes(p.block(b)[t*block:][:block])
				p.blockBoxes.set(b, t, d, low, high)
				groupLow, groupHigh = min(groupLow, low), max(groupHigh, high)
			}
			p.groupBoxes.set(g, t, d, groupLow, groupHigh)
			p.Low[t], p.High[t] = min(p.Low[t], groupLow), max(p.High[t], groupHigh)
		}
	}
}

// Row returns a row of the source, which must not be changed.
func (p *Points) Row(i int) []float64 { return p.source.Data[i*p.source.Stride:][:p.D] }

// At returns the point in a slot, which must not be changed. Points in nearby
// slots tend to be near each other.
func (p *Points) At(slot int) []float64 { return p.Row(int(p.rows[slot])) }

func (p *Points) block(b int) []float64 { return p.x[b*block*p.D:][:block*p.D] }

// count is the number of real points in a block.
func (p *Points) count(b int) int { return min(block, p.N-b*block) }

func (p *Points) weights(b int) *[block]float64 {
	if b == p.blocks-1 {
		return &p.tail
	}
	return &p.ones
}

// lowBits returns a mask of the first n of 32 bits.
func lowBits(n int) uint32 { return uint32(uint64(1)<<min(n, block) - 1) }

// Distance returns the squared distance between two vectors.
func Distance(a, b []float64) float64 {
	sum := 0.0
	for t, v := range b[:len(a)] {
		difference := a[t] - v
		sum += float64(difference * difference)
	}
	return sum
}

// Usable reports whether the kernels can take these centres: none is NaN, or
// so large that a squared distance could overflow.
func Usable(centers []float64) bool {
	for _, v := range centers {
		if !(math.Abs(v) <= 1e120) {
			return false
		}
	}
	return true
}

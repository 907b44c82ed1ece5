// Package geometry runs the kernels over whole data sets.
//
// [New] sorts the points so that neighbours are stored together. A point's place
// in that order is its slot. 32 consecutive slots make a block, which is what a
// kernel takes at once, and 32 blocks make a group. Each block and group has a
// bounding box.
//
// A [Scanner] makes passes over the points. It first sifts the centres: a centre
// contends in a box only if it could be the nearest to some point in it. With
// many attributes boxes rule out little, and it screens centres in single
// precision instead. On top of it, a [Partition] keeps clusters whose sums change
// only with the points that move, a [Coverage] serves k-means++, and [Harmonic]
// and [Medians] evaluate the other objectives.
//
// Points with twenty attributes or more are wide, if there are some thousands of
// them. They are also rounded to a grid of 16-bit integers, on which a tracker keeps
// bounds from pass to pass. It finds the nearest centres in place of boxes and screen.
//
// Ruling out never changes an answer, and sums are taken in an order that
// depends on the data alone. Results are therefore the same, to the bit, on
// every kernel path and with any number of workers.
package geometry

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/blas/blas64"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

const (
	block = kernel.Block
	lanes = kernel.Lanes
	group = block * block // points to a group of blocks
)

// Points is a data set laid out for the kernels. It never changes, so any
// number of goroutines may share it.
type Points struct {
	N, D      int
	Low, High []float64 // the bounding box
	Path      kernel.Path

	source         blas64.General
	rows           []int32 // of each slot
	blocks, groups int
	grid           *grid // if the points are wide

	// Wide points have these only after Scanner.needBlocks.
	blocksOnce sync.Once
	x          []float64 // blocks; the last is filled up with copies of its last point
	blockBoxes boxes
	groupBoxes boxes
	frame      frame

	// The weights of a full block, and of the last, in which the copies weigh nothing.
	ones, tail [block]float64
}

// boxes are stored like points, so that a kernel tests 32 of them at once.
type boxes struct{ middles, widths []float64 }

func newBoxes(count, d int) boxes {
	size := ceilDiv(count, block) * block * d
	both := make([]float64, 2*size)
	return boxes{middles: both[:size], widths: both[size:]}
}

func (b boxes) set(i, t, d int, low, high float64) {
	middle := float64((low + high) / 2)
	b.middles[index(i, t, d)] = middle
	b.widths[index(i, t, d)] = 2 * max(high-middle, middle-low)
}

// index locates attribute t of item i in blocked storage.
func index(i, t, d int) int {
	within := i & (block - 1)
	return (i-within)*d + t*block + within
}

// New lays out the rows of m. It keeps m, to serve Row. If a value is not finite,
// neither is the bounding box, and the points are of no other use.
func New(m blas64.General, path kernel.Path) *Points {
	p := &Points{
		N:      m.Rows,
		D:      m.Cols,
		Path:   path,
		source: m,
		rows:   spatialOrder(m, path),
		blocks: ceilDiv(m.Rows, block),
		groups: ceilDiv(m.Rows, group),
	}
	fill(p.ones[:], 1)
	fill(p.tail[:p.count(p.blocks-1)], 1)
	if isWide(p.N, p.D) {
		p.layOutGrid()
	} else {
		p.layOutBlocksOnce()
	}
	return p
}

func (p *Points) layOutBlocksOnce() { p.blocksOnce.Do(p.layOutBlocks) }

func (p *Points) layOutBlocks() {
	p.fillBlocks()
	low, high := p.measureBoxes()
	if p.grid == nil {
		p.Low, p.High = low, high
	}
	p.measureFrame()
}

// fillBlocks copies eight points at a time, so that each line of the cache is written once.
func (p *Points) fillBlocks() {
	p.x = make([]float64, p.blocks*block*p.D)
	for first := 0; first < p.blocks*block; first += lanes {
		var points [lanes][]float64
		for i := range points {
			points[i] = p.At(min(first+i, p.N-1))
		}
		for t := range p.D {
			row := (*[lanes]float64)(p.x[index(first, t, p.D):])
			for i := range row {
				row[i] = points[i][t]
			}
		}
	}
}

// measureBoxes returns the box around all the others.
func (p *Points) measureBoxes() (lowest, highest []float64) {
	d := p.D
	p.blockBoxes = newBoxes(p.blocks, d)
	p.groupBoxes = newBoxes(p.groups, d)
	lowest = slices.Clone(p.Row(0))
	highest = slices.Clone(p.Row(0))
	for g := range p.groups {
		first, end := p.blocksOf(g)
		for t := range d {
			groupLow, groupHigh := math.Inf(1), math.Inf(-1)
			for b := first; b < end; b++ {
				low, high := extremes(p.block(b)[t*block:][:block])
				p.blockBoxes.set(b, t, d, low, high)
				groupLow = min(groupLow, low)
				groupHigh = max(groupHigh, high)
			}
			p.groupBoxes.set(g, t, d, groupLow, groupHigh)
			lowest[t] = min(lowest[t], groupLow)
			highest[t] = max(highest[t], groupHigh)
		}
	}
	return lowest, highest
}

// Row returns a row of the source, which must not be changed.
func (p *Points) Row(i int) []float64 { return p.source.Data[i*p.source.Stride:][:p.D] }

// At returns the point in a slot, which must not be changed. Points in nearby
// slots tend to be near each other.
func (p *Points) At(slot int) []float64 { return p.Row(int(p.rows[slot])) }

func (p *Points) block(b int) []float64 { return p.x[b*block*p.D:][:block*p.D] }

// count is the number of real points in a block.
func (p *Points) count(b int) int { return min(block, p.N-b*block) }

// blocksOf returns the first block of a group, and the one after its last.
func (p *Points) blocksOf(g int) (first, end int) { return g * block, min((g+1)*block, p.blocks) }

// maskOf has a bit for each block of a group.
func (p *Points) maskOf(g int) uint32 { return lowBits(p.blocks - g*block) }

func (p *Points) weights(b int) *[block]float64 {
	if b == p.blocks-1 {
		return &p.tail
	}
	return &p.ones
}

// Distance returns the squared distance between two vectors.
func Distance(a, b []float64) float64 {
	sum := 0.0
	for t, v := range b[:len(a)] {
		difference := a[t] - v
		sum += float64(difference * difference)
	}
	return sum
}

// largestCenter keeps every squared distance within a float64.
const largestCenter = 1e120

// Usable reports whether the kernels can take these centres: none is NaN, or
// so large that a squared distance could overflow.
func Usable(centers []float64) bool {
	for _, v := range centers {
		if !(math.Abs(v) <= largestCenter) {
			return false
		}
	}
	return true
}

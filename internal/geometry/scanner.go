package geometry

import (
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/blas/blas64"

	"github.com/swarmbench/swarmbench/internal/kernel"
	"github.com/swarmbench/swarmbench/internal/repro"
)

const (
	// Testing 32 boxes costs about as much as measuring four blocks.
	siftCost           = 4
	restAfterVainSift  = 15
	fewestBlocksToSift = 8
	fewestGroupsToSift = 4
	// roundingSlack keeps a centre in play when only rounding could rule it out.
	roundingSlack = 1e-9
	// A pass of fewer n·k·d is over before a second goroutine could help.
	leastSharedWork = 1 << 24
)

// A Scanner holds the scratch space of passes over some Points. It serves one
// goroutine, and may spread a large pass over more.
type Scanner struct {
	*Points
	workers []*worker

	// The pass under way.
	centers    []float64
	all        []int32  // 0 to k−1
	groupMasks []uint32 // for each 32 groups and centre, the groups where it contends
	depth      depth
	screen     screen

	rests         []int // for each group, how many passes will not sift it, since that was in vain
	groupSums     []float64
	found         []int32   // a label for each slot, from scan to commit
	flagged       []uint32  // the slots of each block that commit should visit
	flaggedBlocks []uint32  // and the blocks of each group that have any
	tallies       []float64 // see kernel.Tally
	factors       []float64 // see kernel.Rivals
	swept         signature // the clusters that had changed when the sweep began
	losses        []float64 // of each slot
}

// depth says which centres a pass must see for each point.
type depth struct {
	slack  float64 // those within 1+slack of the least squared distance
	second bool    // and the second nearest, however far
}

var nearestOnly = depth{slack: roundingSlack}

// A pass visits each group with the centres that contend for its points.
type pass interface {
	// scan may run beside other scans, and writes only what belongs to its group.
	scan(w *worker, g int, list []int32)
	// commit follows scan, one group at a time and in order.
	commit(g int)
}

// NewScanner returns a scanner that uses at most so many goroutines.
func NewScanner(p *Points, workers int) *Scanner {
	s := &Scanner{Points: p, rests: make([]int, p.groups), groupSums: make([]float64, p.groups)}
	for range max(1, min(workers, p.groups)) {
		s.workers = append(s.workers, &worker{Scanner: s, work: new(kernel.Work)})
	}
	return s
}

// Sample returns a scanner of one point in so many, spread evenly through space.
func (s *Scanner) Sample(thinning int) *Scanner {
	n := s.N / thinning
	values := make([]float64, 0, n*s.D)
	for i := range n {
		values = append(values, s.At(i*thinning)...)
	}
	return NewScanner(New(blas64.General{Rows: n, Cols: s.D, Stride: s.D, Data: values}, s.Path), len(s.workers))
}

func (s *Scanner) reserveLabels() {
	s.found, s.tallies = resized(s.found, s.blocks*block), resized(s.tallies, (s.D+1)*lanes)
	s.flagged, s.flaggedBlocks = resized(s.flagged, s.blocks), resized(s.flaggedBlocks, s.groups)
}

// flag asks commit to visit some slots of a block.
func (s *Scanner) flag(b int, slots uint32) {
	s.flagged[b] = slots & lowBits(s.count(b))
	s.flaggedBlocks[b/block] |= bit(s.flagged[b] != 0) << (b & (block - 1))
}

func (s *Scanner) eachFlagged(g int, visit func(b int, slots uint32)) {
	for todo := s.flaggedBlocks[g]; todo != 0; todo &= todo - 1 {
		b := g*block + bits.TrailingZeros32(todo)
		visit(b, s.flagged[b])
	}
	s.flaggedBlocks[g] = 0
}

// Effort counts the distances computed so far, in blocks. Unlike time, it is
// the same on every machine.
func (s *Scanner) Effort() int {
	total := 0
	for _, w := range s.workers {
		total += w.effort
	}
	return total
}

func (s *Scanner) run(centers []float64, reach depth, job pass) {
	s.prepare(centers, reach)
	// Whether commits wait for all scans depends on the size alone, because
	// a commit may move centres.
	if s.N*len(centers) < leastSharedWork {
		for g := range s.groups {
			job.scan(s.workers[0], g, s.workers[0].groupList(g))
			job.commit(g)
		}
		return
	}
	s.share(func(w *worker, g int) { job.scan(w, g, w.groupList(g)) })
	for g := range s.groups {
		job.commit(g)
	}
}

// share spreads the groups over the workers.
func (s *Scanner) share(visit func(w *worker, g int)) {
	var next atomic.Int64
	var running sync.WaitGroup
	drain := func(w *worker) {
		for g := int(next.Add(1)) - 1; g < s.groups; g = int(next.Add(1)) - 1 {
			visit(w, g)
		}
	}
	for _, w := range s.workers[1:] {
		running.Go(func() { drain(w) })
	}
	drain(s.workers[0])
	running.Wait()
}

// prepare finds the centres that contend in each group.
func (s *Scanner) prepare(centers []float64, reach depth) {
	s.centers, s.depth = centers, reach
	k := len(centers) / s.D
	if k != len(s.all) {
		s.all = resized(s.all, k)
		for j := range s.all {
			s.all[j] = int32(j)
		}
		s.groupMasks = resized(s.groupMasks, k*ceilDiv(s.groups, block))
		for _, w := range s.workers {
			w.resize(k)
		}
	}
	if s.groups >= fewestGroupsToSift {
		for i := range ceilDiv(s.groups, block) {
			s.workers[0].sift(s.groupBoxes, i, s.all, reach, s.groupMasks[i*k:][:k])
		}
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// A worker is one goroutine's share of a Scanner.
type worker struct {
	*Scanner
	work          *kernel.Work
	anchor, other [block]int32 // for each box, the centres nearest its middle
	anchors       []float64
	masks, spare  []uint32
	groupCenters  []int32
	blockCenters  []int32
	units         []float64
	screening     screenSpace
	sifted        bool
	effort        int
}

func (w *worker) resize(k int) {
	w.groupCenters, w.blockCenters = resized(w.groupCenters, k), resized(w.blockCenters, k)
	if w.blocks >= fewestBlocksToSift {
		w.masks, w.spare, w.anchors = resized(w.masks, k), resized(w.spare, k), resized(w.anchors, block*w.D)
	}
}

func (w *worker) unitFactors() []float64 {
	for len(w.units) < 2*len(w.all) {
		w.units = append(w.units, 1)
	}
	return w.units
}

// sift sets, for each listed centre, a mask of the i-th 32 boxes where it contends.
func (w *worker) sift(b boxes, i int, list []int32, reach depth, masks []uint32) {
	d, centers := w.D, w.centers
	middles, widths := b.middles[i*block*d:][:block*d], b.widths[i*block*d:][:block*d]
	against := func(labels *[block]int32, masks []uint32) {
		for t := range d {
			column, anchors := centers[t:], (*[block]float64)(w.anchors[t*block:])
			for box, j := range labels {
				anchors[box] = column[int(j)*d]
			}
		}
		w.Path.Contenders(middles, widths, w.anchors, d, centers, list, reach.slack, masks, w.work)
		w.effort += siftCost * len(list)
	}
	w.Path.Nearest(middles, d, centers, list, &w.anchor, &w.anchor, w.work)
	against(&w.anchor, masks)
	if reach.second {
		// A centre that loses everywhere to two others is at best third.
		w.Path.Rivals(middles, d, centers, list, w.unitFactors(), &w.anchor, &w.other, w.work)
		against(&w.other, w.spare)
		for i := range list {
			masks[i] |= w.spare[i]
		}
	}
}

func filter(dst, list []int32, masks []uint32, box int) []int32 {
	n := 0
	for i, mask := range masks[:len(list)] {
		dst[n] = list[i]
		n += int(mask >> (box & (block - 1)) & 1)
	}
	return dst[:n]
}

func (w *worker) groupList(g int) []int32 {
	if w.groups < fewestGroupsToSift {
		return w.all
	}
	return filter(w.groupCenters, w.all, w.groupMasks[g/block*len(w.all):], g)
}

// span returns the blocks of a group, and a mask with a bit for each.
func (p *Points) span(g int) (first int, mask uint32) {
	return g * block, lowBits(p.blocks - g*block)
}

// enter readies blockList for a group. It returns the blocks for which several
// centres contend; each of the others lies wholly in the cell of its anchor.
func (w *worker) enter(g int, list []int32, reach depth) (contested uint32) {
	first, blocks := w.span(g)
	w.sifted = len(list) > 1 && w.blocks-first >= fewestBlocksToSift
	if w.sifted && w.rests[g] > 0 {
		w.rests[g]--
		w.sifted = false
	}
	switch {
	case w.sifted:
		w.sift(w.blockBoxes, g, list, reach, w.masks)
		once, kept := uint32(0), 0
		for _, mask := range w.masks[:len(list)] {
			contested |= once & mask
			once |= mask
			kept += bits.OnesCount32(mask)
		}
		if kept > (block-siftCost)*len(list) {
			w.rests[g] = restAfterVainSift
		}
		return contested & blocks
	case len(list) > 1:
		return blocks
	}
	for box := range w.anchor {
		w.anchor[box] = list[0]
	}
	return 0
}

// blockList returns the centres that contend in a block of the group last entered.
func (w *worker) blockList(b int, list []int32, contested uint32) []int32 {
	box := b & (block - 1)
	switch {
	case contested>>box&1 == 0:
		list = w.anchor[box : box+1]
	case w.sifted:
		list = filter(w.blockCenters, list, w.masks, box)
	}
	w.effort += len(list)
	return list
}

// eachBlock visits the blocks of a group with the centres that contend in them.
func (w *worker) eachBlock(g int, list []int32, visit func(b int, list []int32)) {
	contested := w.enter(g, list, w.depth)
	for b := g * block; b < min((g+1)*block, w.blocks); b++ {
		visit(b, w.blockList(b, list, contested))
	}
}

// Cost returns the sum of squared distances to the nearest of some Usable centres.
func (s *Scanner) Cost(centers []float64) float64 {
	s.run(centers, nearestOnly, costPass{})
	return repro.Sum(s.groupSums)
}

type costPass struct{}

func (costPass) commit(int) {}

func (costPass) scan(w *worker, g int, list []int32) {
	var sums [lanes]float64
	w.eachBlock(g, list, func(b int, list []int32) {
		w.Path.Cost(w.block(b), w.D, w.centers, list, w.weights(b), w.work, &sums)
	})
	w.groupSums[g] = kernel.Total(&sums)
}

package geometry

import (
	"math/bits"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

const (
	// Testing 32 boxes costs about as much as measuring four blocks.
	siftCost           = 4
	restAfterVainSift  = 15 // passes
	fewestBlocksToSift = 8
	fewestGroupsToSift = 4
	// roundingSlack keeps a centre in play when only rounding could rule it out.
	roundingSlack = 1e-9
)

// A reach says which centres a pass must see for each point.
type reach struct {
	slack  float64 // those within 1+slack of the least squared distance
	second bool    // and the second nearest, however far
}

var nearestOnly = reach{slack: roundingSlack}

// A worker is one goroutine's share of a Scanner.
type worker struct {
	*Scanner
	work         *kernel.Work
	anchor       [block]int32 // for each box, the centre nearest its middle
	other        [block]int32 // the second nearest, or any labels that are soon forgotten
	anchors      []float64    // those centres, laid out as a block
	masks, spare []uint32     // for each listed centre, the boxes where it contends
	groupCenters []int32
	blockCenters []int32
	units        []float64
	screening    screenSpace
	tracking     *groupTrack
	sifted       bool // masks holds the group last entered
	effort       int
}

func (w *worker) resize(k int) {
	w.groupCenters = resized(w.groupCenters, k)
	w.blockCenters = resized(w.blockCenters, k)
	if w.blocks >= fewestBlocksToSift {
		w.masks = resized(w.masks, k)
		w.spare = resized(w.spare, k)
		w.anchors = resized(w.anchors, block*w.D)
	}
}

// unitFactors make kernel.Rivals find plain second-nearest centres.
func (w *worker) unitFactors() []float64 {
	for len(w.units) < 2*len(w.all) {
		w.units = append(w.units, 1)
	}
	return w.units
}

// sift sets, for each listed centre, a mask of the i-th 32 boxes where it contends.
func (w *worker) sift(all boxes, i int, list []int32, r reach, masks []uint32) {
	size := block * w.D
	some := boxes{middles: all.middles[i*size:][:size], widths: all.widths[i*size:][:size]}
	w.Path.Nearest(some.middles, w.D, w.centers, list, &w.anchor, &w.anchor, w.work)
	w.siftAgainst(&w.anchor, some, list, r.slack, masks)
	if !r.second {
		return
	}
	// A centre that loses everywhere to two others is at best third.
	w.Path.Rivals(some.middles, w.D, w.centers, list, w.unitFactors(), &w.anchor, &w.other, w.work)
	w.siftAgainst(&w.other, some, list, r.slack, w.spare)
	for i := range list {
		masks[i] |= w.spare[i]
	}
}

// siftAgainst rules a centre out of each box in which it loses everywhere to that box's anchor.
func (w *worker) siftAgainst(anchor *[block]int32, some boxes, list []int32, slack float64, masks []uint32) {
	d := w.D
	for t := range d {
		column, anchors := w.centers[t:], inBlock(w.anchors, t)
		for box, j := range anchor {
			anchors[box] = column[int(j)*d]
		}
	}
	w.Path.Contenders(some.middles, some.widths, w.anchors, d, w.centers, list, slack, masks, w.work)
	w.effort += siftCost * len(list)
}

// contendersIn writes to dst the listed centres whose masks hold a box.
func contendersIn(dst, list []int32, masks []uint32, box int) []int32 {
	n := 0
	for i, mask := range masks[:len(list)] {
		dst[n] = list[i]
		n += int(mask >> (box & (block - 1)) & 1)
	}
	return dst[:n]
}

// groupList returns the centres that contend in a group.
func (w *worker) groupList(g int) []int32 {
	if w.groups < fewestGroupsToSift {
		return w.all
	}
	return contendersIn(w.groupCenters, w.all, w.groupMasks[g/block*len(w.all):], g)
}

// enter readies blockList for a group. It returns the blocks for which several
// centres contend; in each of the others, every point is nearest to the anchor.
func (w *worker) enter(g int, list []int32, r reach) (contested uint32) {
	w.sifted = false
	first, end := w.blocksOf(g)
	switch {
	case len(list) == 1:
		for box := range w.anchor {
			w.anchor[box] = list[0]
		}
		return 0
	case end-first < fewestBlocksToSift:
		return w.maskOf(g)
	case w.rests[g] > 0:
		w.rests[g]--
		return w.maskOf(g)
	}
	w.sifted = true
	w.sift(w.blockBoxes, g, list, r, w.masks)
	var claimed uint32
	kept := 0
	for _, mask := range w.masks[:len(list)] {
		contested |= claimed & mask
		claimed |= mask
		kept += bits.OnesCount32(mask)
	}
	saved := block*len(list) - kept
	if saved < siftCost*len(list) {
		w.rests[g] = restAfterVainSift
	}
	return contested & w.maskOf(g)
}

// blockList returns the centres that contend in a block of the group last entered.
func (w *worker) blockList(b int, list []int32, contested uint32) []int32 {
	box := b & (block - 1)
	switch {
	case !has(contested, box):
		list = w.anchor[box : box+1]
	case w.sifted:
		list = contendersIn(w.blockCenters, list, w.masks, box)
	}
	w.effort += len(list)
	return list
}

// eachBlock visits the blocks of a group with the centres that contend in them.
func (w *worker) eachBlock(g int, list []int32, visit func(b int, list []int32)) {
	contested := w.enter(g, list, w.reach)
	first, end := w.blocksOf(g)
	for b := first; b < end; b++ {
		visit(b, w.blockList(b, list, contested))
	}
}

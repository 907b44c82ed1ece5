package geometry

import (
	"math/bits"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// Assign gives each point to its nearest centre, the first on a tie. With
// Recenter it makes a Lloyd step. It visits only the blocks near centres that
// have moved, and adds up only the points that change cluster.
func (p *Partition) Assign() {
	p.prepareScreen(p.Centers)
	p.run(p.Centers, nearestOnly, assignPass{p})
	p.sinceAssign = 0
}

type assignPass struct{ *Partition }

// concerned returns the blocks of the group last entered that hold a point of
// a changed cluster, or in which a changed centre contends.
func (p *Partition) concerned(w *worker, g int, list []int32, changed signature) (blocks uint32) {
	first, all := p.span(g)
	if !w.sifted {
		return all
	}
	for i, j := range list {
		blocks |= w.masks[i] & -uint32(changed>>(j&63)&1)
	}
	for i, present := range p.present[first:min(first+block, p.blocks)] {
		blocks |= bit(present&changed != 0) << i
	}
	return blocks & all
}

// unsettled shortens a block's list if none of its own clusters has changed:
// a centre that lost to them before, and has not changed either, loses again.
func (p *Partition) unsettled(w *worker, b int, list []int32, changed signature) []int32 {
	if len(list) <= 2 || p.present[b]&changed != 0 {
		return list
	}
	n, keep := 0, p.present[b]|changed
	for _, j := range list {
		w.blockCenters[n] = j
		n += int(keep >> (j & 63) & 1)
	}
	if n == 0 {
		return list
	}
	w.effort -= len(list) - n
	return w.blockCenters[:n]
}

func (p assignPass) scan(w *worker, g int, list []int32) {
	listed := signatureOf(list...)
	if (listed|p.inGroup[g])&p.sinceAssign == 0 {
		return
	}
	p.inGroup[g] = listed
	contested := w.enter(g, list, nearestOnly)
	for todo := p.concerned(w, g, list, p.sinceAssign); todo != 0; todo &= todo - 1 {
		box := bits.TrailingZeros32(todo)
		b := g*block + box
		owner := int32(none)
		if contested>>box&1 == 0 {
			if owner = w.anchor[box]; owner == p.owners[b] {
				continue
			}
		}
		contenders := p.unsettled(w, b, w.blockList(b, list, contested), p.sinceAssign)
		same := w.nearest(b, contenders, (*[block]int32)(p.labels[b*block:]), (*[block]int32)(p.found[b*block:]))
		p.flag(b, ^same)
		if p.owners[b] = owner; owner != none {
			p.present[b] = signatureOf(owner)
		}
	}
}

// fewestToTally is the number of moves in a block from which it pays to add
// them up a cluster at a time, and not a point at a time.
const fewestToTally = 7

func (p assignPass) commit(g int) {
	p.eachFlagged(g, func(b int, moved uint32) {
		if bits.OnesCount32(moved) >= fewestToTally {
			p.tally(b, moved)
			return
		}
		for ; moved != 0; moved &= moved - 1 {
			slot := b*block + bits.TrailingZeros32(moved)
			p.relabel(slot, p.found[slot])
		}
	})
}

// tally applies the moves of a block.
func (p *Partition) tally(b int, moved uint32) {
	old, labels := (*[block]int32)(p.labels[b*block:]), (*[block]int32)(p.found[b*block:])
	d, sums := p.D, p.tallies
	joining, leaving := moved, moved
	var present signature
	for i, label := range old {
		leaving &^= bit(label == none) << i
		present |= 1 << (labels[i] & 63)
	}
	for joining|leaving != 0 {
		j := int(old[bits.TrailingZeros32(leaving)&(block-1)])
		if joining != 0 {
			j = int(labels[bits.TrailingZeros32(joining)&(block-1)])
		}
		var left [1]uint32
		joined := p.Path.Tally(p.block(b), d, p.Center(j), float64(j), old, labels, p.weights(b), sums, &left)
		joining, leaving = joining&^joined, leaving&^left[0]
		residual := p.residuals[j*d:][:d]
		for t := range residual {
			residual[t] -= kernel.Total((*[lanes]float64)(sums[t*lanes:]))
		}
		p.grow(j, bits.OnesCount32(joined&moved)-bits.OnesCount32(left[0]&moved), kernel.Total((*[lanes]float64)(sums[d*lanes:])))
	}
	*old, p.present[b] = *labels, present
}

package geometry

import (
	"math/bits"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// Assign gives each point to its nearest centre, the first on a tie. With
// Recenter it makes a Lloyd step. It visits only the blocks near centres that
// have moved, and adds up only the points that change cluster.
func (p *Partition) Assign() {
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
		contenders := w.blockList(b, list, contested)
		same := p.Path.Nearest(p.block(b), p.D, p.Centers, contenders, (*[block]int32)(p.labels[b*block:]), (*[block]int32)(p.found[b*block:]), w.work)
		p.flagged[b] = ^same & lowBits(p.count(b))
		p.owners[b], p.present[b] = owner, signatureOf(contenders...)
	}
}

func (p assignPass) commit(g int) {
	for b := g * block; b < min((g+1)*block, p.blocks); b++ {
		moved := p.flagged[b]
		if moved == 0 {
			continue
		}
		p.flagged[b] = 0
		if p.owners[b] != none && p.unassigned(b) {
			p.adopt(b, p.owners[b])
			continue
		}
		for ; moved != 0; moved &= moved - 1 {
			slot := b*block + bits.TrailingZeros32(moved)
			p.relabel(slot, p.found[slot])
		}
	}
}

func (p *Partition) unassigned(b int) bool {
	all := int32(none)
	for _, label := range p.labels[b*block:][:p.count(b)] {
		all &= label
	}
	return all == none
}

// adopt adds a whole block to cluster j.
func (p *Partition) adopt(b int, j int32) {
	d, n := p.D, p.count(b)
	for t, c := range p.Center(int(j)) {
		middle := p.blockBoxes.middles[index(b, t, d)]
		p.residuals[int(j)*d+t] += p.offsetSums[b*d+t] + float64(float64(n)*(middle-c))
	}
	var sums [kernel.Lanes]float64
	found := p.found[b*block:][:block]
	p.Path.Cost(p.block(b), d, p.Centers, found[:1], p.weights(b), p.workers[0].work, &sums)
	p.Costs[j] += kernel.Total(&sums)
	p.Sizes[j] += n
	p.offCenter[j] = true
	copy(p.labels[b*block:], found)
}

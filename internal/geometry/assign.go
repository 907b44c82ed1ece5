package geometry

import "math/bits"

// Assign gives each point to its nearest centre, the first on a tie. With
// Recenter it makes a Lloyd step. It visits only the blocks near centres that
// have moved, and adds up only the points that change cluster.
func (p *Partition) Assign() {
	if p.tracks(p.Centers) {
		p.assignTracked()
		return
	}
	p.prepareScreen(p.Centers)
	p.run(p.Centers, nearestOnly, assignPass{p})
	p.sinceAssign = 0
}

type assignPass struct{ *Partition }

// concerned returns the blocks of the group last entered that hold a point of
// a changed cluster, or in which a changed centre contends.
func (p *Partition) concerned(w *worker, g int, list []int32, changed clusterSet) (blocks uint32) {
	if !w.sifted {
		return p.maskOf(g)
	}
	for i, j := range list {
		blocks |= w.masks[i] * uint32(changed.count(j))
	}
	first, end := p.blocksOf(g)
	for box, present := range p.present[first:end] {
		blocks |= bit(present.meets(changed)) << box
	}
	return blocks & p.maskOf(g)
}

// unsettled shortens a block's list if none of its own clusters has changed:
// a centre that lost to them before, and has not changed either, loses again.
func (p *Partition) unsettled(w *worker, b int, list []int32, changed clusterSet) []int32 {
	if len(list) <= 2 || p.present[b].meets(changed) {
		return list
	}
	keep := p.present[b] | changed
	n := 0
	for _, j := range list {
		w.blockCenters[n] = j
		n += keep.count(j)
	}
	if n == 0 {
		return list
	}
	w.effort -= len(list) - n
	return w.blockCenters[:n]
}

func (p assignPass) scan(w *worker, g int, list []int32) {
	listed := setOfAll(list)
	if !p.sinceAssign.meets(listed | p.inGroup[g]) {
		return
	}
	p.inGroup[g] = listed
	contested := w.enter(g, list, nearestOnly)
	for todo := p.concerned(w, g, list, p.sinceAssign); todo != 0; todo = withoutLowest(todo) {
		box := lowest(todo)
		b := g*block + box
		owner := int32(none)
		if !has(contested, box) {
			owner = w.anchor[box]
			if owner == p.owners[b] {
				continue
			}
		}
		contenders := p.unsettled(w, b, w.blockList(b, list, contested), p.sinceAssign)
		same := w.nearest(b, contenders, inBlock(p.labels, b), inBlock(p.found, b))
		p.flag(b, ^same)
		p.owners[b] = owner
		if owner != none {
			p.present[b] = setOf(owner)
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
		for ; moved != 0; moved = withoutLowest(moved) {
			slot := b*block + lowest(moved)
			p.relabel(slot, p.found[slot])
		}
	})
}

// tally applies the moves of a block, for each cluster that gains or loses a point.
func (p *Partition) tally(b int, moved uint32) {
	old, labels := inBlock(p.labels, b), inBlock(p.found, b)
	joining, leaving := moved, moved
	var present clusterSet
	for i, label := range old {
		leaving &^= bit(label == none) << i
		present |= setOf(labels[i])
	}
	d, sums := p.D, p.tallies
	for joining|leaving != 0 {
		j := int(old[lowest(leaving)])
		if joining != 0 {
			j = int(labels[lowest(joining)])
		}
		var before [1]uint32
		after := p.Path.Tally(p.block(b), d, p.Center(j), float64(j), old, labels, p.weights(b), sums, &before)
		joining &^= after
		leaving &^= before[0]
		residual := p.residual(j)
		for t := range residual {
			residual[t] -= rowTotal(sums, t)
		}
		growth := bits.OnesCount32(after&moved) - bits.OnesCount32(before[0]&moved)
		p.grow(j, growth, rowTotal(sums, d))
	}
	*old = *labels
	p.present[b] = present
}

package geometry

import "slices"

// Sweep applies Hartigan's rule once to every point: move it if that lowers
// the sum of squares, given that both means follow. It reports whether any
// moved. Every point must be assigned, and the centres must be the means.
func (p *Partition) Sweep() bool {
	p.factors = resized(p.factors, 2*len(p.Sizes))
	for j := range p.Sizes {
		p.price(j)
	}
	p.swept = p.sinceSweep
	p.sinceSweep = 0
	if p.tracksSweeps() {
		p.screen.on = false
		p.flagMoves(p.factors, p.labels)
		p.eachFlaggedSlot(p.offer)
		return p.sinceSweep != 0
	}
	smallest := slices.Min(p.Sizes)
	p.prepareScreen(p.Centers)
	if smallest == 0 {
		p.screen.on = false // no slack covers an empty cluster
	}
	p.run(p.Centers, sweepReach(smallest), sweepPass{p})
	return p.sinceSweep != 0
}

// price sets what leaving and joining cluster j are worth, per squared distance.
func (p *Partition) price(j int) {
	n := float64(p.Sizes[j])
	leave := 0.0 // a cluster keeps its last point
	if n > 1 {
		leave = n / (n - 1)
	}
	p.factors[2*j] = leave
	p.factors[2*j+1] = n / (n + 1)
}

// sweepReach is how much farther than its own centre a point might still go,
// among clusters of at least the given size.
func sweepReach(smallest int) reach {
	if smallest < 2 {
		return reach{slack: 3} // leaving a pair is worth 2, and joining a single point costs 1/2
	}
	return reach{slack: 2/float64(smallest-1) + roundingSlack}
}

type sweepPass struct{ *Partition }

func (p sweepPass) scan(w *worker, g int, list []int32) {
	changed := p.swept | p.sinceSweep
	if !changed.meets(setOfAll(list) | p.inGroup[g]) {
		return
	}
	smallest := p.N
	for _, j := range list {
		smallest = min(smallest, p.Sizes[j])
	}
	r := sweepReach(smallest)
	contested := w.enter(g, list, r)
	for todo := p.concerned(w, g, list, changed); todo != 0; todo = withoutLowest(todo) {
		box := lowest(todo)
		b := g*block + box
		if !has(contested, box) && p.owners[b] == w.anchor[box] {
			continue
		}
		contenders := p.unsettled(w, b, w.blockList(b, list, contested), changed)
		gains := w.rivals(b, contenders, r.slack, inBlock(p.labels, b), inBlock(p.found, b))
		p.flag(b, gains)
	}
}

func (p sweepPass) commit(g int) {
	p.eachFlagged(g, func(b int, gains uint32) {
		for ; gains != 0; gains = withoutLowest(gains) {
			p.offer(b*block + lowest(gains))
		}
	})
}

// offer prices a move again, since earlier ones have shifted the centres.
func (p *Partition) offer(slot int) {
	const margin = 1 - 1e-12 // stops a point from swinging between two equal homes
	from, to := int(p.labels[slot]), int(p.found[slot])
	leave, join := p.distancesTo(slot, p.Center(from), p.Center(to))
	if join*p.factors[2*to+1] >= leave*p.factors[2*from]*margin {
		return
	}
	p.transfer(slot, int32(to))
	for _, j := range [2]int{from, to} {
		p.recenter(j, 1)
		p.price(j)
		p.updateScreen(j, p.Center(j))
	}
}

// distancesTo returns the squared distances from a point to two centres.
func (p *Partition) distancesTo(slot int, home, away []float64) (toHome, toAway float64) {
	if p.byRows {
		return p.Path.Distance(p.At(slot), home), p.Path.Distance(p.At(slot), away)
	}
	x := p.x[index(slot, 0, p.D):]
	for t, c := range home {
		here := x[t*block] - c
		there := x[t*block] - away[t]
		toHome += float64(here * here)
		toAway += float64(there * there)
	}
	return toHome, toAway
}

// Utilities sets, for each of two or more centres, how much the cost would rise
// if its points went to their second nearest. Assign must precede it.
func (p *Partition) Utilities(utilities []float64) {
	p.losses = resized(p.losses, p.blocks*block)
	p.run(p.Centers, reach{slack: roundingSlack, second: true}, utilityPass{p})
	clear(utilities)
	for slot, j := range p.labels[:p.N] {
		utilities[j] += p.losses[slot]
	}
}

type utilityPass struct{ *Partition }

func (utilityPass) commit(int) {}

func (p utilityPass) scan(w *worker, g int, list []int32) {
	w.eachBlock(g, list, func(b int, list []int32) {
		p.Path.Rivals(p.block(b), p.D, p.Centers, list, w.unitFactors(), inBlock(p.labels, b), &w.other, w.work)
		own, second := w.work[:block], w.work[block:]
		for i := range block {
			p.losses[b*block+i] = second[i] - own[i]
		}
	})
}

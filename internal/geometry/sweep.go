package geometry

import (
	"math/bits"
	"slices"
)

// Sweep applies Hartigan's rule once to every point: move it if that lowers
// the sum of squares, given that both means follow. It reports whether any
// moved. Every point must be assigned, and the centres must be the means.
func (p *Partition) Sweep() bool {
	p.factors = resized(p.factors, 2*len(p.Sizes))
	for j := range p.Sizes {
		p.price(j)
	}
	p.swept, p.sinceSweep = p.sinceSweep, 0
	smallest := slices.Min(p.Sizes)
	p.prepareScreen(p.Centers)
	p.screen.on = p.screen.on && smallest > 0 // no slack covers an empty cluster
	p.run(p.Centers, sweepDepth(smallest), sweepPass{p})
	return p.sinceSweep != 0
}

// price sets what leaving and joining cluster j are worth, per squared distance.
func (p *Partition) price(j int) {
	n := float64(p.Sizes[j])
	p.factors[2*j], p.factors[2*j+1] = 0, n/(n+1)
	if n > 1 {
		p.factors[2*j] = n / (n - 1)
	}
}

// sweepDepth is how much farther than its own centre a point might still go,
// among clusters of at least the given size.
func sweepDepth(smallest int) depth {
	if smallest < 2 {
		return depth{slack: 3}
	}
	return depth{slack: 2/float64(smallest-1) + roundingSlack}
}

type sweepPass struct{ *Partition }

func (p sweepPass) scan(w *worker, g int, list []int32) {
	changed := p.swept | p.sinceSweep
	if (signatureOf(list...)|p.inGroup[g])&changed == 0 {
		return
	}
	smallest := p.N
	for _, j := range list {
		smallest = min(smallest, p.Sizes[j])
	}
	reach := sweepDepth(smallest)
	contested := w.enter(g, list, reach)
	for todo := p.concerned(w, g, list, changed); todo != 0; todo &= todo - 1 {
		box := bits.TrailingZeros32(todo)
		b := g*block + box
		if contested>>box&1 == 0 && p.owners[b] == w.anchor[box] {
			continue
		}
		contenders := p.unsettled(w, b, w.blockList(b, list, contested), changed)
		gains := w.rivals(b, contenders, reach.slack, (*[block]int32)(p.labels[b*block:]), (*[block]int32)(p.found[b*block:]))
		p.flag(b, gains)
	}
}

func (p sweepPass) commit(g int) {
	p.eachFlagged(g, func(b int, gains uint32) {
		for ; gains != 0; gains &= gains - 1 {
			p.offer(b*block + bits.TrailingZeros32(gains))
		}
	})
}

// offer prices a move again, since earlier ones have shifted the centres.
func (p *Partition) offer(slot int) {
	from, to := int(p.labels[slot]), int(p.found[slot])
	x, home, away := p.x[index(slot, 0, p.D):], p.Center(from), p.Center(to)
	var leave, join float64
	for t, c := range home {
		here, there := x[t*block]-c, x[t*block]-away[t]
		leave += float64(here * here)
		join += float64(there * there)
	}
	// The margin stops a point from swinging between two equal homes.
	if join*p.factors[2*to+1] < leave*p.factors[2*from]*(1-1e-12) {
		p.transfer(slot, int32(to))
		for _, j := range [2]int{from, to} {
			p.recenter(j, 1)
			p.price(j)
			p.updateScreen(j, p.Center(j))
		}
	}
}

// Utilities sets, for each of two or more centres, how much the cost would rise
// if its points went to their second nearest. Assign must precede it.
func (p *Partition) Utilities(utilities []float64) {
	p.losses = resized(p.losses, p.blocks*block)
	p.run(p.Centers, depth{roundingSlack, true}, utilityPass{p})
	clear(utilities)
	for slot, j := range p.labels[:p.N] {
		utilities[j] += p.losses[slot]
	}
}

type utilityPass struct{ *Partition }

func (utilityPass) commit(int) {}

func (p utilityPass) scan(w *worker, g int, list []int32) {
	w.eachBlock(g, list, func(b int, list []int32) {
		p.Path.Rivals(p.block(b), p.D, p.Centers, list, w.unitFactors(), (*[block]int32)(p.labels[b*block:]), &w.other, w.work)
		for i := range block {
			p.losses[b*block+i] = w.work[block+i] - w.work[i]
		}
	})
}

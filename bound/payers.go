package bound

import (
	"math"
	"math/bits"
	"slices"
)

// payers are the points that may add to the gain in some box.
type payers struct {
	cloud
	multipliers []float64
	// settled is the gain, about the origin, from those that pay throughout the box. They are not in the cloud.
	settled paraboloid
	origin  []float64
	// spreads are the mean distances of the points from the middle of the box, on each axis.
	spreads []float64
}

// settle adds a point, whose coordinates are a tile apart, to those that pay throughout.
func (p *payers) settle(x []float64, multiplier float64) {
	gain := multiplier
	for t, origin := range p.origin {
		offset := x[t*tile] - origin
		gain -= offset * offset
		p.settled.pull[t] += offset
	}
	p.settled.height += gain
	p.settled.weight++
}

// evenSpreads keeps any axis from being cut far more finely than another. In a small
// box no payer is beyond the reach, and every axis adds to the lift whatever its spread.
func (p *payers) evenSpreads(reach float64) {
	widest := min(slices.Max(p.spreads), reach)
	for t, spread := range p.spreads {
		p.spreads[t] = min(spread, reach) + evenSpread*widest
	}
}

// narrow returns fewer payers for a box and all boxes within it, if enough can be left out.
func (s *boxSearch) narrow(p *payers, b box, packed int) (*payers, int) {
	// Twice the greatest lift, so that rounding cannot leave out a point that counts.
	lift := 2 * (1 - inward) * (1 - inward) * s.measure(b)
	s.sumChords(p, s.halves, lift)
	unsettled := s.countUnsettled(p)
	if float64(unsettled+tile)*leastPacking > float64(p.slots()) {
		return p, packed
	}
	return s.pack(p, unsettled, packed), packed + 1
}

// unsettledIn returns a bit for each point of a tile whose chord is not its exact gain.
func (s *boxSearch) unsettledIn(i int) uint32 {
	if s.metric == plain {
		return s.w.masks[2*i]
	}
	return s.w.masks[2*i] &^ s.w.masks[2*i+1]
}

func (s *boxSearch) countUnsettled(p *payers) (count int) {
	for i := range p.tiles {
		count += bits.OnesCount32(s.unsettledIn(i))
	}
	return count
}

// pack copies the unsettled points of a box to tiles of their own, and sums the settled ones.
func (s *boxSearch) pack(from *payers, count, packed int) *payers {
	p := s.emptyPack(count, packed)
	copy(p.origin, s.middle)
	p.settled.addMoved(p.origin, &from.settled, from.origin)
	d, slot, pointWork := s.d, 0, int64(copyWork*(s.d+2))
	for i := range from.tiles {
		x, multipliers := from.x[i*tile*d:][:tile*d], from.multipliers[i*tile:][:tile]
		unsettled := s.unsettledIn(i)
		for settled := s.w.masks[2*i] &^ unsettled; settled != 0; settled &= settled - 1 {
			lane := bits.TrailingZeros32(settled)
			p.settle(x[lane:], multipliers[lane])
			s.w.work += pointWork
		}
		for ; unsettled != 0; unsettled &= unsettled - 1 {
			lane := bits.TrailingZeros32(unsettled)
			p.multipliers[slot] = multipliers[lane]
			to := p.x[coordinate(slot, 0, d):]
			for t, middle := range s.middle {
				to[t*tile] = x[t*tile+lane]
				p.spreads[t] += math.Abs(x[t*tile+lane] - middle)
			}
			slot++
		}
	}
	for t := range p.spreads {
		p.spreads[t] /= float64(max(count, 1))
	}
	p.evenSpreads(s.reach())
	s.w.work += pointWork * int64(count)
	return p
}

// emptyPack reuses a pack, for so many points.
func (s *boxSearch) emptyPack(count, packed int) *payers {
	if packed == len(s.packs) {
		s.packs = append(s.packs, &payers{
			cloud:   cloud{d: s.d, metric: s.metric},
			settled: paraboloid{pull: make([]float64, s.d)},
			origin:  make([]float64, s.d),
			spreads: make([]float64, s.d),
		})
	}
	p := s.packs[packed]
	p.tiles = s.tiles[:tilesFor(count)]
	// Spare slots keep the coordinates of earlier points, which is harmless.
	p.x, p.multipliers = resize(p.x, p.slots()*s.d), resize(p.multipliers, p.slots())
	markSpare(p.multipliers[count:])
	clear(p.spreads)
	clear(p.settled.pull)
	p.settled.height, p.settled.weight = 0, 0
	return p
}

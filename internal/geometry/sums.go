package geometry

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// Running sums carry the rounding of their largest value, so they are counted
// afresh once they have shrunk to this share of it.
const recountBelow = 1.0 / 256

// Cost returns the sum of squared distances from the points to their own centres.
func (p *Partition) Cost() float64 {
	total := repro.Sum(p.Costs)
	if total < p.peak*recountBelow {
		p.recount()
		return p.Cost()
	}
	p.peak = max(p.peak, total)
	return total
}

func (p *Partition) recount() {
	p.clearSums()
	for slot, j := range p.labels[:p.N] {
		if j != none {
			p.account(slot, int(j), 1)
		}
	}
}

func (p *Partition) clearSums() {
	clear(p.Sizes)
	clear(p.Costs)
	clear(p.residuals)
	p.peak = 0
}

// Centered reports whether every centre is the mean of its cluster.
func (p *Partition) Centered() bool { return !slices.Contains(p.offCenter, true) }

// Recenter moves each centre to the mean of its cluster, if that has points.
func (p *Partition) Recenter() { p.Overshoot(1) }

// Overshoot moves each centre stride times as far as to its mean. For a stride
// under 2 that still lowers the cost, and it hastens a slow descent. It returns
// the cost that Recenter would have reached, as far as running sums can tell.
func (p *Partition) Overshoot(stride float64) float64 {
	cost := p.Cost()
	shareOfGain := stride * (2 - stride)
	for j, off := range p.offCenter {
		if off {
			cost -= p.recenter(j, stride) / shareOfGain
		}
	}
	return cost
}

// Extrapolate moves each centre on by a share of the way that it has come from
// its previous place, which it then sets to where the centre was.
func (p *Partition) Extrapolate(previous []float64, share float64) {
	for j, size := range p.Sizes {
		center, from := p.Center(j), previous[j*p.D:][:p.D]
		if slices.Equal(center, from) {
			continue
		}
		residual, n, gain := p.residual(j)[:len(center)], float64(size), 0.0
		for t, old := range center {
			center[t] = old + float64(share*(old-from[t]))
			from[t] = old
			shift := center[t] - old // as rounded
			left := residual[t] - float64(n*shift)
			gain += float64(shift * (residual[t] + left))
			residual[t] = left
		}
		p.Costs[j] -= gain
		p.offCenter[j] = true
		p.touch(j)
	}
}

// Settle recenters until rounding no longer matters, and returns the Cost.
func (p *Partition) Settle() float64 {
	for {
		p.Recenter()
		cost := p.Cost()
		if p.Centered() {
			return cost
		}
	}
}

// Scatter settles the partition, and returns the sum of squares about the exact
// means. Far from the origin that is less than the Cost, since the means fall
// between the values that a float64 can hold.
func (p *Partition) Scatter() float64 {
	cost := p.Settle()
	excess := 0.0
	for j, size := range p.Sizes {
		for _, r := range p.residual(j) {
			excess += float64(r*r) / float64(max(1, size))
		}
	}
	return max(0, cost-excess)
}

func (p *Partition) residual(j int) []float64 { return p.residuals[j*p.D:][:p.D] }

func (p *Partition) recenter(j int, stride float64) (gain float64) {
	p.offCenter[j] = stride != 1
	p.touch(j)
	if p.Sizes[j] == 0 {
		return 0
	}
	center := p.Center(j)
	residual := p.residual(j)[:len(center)]
	n := float64(p.Sizes[j])
	share := stride / n
	for t, old := range center {
		center[t] = old + float64(residual[t]*share)
		shift := center[t] - old // as rounded
		left := residual[t] - float64(n*shift)
		gain += float64(shift * (residual[t] + left))
		residual[t] = left
	}
	p.Costs[j] -= gain
	return gain
}

// account adds a point to the sums of cluster j, or with sign −1 takes it out.
func (p *Partition) account(slot, j, sign int) {
	if p.byRows {
		p.grow(j, sign, p.accountRow(int(p.rows[slot]), j, sign))
		return
	}
	center := p.Center(j)
	residual := p.residual(j)[:len(center)]
	weight, distance := float64(sign), 0.0
	x := p.x[index(slot, 0, p.D):]
	for t, c := range center {
		difference := x[t*block] - c
		residual[t] += float64(weight * difference)
		distance += float64(difference * difference)
	}
	p.grow(j, sign, float64(weight*distance))
}

func (p *Partition) grow(j, size int, cost float64) {
	reached := p.add(j, size, cost)
	if reached > p.peak {
		p.peak = reached
	}
}

// add writes only what belongs to cluster j, and returns the cost that it reached.
func (p *Partition) add(j, size int, cost float64) (reached float64) {
	p.Costs[j] += cost
	reached = p.Costs[j]
	p.offCenter[j] = true
	p.Sizes[j] += size
	if p.Sizes[j] == 0 {
		p.empty(j)
	}
	return reached
}

func (p *Partition) empty(j int) {
	p.Sizes[j] = 0
	p.Costs[j] = 0
	clear(p.residual(j))
}

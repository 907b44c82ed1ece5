package geometry

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// none labels a point that is in no cluster, and owns a block that is in several.
const none = -1

// A signature is a set of clusters, modulo 64. Collisions only cost time.
type signature uint64

const everyCluster = ^signature(0)

func signatureOf(list ...int32) (s signature) {
	for _, j := range list {
		s |= 1 << (j & 63)
	}
	return s
}

// A Partition is centres, the points' labels, and running sums for each cluster.
// The sums are taken about the cluster's own centre, so that they stay small
// and lose nothing to data that lies far from the origin.
type Partition struct {
	*Scanner
	Centers []float64 // read only, like the next two
	Sizes   []int
	Costs   []float64 // Σ |point − centre|²

	residuals []float64 // Σ (point − centre)
	offCenter []bool    // the centre may not be the mean
	peak      float64   // the largest cost since the sums were last counted afresh

	labels  []int32
	owners  []int32     // of each block
	present []signature // at least the labels in each block
	inGroup []signature // and in each group
	// The clusters that have changed since each kind of pass last ran.
	sinceAssign, sinceSweep signature
}

// NewPartition returns a partition to Reset or CopyFrom.
func (s *Scanner) NewPartition() *Partition {
	slots := s.blocks * block
	s.reserveLabels()
	labels, signatures := make([]int32, slots+s.blocks), make([]signature, s.blocks+s.groups)
	return &Partition{
		Scanner: s,
		labels:  labels[:slots], owners: labels[slots:], present: signatures[:s.blocks], inGroup: signatures[s.blocks:],
	}
}

func (p *Partition) resize(k int) {
	p.Centers, p.residuals = resized(p.Centers, k*p.D), resized(p.residuals, k*p.D)
	p.Sizes, p.Costs, p.offCenter = resized(p.Sizes, k), resized(p.Costs, k), resized(p.offCenter, k)
}

// Reset starts again from some Usable centres, with no point assigned.
func (p *Partition) Reset(centers []float64) {
	p.resize(len(centers) / p.D)
	copy(p.Centers, centers)
	p.clearSums()
	clear(p.offCenter)
	fill(p.labels, none)
	fill(p.owners, none)
	fill(p.present, everyCluster)
	fill(p.inGroup, everyCluster)
	p.sinceAssign, p.sinceSweep = everyCluster, everyCluster
}

func (p *Partition) clearSums() {
	clear(p.Sizes)
	clear(p.Costs)
	clear(p.residuals)
	p.peak = 0
}

// fill doubles what it has filled, which beats a loop.
func fill[T any](s []T, v T) {
	s[0] = v
	for n := 1; n < len(s); n *= 2 {
		copy(s[n:], s[:n])
	}
}

// CopyFrom makes p equal to a partition of the same points.
func (p *Partition) CopyFrom(q *Partition) {
	p.resize(len(q.Sizes))
	copy(p.Centers, q.Centers)
	copy(p.Sizes, q.Sizes)
	copy(p.Costs, q.Costs)
	copy(p.residuals, q.residuals)
	copy(p.offCenter, q.offCenter)
	copy(p.labels, q.labels)
	copy(p.owners, q.owners)
	copy(p.present, q.present)
	copy(p.inGroup, q.inGroup)
	p.peak, p.sinceAssign, p.sinceSweep = q.peak, q.sinceAssign, q.sinceSweep
}

// Center returns centre j, which must not be changed.
func (p *Partition) Center(j int) []float64 { return p.Centers[j*p.D:][:p.D] }

// Labels returns the cluster of each row.
func (p *Partition) Labels() []int {
	labels := make([]int, p.N)
	for slot, row := range p.rows {
		labels[row] = int(p.labels[slot])
	}
	return labels
}

// Cost returns the sum of squared distances from the points to their own centres.
func (p *Partition) Cost() float64 {
	total := repro.Sum(p.Costs)
	// Running sums carry the rounding of their largest value.
	if total < p.peak/256 {
		p.clearSums()
		for slot, j := range p.labels[:p.N] {
			if j != none {
				p.account(slot, int(j), 1)
			}
		}
		return p.Cost()
	}
	p.peak = max(p.peak, total)
	return total
}

// Centered reports whether every centre is the mean of its cluster.
func (p *Partition) Centered() bool { return !slices.Contains(p.offCenter, true) }

// Recenter moves each centre to the mean of its cluster, if that has points.
func (p *Partition) Recenter() {
	p.Cost() // notes the peak
	for j, off := range p.offCenter {
		if off {
			p.recenter(j, 1)
		}
	}
}

// Overshoot moves each centre stride times as far as to its mean. For a stride
// under 2 that still lowers the cost, and it hastens a slow descent. It returns
// the cost that Recenter would have reached, as far as running sums can tell.
func (p *Partition) Overshoot(stride float64) float64 {
	cost := p.Cost()
	for j, off := range p.offCenter {
		if off {
			cost -= p.recenter(j, stride) / (stride * (2 - stride))
		}
	}
	return cost
}

// Settle recenters until rounding no longer matters, and returns the sum of
// squares about the clusters' means.
func (p *Partition) Settle() float64 {
	for {
		p.Recenter()
		if cost := p.Cost(); p.Centered() {
			return cost
		}
	}
}

func (p *Partition) recenter(j int, stride float64) (gain float64) {
	p.offCenter[j] = stride != 1
	p.touch(j)
	if p.Sizes[j] == 0 {
		return 0
	}
	center, n := p.Center(j), float64(p.Sizes[j])
	residual, share := p.residuals[j*p.D:][:len(center)], stride/n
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

func (p *Partition) touch(j int) {
	p.sinceAssign |= signatureOf(int32(j))
	p.sinceSweep |= signatureOf(int32(j))
}

// account adds a point to the sums of cluster j, or with sign −1 takes it out.
func (p *Partition) account(slot, j, sign int) {
	center, s, distance := p.Center(j), float64(sign), 0.0
	residual, x := p.residuals[j*p.D:][:len(center)], p.x[index(slot, 0, p.D):]
	for t, c := range center {
		difference := x[t*block] - c
		residual[t] += float64(s * difference)
		distance += float64(difference * difference)
	}
	p.grow(j, sign, float64(s*distance))
}

func (p *Partition) grow(j, size int, cost float64) {
	if p.Costs[j] += cost; p.Costs[j] > p.peak {
		p.peak = p.Costs[j]
	}
	p.offCenter[j] = true
	if p.Sizes[j] += size; p.Sizes[j] == 0 {
		p.empty(j)
	}
}

func (p *Partition) empty(j int) {
	p.Sizes[j], p.Costs[j] = 0, 0
	clear(p.residuals[j*p.D:][:p.D])
}

// relabel moves a point to cluster j. The caller keeps the block's owner right.
func (p *Partition) relabel(slot int, j int32) {
	if old := p.labels[slot]; old != none {
		p.account(slot, int(old), -1)
	}
	p.account(slot, int(j), 1)
	p.labels[slot] = j
	p.present[slot/block] |= signatureOf(j)
}

// transfer moves a single point to cluster j, outside Assign.
func (p *Partition) transfer(slot int, j int32) {
	p.relabel(slot, j)
	p.owners[slot/block] = none
	p.inGroup[slot/group] |= signatureOf(j)
}

// eachMember visits the slots of cluster j.
func (p *Partition) eachMember(j int, visit func(slot int)) {
	want := signatureOf(int32(j))
	for b, present := range p.present {
		if present&want == 0 {
			continue
		}
		var members uint32
		for i, label := range (*[block]int32)(p.labels[b*block:]) {
			members |= bit(label == int32(j)) << i
		}
		for members &= lowBits(p.count(b)); members != 0; members &= members - 1 {
			visit(b*block + bits.TrailingZeros32(members))
		}
	}
}

// Members appends the slots of cluster j.
func (p *Partition) Members(slots []int32, j int) []int32 {
	p.eachMember(j, func(slot int) { slots = append(slots, int32(slot)) })
	return slots
}

// Relocate dissolves cluster j and puts its centre elsewhere. Assign must follow.
func (p *Partition) Relocate(j int, center []float64) {
	p.eachMember(j, func(slot int) { p.labels[slot], p.owners[slot/block] = none, none })
	p.empty(j)
	copy(p.Center(j), center)
	p.touch(j)
}

// Refill gives an empty cluster the point that lies farthest from its centre.
// Several take the farthest points of different clusters, so that they do not
// all land on copies of one. It reports whether any cluster was empty.
func (p *Partition) Refill() (wasEmpty bool) {
	for progress := true; progress && slices.Contains(p.Sizes, 0); {
		wasEmpty, progress = true, false
		donors := p.farthestPoints()
		for j, size := range p.Sizes {
			if size == 0 && len(donors) > 0 {
				copy(p.Center(j), p.At(donors[0].slot))
				p.transfer(donors[0].slot, int32(j))
				donors, progress = donors[1:], true
			}
		}
	}
	return wasEmpty
}

type outlier struct {
	slot     int
	distance float64
}

// farthestPoints returns one for each cluster that can spare it, farthest first.
func (p *Partition) farthestPoints() []outlier {
	farthest := make([]outlier, len(p.Sizes))
	for slot, j := range p.labels[:p.N] {
		if distance := Distance(p.At(slot), p.Center(int(j))); distance > farthest[j].distance && p.Sizes[j] > 1 {
			farthest[j] = outlier{slot, distance}
		}
	}
	farthest = slices.DeleteFunc(farthest, func(o outlier) bool { return o.distance == 0 })
	slices.SortStableFunc(farthest, func(a, b outlier) int { return cmp.Compare(b.distance, a.distance) })
	return farthest
}

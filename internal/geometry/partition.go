package geometry

import (
	"cmp"
	"slices"
)

// none labels a point that is in no cluster, and owns a block that is in several.
const none = -1

// A Partition is centres, the points' labels, and running sums for each cluster.
// The sums are taken about the cluster's own centre, so that they stay small
// and lose nothing to data that lies far from the origin.
type Partition struct {
	*Scanner
	Centers []float64 // read only, like the next two
	Sizes   []int
	Costs   []float64 // Σ |point − centre|²

	byRows bool // see NewQuickPartition

	residuals []float64 // Σ (point − centre)
	offCenter []bool    // the centre may not be the mean
	peak      float64   // the largest cost since the sums were last counted afresh

	labels  []int32      // of each slot
	owners  []int32      // of each block
	present []clusterSet // at least the labels in each block
	inGroup []clusterSet // and in each group
	// The clusters that have changed since each kind of pass last ran.
	sinceAssign, sinceSweep clusterSet
}

// NewPartition returns a partition to Reset or CopyFrom.
func (s *Scanner) NewPartition() *Partition {
	s.reserveLabels()
	slots := s.blocks * block
	labels := make([]int32, slots+s.blocks)
	sets := make([]clusterSet, s.blocks+s.groups)
	return &Partition{
		Scanner: s,
		labels:  labels[:slots],
		owners:  labels[slots:],
		present: sets[:s.blocks],
		inGroup: sets[s.blocks:],
	}
}

func (p *Partition) resize(k int) {
	p.Centers = resized(p.Centers, k*p.D)
	p.Sizes = resized(p.Sizes, k)
	p.Costs = resized(p.Costs, k)
	p.residuals = resized(p.residuals, k*p.D)
	p.offCenter = resized(p.offCenter, k)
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
	p.sinceAssign = everyCluster
	p.sinceSweep = everyCluster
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
	p.peak = q.peak
	p.sinceAssign = q.sinceAssign
	p.sinceSweep = q.sinceSweep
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

// touch notes that cluster j has changed.
func (p *Partition) touch(j int) {
	p.sinceAssign |= setOf(int32(j))
	p.sinceSweep |= setOf(int32(j))
}

// relabel moves a point to cluster j. The caller keeps the block's owner right.
func (p *Partition) relabel(slot int, j int32) {
	if old := p.labels[slot]; old != none {
		p.account(slot, int(old), -1)
	}
	p.account(slot, int(j), 1)
	p.labels[slot] = j
	p.present[slot/block] |= setOf(j)
}

// transfer moves a single point to cluster j, outside Assign.
func (p *Partition) transfer(slot int, j int32) {
	p.relabel(slot, j)
	p.owners[slot/block] = none
	p.inGroup[slot/group] |= setOf(j)
}

// eachMember visits the slots of cluster j.
func (p *Partition) eachMember(j int, visit func(slot int)) {
	wanted := setOf(int32(j))
	for b, present := range p.present {
		if !present.meets(wanted) {
			continue
		}
		var members uint32
		for i, label := range inBlock(p.labels, b) {
			members |= bit(label == int32(j)) << i
		}
		members &= lowBits(p.count(b))
		for ; members != 0; members = withoutLowest(members) {
			visit(b*block + lowest(members))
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
	p.eachMember(j, func(slot int) {
		p.labels[slot] = none
		p.owners[slot/block] = none
	})
	p.empty(j)
	copy(p.Center(j), center)
	p.touch(j)
}

// Refill gives an empty cluster the point that lies farthest from its centre.
// Several take the farthest points of different clusters, so that they do not
// all land on copies of one. It reports whether any cluster was empty.
func (p *Partition) Refill() (wasEmpty bool) {
	for slices.Contains(p.Sizes, 0) {
		wasEmpty = true
		outliers := p.farthestPoints()
		if len(outliers) == 0 {
			break
		}
		for j, size := range p.Sizes {
			if size == 0 && len(outliers) > 0 {
				copy(p.Center(j), p.At(outliers[0].slot))
				p.transfer(outliers[0].slot, int32(j))
				outliers = outliers[1:]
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
		distance := Distance(p.At(slot), p.Center(int(j)))
		if distance > farthest[j].distance && p.Sizes[j] > 1 {
			farthest[j] = outlier{slot: slot, distance: distance}
		}
	}
	farthest = slices.DeleteFunc(farthest, func(o outlier) bool { return o.distance == 0 })
	slices.SortStableFunc(farthest, func(a, b outlier) int { return cmp.Compare(b.distance, a.distance) })
	return farthest
}

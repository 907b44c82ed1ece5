package geometry

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

const panelWidth = kernel.PanelWidth

// A tracker follows the nearest centres of wide points from one pass to the next,
// by bounds like those of Yinyang k-means. Each point has a favourite centre, an
// upper bound on the distance to it, and for each panel of 16 centres a lower
// bound on the distances to the others. When centres move, the bounds loosen by
// as much, and a point is measured only against the panels that might now win it.
//
// The bounds depend on nothing but the centres last seen. So all the partitions
// of a Scanner share them, and they stay true whatever centres come next.
type tracker struct {
	*grid
	seen      []float64 // the centres of the last pass
	panels    [][]int32 // and the same on the grid
	overhangs []uint16  // of each centre
	rounded   []int32   // one centre

	drifts      []uint16 // how far each centre has moved since the pass before
	panelDrifts []uint16 // and the farthest in each panel

	favourites []int32  // of each slot
	upper      []uint16 // of each slot
	lower      []uint16 // by group, panel and slot

	prices
}

// prices turn squared distances into what it is worth to leave a cluster or to
// join it, as in kernel.Rivals. In a search for the nearest centre, all are 1.
type prices struct {
	factors   []float64
	stretches []uint16 // of each centre, by how many 65536ths the root of its factor to leave exceeds 1
	shares    []int    // of each panel, the root of its least factor to join, in 65536ths
}

const (
	// With fewer values in all the centres, measuring them is quicker than keeping bounds.
	fewestTrackedValues = 256
	// This keeps the lower bounds no larger than the data.
	mostTrackedPerAttribute = 64
)

// tracks reports whether the passes for these centres are the tracker's.
func (s *Scanner) tracks(centers []float64) bool {
	return s.Wide() && len(centers) >= fewestTrackedValues && len(centers)/s.D <= mostTrackedPerAttribute*s.D
}

// tracksCost is tracks for a cost, which must also measure each point exactly. That
// pays with many centres, or if it spares the layout in blocks. The bits are the same.
func (s *Scanner) tracksCost(centers []float64) bool {
	const fewestCenters, fewestValues = 32, 2048 // as timed
	if !s.tracks(centers) {
		return false
	}
	if !s.hasBlocks && slices.Equal(centers, s.tracker.seen) {
		return true
	}
	return len(centers) >= max(fewestValues, fewestCenters*s.D) && s.covers(centers)
}

// follow moves the tracker to the centres of a new pass, which must then visit every group.
func (s *Scanner) follow(centers, factors []float64) {
	t := &s.tracker
	restart := len(centers) != len(t.seen)
	if restart {
		s.restartTracker(len(centers) / s.D)
	}
	clear(t.drifts)
	clear(t.panelDrifts)
	for j := range t.drifts {
		center, seen := centers[j*s.D:][:s.D], t.seen[j*s.D:][:s.D]
		if !restart && slices.Equal(center, seen) {
			continue
		}
		t.drifts[j] = t.above(s.Path.Distance(center, seen))
		t.panelDrifts[j/panelWidth] = max(t.panelDrifts[j/panelWidth], t.drifts[j])
		copy(seen, center)
		t.overhangs[j] = t.round(center, s.Path.Distance(center, t.origin), -1, t.rounded)
		lane := t.panels[j/panelWidth][j%panelWidth:]
		for i, word := range t.rounded {
			lane[i*panelWidth] = word
		}
	}
	t.setPrices(factors)
}

// restartTracker makes room for k centres, about which nothing is known.
func (s *Scanner) restartTracker(k int) {
	t := &s.tracker
	t.grid = s.grid
	panels := ceilDiv(k, panelWidth)
	t.seen = resized(t.seen, k*s.D)
	t.panels = resized(t.panels, panels)
	for i := range t.panels {
		t.panels[i] = resized(t.panels[i], panelWidth*t.words)
		clear(t.panels[i])
		fill(t.panels[i][:panelWidth], kernel.NoCenter)
	}
	t.overhangs = resized(t.overhangs, k)
	t.rounded = resized(t.rounded, t.words)
	t.drifts = resized(t.drifts, k)
	t.panelDrifts = resized(t.panelDrifts, panels)
	t.stretches = resized(t.stretches, k)
	t.shares = resized(t.shares, panels)

	t.favourites = resized(t.favourites, s.groups*group)
	t.upper = resized(t.upper, s.groups*group)
	t.lower = resized(t.lower, s.groups*group*panels)
	clear(t.favourites)
	fill(t.upper, farAway)
	clear(t.lower)
}

const wholeShare = 1 << 16

// setPrices takes the factors of kernel.Rivals, or nil if distance alone counts.
func (p *prices) setPrices(factors []float64) {
	p.factors = factors
	fill(p.shares, wholeShare-1)
	clear(p.stretches)
	if factors == nil {
		return
	}
	for j := range p.stretches {
		p.stretches[j] = uint16(math.Ceil(wholeShare * max(0, math.Sqrt(factors[2*j])-1)))
		share := int(wholeShare * math.Sqrt(factors[2*j+1]))
		p.shares[j/panelWidth] = min(p.shares[j/panelWidth], share)
	}
}

// reachOf returns how far a rival may be from a point and yet win it from centre
// j, which is at most so far away, if joining cost the whole distance.
func (p *prices) reachOf(j int32, upper uint16) uint16 { return stretched(upper, p.stretches[j]) }

func stretched(length, stretch uint16) uint16 {
	return uint16(min(farAway, uint32(length)+uint32(length)*uint32(stretch)/wholeShare+1))
}

// covers reports whether most of the centres lie within the grid. The tracker is
// right for any centres, but rules out few of those outside.
func (s *Scanner) covers(centers []float64) bool {
	outside := 0
	for center := range slices.Chunk(centers, s.D) {
		length := s.grid.above(s.Path.Distance(center, s.grid.origin))
		outside += int(bit(length > kernel.LongestRounded))
	}
	return 2*outside <= len(centers)/s.D
}

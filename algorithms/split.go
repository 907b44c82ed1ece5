package algorithms

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// A split is a way to cut a cluster in two.
type split struct {
	geometry.Cut     // of some of its points
	size         int // of the cluster when it was cut, like the next
	center       []float64
	thorough     bool // the cut is of all its points, with the larger half first
}

// fits reports whether cluster j is still much as it was when it was cut.
func (s split) fits(part *geometry.Partition, j int) bool {
	const shareOfSize, shareOfError = 0.05, 0.002
	return s.center != nil && math.Abs(float64(part.Sizes[j]-s.size)) <= shareOfSize*float64(s.size) &&
		part.Between(s.center, part.Center(j))*float64(s.size) <= shareOfError*part.Costs[j]
}

func (s split) gain() float64 {
	return float64(s.Gain * float64(s.size) / float64(max(1, len(s.Slots))))
}

// bestSplits ranks the clusters, with the best split first.
func (s *swapSearch) bestSplits() []int {
	changes := make([]float64, s.k)
	for j := range changes {
		changes[j] = -s.splits[j].gain()
	}
	return ascending(changes)
}

// A quick cut takes so many Lloyd steps, and a thorough one so many of the power method.
const cuttingSteps = 3

// renewSplits cuts the clusters that have changed. It returns false if the budget has ended.
func (s *swapSearch) renewSplits(thorough bool) bool {
	if s.splits == nil {
		s.splits = make([]split, s.k)
	}
	begin, finish := s.beginQuickCut, s.scanner.Bisect
	if thorough {
		begin, finish = s.beginThoroughCut, s.scanner.Cleave
	}
	var cuts []*geometry.Cut
	for j, members := range s.seen.Clusters() {
		if s.splits[j].thorough == thorough && s.splits[j].fits(s.seen, j) {
			continue
		}
		s.splits[j] = split{center: slices.Clone(s.seen.Center(j)), size: len(members), thorough: thorough}
		if len(members) < 2 {
			continue
		}
		cut, paid := begin(j, members)
		if !paid {
			return false
		}
		s.splits[j].Cut = cut
		cuts = append(cuts, &s.splits[j].Cut)
	}
	finish(cuts, cuttingSteps)
	return true
}

// beginQuickCut takes some of the members of cluster j, and starts towards a random one.
func (s *swapSearch) beginQuickCut(j int, members []int32) (cut geometry.Cut, paid bool) {
	const (
		usualPoints = 128
		mostPoints  = 512 // of a cluster whose error suggests that it is two
	)
	count := min(len(members), usualPoints)
	median := s.guide.errors[s.guide.byError[s.k/2]]
	if s.seen.Costs[j] >= plainlyBad*median {
		count = min(len(members), mostPoints)
	}
	if !s.Charge(2 * cuttingSteps * count) {
		return cut, false
	}
	for i := range count {
		members[i] = members[i*len(members)/count]
	}
	center, point := s.seen.Center(j), s.scanner.At(int(members[s.rand.IntN(count)]))
	halves := [2][]float64{slices.Clone(center), slices.Clone(s.along(center, point, s.splittingShare()))}
	return geometry.Cut{Slots: slices.Clone(members[:count]), Halves: halves}, true
}

func (s *swapSearch) beginThoroughCut(j int, members []int32) (cut geometry.Cut, paid bool) {
	center := s.splits[j].center
	cut = geometry.Cut{Slots: members, Halves: [2][]float64{center, center}}
	return cut, s.Charge(s.scanner.CleavingDistances(len(members), cuttingSteps))
}

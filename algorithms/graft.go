package algorithms

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// Both are in squared distances from a centre to its partner in the guide.
const (
	// A centre that lies nearer than this to its match is the same centre.
	sameCenter = 0.01
	// Centres nearer than this to each other belong to one region.
	sameRegion = 1.2
)

// A difference is a centre that two clusterings put in different places.
type difference struct {
	center       int
	own, donated []float64
	spacing      float64
}

// touches reports whether two differences are so near that neither can be judged alone.
func (a difference) touches(b difference) bool {
	least := min(
		geometry.Distance(a.own, b.own),
		geometry.Distance(a.own, b.donated),
		geometry.Distance(a.donated, b.own),
		geometry.Distance(a.donated, b.donated),
	)
	return least < sameRegion*min(a.spacing, b.spacing)
}

// graft takes from a donor's centres each region in which they do better than the
// current ones. Two good clusterings tend to differ in a few separate regions, and
// neither is the better in all.
func (s *swapSearch) graft(donor []float64) {
	if !s.begin() {
		return
	}
	left := s.differences(slices.Clone(donor))
	for len(left) > 0 && !s.finished() && s.begin() {
		var region []difference
		region, left = takeRegion(left)
		for _, d := range region {
			s.trial.relocate(d.center, d.donated)
		}
		s.judge(0)
	}
}

func (s *swapSearch) differences(donor []float64) (differences []difference) {
	d := s.scanner.D
	own := slices.Clone(s.current.centers())
	for j, match := range pairCenters(own, donor, d) {
		candidate := difference{center: j, own: own[j*d:][:d], donated: donor[match*d:][:d]}
		candidate.spacing = geometry.Distance(candidate.own, own[s.guide.partners[j]*d:])
		if geometry.Distance(candidate.own, candidate.donated) > sameCenter*candidate.spacing {
			differences = append(differences, candidate)
		}
	}
	return differences
}

// takeRegion separates the first difference, and all that are linked to it, from the rest.
func takeRegion(all []difference) (region, rest []difference) {
	size := 1
	for i := 0; i < size; i++ {
		for j := size; j < len(all); j++ {
			if all[i].touches(all[j]) {
				all[size], all[j] = all[j], all[size]
				size++
			}
		}
	}
	return all[:size], all[size:]
}

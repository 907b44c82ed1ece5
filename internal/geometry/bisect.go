package geometry

import "slices"

// Clusters returns the slots of each cluster. Every point must be assigned.
func (p *Partition) Clusters() [][]int32 {
	clusters := make([][]int32, len(p.Sizes))
	room := make([]int32, p.N)
	for j, size := range p.Sizes {
		clusters[j], room = room[:0:size], room[size:]
	}
	for slot, j := range p.labels[:p.N] {
		clusters[j] = append(clusters[j], int32(slot))
	}
	return clusters
}

// A Cut divides some points between two centres.
type Cut struct {
	Slots  []int32
	Halves [2][]float64 // the centres
	Gain   float64      // by how much the sum of squares is less in the two halves than in one
}

// Bisect improves each cut by so many Lloyd steps, and sets its gain.
func (s *Scanner) Bisect(cuts []*Cut, steps int) {
	distances := 0
	for _, cut := range cuts {
		distances += 2 * steps * len(cut.Slots)
	}
	s.eachCut(cuts, distances, func(cut *Cut) { s.bisect(cut, steps) })
}

// eachCut shares out work that takes so many distances in all.
func (s *Scanner) eachCut(cuts []*Cut, distances int, work func(cut *Cut)) {
	const distancesPerEffort, distancesPerRow = 4, 6
	s.workers[0].effort += distances / distancesPerEffort
	inParallel(s.workersFor(distances/distancesPerRow*s.D*rowCost), len(cuts), func(_, i int) { work(cuts[i]) })
}

func (p *Points) bisect(cut *Cut, steps int) {
	halves := cut.Halves
	residuals := [2][]float64{make([]float64, p.D), make([]float64, p.D)}
	var sizes [2]float64
	cut.Gain = 0
	for range steps {
		sizes = [2]float64{}
		for _, slot := range cut.Slots {
			x := p.At(int(slot))
			side := bit(p.Path.Distance(x, halves[1]) < p.Path.Distance(x, halves[0]))
			p.Path.Account(x, halves[side], 1, residuals[side])
			sizes[side]++
		}
		if slices.Contains(sizes[:], 0) {
			return
		}
		for side, half := range halves {
			for t, residual := range residuals[side] {
				half[t] += residual / sizes[side]
			}
			clear(residuals[side])
		}
	}
	cut.Gain = p.gainOf(halves, sizes)
}

// gainOf is Ward's formula.
func (p *Points) gainOf(halves [2][]float64, sizes [2]float64) float64 {
	return sizes[0] * sizes[1] / (sizes[0] + sizes[1]) * p.Path.Distance(halves[0], halves[1])
}

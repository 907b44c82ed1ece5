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

// Bisect takes Lloyd steps with two centres, which it moves, on some slots. It
// returns by how much their sum of squares is less in the two halves than in one.
func (s *Scanner) Bisect(slots []int32, halves [2][]float64, steps int) (gain float64) {
	residuals := [2][]float64{make([]float64, s.D), make([]float64, s.D)}
	var sizes [2]float64
	for range steps {
		sizes = [2]float64{}
		for _, slot := range slots {
			x := s.At(int(slot))
			side := bit(s.Path.Distance(x, halves[1]) < s.Path.Distance(x, halves[0]))
			s.Path.Account(x, halves[side], 1, residuals[side])
			sizes[side]++
		}
		s.workers[0].effort += len(slots) / 2
		if slices.Contains(sizes[:], 0) {
			return 0
		}
		for side, half := range halves {
			for t, residual := range residuals[side] {
				half[t] += residual / sizes[side]
			}
			clear(residuals[side])
		}
	}
	return float64(sizes[0] * sizes[1] / (sizes[0] + sizes[1]) * s.Path.Distance(halves[0], halves[1]))
}

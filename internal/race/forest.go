package race

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

const (
	trees = 24
	// A tree splits no fewer examples than this, since each score is noisy.
	fewestToSplit = 5
)

// An example is a point with its score. Its weight says how well that is known.
type example struct {
	point         []float64
	score, weight float64
}

// A mean is a weighted mean in the making.
type mean struct{ sum, weight float64 }

func (m *mean) add(value, weight float64) {
	m.sum += float64(value * weight)
	m.weight += weight
}

func (m mean) value() float64 {
	if m.weight == 0 {
		return 0
	}
	return m.sum / m.weight
}

// A forest predicts scores by extremely randomised trees (Geurts, Ernst and
// Wehenkel 2006). They ignore axes that do not matter, and need no arithmetic
// that differs between CPUs.
type forest []*node

// A node is a leaf with a score, or sends a point to one of its two sides.
type node struct {
	score        float64
	axis         int
	threshold    float64
	below, above *node
}

func newForest(examples []example, rand *repro.Rand) forest {
	f := make(forest, trees)
	for i := range f {
		f[i] = grow(slices.Clone(examples), rand)
	}
	return f
}

func (f forest) predict(point []float64) float64 {
	sum := 0.0
	for _, n := range f {
		for n.below != nil {
			if point[n.axis] < n.threshold {
				n = n.below
			} else {
				n = n.above
			}
		}
		sum += n.score
	}
	return sum / float64(len(f))
}

// grow builds a tree, and reorders the examples.
func grow(examples []example, rand *repro.Rand) *node {
	var all mean
	for _, e := range examples {
		all.add(e.score, e.weight)
	}
	n := &node{score: all.value()}
	if len(examples) < fewestToSplit {
		return n
	}
	bestGain := 0.0
	for axis := range examples[0].point {
		one, other := examples[rand.IntN(len(examples))], examples[rand.IntN(len(examples))]
		threshold := one.point[axis] + float64(rand.Float64()*(other.point[axis]-one.point[axis]))
		gain := splitGain(examples, axis, threshold)
		if gain > bestGain {
			bestGain, n.axis, n.threshold = gain, axis, threshold
		}
	}
	if bestGain == 0 {
		return n
	}
	below := 0
	for i, e := range examples {
		if e.point[n.axis] < n.threshold {
			examples[below], examples[i] = e, examples[below]
			below++
		}
	}
	n.below = grow(examples[:below], rand)
	n.above = grow(examples[below:], rand)
	return n
}

// splitGain is how much of the scores' sum of squares a split explains.
func splitGain(examples []example, axis int, threshold float64) float64 {
	var below, above mean
	for _, e := range examples {
		if e.point[axis] < threshold {
			below.add(e.score, e.weight)
		} else {
			above.add(e.score, e.weight)
		}
	}
	difference := below.value() - above.value()
	return difference * difference * below.weight * above.weight / (below.weight + above.weight)
}

package bound

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// These are the margins for rounding, which docs/bounds.md derives.

const (
	// unit is the largest relative error of one operation.
	unit = 0x1p-53
	// smallestStep is far above underflow, and far below any distance that matters.
	smallestStep = 1e-290
	// roomForCheck multiplies each margin. Once would make a bound true. The rest lets
	// the check, which rounds differently and has margins of its own, arrive at the same bound.
	roomForCheck = 4
)

// epsilonFor bounds the error of any sum over n points with d columns, relative
// to the sum of the multipliers.
func epsilonFor(n, d int) float64 { return 32 * float64(n+40*(d+4)) * unit }

// A distortion is how far the rounded principal coordinates are from a rigid motion of the data.
type distortion struct {
	metric  metric
	epsilon float64
	// No squared distance has grown by more than the factor stretch.
	stretch float64
	// drift is the cost of the errors in the points' coordinates.
	drift     float64
	underflow float64
}

// newDistortion is given the centred rows, and a bound on the largest eigenvalue of the axes' products.
func newDistortion(m metric, centered *mat.Dense, k int, eigenvalue float64) distortion {
	n, d := centered.Dims()
	stretch := max(1, eigenvalue) * (1 + roomForCheck*float64((d+4)*(d+4))*unit)
	// A change in the coordinates moves the greatest gain, which counts k times.
	slip := roomForCheck * float64(k) * 2 * float64(d+4) * unit * math.Sqrt(float64(d)*stretch)
	drift := 0.0
	for i := range n {
		row := centered.RawRowView(i)
		drift += m.cost(slip * slip * floats.Dot(row, row))
	}
	return distortion{
		metric:    m,
		epsilon:   epsilonFor(n, d),
		stretch:   stretch,
		drift:     drift,
		underflow: roomForCheck * m.cost(1e-280) * float64(n) * float64(k),
	}
}

// undo turns a bound on the cost in the principal coordinates into one on the data's.
func (d distortion) undo(lower float64) float64 {
	lower = max(0, lower/(1+roomForCheck*d.epsilon)-d.underflow)
	if d.metric == plain {
		return max(0, lower-d.drift) / math.Sqrt(d.stretch)
	}
	root := max(0, math.Sqrt(lower)-math.Sqrt(d.drift))
	return root * root / d.stretch
}

// needed is the inverse of undo, rounded up.
func (d distortion) needed(lower float64) float64 {
	needed := lower*math.Sqrt(d.stretch) + d.drift
	if d.metric == squared {
		root := math.Sqrt(lower*d.stretch) + math.Sqrt(d.drift)
		needed = root * root
	}
	return (needed + d.underflow) * (1 + (roomForCheck+1)*d.epsilon)
}

// leastGap is a gap that leaves room for the margins, if the best clustering has this cost.
func (d distortion) leastGap(cost float64, k int) float64 {
	const usualSize = 4 // of a dual, over the cost
	margins := 1 - d.undo(cost)/max(cost, smallestStep) + roomForCheck*float64(k+1)*d.epsilon*usualSize
	return min(1, 2*margins)
}

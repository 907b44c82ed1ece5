// Package proof recomputes a best-known value from its centres. It shares no
// code with the methods that found them.
package proof

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/swarmbench/swarmbench/datasets"
)

// Tolerance is the relative difference up to which two sums are the same.
const Tolerance = 1e-11

// A Proof is centres for an instance, in the input's units.
type Proof struct {
	Instance string      `json:"instance"`
	Centers  [][]float64 `json:"centers"`
}

// SSE gives each point to its nearest centre, and returns the sum of squares
// around the means of those clusters.
func (p Proof) SSE(in *datasets.Instance) (float64, error) {
	n, d := in.Data.Dims()
	if len(p.Centers) == 0 {
		return 0, fmt.Errorf("%s: there are no centres", p.Instance)
	}
	centers := make([][]float64, len(p.Centers))
	for c, center := range p.Centers {
		if len(center) != d {
			return 0, fmt.Errorf("%s: a centre has %d values for %d columns", p.Instance, len(center), d)
		}
		centers[c] = in.Scaling.Apply(center)
	}
	members := make([][][]float64, len(centers))
	for i := range n {
		point, nearest, least := in.Data.RawRowView(i), 0, math.Inf(1)
		for c, center := range centers {
			if distance := squared(point, center); distance < least {
				nearest, least = c, distance
			}
		}
		members[nearest] = append(members[nearest], point)
	}
	sse := 0.0
	for _, points := range members {
		mean := make([]float64, d)
		for _, point := range points {
			floats.AddScaled(mean, 1/float64(len(points)), point)
		}
		for _, point := range points {
			sse += squared(point, mean)
		}
	}
	return sse, nil
}

func squared(a, b []float64) float64 {
	sum := 0.0
	for j := range a {
		sum += (a[j] - b[j]) * (a[j] - b[j])
	}
	return sum
}

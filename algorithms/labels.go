package algorithms

import (
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// CheckLabels reports why the labels are not one for each point, from 0 to k−1, if so.
func (data *Data) CheckLabels(labels []int, k int) error {
	if len(labels) != data.points.N {
		return fmt.Errorf("got %d labels for %d points", len(labels), data.points.N)
	}
	for i, label := range labels {
		if label < 0 || label >= k {
			return fmt.Errorf("the label of point %d is %d; labels run from 0 to %d", i+1, label, k-1)
		}
	}
	return nil
}

// Labelled returns the k clusters that some labels make, which CheckLabels must
// allow. An empty cluster gets the mean of the first point's.
func (data *Data) Labelled(labels []int, k int) Partition {
	d := data.points.D
	part := Partition{Labels: labels, Sizes: make([]int, k), Means: make([]float64, k*d)}
	// Sums are taken about a point of each cluster, so that an offset costs no digits.
	anchors := make([][]float64, k)
	for i, j := range labels {
		point := data.points.Row(i)
		if anchors[j] == nil {
			anchors[j] = point
		}
		part.Sizes[j]++
		for t, v := range point {
			part.Means[j*d+t] += v - anchors[j][t]
		}
	}
	for i := range part.Means {
		part.Means[i] /= float64(max(1, part.Sizes[i/d]))
	}
	relative := make([]float64, d)
	for i, j := range labels {
		for t, v := range data.points.Row(i) {
			relative[t] = v - anchors[j][t]
		}
		part.SSE += geometry.Distance(relative, part.Means[j*d:])
	}
	for j, anchor := range anchors {
		for t, v := range anchor {
			part.Means[j*d+t] += v
		}
	}
	first := slices.Clone(part.Means[labels[0]*d:][:d])
	for j, size := range part.Sizes {
		if size == 0 {
			copy(part.Means[j*d:], first)
		}
	}
	return part
}

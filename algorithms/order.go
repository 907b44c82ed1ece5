package algorithms

import (
	"cmp"
	"slices"
)

// upTo returns 0 to n−1.
func upTo(n int) []int {
	indices := make([]int, n)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// ascending returns the indices of values from least to greatest.
func ascending(values []float64) []int {
	order := upTo(len(values))
	sortBy(order, values)
	return order
}

func sortBy(indices []int, values []float64) {
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(values[a], values[b]) })
}

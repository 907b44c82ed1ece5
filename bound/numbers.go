package bound

import (
	"slices"
)

// compare is quicker than cmp.Compare, which takes care over NaN.
func compare(a, b float64) int {
	if a < b {
		return -1
	}
	if a > b {
		return 1
	}
	return 0
}

// clamp is quicker than min and max, which take care over NaN.
func clamp(v, low, high float64) float64 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}

// resize returns a slice of that length, in the same memory if it fits.
func resize[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

// Package filter applies a test to the items of a slice, which it leaves as it is.
package filter

import "slices"

// Keep returns the items that pass.
func Keep[T any](items []T, test func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Drop returns the items that do not pass.
func Drop[T any](items []T, test func(T) bool) []T {
	return Keep(items, func(item T) bool { return !test(item) })
}

// All reports whether every item passes.
func All[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

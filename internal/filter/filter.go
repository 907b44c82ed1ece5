// Package filter applies a test to the items of a slice, which it leaves as it is.
package filter

import "slices"

// Keep returns the items that pass.
func Keep[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// Drop returns the items that do not pass.
func Drop[T any](items []T, test func(T) bool) []T { return slices.DeleteFunc(slices.Clone(items), test) }

// All reports whether every item passes.
func All[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

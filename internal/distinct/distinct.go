// Package distinct drops repeats, and keeps the order of first appearance.
package distinct

// Of returns the different items.
func Of[T comparable](items []T) []T { return By(items, func(item T) T { return item }) }

// By returns the different keys of items.
func By[T any, K comparable](items []T, key func(T) K) []K {
	var keys []K
	seen := map[K]bool{}
	for _, item := range items {
		k := key(item)
		if !seen[k] {
			seen[k] = true
			keys = append(keys, k)
		}
	}
	return keys
}

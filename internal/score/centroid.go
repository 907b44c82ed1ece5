package score

import "math"

// CentroidIndex counts the clusters that two sets of centres place differently
// (Fränti, Rezaei and Zhao 2014): the centres of one set that are the nearest
// to none of the other, in whichever direction gives more.
func CentroidIndex(a, b [][]float64) int {
	return max(orphans(a, b), orphans(b, a))
}

// orphans counts the centres in to that are the nearest to none in from.
func orphans(from, to [][]float64) int {
	if len(to) == 0 {
		return 0
	}
	items := make([]item, len(to))
	for i, center := range to {
		items[i] = item{point: center, label: i}
	}
	tree := newTree(items)
	chosen := make([]bool, len(to))
	left := len(to)
	for _, center := range from {
		nearest := neighbour{square: math.Inf(1)}
		tree.search(item{point: center, label: -1}, &nearest)
		if !chosen[nearest.label] {
			chosen[nearest.label] = true
			left--
		}
	}
	return left
}

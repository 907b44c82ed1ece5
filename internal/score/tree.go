package score

import (
	"slices"

	"github.com/swarmbench/swarmbench/internal/geometry"
)

// An item is a point with a label.
type item struct {
	point []float64
	label int
}

// A tree is a k-d tree, for finding the nearest item among those whose labels
// exceed some label.
type tree struct {
	low, high    []float64 // the box around the items
	highestLabel int
	halves       [2]*tree // nil in a leaf
	items        []item   // nil unless a leaf
}

// leafSize is where testing another box costs about as much as it saves.
const leafSize = 24

// newTree takes at least one item, and reorders the slice.
func newTree(items []item) *tree {
	t := &tree{low: slices.Clone(items[0].point), high: slices.Clone(items[0].point)}
	for _, it := range items {
		t.highestLabel = max(t.highestLabel, it.label)
		for j, v := range it.point {
			if v < t.low[j] {
				t.low[j] = v
			} else if v > t.high[j] {
				t.high[j] = v
			}
		}
	}
	cut := 0
	if len(items) > leafSize {
		cut = t.split(items)
	}
	if cut == 0 || cut == len(items) {
		t.items = items
		return t
	}
	t.halves = [2]*tree{newTree(items[:cut]), newTree(items[cut:])}
	return t
}

// split moves the items in the lower half of the box's longest side to the
// front, and counts them.
func (t *tree) split(items []item) int {
	longest := 0
	for j := range t.low {
		if t.high[j]-t.low[j] > t.high[longest]-t.low[longest] {
			longest = j
		}
	}
	middle := (t.low[longest] + t.high[longest]) / 2
	cut := 0
	for i, it := range items {
		if it.point[longest] < middle {
			items[cut], items[i] = it, items[cut]
			cut++
		}
	}
	return cut
}

// A neighbour is the best that a search has found so far.
type neighbour struct {
	label  int
	square float64 // the squared distance
	visits int     // to boxes and items, each of which takes a distance
}

// search replaces nearest by any nearer item whose label exceeds that of from.
// Of items that are equally near, it takes the lowest label.
func (t *tree) search(from item, nearest *neighbour) {
	if t.highestLabel <= from.label {
		return
	}
	if t.items != nil {
		t.searchLeaf(from, nearest)
		return
	}
	nearest.visits += len(t.halves)
	near, far := t.halves[0], t.halves[1]
	toNear, toFar := near.squareTo(from.point), far.squareTo(from.point)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear <= nearest.square {
		near.search(from, nearest)
	}
	if toFar <= nearest.square {
		far.search(from, nearest)
	}
}

func (t *tree) searchLeaf(from item, nearest *neighbour) {
	for _, it := range t.items {
		if it.label <= from.label {
			continue
		}
		nearest.visits++
		square := geometry.Distance(from.point, it.point)
		if square < nearest.square || square == nearest.square && it.label < nearest.label {
			nearest.label, nearest.square = it.label, square
		}
	}
}

// squareTo returns the squared distance from a point to the box. It adds in the
// order of [geometry.Distance], so rounding never lifts it above that to an item.
func (t *tree) squareTo(point []float64) float64 {
	sum := 0.0
	for j, v := range point {
		if v < t.low[j] {
			sum += square(t.low[j] - v)
		} else if v > t.high[j] {
			sum += square(v - t.high[j])
		}
	}
	return sum
}

package discretize

import (
	"iter"
	"slices"
)

// blocks is a partition of the rows: those on the same side of every cut so
// far share a block.
type blocks struct {
	of      []int32 // by row
	count   int32
	scratch []int32 // by block
}

// newBlocks returns the partition with no cuts.
func (t *Table) newBlocks() *blocks {
	n := len(t.classes)
	return &blocks{of: make([]int32, n), count: 1, scratch: make([]int32, n)}
}

func (b *blocks) reset() {
	clear(b.of)
	b.count = 1
}

// clone returns a copy that shares only scratch space.
func (b *blocks) clone() *blocks {
	return &blocks{of: slices.Clone(b.of), count: b.count, scratch: b.scratch}
}

const (
	unset = -1
	mixed = -2
)

// perBlock returns the scratch space, unset for each block.
func (b *blocks) perBlock() []int32 {
	values := b.scratch[:b.count]
	for i := range values {
		values[i] = unset
	}
	return values
}

// divide refines the blocks by the kept cuts of some attributes, in one pass
// over the rows for each.
func (b *blocks) divide(columns []column, kept selection) {
	for i := range columns {
		c := &columns[i]
		allApart := int(b.count) == len(b.of)
		if allApart || !slices.Contains(kept[c.first:c.last], true) {
			continue
		}
		// New blocks are numbered as they are met, so a block's latest child is
		// in the current interval only if it is numbered from opened on.
		child, place := b.perBlock(), c.first
		var next, opened int32
		for _, e := range c.sorted {
			if e.place != place {
				if kept[place] {
					opened = next
				}
				place = e.place
			}
			parent := b.of[e.row]
			if child[parent] < opened {
				child[parent] = next
				next++
			}
			b.of[e.row] = child[parent]
		}
		b.count = next
	}
}

// labelOfEach returns the label that the rows of each block share, or mixed.
// The result lives in the scratch space.
func (b *blocks) labelOfEach(labels []int32) []int32 {
	shared := b.perBlock()
	for row, block := range b.of {
		if shared[block] == unset {
			shared[block] = labels[row]
		} else if shared[block] != labels[row] {
			shared[block] = mixed
		}
	}
	return shared
}

// pureRows counts the rows in blocks of a single class.
func (b *blocks) pureRows(classes []int32) int {
	shared, pure := b.labelOfEach(classes), 0
	for _, block := range b.of {
		if shared[block] != mixed {
			pure++
		}
	}
	return pure
}

// leaveOneOut calls visit for each attribute in turn, with the blocks that the
// kept cuts of all the others make of b. Visit may change that attribute's cuts.
// Halving the attributes makes it d log d passes over the rows rather than d².
func (b *blocks) leaveOneOut(columns []column, kept selection, visit func(*column, *blocks)) {
	if len(columns) == 1 {
		visit(&columns[0], b)
		return
	}
	early, late := columns[:len(columns)/2], columns[len(columns)/2:]
	withLate := b.clone()
	withLate.divide(late, kept)
	withLate.leaveOneOut(early, kept, visit)
	b.divide(early, kept)
	b.leaveOneOut(late, kept, visit)
}

// clashes yields the rows of different label that follow each other in a block
// along an attribute, in the order of the upper one. The attribute's cuts make
// the blocks pure exactly if they separate all of these.
func (t *Table) clashes(c *column, b *blocks) iter.Seq2[entry, entry] {
	return func(yield func(lower, upper entry) bool) {
		previous := b.perBlock()
		for _, e := range c.sorted {
			row := previous[b.of[e.row]]
			previous[b.of[e.row]] = e.row
			if row == unset || t.labels[row] == t.labels[e.row] {
				continue
			}
			if !yield(entry{row: row, place: c.places[row]}, e) {
				return
			}
		}
	}
}

// prune drops each cut that γ can do without, attribute by attribute and from
// the lowest threshold up. The selection must keep γ to begin with.
func (t *Table) prune(columns []column, kept selection) {
	t.newBlocks().leaveOneOut(columns, kept, func(c *column, others *blocks) {
		// Cuts are dropped in passing, and the latest is taken back when a clash
		// turns out to have no other.
		next := c.first
		latest, needed := int32(unset), int32(unset)
		for lower, upper := range t.clashes(c, others) {
			for ; next < upper.place; next++ {
				if kept[next] {
					latest = next
					kept[next] = false
				}
			}
			if needed < lower.place {
				needed = latest
				kept[latest] = true
			}
		}
		clear(kept[next:c.last])
	})
}

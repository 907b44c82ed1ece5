package discretize

import (
	"context"
	"slices"
)

// A criterion scores the ways to cut one block in two. Scores are integers, so
// that they add up exactly in any order and ties are real ties.
type criterion interface {
	// score sets gains[i] to the worth of a cut after members[i]: more than 0,
	// except after the last. Totals counts the members by label, and
	// left is zeroed space for as many counts.
	score(gains []int64, members []member, totals, left []int32)
}

// greedy adds the cut with the highest score, summed over the blocks, until no
// block holds two labels. Ties go to the lowest attribute, then the lowest
// threshold. A new cut costs only the rows of the impure blocks that it divides.
type greedy struct {
	*Table
	criterion criterion
	kept      selection
	scores    *prefixTree // a cut's score is the sum up to its number
	// grouped holds each attribute's rows by block, and by place within it. A
	// block has the same span in all of them.
	grouped [][]member
	spans   []span // by row: its block, or an empty span once that is pure

	divided      []division
	goesLeft     []bool // by row
	gains        []int64
	totals, left []int32
	right        []member
}

// A member carries its label, which saves a cache miss on a large table.
type member struct{ row, place, label int32 }

// A span is the place of a block in each of grouped.
type span struct{ start, end int32 }

// A division is a block that a cut divides, and those of its parts that are impure.
type division struct{ whole, left, right span }

func (t *Table) addGreedily(ctx context.Context, c criterion) (selection, error) {
	n := len(t.labels)
	g := &greedy{
		Table: t, criterion: c, kept: make(selection, t.candidates), scores: newPrefixTree(t.candidates + 1),
		spans: make([]span, n), goesLeft: make([]bool, n), gains: make([]int64, n), right: make([]member, n),
		totals: make([]int32, t.labelCount), left: make([]int32, t.labelCount),
	}
	for _, c := range t.columns {
		members := make([]member, n)
		for i, e := range c.sorted {
			members[i] = member{row: e.row, place: e.place, label: t.labels[e.row]}
		}
		g.grouped = append(g.grouped, members)
	}
	all := g.settle(g.grouped[0], 0)
	for _, members := range g.grouped {
		g.tally(members[all.start:all.end], 1)
	}
	for ctx.Err() == nil {
		cut, score := g.scores.highest()
		if score == 0 {
			return g.kept, nil
		}
		g.add(int32(cut))
	}
	return nil, ctx.Err()
}

func (g *greedy) add(cut int32) {
	c := g.columnOf(cut)
	g.divided = g.divided[:0]
	for _, e := range g.narrowSide(c, cut) {
		block := g.spans[e.row]
		members := g.grouped[c.index][block.start:block.end]
		divides := len(members) > 0 && members[0].place <= cut && cut < members[len(members)-1].place
		if !divides {
			continue
		}
		size := slices.IndexFunc(members, func(m member) bool { return m.place > cut })
		for i, m := range members {
			g.goesLeft[m.row] = i < size
		}
		g.divided = append(g.divided, division{
			whole: block,
			left:  g.settle(members[:size], block.start),
			right: g.settle(members[size:], block.start+int32(size)),
		})
	}
	g.kept[cut] = true
	// One attribute at a time, and in order, keeps the work in the cache.
	slices.SortFunc(g.divided, func(a, b division) int { return int(a.whole.start - b.whole.start) })
	for _, members := range g.grouped {
		for _, d := range g.divided {
			g.tally(members[d.whole.start:d.whole.end], -1)
			g.regroup(members[d.whole.start:d.whole.end])
			g.tally(members[d.left.start:d.left.end], 1)
			g.tally(members[d.right.start:d.right.end], 1)
		}
	}
}

// narrowSide returns the rows between a new cut and the nearer of its two kept
// neighbours. Every block that the cut divides has a row among them.
func (g *greedy) narrowSide(c *column, cut int32) []entry {
	at, _ := slices.BinarySearchFunc(c.sorted, cut+1, func(e entry, place int32) int { return int(e.place - place) })
	fenced := func(i int) bool {
		if i == 0 || i == len(c.sorted) {
			return true
		}
		below := c.sorted[i-1].place
		return below != c.sorted[i].place && g.kept[below]
	}
	for width := 1; ; width++ {
		if fenced(at - width) {
			return c.sorted[at-width : at]
		}
		if fenced(at + width) {
			return c.sorted[at : at+width]
		}
	}
}

// settle makes some members a block, and returns its span: empty if it is pure.
func (g *greedy) settle(members []member, start int32) span {
	var block span
	if slices.ContainsFunc(members, func(m member) bool { return m.label != members[0].label }) {
		block = span{start: start, end: start + int32(len(members))}
	}
	for _, m := range members {
		g.spans[m.row] = block
	}
	return block
}

// regroup puts the members that go left first, keeping the order on each side.
func (g *greedy) regroup(members []member) {
	size := 0
	for i, m := range members {
		members[size], g.right[i-size] = m, m
		size += bit(g.goesLeft[m.row])
	}
	copy(members[size:], g.right)
}

// tally adds a block's part to the score of each cut on one attribute, or with
// sign -1 takes it away.
func (g *greedy) tally(members []member, sign int64) {
	if len(members) == 0 {
		return
	}
	for _, m := range members {
		g.totals[m.label]++
	}
	gains := g.gains[:len(members)]
	g.criterion.score(gains, members, g.totals, g.left)
	var before int64
	for i, m := range members {
		g.scores.add(int(m.place), sign*(gains[i]-before))
		before = gains[i]
		g.totals[m.label], g.left[m.label] = 0, 0
	}
}

package discretize

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// A cover is the state of min-cuts: a slot for each cut, and the pairs of rows
// that have proved hard to separate.
//
// Each slot has a random key, and a row's signature is the exclusive or of the
// keys of the cuts below it. So two rows share a block if their signatures are
// equal, and depend on one cut alone if they differ by its key.
type cover struct {
	*Table
	rng        *repro.Rand
	slots      []*slot  // the least missed first
	keys       []uint64 // by id, which is also the key's lowest bits; key 0 is 0
	signatures []uint64 // by row
	pool       pool
	// critical holds, by slot id, the known pairs that only that slot
	// separates, and at 0 the open ones, which none does.
	critical [][]pair
	gains    []int

	moves int
	work  int64
}

type slot struct {
	id      int
	column  *column
	cut     int32
	movedAt int
	loss    int // the weight of the pairs that would be open without it
}

// roamers is how many of the least missed cuts may go to another attribute in a
// move. The others only slide along their own, which is far cheaper to judge.
const roamers = 3

// What each step adds to the count of work, in proportion to its measured time.
const (
	workPerRow        = 6
	workPerSlot       = 20
	workPerAttribute  = 10
	workPerPlace      = 2
	workPerSortedPair = 60
	workPerScoredPair = 8
	workPerProbedPair = 4
)

// newCover starts from a selection that keeps γ.
func newCover(t *Table, kept selection, rng *repro.Rand) *cover {
	n := len(t.labels)
	c := &cover{Table: t, rng: rng, signatures: make([]uint64, n), pool: newPool(t), gains: make([]int, n+1)}
	ids := 1 << bits.Len(uint(kept.count()))
	c.keys = make([]uint64, ids)
	c.critical = make([][]pair, ids)
	for a := range t.columns {
		col := &t.columns[a]
		place, below := col.first, uint64(0)
		for _, e := range col.sorted {
			if e.place != place && kept[place] {
				s := &slot{id: len(c.slots) + 1, column: col, cut: place, movedAt: -1}
				c.slots = append(c.slots, s)
				c.keys[s.id] = rng.Uint64()&^uint64(ids-1) | uint64(s.id)
				below ^= c.keys[s.id]
			}
			c.signatures[e.row] ^= below
			place = e.place
		}
	}
	// The pairs that hang on one cut tell which cuts are least missed.
	t.newBlocks().leaveOneOut(t.columns, kept, func(col *column, others *blocks) {
		for lower, upper := range t.clashes(col, others) {
			difference := c.signatures[lower.row] ^ c.signatures[upper.row]
			if c.keys[difference&uint64(ids-1)] == difference {
				c.pool.learn(min(lower.row, upper.row), max(lower.row, upper.row))
			}
		}
	})
	return c
}

func (c *cover) cuts() []int32 {
	cuts := make([]int32, len(c.slots))
	for i, s := range c.slots {
		cuts[i] = s.cut
	}
	return cuts
}

// toggle puts a slot's cut into the signatures, or takes it out.
func (c *cover) toggle(s *slot) {
	key, cut := c.keys[s.id], s.cut
	signatures := c.signatures[:len(s.column.places)]
	for row, place := range s.column.places {
		aboveCut := uint64(int64(cut-place) >> 63) // all ones or all zeros, with no branch
		signatures[row] ^= key & aboveCut
	}
}

// open returns the pairs that the last survey found in one block. There are
// none exactly if the cuts keep γ.
func (c *cover) open() []pair { return c.critical[0] }

// survey finds the critical pairs, adds to the weights of the open ones, and
// puts the slots in order.
func (c *cover) survey() {
	for id := range c.critical {
		c.critical[id] = c.critical[id][:0]
	}
	for _, i := range c.pool.critical(c.signatures, c.keys) {
		p := &c.pool.pairs[i]
		id := (c.signatures[p.a] ^ c.signatures[p.b]) & uint64(len(c.keys)-1)
		if id == 0 {
			p.weight++
		}
		c.critical[id] = append(c.critical[id], *p)
	}
	c.critical[0] = append(c.open(), c.pool.discover(c.signatures, c.open())...)
	for _, s := range c.slots {
		s.loss = 0
		for _, p := range c.critical[s.id] {
			s.loss += int(p.weight)
		}
	}
	slices.SortStableFunc(c.slots, func(a, b *slot) int { return cmp.Compare(a.loss, b.loss) })
	c.work += int64(len(c.pool.pairs) + workPerRow*len(c.signatures) + workPerSlot*len(c.slots))
}

func (c *cover) drop() {
	c.toggle(c.slots[0])
	c.slots = c.slots[1:]
}

func heavierFirst(p, q pair) int { return cmp.Compare(q.weight, p.weight) }

// move separates the heaviest open pair, by the move of one cut that leaves
// least weight open. No cut moves twice running.
func (c *cover) move() {
	target := slices.MinFunc(c.open(), heavierFirst)
	var mover *slot
	best := slot{loss: math.MaxInt}
	try := func(s *slot, col *column) {
		cut, loss := c.bestCut(col.places, target, c.critical[s.id], best.loss)
		if loss < best.loss {
			mover = s
			best = slot{id: s.id, column: col, cut: cut, movedAt: c.moves + 1, loss: loss}
		}
	}
	free := make([]*slot, 0, roamers)
	for _, s := range c.slots {
		if s.movedAt != c.moves || len(c.slots) == 1 {
			c.critical[s.id] = append(c.critical[s.id], c.open()...)
			c.work += int64(len(c.open()))
			try(s, s.column)
			if len(free) < roamers {
				free = append(free, s)
			}
		}
	}
	first := c.rng.IntN(len(c.columns))
	for _, s := range free {
		slices.SortStableFunc(c.critical[s.id], heavierFirst)
		c.work += int64(workPerSortedPair*len(c.critical[s.id]) + workPerAttribute*len(c.columns))
		for a := range c.columns {
			col := &c.columns[(first+a)%len(c.columns)]
			if col != s.column {
				try(s, col)
			}
		}
	}
	c.toggle(mover)
	*mover = best
	c.toggle(mover)
	c.moves++
	if c.moves%memory == 0 {
		c.pool.fade()
	}
}

// bestCut returns a cut on one attribute that separates the target and leaves
// the least weight of the pairs open, if that is less than limit.
func (c *cover) bestCut(places []int32, target pair, pairs []pair, limit int) (cut int32, loss int) {
	low, high := c.narrow(places, target, pairs, limit)
	if low == high {
		return 0, limit
	}
	c.work += int64(workPerScoredPair*len(pairs)) + int64(workPerPlace*(high-low))
	gains := c.gains[:high-low+1]
	clear(gains)
	for _, p := range pairs {
		a := min(high, max(low, places[p.a]))
		b := min(high, max(low, places[p.b]))
		gains[min(a, b)-low] += int(p.weight)
		gains[max(a, b)-low] -= int(p.weight)
		loss += int(p.weight)
	}
	ties := 0
	for i, gain := range gains[:high-low] {
		loss -= gain
		if loss < limit {
			cut, limit, ties = low+int32(i), loss, 1
		} else if loss == limit && ties > 0 {
			ties++
			if c.rng.IntN(ties) == 0 {
				cut = low + int32(i)
			}
		}
	}
	return cut, limit
}

// narrow returns the range of the cuts that separate the target and might leave
// less than limit open. With the heavy pairs first, it is soon empty.
func (c *cover) narrow(places []int32, target pair, pairs []pair, limit int) (low, high int32) {
	low, high = min(places[target.a], places[target.b]), max(places[target.a], places[target.b])
	if low == high {
		return 0, 0
	}
	for i, p := range pairs {
		a, b := places[p.a], places[p.b]
		from, to := max(low, min(a, b)), min(high, max(a, b))
		staysOpen := from >= to
		limit -= int(p.weight) * bit(staysOpen)
		if limit <= 0 {
			c.work += int64(workPerProbedPair * (i + 1))
			return 0, 0
		}
		if int(p.weight) >= limit && from < to {
			low, high = from, to
		}
	}
	return low, high
}

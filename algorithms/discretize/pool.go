package discretize

import (
	"math/bits"
	"slices"
)

// A pool holds the pairs of rows of different label that min-cuts has lately
// found in one block. They are a tiny share of all pairs, which a large table
// could not list.
type pool struct {
	*Table
	pairs              []pair
	learned, distances int64 // the number of pairs ever learned, and their total distance

	found  []int32
	listed []bool  // by row
	latest []int32 // a hash table from a signature to its latest row, plus 1
}

// A pair has rows a < b. Its weight grows while it is open, and fades back to base.
type pair struct{ a, b, weight, base int32 }

const (
	// A pair's base weight is in inverse proportion to the number of candidate
	// cuts that separate it: usualWeight at the mean number.
	usualWeight, maxWeight = 80, 640
	// memory is the number of moves after which gains in weight halve.
	memory = 1000
)

func newPool(t *Table) pool {
	n := len(t.labels)
	return pool{Table: t, listed: make([]bool, n), latest: make([]int32, 4<<bits.Len(uint(n)))}
}

func (p *pool) learn(a, b int32) {
	var distance int64
	for i := range p.columns {
		apart := p.columns[i].places[a] - p.columns[i].places[b]
		distance += int64(max(apart, -apart))
	}
	p.learned++
	p.distances += distance
	base := 1 + int32(min(maxWeight, usualWeight*p.distances/p.learned/distance))
	p.pairs = append(p.pairs, pair{a: a, b: b, weight: base, base: base})
}

// fade forgets the pairs that have gained no weight, and halves the gains of the rest.
func (p *pool) fade() {
	p.pairs = slices.DeleteFunc(p.pairs, func(q pair) bool { return q.weight == q.base })
	for i, q := range p.pairs {
		p.pairs[i].weight = (q.weight + q.base) / 2
	}
}

// critical returns the indexes of the pairs whose signatures differ by a key.
// No branch depends on the data, since it would be mispredicted.
func (p *pool) critical(signatures, keys []uint64) []int32 {
	p.found = slices.Grow(p.found[:0], len(p.pairs))
	found := p.found[:len(p.pairs)]
	mask := uint64(len(keys) - 1)
	count := 0
	for i, q := range p.pairs {
		x := signatures[q.a] ^ signatures[q.b]
		found[count] = int32(i)
		count += bit(keys[x&mask] == x)
	}
	return found[:count]
}

// discover learns and returns open pairs beyond the known ones: each row with
// the one before it in its block, if their labels differ.
func (p *pool) discover(signatures []uint64, known []pair) []pair {
	for _, q := range known {
		p.listed[q.b] = true
	}
	before, latest := len(p.pairs), p.latest
	shift := bits.LeadingZeros64(uint64(len(latest)-1)) & 63
	for row, signature := range signatures {
		at := int(signature >> shift)
		for latest[at] != 0 && signatures[latest[at]-1] != signature {
			at = (at + 1) & (len(latest) - 1)
		}
		other := latest[at] - 1
		if other >= 0 && p.labels[other] != p.labels[row] && !p.listed[row] {
			p.learn(other, int32(row))
		}
		latest[at] = int32(row + 1)
	}
	clear(latest)
	clear(p.listed)
	return p.pairs[before:]
}

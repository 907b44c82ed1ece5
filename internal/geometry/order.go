package geometry

import (
	"math"

	"gonum.org/v1/gonum/blas/blas64"
)

// spatialOrder returns the rows in the order of the leaves of a k-d tree, whose
// splits fall between groups, and within a group between blocks.
func spatialOrder(m blas64.General) []int32 {
	s := sorter{m: m, sums: make([]float64, 2*m.Cols)}
	rows := make([]int32, m.Rows)
	for i := range rows {
		rows[i] = int32(i)
	}
	// Smaller sets are never sifted, so their order does not matter.
	if ceilDiv(m.Rows, block) >= fewestBlocksToSift {
		s.split(rows, make([]int64, m.Rows))
	}
	return rows
}

type sorter struct {
	m    blas64.General
	sums []float64
}

func (s sorter) split(rows []int32, keys []int64) {
	if len(rows) <= block {
		return
	}
	unit := block
	if len(rows) > group {
		unit = group
	}
	left := (ceilDiv(len(rows), unit) + 1) / 2 * unit
	// A key is the top half of the value above the row: one word to move.
	column := s.m.Data[s.widest(rows):]
	origin := column[int(rows[0])*s.m.Stride]
	for i, row := range rows {
		keys[i] = ordinal(column[int(row)*s.m.Stride]-origin)&^math.MaxUint32 | int64(row)
	}
	selectLeast(keys[:len(rows)], left)
	for i := range rows {
		rows[i] = int32(keys[i])
	}
	s.split(rows[:left], keys)
	s.split(rows[left:], keys)
}

// widest returns the attribute that varies most over a sample of the rows.
func (s sorter) widest(rows []int32) int {
	d := s.m.Cols
	clear(s.sums)
	sums, squares, count := s.sums[:d], s.sums[d:], 0.0
	origin := s.m.Data[int(rows[0])*s.m.Stride:][:d]
	for i := 0; i < len(rows); i += max(3, len(rows)/64) {
		for t, v := range s.m.Data[int(rows[i])*s.m.Stride:][:d] {
			v -= origin[t]
			sums[t] += v
			squares[t] += float64(v * v)
		}
		count++
	}
	best, most := 0, 0.0
	for t, sum := range sums {
		if spread := squares[t] - float64(sum*sum/count); spread > most {
			best, most = t, spread
		}
	}
	return best
}

// selectLeast moves the n least of the distinct keys to the front.
func selectLeast(keys []int64, n int) {
	for seed := uint64(1); n > 0 && n < len(keys); seed = seed*6364136223846793005 + 1 {
		// Pseudo-random pivots, so that no order of the rows is slow.
		pick := func(shift uint) int64 { return keys[(seed>>shift&math.MaxUint32)*uint64(len(keys))>>32] }
		a, b, c := pick(32), pick(21), pick(10)
		pivot := max(min(a, b), min(max(a, b), c))
		less := 0
		for i, key := range keys {
			keys[i] = keys[less]
			keys[less] = key
			less += int(bit(key <= pivot))
		}
		if n < less {
			keys = keys[:less]
		} else {
			keys, n = keys[less:], n-less
		}
	}
}

// ordinal maps floats to integers in the same order.
func ordinal(v float64) int64 { return flipNegative(int64(math.Float64bits(v))) }

func flipNegative(bits int64) int64 { return bits ^ bits>>63&math.MaxInt64 }

// extremes compares integers, which takes no branches.
func extremes(values []float64) (low, high float64) {
	least, most := int64(math.MaxInt64), int64(math.MinInt64)
	for _, v := range values {
		least, most = min(least, ordinal(v)), max(most, ordinal(v))
	}
	return math.Float64frombits(uint64(flipNegative(least))), math.Float64frombits(uint64(flipNegative(most)))
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

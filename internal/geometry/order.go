package geometry

import (
	"math"
	"math/bits"
	"runtime"
	"sync"

	"gonum.org/v1/gonum/blas/blas64"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// spatialOrder returns the rows in the order of the leaves of a k-d tree, whose
// splits fall between groups, and within a group between blocks.
func spatialOrder(m blas64.General, path kernel.Path) []int32 {
	rows := make([]int32, m.Rows)
	for i := range rows {
		rows[i] = int32(i)
	}
	if treeDepth(m.Rows) > 0 {
		newSorter(m, path).split(rows, make([]int64, m.Rows), runtime.GOMAXPROCS(0))
	}
	return rows
}

// treeDepth is 0 for sets that are too small to sift, whose order does not matter.
func treeDepth(n int) int {
	blocks := ceilDiv(n, block)
	if blocks < fewestBlocksToSift {
		return 0
	}
	return bits.Len(uint(blocks - 1))
}

// TreeDepth is how many times each point was visited to sort the slots.
func (p *Points) TreeDepth() int { return treeDepth(p.N) }

type sorter struct {
	m    blas64.General
	sums []float64
	path kernel.Path
}

func newSorter(m blas64.General, path kernel.Path) sorter {
	return sorter{m: m, sums: make([]float64, 2*m.Cols), path: path}
}

func (s sorter) row(i int32) []float64 { return s.m.Data[int(i)*s.m.Stride:][:s.m.Cols] }

// split sorts some rows with at most so many goroutines. Keys is scratch space, one for each row.
func (s sorter) split(rows []int32, keys []int64, workers int) {
	if len(rows) <= block {
		return
	}
	unit := block
	if len(rows) > group {
		unit = group
	}
	left := ceilDiv(ceilDiv(len(rows), unit), 2) * unit
	s.divide(rows, keys, left)
	const fewestValuesToShare = 1 << 17
	if workers < 2 || len(rows)*s.m.Cols < fewestValuesToShare {
		s.split(rows[:left], keys[:left], 1)
		s.split(rows[left:], keys[left:], 1)
		return
	}
	s.shareHalves(rows, keys, left, workers)
}

// divide puts first the left rows that are lowest in the widest attribute. There is a key for each row.
func (s sorter) divide(rows []int32, keys []int64, left int) {
	column := s.m.Data[s.widest(rows):]
	origin := column[int(rows[0])*s.m.Stride]
	for i, row := range rows {
		// A key is the top half of the value above the row: one word to move.
		value := ordinal(column[int(row)*s.m.Stride] - origin)
		keys[i] = value&^math.MaxUint32 | int64(row)
	}
	selectLeast(keys, left)
	for i := range rows {
		rows[i] = int32(keys[i])
	}
}

func (s sorter) shareHalves(rows []int32, keys []int64, left, workers int) {
	var running sync.WaitGroup
	running.Go(func() { newSorter(s.m, s.path).split(rows[:left], keys[:left], workers/2) })
	s.split(rows[left:], keys[left:], workers-workers/2)
	running.Wait()
}

// widest returns the attribute that varies most over a sample of the rows.
func (s sorter) widest(rows []int32) int {
	const sampleSize, shortestStride = 64, 3
	clear(s.sums)
	sums, squares := s.sums[:s.m.Cols], s.sums[s.m.Cols:]
	origin := s.row(rows[0])
	stride := max(shortestStride, len(rows)/sampleSize)
	count := 0.0
	for i := 0; i < len(rows); i += stride {
		s.path.AddMoments(s.row(rows[i]), origin, sums, squares)
		count++
	}
	widest, most := 0, 0.0
	for t, sum := range sums {
		spread := squares[t] - float64(sum*sum/count)
		if spread > most {
			widest, most = t, spread
		}
	}
	return widest
}

// selectLeast moves the n least of the distinct keys to the front.
func selectLeast(keys []int64, n int) {
	const multiplier = 6364136223846793005 // of Knuth's linear congruential generator
	for seed := uint64(1); n > 0 && n < len(keys); seed = seed*multiplier + 1 {
		less := splitAt(keys, choosePivot(keys, seed))
		if n < less {
			keys = keys[:less]
		} else {
			keys = keys[less:]
			n -= less
		}
	}
}

// choosePivot takes the median of three pseudo-random keys, so that no order of the rows is slow.
func choosePivot(keys []int64, seed uint64) int64 {
	pick := func(shift uint) int64 {
		fraction := seed >> shift & math.MaxUint32
		return keys[fraction*uint64(len(keys))>>32]
	}
	a, b, c := pick(32), pick(21), pick(10)
	return max(min(a, b), min(max(a, b), c))
}

// splitAt moves the keys up to the pivot to the front, and counts them.
func splitAt(keys []int64, pivot int64) (less int) {
	for i, key := range keys {
		keys[i] = keys[less]
		keys[less] = key
		less += int(bit(key <= pivot))
	}
	return less
}

package geometry

import (
	"gonum.org/v1/gonum/blas/blas64"

	"github.com/swarmbench/swarmbench/internal/kernel"
)

// TileOrder returns the rows in the order of the leaves of a k-d tree, in which
// each aligned run of size, size², size³... rows is a subtree.
func TileOrder(m blas64.General, size int) []int32 {
	rows := make([]int32, m.Rows)
	for i := range rows {
		rows[i] = int32(i)
	}
	s := newSorter(m, kernel.Best())
	s.splitTiles(rows, make([]int64, m.Rows), size)
	return rows
}

func (s sorter) splitTiles(rows []int32, keys []int64, size int) {
	if len(rows) <= size {
		return
	}
	unit := size
	for unit*size < len(rows) {
		unit *= size
	}
	left := (ceilDiv(len(rows), unit) + 1) / 2 * unit
	s.divide(rows, keys[:len(rows)], left)
	s.splitTiles(rows[:left], keys, size)
	s.splitTiles(rows[left:], keys, size)
}

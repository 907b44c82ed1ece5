// Package assign solves the linear assignment problem: [Solve] for a dense table
// of costs, and [Heaviest] for a sparse one of counts.
package assign

import (
	"math"
	"slices"
)

// Solve pairs rows with columns one to one at the least total cost, and
// returns each row's column. Where rows outnumber columns, those left over get
// -1. The costs are finite, and row-major.
//
// It adds one row at a time along a shortest augmenting path, in
// O(rows·columns·min(rows, columns)) at worst.
func Solve(costs []float64, rows, columns int) []int {
	if rows <= columns {
		return solveWide(costs, rows, columns).columnOf
	}
	transposed := make([]float64, len(costs))
	for i, cost := range costs {
		row, column := i/columns, i%columns
		transposed[column*rows+row] = cost
	}
	return solveWide(transposed, columns, rows).rowOf
}

// A solver holds a best pairing of the rows so far. No cost is less than the
// prices of its row and column together, and that of a pair equals them.
type solver struct {
	costs                 []float64
	columnOf, rowOf       []int
	rowPrice, columnPrice []float64

	// The search for a shortest path keeps these for each column.
	distance    []float64
	reachedFrom []int
	settled     []bool
}

// solveWide takes no more rows than columns.
func solveWide(costs []float64, rows, columns int) *solver {
	s := &solver{
		costs:       costs,
		columnOf:    slices.Repeat([]int{unmatched}, rows),
		rowOf:       slices.Repeat([]int{unmatched}, columns),
		rowPrice:    make([]float64, rows),
		columnPrice: make([]float64, columns),
		distance:    make([]float64, columns),
		reachedFrom: make([]int, columns),
		settled:     make([]bool, columns),
	}
	for row := range rows {
		column := s.nearestFreeColumn(row)
		s.reprice(row, s.distance[column])
		s.augment(column)
	}
	return s
}

// nearestFreeColumn is Dijkstra's search, from a row that has no column yet.
func (s *solver) nearestFreeColumn(row int) int {
	clear(s.settled)
	for j := range s.distance {
		s.distance[j] = math.Inf(1)
	}
	length := 0.0
	for {
		column := s.relax(row, length)
		s.settled[column] = true
		if s.rowOf[column] == unmatched {
			return column
		}
		row = s.rowOf[column]
		length = s.distance[column]
	}
}

// relax extends a path of some length through a row, and returns the nearest
// column that is not settled.
func (s *solver) relax(row int, length float64) int {
	columns := len(s.rowOf)
	distance, price := s.distance, s.rowPrice[row]
	nearest := unmatched
	for j, cost := range s.costs[row*columns:][:columns] {
		if s.settled[j] {
			continue
		}
		through := length + cost - price - s.columnPrice[j]
		if through < distance[j] {
			distance[j] = through
			s.reachedFrom[j] = row
		}
		if nearest == unmatched || distance[j] < distance[nearest] {
			nearest = j
		}
	}
	return nearest
}

// reprice makes every step of the shortest path from a row cost its prices.
func (s *solver) reprice(start int, length float64) {
	s.rowPrice[start] += length
	for j, row := range s.rowOf {
		if s.settled[j] && row != unmatched {
			s.rowPrice[row] += length - s.distance[j]
			s.columnPrice[j] -= length - s.distance[j]
		}
	}
}

// augment follows the path back from a free column, and moves each row along it.
func (s *solver) augment(column int) {
	for column != unmatched {
		row := s.reachedFrom[column]
		previous := s.columnOf[row]
		s.rowOf[column] = row
		s.columnOf[row] = column
		column = previous
	}
}

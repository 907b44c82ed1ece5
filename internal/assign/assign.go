// Package assign solves the linear assignment problem.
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
// O(rows·cols·min(rows, cols)) at worst.
func Solve(cost []float64, rows, cols int) []int {
	if rows > cols {
		transposed := make([]float64, len(cost))
		for i, c := range cost {
			transposed[i%cols*rows+i/cols] = c
		}
		_, columnOf := solveWide(transposed, cols, rows)
		return columnOf
	}
	columnOf, _ := solveWide(cost, rows, cols)
	return columnOf
}

func solveWide(cost []float64, rows, cols int) (columnOf, rowOf []int) {
	columnOf, rowOf = slices.Repeat([]int{-1}, rows), slices.Repeat([]int{-1}, cols)
	rowPrice, columnPrice := make([]float64, rows), make([]float64, cols)
	distance, reachedFrom, settled := make([]float64, cols), make([]int, cols), make([]bool, cols)
	for start := range rows {
		clear(settled)
		for j := range distance {
			distance[j] = math.Inf(1)
		}
		end, length := -1, 0.0
		for row := start; row >= 0; row = rowOf[end] {
			end = -1
			for j, c := range cost[row*cols : (row+1)*cols] {
				if settled[j] {
					continue
				}
				if through := length + c - rowPrice[row] - columnPrice[j]; through < distance[j] {
					distance[j], reachedFrom[j] = through, row
				}
				if end < 0 || distance[j] < distance[end] {
					end = j
				}
			}
			settled[end], length = true, distance[end]
		}
		rowPrice[start] += length
		for j, row := range rowOf {
			if settled[j] && row >= 0 {
				rowPrice[row] += length - distance[j]
				columnPrice[j] -= length - distance[j]
			}
		}
		for end >= 0 {
			row := reachedFrom[end]
			rowOf[end] = row
			columnOf[row], end = end, columnOf[row]
		}
	}
	return columnOf, rowOf
}

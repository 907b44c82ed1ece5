package assign

import (
	"math"
	"slices"
)

// An Edge joins a row to a column, with a positive weight.
type Edge struct {
	Column int
	Weight int
}

// Heaviest returns the greatest total weight of edges of which no two share a
// row or a column. It is for sparse tables of counts, such as that of clusters
// against classes, and takes memory in proportion to the rows and columns.
//
// It is the Hungarian method on all rows at once. Rows and columns have prices,
// which together cover the weight of every edge. An edge that they cover exactly
// is tight. The matching grows along tight edges only, and when it cannot, the
// prices change so that another edge becomes tight.
func Heaviest(rows [][]Edge, columns int) int {
	m := matching{
		rows:        rows,
		rowPrice:    make([]int, len(rows)),
		columnPrice: make([]int, columns),
		rowOf:       slices.Repeat([]int{unmatched}, columns),
		visitedIn:   make([]int, columns),
	}
	var waiting []int
	for row, edges := range rows {
		for _, edge := range edges {
			m.rowPrice[row] = max(m.rowPrice[row], edge.Weight)
		}
		waiting = append(waiting, row)
	}
	for len(waiting) > 0 {
		m.round++
		m.reached = m.reached[:0]
		before := len(waiting)
		waiting = slices.DeleteFunc(waiting, m.settle)
		if len(waiting) == before {
			m.reprice()
		}
	}

	// The prices now add up to the weight of the matching, which proves it best.
	total := 0
	for _, price := range slices.Concat(m.rowPrice, m.columnPrice) {
		total += price
	}
	return total
}

const unmatched = -1

type matching struct {
	rows        [][]Edge
	rowPrice    []int
	columnPrice []int // 0 until the column is matched
	rowOf       []int

	// A round tries each waiting row once, and visits no column twice.
	round     int
	visitedIn []int // the last round that visited each column
	reached   []int // the rows that this round has tried to settle
}

func (m *matching) slack(row int, edge Edge) int {
	return m.rowPrice[row] + m.columnPrice[edge.Column] - edge.Weight
}

// settle tries to give a row a column along a tight edge, displacing other rows
// that can settle elsewhere. A row whose price is 0 is settled with no column.
func (m *matching) settle(row int) bool {
	if m.rowPrice[row] == 0 {
		return true
	}
	m.reached = append(m.reached, row)
	for _, edge := range m.rows[row] {
		if m.rowOf[edge.Column] == unmatched && m.slack(row, edge) == 0 {
			m.rowOf[edge.Column] = row
			return true
		}
	}
	for _, edge := range m.rows[row] {
		column := edge.Column
		if m.visitedIn[column] == m.round || m.slack(row, edge) > 0 {
			continue
		}
		m.visitedIn[column] = m.round
		displaced := m.settle(m.rowOf[column])
		if displaced {
			m.rowOf[column] = row
			return true
		}
	}
	return false
}

// reprice follows a round that settled no row. It lowers the prices of the rows
// reached and raises those of the columns visited, until an edge to another
// column is tight or a row's price is 0.
func (m *matching) reprice() {
	step := math.MaxInt
	for _, row := range m.reached {
		step = min(step, m.rowPrice[row])
		for _, edge := range m.rows[row] {
			if m.visitedIn[edge.Column] != m.round {
				step = min(step, m.slack(row, edge))
			}
		}
	}
	for _, row := range m.reached {
		m.rowPrice[row] -= step
	}
	for column, round := range m.visitedIn {
		if round == m.round {
			m.columnPrice[column] += step
		}
	}
}

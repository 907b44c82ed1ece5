package table

import (
	"math"
	"math/bits"
	"runtime/debug"
	"slices"
)

// A grid holds cells in blocks of rows, so that it grows without being copied.
type grid struct {
	blocks [][]float64
	// A block has 1<<shift rows.
	shift uint
	// Within a block, a cell is at row*rowStep + slot*slotStep.
	rowStep, slotStep int
}

const blockCells = 1 << 13

func newGrid(width int) *grid {
	return &grid{shift: uint(bits.Len(uint(blockCells / width))), rowStep: width, slotStep: 1}
}

// flatGrid holds an array that is already whole.
func flatGrid(cells []float64, rowStep, slotStep int) *grid {
	return &grid{blocks: [][]float64{cells}, shift: uint(bits.Len(MaxCells)), rowStep: rowStep, slotStep: slotStep}
}

func (g *grid) at(row, slot int) float64 {
	return g.blocks[row>>g.shift][(row&(1<<g.shift-1))*g.rowStep+slot*g.slotStep]
}

func (g *grid) set(row, slot int, cell float64) {
	g.blocks[row>>g.shift][(row&(1<<g.shift-1))*g.rowStep+slot*g.slotStep] = cell
}

// newRow makes room for the row after the last, and returns its cells, all 0.
func (g *grid) newRow(row int) []float64 {
	if row>>g.shift == len(g.blocks) {
		g.blocks = append(g.blocks, make([]float64, g.rowStep<<g.shift))
	}
	return g.blocks[row>>g.shift][(row&(1<<g.shift-1))*g.rowStep:][:g.rowStep]
}

// Matrix returns the numbers of some columns, row by row, with NaN where a cell
// has none. It uses the table up: no cell may be read afterwards.
func (t *Table) Matrix(columns []*Column) []float64 {
	g := columns[0].values
	width := len(columns)
	elsewhere := slices.ContainsFunc(columns, func(c *Column) bool { return c.values != g })
	var matrix []float64
	if len(g.blocks) == 1 && g.slotStep == 1 && !elsewhere {
		// Columns are in the table's order, so no cell is overwritten before it has moved.
		matrix = g.blocks[0][:t.Rows*width]
		if width < g.rowStep {
			gather(matrix, columns)
		}
	} else {
		matrix = make([]float64, t.Rows*width)
		gather(matrix, columns)
	}
	for j, c := range columns {
		if len(c.Words) > 0 {
			c.spell(matrix[j:], width)
		}
	}
	t.release()
	return matrix
}

func gather(matrix []float64, columns []*Column) {
	width := len(columns)
	for row := range len(matrix) / width {
		cells := matrix[row*width:][:width]
		for j, c := range columns {
			cells[j] = c.values.at(row, c.slot)
		}
	}
}

// spell replaces the words among every step-th cell by their values.
func (c *Column) spell(cells []float64, step int) {
	for i := 0; i < len(cells); i += step {
		if math.IsNaN(cells[i]) {
			cells[i] = c.Words[wordIndex(cells[i])].Value
		}
	}
}

// release frees a large table now, so that the caller's next copy of the matrix
// takes its place instead of adding to the peak.
func (t *Table) release() {
	const manyBlocks = 512
	blocks := len(t.Columns[0].values.blocks)
	for _, c := range t.Columns {
		c.values = nil
	}
	if blocks > manyBlocks {
		debug.FreeOSMemory()
	}
}

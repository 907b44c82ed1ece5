package figure

import (
	"cmp"
	"math"
	"strconv"

	"github.com/swarmbench/swarmbench/internal/table"
)

// textCells guards names that a spreadsheet would take for formulas.
func textCells(texts ...string) []string {
	cells := make([]string, len(texts))
	for i, text := range texts {
		cells[i] = table.Text(text)
	}
	return cells
}

// numberCell writes a value with all its digits, or nothing for NaN.
func numberCell(v float64) string {
	if math.IsNaN(v) {
		return ""
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// cell writes a value of the axis: its name if it has one.
func (a Axis) cell(v float64) string {
	if a.Names != nil {
		return table.Text(a.Names[int(v)])
	}
	return numberCell(v)
}

// heading names the axis's column of numbers.
func (a Axis) heading(otherwise string) string { return cmp.Or(a.Label, otherwise) }

// inPanels joins tables that have one header, with the title of each in a new
// first column.
func inPanels(titles []string, tables [][][]string) [][]string {
	if len(tables) == 0 {
		return nil
	}
	rows := [][]string{append(textCells("panel"), tables[0][0]...)}
	for i, t := range tables {
		for _, row := range t[1:] {
			rows = append(rows, append(textCells(titles[i]), row...))
		}
	}
	return rows
}

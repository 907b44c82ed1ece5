package table

import (
	"fmt"
	"slices"
)

// fillDown gives each empty cell of some columns the value of the cell above it.
func (t *Table) fillDown(list string) error {
	columns, err := t.FindAll(list)
	if err != nil {
		return fmt.Errorf("fill=%s: %w", list, err)
	}
	for _, c := range columns {
		if c.Type != Undeclared {
			continue // its format has no empty cells
		}
		if c.isBlank(0) {
			return fmt.Errorf("fill=%s: the first cell of %s is empty, so there is nothing to repeat", list, c)
		}
		c.fillDown()
	}
	return nil
}

func (c *Column) isBlank(row int) bool { return c.Word(row) != nil && c.Word(row).Text == "" }

// HasGapsBelowNames reports whether a column looks as if it gave each name only on the first row of a block.
func (c *Column) HasGapsBelowNames() bool {
	isMostlyBlank := func(w Word) bool { return w.Text == "" && 2*w.Count >= c.table.Rows }
	return !c.isBlank(0) && slices.ContainsFunc(c.Words, isMostlyBlank)
}

// FillAnswer offers to fill the column's empty cells.
func (c *Column) FillAnswer() Answer {
	return Option("fill", c.Ref(), "if an empty cell repeats the one above")
}

// fillDown counts the words anew, so that none is left without a row.
func (c *Column) fillDown() {
	old := *c
	c.Words, c.known, c.text = nil, nil, nil
	if c.ends != nil {
		c.ends = []uint32{0}
	}
	var word *Word
	var cell float64
	var text []byte
	for row := range c.table.Rows {
		if !old.isBlank(row) {
			word, cell = old.Word(row), old.values.at(row, c.slot)
			if old.ends != nil {
				text = old.written(row)
			}
		}
		if word != nil {
			cell = c.add([]byte(word.Text), word.Kind, row)
		}
		c.values.set(row, c.slot, cell)
		if c.ends != nil {
			c.text = append(c.text, text...)
			c.ends = append(c.ends, uint32(len(c.text)))
		}
	}
}

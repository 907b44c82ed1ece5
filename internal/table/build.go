package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// A builder fills a table row by row.
type builder struct {
	*Table
	values  *grid
	largest float64
	// cells are those of the latest row, which is on line.
	cells []float64
	line  int
	held  int // bytes of text
}

// newBuilder starts a table with a column for each name.
func newBuilder(names []string, n notation, o Options) *builder {
	b := &builder{Table: &Table{notation: n, options: o}, values: newGrid(len(names)), largest: o.largest(), line: -1}
	for j, name := range names {
		c := b.addColumn(name, b.values, j)
		if o.KeepText {
			c.ends = []uint32{0}
		}
	}
	return b
}

func (o Options) largest() float64 { return cmp.Or(o.Largest, math.MaxFloat64) }

func (t *Table) addColumn(name string, values *grid, slot int) *Column {
	c := &Column{Index: len(t.Columns), Name: Tidy(name), table: t, values: values, slot: slot}
	t.Columns = append(t.Columns, c)
	return c
}

// startRow adds a row of zeros.
func (b *builder) startRow(line int) error {
	if err := checkSize(b.Rows+1, len(b.Columns)); err != nil {
		return fmt.Errorf("line %d: %w", line, err)
	}
	if b.held > MaxHeldBytes {
		return errors.New("the file is over 1 GiB; keep only the columns that are needed")
	}
	if line != b.line+1 {
		b.jumps = append(b.jumps, jump{row: b.Rows, line: line})
	}
	b.line = line
	b.cells = b.values.newRow(b.Rows)
	b.Rows++
	return nil
}

// addRow adds a row that has a cell for each column.
func (b *builder) addRow(cells [][]byte, line int) error {
	if err := b.startRow(line); err != nil {
		return err
	}
	for j, c := range b.Columns {
		b.cells[j] = b.read(c, cells[j])
	}
	if b.options.KeepText {
		for j, c := range b.Columns {
			c.text = append(c.text, cells[j]...)
			c.ends = append(c.ends, uint32(len(c.text)))
			b.held += len(cells[j]) + 1
		}
	}
	return nil
}

// read returns the cell for a text in the latest row.
func (b *builder) read(c *Column, text []byte) float64 {
	if c.wordy {
		if i, known := c.known[string(text)]; known {
			c.Words[i].Count++
			return wordCell(i)
		}
	}
	v, err := b.notation.parse(text)
	switch {
	case err == nil && math.Abs(v) <= b.largest:
		return v
	case err == nil:
		return c.add(text, TooLarge, b.Rows-1)
	case errors.Is(err, errMissing):
		return c.add(text, Missing, b.Rows-1)
	}
	return c.add(text, Plain, b.Rows-1)
}

// Select returns a table of the rows to keep, which stay on their lines.
func (t *Table) Select(keep func(row int) bool) (*Table, error) {
	names := make([]string, len(t.Columns))
	for j, c := range t.Columns {
		names[j] = c.Name
	}
	b := newBuilder(names, t.notation, t.options)
	b.Notes = t.Notes
	cells := make([][]byte, len(names))
	for row := range t.Rows {
		if !keep(row) {
			continue
		}
		for j, c := range t.Columns {
			cells[j] = append(cells[j][:0], c.Text(row)...)
		}
		if err := b.addRow(cells, t.Line(row)); err != nil {
			return nil, err
		}
	}
	return b.Table, nil
}

// Printed returns a number as it is written in a row, but with a decimal point
// and no marks of thousands.
func (c *Column) Printed(row int) string {
	return c.table.notation.plain([]byte(c.Text(row)))
}

package table

import "math"

// Levels are the different values of a column, numbered in order of appearance.
type Levels struct {
	// Of gives the level of each row, and First the first row of each level.
	Of    []int32
	First []int
}

// number appends the level of a key, as that of the next row.
func number[K comparable](l *Levels, known map[K]int32, key K) {
	level, seen := known[key]
	if !seen {
		level = int32(len(l.First))
		known[key] = level
		l.First = append(l.First, len(l.Of))
	}
	l.Of = append(l.Of, level)
}

// Levels numbers the cells that differ in their [Column.Text].
func (c *Column) Levels() Levels {
	l := Levels{Of: make([]int32, 0, c.table.Rows)}
	if c.ends != nil {
		text := string(c.text)
		known := map[string]int32{}
		for row := range c.table.Rows {
			number(&l, known, text[c.ends[row]:c.ends[row+1]])
		}
		return l
	}
	known := map[uint64]int32{}
	for row := range c.table.Rows {
		number(&l, known, math.Float64bits(c.values.at(row, c.slot)+0))
	}
	return l
}

// Merge makes one level of those whose first rows have the same key.
func (l Levels) Merge(key func(row int) string) Levels {
	keys := make([]string, len(l.First))
	for level, row := range l.First {
		keys[level] = key(row)
	}
	var keyed Levels
	known := map[string]int32{}
	for _, key := range keys {
		number(&keyed, known, key)
	}
	merged := Levels{Of: make([]int32, len(l.Of))}
	for _, level := range keyed.First {
		merged.First = append(merged.First, l.First[level])
	}
	for row, level := range l.Of {
		merged.Of[row] = keyed.Of[level]
	}
	return merged
}

// Cross numbers the pairs of levels that occur together.
func (l Levels) Cross(other Levels) Levels {
	if len(l.First) == 1 {
		return other
	}
	crossed := Levels{Of: make([]int32, 0, len(l.Of))}
	pairs := len(l.First) * len(other.First)
	if pairs > 4*len(l.Of) {
		known := map[[2]int32]int32{}
		for row, level := range l.Of {
			number(&crossed, known, [2]int32{level, other.Of[row]})
		}
		return crossed
	}
	// Most pairs occur, so a list of them is smaller and faster than a map. It counts levels from 1.
	known := make([]int32, pairs)
	for row, level := range l.Of {
		pair := int(level)*len(other.First) + int(other.Of[row])
		if known[pair] == 0 {
			crossed.First = append(crossed.First, row)
			known[pair] = int32(len(crossed.First))
		}
		crossed.Of = append(crossed.Of, known[pair]-1)
	}
	return crossed
}

// OneLevel puts all the rows of a table on one level.
func (t *Table) OneLevel() Levels { return Levels{Of: make([]int32, t.Rows), First: []int{0}} }

// Counts returns the number of rows on each level.
func (l Levels) Counts() []int {
	counts := make([]int, len(l.First))
	for _, level := range l.Of {
		counts[level]++
	}
	return counts
}

// Repeats returns the rows that are not the first of their level.
func (l Levels) Repeats() (rows []int) {
	for row, level := range l.Of {
		if l.First[level] != row {
			rows = append(rows, row)
		}
	}
	return rows
}

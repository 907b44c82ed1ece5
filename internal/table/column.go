package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Type is what a format declares a column to hold.
type Type int

// The types. Delimited text, workbooks and plain arrays declare none.
const (
	Undeclared Type = iota
	Numbers         // numbers, which may yet be ids or codes
	Coordinate      // a measurement for certain
	Nominal         // one of a list of categories
	FreeText        // a string or a date
	Target          // what is to be predicted
	Beside          // an array stored beside the matrix, with a value for each row
)

// A Column has a number or a word in each row.
type Column struct {
	// Index is its place in the table, from 0. Name may be empty.
	Index int
	Name  string
	Type  Type
	// Words lists the different cells that are no usable numbers, in order of appearance.
	Words []Word
	// Overflowed says that there were too many to keep. The last of Words then
	// stands for all the others, and is the latest of them.
	Overflowed bool

	table  *Table
	values *grid
	slot   int
	known  map[string]int // indices into Words
	// wordy says that the first rows hold words, so that they are looked for first.
	wordy bool
	// text holds all the cells end to end under [Options.KeepText], and ends their ends.
	text []byte
	ends []uint32
}

// A Word is a cell that is not a usable number, or a declared category.
type Word struct {
	Text string
	Kind WordKind
	// Row is the first row that has it, and Count the number of such rows.
	Row, Count int
	// Value is the number that a category such as "1" spells, or else NaN.
	Value float64
}

// A WordKind says why a cell is no number.
type WordKind int

// The kinds of word.
const (
	Plain WordKind = iota
	Missing
	TooLarge
)

// mostWords keeps a column of names or remarks from filling the memory.
const mostWords = 1 << 17

// A word is held among the numbers as a NaN, whose spare bits are its index.
const quietNaN = 0x7ff8 << 48

func wordCell(index int) float64 { return math.Float64frombits(quietNaN | uint64(index)) }
func wordIndex(cell float64) int { return int(uint32(math.Float64bits(cell))) }

// add counts a word in a row, and returns the cell that stands for it.
func (c *Column) add(text []byte, kind WordKind, row int) float64 {
	i, known := c.known[string(text)]
	switch {
	case known:
	case len(c.Words) < mostWords:
		i = c.learn(string(text), kind, row)
	default:
		i = len(c.Words) - 1
		c.Overflowed = true
		c.Words[i].Text = string(text)
		c.Words[i].Row = row
	}
	c.Words[i].Count++
	return wordCell(i)
}

func (c *Column) learn(text string, kind WordKind, row int) int {
	if c.known == nil {
		c.known = map[string]int{}
	}
	c.known[text] = len(c.Words)
	c.Words = append(c.Words, Word{Text: text, Kind: kind, Row: row, Value: math.NaN()})
	return len(c.Words) - 1
}

// Number returns the number in a row, or NaN if there is none.
func (c *Column) Number(row int) float64 {
	cell := c.values.at(row, c.slot)
	if math.IsNaN(cell) {
		return c.Words[wordIndex(cell)].Value
	}
	return cell
}

// Word returns the word in a row, or nil if it holds a number.
func (c *Column) Word(row int) *Word {
	cell := c.values.at(row, c.slot)
	if math.IsNaN(cell) {
		return &c.Words[wordIndex(cell)]
	}
	return nil
}

// Text returns the cell in a row. Without [Options.KeepText], a number is in its shortest form.
func (c *Column) Text(row int) string {
	if c.ends != nil {
		return string(c.written(row))
	}
	if w := c.Word(row); w != nil {
		return w.Text
	}
	return strconv.FormatFloat(c.Number(row)+0, 'f', -1, 64) // -0 is 0
}

func (c *Column) written(row int) []byte { return c.text[c.ends[row]:c.ends[row+1]] }

// Tally counts the rows with a number, those with no value, and the different plain words.
func (c *Column) Tally() (numbers, missing, words int) {
	numbers = c.table.Rows
	for _, w := range c.Words {
		switch w.Kind {
		case Plain:
			words++
			numbers -= w.Count
		case Missing:
			missing += w.Count
			numbers -= w.Count
		}
	}
	return numbers, missing, words
}

// Title is the column's name, or one after its place, such as x3.
func (c *Column) Title() string {
	if c.Name == "" {
		return PlaceName(c.Index)
	}
	return c.Name
}

// PlaceName names the column at an index.
func PlaceName(index int) string { return "x" + strconv.Itoa(index+1) }

// String is how a message points at the column: "column 2 (width)".
func (c *Column) String() string {
	if c.Name == "" {
		return fmt.Sprint("column ", c.Index+1)
	}
	return fmt.Sprintf("column %d (%s)", c.Index+1, Shorten(c.Name))
}

// Ref is how an option names the column: by its name if that is simple and its own, else by its number.
func (c *Column) Ref() string {
	found, _ := c.table.Find(c.Name)
	if found != c || Shorten(c.Name) != c.Name || strings.ContainsAny(c.Name, "+,:=@\\") {
		return strconv.Itoa(c.Index + 1)
	}
	return c.Name
}

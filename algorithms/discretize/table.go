package discretize

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A Table is a decision table: rows of numbers, each with a class. It never
// changes, so any number of goroutines may share it.
type Table struct {
	columns    []column
	candidates int
	classes    []int32
	// labels are the classes, except that rows which no cuts can make certain,
	// having a twin of another class, share a label of their own. Cuts keep γ
	// exactly when no block holds two labels.
	labels     []int32
	labelCount int
	certain    int // rows that have no such twin
}

// A column holds one attribute by rank. Candidate cuts are numbered through the
// whole table, by attribute and then by threshold, and a value's place is the
// number of the cut just above it. So cut c has the places up to c on its left.
type column struct {
	index       int
	values      []float64 // distinct and ascending
	first, last int32     // the places of the lowest and the highest value
	places      []int32   // by row
	sorted      []entry   // by place, then by row
}

type entry struct{ row, place int32 }

// maxValues keeps rows and places within an int32.
const maxValues = math.MaxInt32

// NewTable makes a table of the rows of x. Classes may be any integers.
func NewTable(x mat.Matrix, classes []int) (*Table, error) {
	n, d := x.Dims()
	switch {
	case n == 0 || d == 0:
		return nil, errors.New("the table is empty")
	case len(classes) != n:
		return nil, fmt.Errorf("the table has %d rows and %d classes; give the class of each row", n, len(classes))
	case n > maxValues/d:
		return nil, fmt.Errorf("the table has more than %d values; use a sample of its rows", maxValues)
	}
	t := &Table{columns: make([]column, d)}
	readings := make([]reading, n)
	for a := range t.columns {
		for i := range readings {
			v := x.At(i, a)
			if math.IsNaN(v) || math.IsInf(v, 0) {
				return nil, fmt.Errorf("row %d, column %d is %v; every value must be a finite number", i+1, a+1, v)
			}
			readings[i] = reading{value: v, row: int32(i)}
		}
		t.columns[a] = newColumn(readings, int32(t.candidates))
		t.columns[a].index = a
		t.candidates = int(t.columns[a].last)
	}
	t.setClasses(classes)
	return t, nil
}

// A reading is one row's value of an attribute.
type reading struct {
	value float64
	row   int32
}

func newColumn(readings []reading, first int32) column {
	slices.SortFunc(readings, func(a, b reading) int {
		switch {
		case a.value < b.value:
			return -1
		case a.value > b.value:
			return 1
		}
		return cmp.Compare(a.row, b.row)
	})
	n := len(readings)
	c := column{first: first, last: first - 1, places: make([]int32, n), sorted: make([]entry, n)}
	values := make([]float64, 0, len(readings))
	for i, reading := range readings {
		if i == 0 || reading.value != readings[i-1].value {
			values = append(values, reading.value)
			c.last++
		}
		c.places[reading.row] = c.last
		c.sorted[i] = entry{row: reading.row, place: c.last}
	}
	c.values = slices.Clone(values)
	return c
}

func (t *Table) setClasses(classes []int) {
	numbers := map[int]int32{}
	t.classes = make([]int32, len(classes))
	for i, class := range classes {
		_, seen := numbers[class]
		if !seen {
			numbers[class] = int32(len(numbers))
		}
		t.classes[i] = numbers[class]
	}
	twins := t.newBlocks()
	twins.divide(t.columns, t.allCuts())
	t.labels = slices.Clone(t.classes)
	t.labelCount = len(numbers) + 1
	classOf := twins.labelOfEach(t.classes)
	for i, block := range twins.of {
		if classOf[block] == mixed {
			t.labels[i] = int32(len(numbers))
		} else {
			t.certain++
		}
	}
}

// Dims returns the number of rows and of attributes.
func (t *Table) Dims() (n, d int) { return len(t.classes), len(t.columns) }

// Candidates returns the number of possible cuts: one between each two
// neighbouring values of an attribute.
func (t *Table) Candidates() int { return t.candidates }

// MaxGamma returns γ with every candidate cut. It is below 1 if equal rows
// differ in class.
func (t *Table) MaxGamma() float64 { return float64(t.certain) / float64(len(t.classes)) }

// Gamma returns the share of the rows that the cuts leave in blocks of a
// single class. The cuts may come from anywhere.
func (t *Table) Gamma(cuts Cuts) (float64, error) {
	if err := cuts.Check(len(t.columns)); err != nil {
		return 0, err
	}
	kept := make(selection, t.candidates)
	for a, c := range t.columns {
		for _, threshold := range cuts[a] {
			left, onValue := slices.BinarySearch(c.values, threshold)
			if onValue {
				left++
			}
			if left > 0 && left < len(c.values) {
				kept[int(c.first)+left-1] = true
			}
		}
	}
	b := t.newBlocks()
	b.divide(t.columns, kept)
	return float64(b.pureRows(t.classes)) / float64(len(t.classes)), nil
}

// A selection says which of a table's candidate cuts are kept.
type selection []bool

func (s selection) count() int {
	count := 0
	for _, keep := range s {
		count += bit(keep)
	}
	return count
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (t *Table) allCuts() selection { return slices.Repeat(selection{true}, t.candidates) }

// columnOf returns the attribute that a candidate cut belongs to.
func (t *Table) columnOf(cut int32) *column {
	a, _ := slices.BinarySearchFunc(t.columns, cut, func(c column, cut int32) int {
		if c.last <= cut {
			return -1
		}
		return 1
	})
	return &t.columns[a]
}

// thresholds turns a selection into cuts in the attributes' own units.
func (t *Table) thresholds(kept selection) Cuts {
	cuts := make(Cuts, len(t.columns))
	for a, c := range t.columns {
		cuts[a] = []float64{}
		for i, keep := range kept[c.first:c.last] {
			if keep {
				cuts[a] = append(cuts[a], between(c.values[i], c.values[i+1]))
			}
		}
	}
	return cuts
}

package datasets

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// This file tells measurements from the numbers that only name rows or classes.

func (s *sheet) isWhole(c *column) bool {
	for i := range s.rows {
		if v := s.at(i, c); v != math.Trunc(v) && !math.IsNaN(v) {
			return false
		}
	}
	return true
}

func (s *sheet) rises(c *column) bool {
	for i := 1; i < s.rows; i++ {
		if !(s.at(i, c) > s.at(i-1, c)) {
			return false
		}
	}
	return true
}

// runs counts the stretches of equal values in a column.
func (s *sheet) runs(c *column) int {
	n := 1
	for i := 1; i < s.rows; i++ {
		if s.at(i, c) != s.at(i-1, c) {
			n++
		}
	}
	return n
}

// distinct returns the different values of a column, in rising order.
func (s *sheet) distinct(c *column) []float64 {
	values := make([]float64, s.rows)
	for i := range values {
		values[i] = s.at(i, c)
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// mostlyDiffer allows for the ids that occur twice in real data.
func (s *sheet) mostlyDiffer(c *column) bool { return 10*len(s.distinct(c)) >= 9*s.rows }

// beside reports whether some other column of numbers passes a test.
func (s *sheet) beside(c *column, test func(*column) bool) bool {
	return slices.ContainsFunc(s.columns, func(other *column) bool { return other != c && other.words == nil && test(other) })
}

// isIndex reports whether a column numbers the rows. With no telling name it
// must count from 0 or 1, for too long to be chance.
func (s *sheet) isIndex(c *column, m meaning) bool {
	const chance = 4
	if s.isCoordinate(c) || len(s.columns) == 2 && (strings.EqualFold(c.name, "x") || strings.EqualFold(c.name, "y")) {
		return false
	}
	// R calls an index that it reads back X, X.1 or ...1.
	fromR := (c.name == "X" || c.name == "X.1" || c.name == "...1") && !s.has("y")
	named := m == maybeIDName || fromR
	leads := c.index == 0 || fromR && len(s.withRole(feature)) == 0
	numbers := named && leads && s.isWhole(c) && (s.rises(c) || !fromR && s.mostlyDiffer(c))
	if !numbers && s.countsRows(c) {
		// A small table that someone typed often starts 1, 2, 3, 4.
		short := s.rows >= chance && c.index == 0 && len(s.columns) > 2 && c.name != "x"
		numbers = named || s.rows > 2*chance || short && s.beside(c, func(other *column) bool { return !s.isWhole(other) })
	}
	// It is the data itself if nothing else varies.
	return numbers && s.beside(c, func(other *column) bool { return s.rows == 1 || s.runs(other) > 1 })
}

func (s *sheet) countsRows(c *column) bool {
	first := s.at(0, c)
	for i := range s.rows {
		if s.at(i, c) != first+float64(i) {
			return false
		}
	}
	return first == 0 || first == 1
}

// mayBeID reports whether a first column without a name is of whole numbers that
// only rise, that are too close together to differ by chance, as in a shuffled
// index, or that hardly repeat and dwarf all the others.
func (s *sheet) mayBeID(c *column) bool {
	const leastRows, dwarfs, manyTies = 10, 10, 4
	if c.index > 0 || !isPlaceholder(c.name) || len(s.columns) < 3 || s.rows < leastRows || !s.isWhole(c) {
		return false
	}
	others := 0.0
	for i := range s.rows {
		for _, other := range s.columns[1:] {
			if other.words == nil && math.Abs(s.at(i, other)) > others {
				others = math.Abs(s.at(i, other))
			}
		}
	}
	values, n := s.distinct(c), float64(s.rows)
	expectedTies := n * (n - 1) / 2 / (values[len(values)-1] - values[0] + 1)
	shuffled := len(values) == s.rows && values[0] >= 0 && expectedTies >= manyTies
	return others > 0 && (s.rises(c) || shuffled || values[0] > dwarfs*others && s.mostlyDiffer(c))
}

// A coding describes a column whose values could be codes of classes: few small
// whole numbers that repeat. It is zero for any other.
type coding struct {
	count int
	// gapless says that the codes count up from 0 or 1, perhaps with -1 for noise.
	gapless bool
}

func (s *sheet) codes(c *column) coding {
	const lowest, highest = -1, 254
	var seen [highest - lowest + 1]bool
	n, most := 0, 0
	for i := range s.rows {
		switch v := s.at(i, c); {
		case math.IsNaN(v):
		case v != math.Trunc(v) || v < lowest || v > highest:
			return coding{}
		case !seen[int(v)-lowest]:
			seen[int(v)-lowest], n, most = true, n+1, max(most, int(v))
		}
	}
	if 2*n > s.rows {
		return coding{}
	}
	return coding{n, !slices.Contains(seen[1-lowest:][:most], false)}
}

// findCodedClass looks at both ends for classes that are numbers without a
// telling name: codes, beside columns that are not.
func (s *sheet) findCodedClass() error {
	const leastRows, mostLooseCodes = 6, 10
	used := s.withRole(feature)
	if len(used) < 2 || s.rows < leastRows {
		return nil
	}
	for _, c := range []*column{used[len(used)-1], used[0]} {
		codes := s.codes(c)
		n := codes.count
		sorted := n > 1 && s.runs(c) == n
		// Many values with gaps between them are ages, minutes or the like.
		if n < 2 || 3*n > s.rows || s.isCoordinate(c) || n > mostLooseCodes && !codes.gapless && !sorted {
			continue
		}
		alike := func(other *column) bool { m := s.codes(other).count; return other != c && m > 1 && m <= 2*n }
		named := !isPlaceholder(c.name)
		switch usual := slices.ContainsFunc(used, alike); {
		case usual && (c == used[0] || named):
		case !usual && sorted && len(used) > 2 && (!named || codes.gapless):
			s.class = c
			return nil
		case usual || named:
			s.notes = append(s.notes, fmt.Sprintf("Column %s has only %d values; if they are classes, add class=%d.", c.place(), n, c.index+1))
		default:
			return fmt.Errorf("column %s has only %d values, so it may hold classes; add the option class=%d if so, or else class=none", c.place(), n, c.index+1)
		}
	}
	return nil
}

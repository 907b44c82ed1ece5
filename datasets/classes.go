package datasets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/swarmbench/swarmbench/internal/table"
)

// Past mostGuessedClasses different words, a column that nobody called a class
// is taken for names or remarks, and no longer kept.
const mostGuessedClasses = 1000

const noWord = -1

// words is a column of text, with each different word held once.
type words struct {
	codes   []int32 // for each row, an index into names, or noWord
	names   []string
	known   map[string]int32
	keepAll bool
	tooMany bool
	missing int

	last      []byte
	lastIsNew bool
}

func newWords(keepAll bool) *words { return &words{known: map[string]int32{}, keepAll: keepAll} }

func (w *words) addMissing() {
	if w.missing, w.lastIsNew = w.missing+1, false; !w.tooMany {
		w.codes = append(w.codes, noWord)
	}
}

// add returns false, and adds nothing, for a word that needs addNew.
func (w *words) add(cell []byte) bool {
	code, known := w.known[string(cell)]
	if w.lastIsNew = !known; !known {
		w.last = append(w.last[:0], cell...)
	}
	if known && !w.tooMany {
		w.codes = append(w.codes, code)
	}
	return known || w.tooMany
}

func (w *words) addNew(cell []byte, name string) {
	code := int32(len(w.names))
	w.known[string(cell)], w.names, w.codes = code, append(w.names, name), append(w.codes, code)
	if !w.keepAll && len(w.names) > mostGuessedClasses {
		w.tooMany, w.codes = true, nil
	}
}

// classKey makes one class of "Setosa", "setosa" and "setosa.", but not of short
// codes such as "a" and "A", or "AA" and "Aa".
func classKey(name string) string {
	const longestCode = 2
	if name = strings.Join(strings.Fields(norm.NFKC.String(name)), " "); len(name) > longestCode {
		return strings.ToLower(strings.TrimSuffix(name, "."))
	}
	return name
}

// classes numbers the words of the rows that are kept.
func (w *words) classes(dropped []int) (classes []int, names []string) {
	byName, byCode := map[string]int{}, slices.Repeat([]int{-1}, len(w.names))
	classes = make([]int, 0, len(w.codes)-len(dropped))
	for i, code := range w.codes {
		if len(dropped) > 0 && dropped[0] == i {
			dropped = dropped[1:]
			continue
		}
		if byCode[code] < 0 {
			key := classKey(w.names[code])
			if _, ok := byName[key]; !ok {
				byName[key], names = len(names), append(names, w.names[code])
			}
			byCode[code] = byName[key]
		}
		classes = append(classes, byCode[code])
	}
	return classes, names
}

// spell turns a column of numbers into words, for use as classes.
func (s *sheet) spell(c *column) error {
	if c.words != nil {
		return nil
	}
	if c.invalid != nil {
		return c.invalid.explain(c)
	}
	c.words = newWords(true)
	codes := map[float64]int32{}
	for i := range s.rows {
		v := s.at(i, c)
		if code, ok := codes[v]; ok {
			c.words.codes = append(c.words.codes, code)
		} else if math.IsNaN(v) {
			c.words.addMissing()
		} else {
			codes[v] = int32(len(c.words.names))
			c.words.addNew([]byte(formatClass(v)), formatClass(v))
		}
	}
	return nil
}

// readClasses reads a file with a class for each of so many rows: in its only
// column, or in the last of two or more.
func readClasses(ctx context.Context, r io.Reader, rows int) (*column, error) {
	s, err := readSheet(ctx, r, table.Options{KeepSpaces: true, IsName: isTellingName}, selection{Class: "last"})
	if err != nil {
		return nil, err
	}
	if len(s.columns) > 2 {
		return nil, fmt.Errorf("it has %d columns; give one class a line, alone or after an index", len(s.columns))
	}
	c := s.class
	if err := s.spell(c); err != nil {
		return nil, err
	}
	// Among words, only the count of rows shows that the first is a header.
	if w := c.words; s.rows == rows+1 && c.name == "" && w.codes[0] == 0 && !slices.Contains(w.codes[1:], 0) {
		if w.codes = w.codes[1:]; c.missing != nil {
			c.missing.row--
		}
	}
	if n := len(c.words.codes); n != rows {
		return nil, fmt.Errorf("there are %d for %d rows; give one class for each row, NA where it is unknown, and no number as a header", n, rows)
	}
	if len(s.columns) == 2 && s.columns[0].words == nil && !s.rises(s.columns[0]) {
		return nil, errors.New("its first column is not in rising order; list the classes in the order of the rows")
	}
	c.index, c.name = -1, "class"
	return c, nil
}

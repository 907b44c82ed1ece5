package table

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/internal/plural"
)

// A LineRule says what one kind of line at the top of a text or a sheet is taken for.
type LineRule struct {
	When, Then string
	apply      func(*top) error
}

// LineRules apply in this order. A row that is lost here is lost silently, so a
// line is skipped only if it cannot be a damaged row.
var LineRules = []LineRule{
	{"with just the numbers of rows and columns", "checked against the table", (*top).readSize},
	{"with a word over each column of numbers, or one word short over an index",
		"the header. Two are joined if the upper spans columns, and else are a question: `omit=`", (*top).findHeader},
	{"of any other kind above the rows", "a title; a question if it could be a faulty header", (*top).skipTitles},
	{"that comes first among the rows", "the header, if it has a known heading or is 0, 1, 2... as pandas writes; " +
		"a question, `header=`, if it is unlike the rest, as years are", (*top).judgeFirstRow},
	{"of comment just above the rows, with a word for each column", "the header", (*top).findHeaderInComment},
}

// A top is a sample whose first lines are being sorted out.
type top struct {
	*sample
	options Options
	numeric []bool
	// above holds the undecided records before the first clear row.
	above, rows, titles []record
	header              [][]byte
	// size is a line of "n d", if there is one.
	size record
}

func findTop(s *sample, o Options) (*top, error) {
	withNumbers := filter.Keep(s.records, func(r record) bool { return r.numbers > 0 })
	if len(withNumbers) > 2 {
		withNumbers = withNumbers[1:] // it may be a header of numbers
	}
	t := &top{sample: s, options: o, numeric: s.numericColumns(withNumbers)}
	first := slices.IndexFunc(s.records, t.isRow)
	if first < 0 { // a table of words
		first = max(0, slices.IndexFunc(s.records, s.fits))
	}
	t.above, t.rows = slices.Clone(s.records[:first]), s.records[first:]
	for _, rule := range LineRules {
		if err := rule.apply(t); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// numericColumns takes a column for numeric if it has at least as many numbers as different words.
func (s *sample) numericColumns(rows []record) []bool {
	rows = filter.Keep(rows, s.fits)
	numeric := make([]bool, s.width)
	for j := range numeric {
		numbers, words := 0, map[string]bool{}
		for _, r := range rows {
			if r.numbers == s.width || looksNumeric(r.cells[j]) {
				numbers++
			} else if !isMissing(r.cells[j]) {
				words[string(r.cells[j])] = true
			}
		}
		numeric[j] = numbers > 0 && numbers >= len(words)
	}
	return numeric
}

// tally counts the numbers that a record has in the numeric columns, and lists those in which it has words.
func (t *top) tally(r record) (numbers int, words []int) {
	for j, numeric := range t.numeric {
		if numeric && looksNumeric(r.cell(j)) {
			numbers++
		} else if numeric && !isMissing(r.cell(j)) {
			words = append(words, j)
		}
	}
	return numbers, words
}

func (t *top) isRow(r record) bool {
	numbers, words := t.tally(r)
	isPaddedSize := t.width > 3 && t.announces(r) > 0
	return t.fits(r) && numbers > 0 && words == nil && !isPaddedSize
}

// recurs reports whether a later row has a record's cell in the same column.
func (t *top) recurs(r record, j int) bool {
	return slices.ContainsFunc(t.rows, func(row record) bool {
		return row.line > r.line && bytes.Equal(row.cell(j), r.cell(j)) && t.isRow(row)
	})
}

// announces returns the n of a record "n d", or 0. The d may leave out a column of classes.
func (t *top) announces(r record) int {
	cells := bytes.Fields(bytes.Join(r.cells, []byte(" ")))
	// scikit-learn adds the names of the classes.
	if len(cells) < 2 || slices.ContainsFunc(cells[2:], looksNumeric) || len(cells) > 2 && t.width <= 3 {
		return 0
	}
	n, _ := wholeNumber(cells[0])
	d, _ := wholeNumber(cells[1])
	if d == t.width || d > 0 && d == t.width-1 && (!t.fits(r) || t.width > 3) {
		return n
	}
	return 0
}

func (t *top) readSize() error {
	i := slices.IndexFunc(t.above, func(r record) bool { return t.announces(r) > 0 })
	if i >= 0 {
		t.size = t.above[i]
		t.above = slices.Delete(t.above, i, i+1)
		return nil
	}
	// With two columns, the line looks like a row.
	const unlikelyValue = 100
	n, rest := t.announces(t.rows[0]), t.rows[1:]
	onlyWhole := filter.All(rest, record.hasFractions)
	isCandidate := n > 1 && len(rest) > 0 && len(t.above) == 0 && t.options.Header == "auto"
	tooLarge := n > len(rest) && (!t.complete || t.separator == ' ' && (onlyWhole || n >= unlikelyValue))
	if isCandidate && (isBlank(t.separator) || onlyWhole) && (n == len(rest) || tooLarge) {
		t.size, t.rows = t.rows[0], rest
	}
	return nil
}

// skipTitles leaves any record that is no title to be examined as the first row.
func (t *top) skipTitles() error {
	for i, r := range t.above {
		numbers, words := t.tally(r)
		isApart := i < len(t.above)-1 || r.line+1 < t.rows[0].line
		isOneWord := r.given == 1 && r.numbers == 0 && !isMissing(r.cells[0]) && t.width > 1
		isShortOfWords := t.separator == ' ' && r.given < t.width && !t.hasName(r)
		startsAsRowsDo := r.numbers > 0 && !t.numeric[0] && t.recurs(r, 0)
		switch {
		case isOneWord, t.options.Header == "no" && numbers == 0 && words != nil:
		case t.fits(r) || 2*r.numbers > r.given || startsAsRowsDo:
			t.rows = slices.Concat(t.above[i:], t.rows)
			return nil
		case !isApart && !isShortOfWords && t.options.Header != "no":
			cause := fmt.Sprintf("line %d has %s, but the rows have %d; if it is the header, give each column one name, "+
				"in quotes if it holds spaces", r.line, plural.Count(filled(r.cells), "cell"), t.width)
			return Ask(cause, Option("omit", r.line, "to read the rows without it"))
		}
		t.titles = append(t.titles, r)
	}
	return nil
}

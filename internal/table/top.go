package table

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/swarmbench/swarmbench/internal/plural"
)

// A LineRule says what one kind of line at the top of a text or a sheet is taken for.
type LineRule struct {
	When, Then string
	apply      func(*top) error
}

// LineRules returns the rules in the order in which they apply. A row that is
// lost here is lost silently, so a line is skipped only if it cannot be a damaged row.
func LineRules() []LineRule {
	return []LineRule{
		{"at the top, with just the numbers of rows and columns", "checked against the table", (*top).readSize},
		{"above the rows, with a word over each column of numbers; or one word short, over an index",
			"the header. Two are joined if the upper spans columns; otherwise a question: `omit=`", (*top).findHeader},
		{"any other above the rows", "a title; a question if it could be a faulty header", (*top).skipTitles},
		{"the first row, with a known heading, or 0, 1, 2... as pandas writes", "the header", (*top).findNumberedHeader},
		{"the first row, if it is unlike the rest, as years or wavelengths are", "a question: `header=`",
			(*top).doubtFirstRow},
		{"a comment just above the rows, with a word for each column", "the header", (*top).findHeaderInComment},
	}
}

// A top is a sample whose first lines are being sorted out.
type top struct {
	*sample
	options Options
	numeric []bool

	// above holds the undecided records before the first clear row.
	above, rows, titles []record
	header              [][]byte
	// A line of "n d", if there is one, announces so many rows.
	sizeLine, announced int
}

func findTop(s *sample, o Options) (*top, error) {
	withNumbers := slices.DeleteFunc(slices.Clone(s.records), func(r record) bool { return r.numbers == 0 })
	if len(withNumbers) > 2 {
		withNumbers = withNumbers[1:] // it may be a header of numbers
	}
	t := &top{sample: s, options: o, numeric: s.numericColumns(withNumbers)}
	first := slices.IndexFunc(s.records, t.isRow)
	if first < 0 { // a table of words
		first = max(0, slices.IndexFunc(s.records, s.fits))
	}
	t.above, t.rows = slices.Clone(s.records[:first]), s.records[first:]
	for _, rule := range LineRules() {
		if err := rule.apply(t); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// tally counts what a record holds in the numeric columns.
func (t *top) tally(r record) (numbers, words int) {
	for j, numeric := range t.numeric {
		switch {
		case !numeric || isMissing(r.cell(j)):
		case looksNumeric(r.cell(j)):
			numbers++
		default:
			words++
		}
	}
	return numbers, words
}

func (t *top) isRow(r record) bool {
	numbers, words := t.tally(r)
	paddedSize := t.width > 3 && t.announces(r) > 0
	return t.fits(r) && numbers > 0 && words == 0 && !paddedSize
}

func nonEmpty(cells [][]byte) int {
	return len(slices.DeleteFunc(slices.Clone(cells), func(cell []byte) bool { return len(cell) == 0 }))
}

// recurs reports whether any of the rows has a record's cell in the same column.
func recurs(r record, j int, rows []record) bool {
	return slices.ContainsFunc(rows, func(row record) bool { return bytes.Equal(row.cell(j), r.cells[j]) })
}

// hasName reports whether a record has a known heading, such as "id", that no later row has in its place.
func (t *top) hasName(r record) bool {
	later := slices.DeleteFunc(slices.Clone(t.rows), func(row record) bool { return row.line <= r.line || !t.isRow(row) })
	for j, cell := range r.cells {
		if t.options.IsName != nil && t.options.IsName(string(cell)) && !recurs(r, j, later) {
			return true
		}
	}
	return false
}

// announces returns the n of a record "n d", or 0. The d may leave out a column of classes.
func (t *top) announces(r record) int {
	cells := bytes.Fields(bytes.Join(r.cells, []byte(" ")))
	// scikit-learn adds the names of the classes.
	if len(cells) < 2 || slices.ContainsFunc(cells[2:], looksNumeric) || len(cells) > 2 && t.width <= 3 {
		return 0
	}
	n, _ := wholeNumber(cells[0])
	d, whole := wholeNumber(cells[1])
	withoutClasses := d == t.width-1 && (!t.fits(r) || t.width > 3)
	if whole && (d == t.width || withoutClasses) {
		return n
	}
	return 0
}

func (t *top) readSize() error {
	i := slices.IndexFunc(t.above, func(r record) bool { return t.announces(r) > 0 })
	if i >= 0 {
		t.sizeLine, t.announced = t.above[i].line, t.announces(t.above[i])
		t.above = slices.Delete(t.above, i, i+1)
		return nil
	}
	// With two columns, the line looks like a row.
	const unlikelyValue = 100
	first, rest := t.rows[0], t.rows[1:]
	n := t.announces(first)
	fractions := !slices.ContainsFunc(rest, isWholeRow)
	blanks := t.separator == ' ' || t.separator == '\t'
	if n < 2 || len(rest) == 0 || len(t.above) > 0 || t.options.Header != "auto" || !blanks && !fractions {
		return nil
	}
	cutShort := t.separator == ' ' && (n >= unlikelyValue || fractions && n > len(rest))
	if t.whole && (n == len(rest) || cutShort) || !t.whole && n >= len(rest) {
		t.sizeLine, t.announced, t.rows = first.line, n, rest
	}
	return nil
}

func isWholeRow(r record) bool { return !slices.ContainsFunc(r.cells, isFraction) }

func isFraction(cell []byte) bool { return bytes.ContainsAny(cell, ".,") && looksNumeric(cell) }

func (t *top) wrongSize(rows int) error {
	cause := fmt.Sprintf("line %d announces %s, but the file has %s; correct the line, or get the whole file",
		t.sizeLine, plural.Count(t.announced, "row"), plural.Count(rows, "row"))
	if t.width == 2 && t.options.Header == "auto" && t.header == nil {
		return Ask(cause, Option("header", "no", "if the line is a row itself"))
	}
	return Ask(cause, Option("omit", t.sizeLine, "if the line is wrong, and no row is lacking"))
}

func (t *top) findHeader() error {
	at, joined := -1, false
	for i, r := range t.above {
		names := t.names(r)
		switch {
		case joined && filled(r.cells) == 1: // pandas gives the name of its index a third line
			names = slices.Concat(r.cells[:1], t.header[1:])
		case names == nil || t.options.Header == "no":
			continue
		case at < 0:
		case spans(t.header) && spans(names):
			names, joined = joinHeaders(t.header, names), true
		case t.hasName(t.above[at]) && !t.hasName(r):
			continue // it is a row with words where numbers belong
		case t.rivals(t.above[at], r):
			return Ask(fmt.Sprintf("lines %d and %d both look like a header", t.above[at].line, r.line),
				Option("omit", r.line, "if the second holds units, or is a faulty row"),
				Option("omit", t.above[at].line, "if the first is a title"))
		}
		if !joined {
			t.titles = t.above[:i]
		}
		at, t.header = i, names
	}
	if at >= 0 {
		t.above, t.rows = nil, slices.Concat(t.above[at+1:], t.rows)
	}
	return nil
}

// rivals reports whether the upper of two lines of words could be the header too.
func (t *top) rivals(upper, lower record) bool {
	if lower.line > upper.line+1 && (t.separator == ' ' || t.width == 1) {
		return false // any title may have as many words as there are columns
	}
	return t.hasName(upper) || !t.hasName(lower) && nonEmpty(t.header) >= nonEmpty(t.names(lower))
}

// spans reports whether names repeat or leave gaps, as each line of a two-line header does.
func spans(names [][]byte) bool {
	seen := map[string]bool{"": true}
	for _, name := range names[1:max(1, filled(names))] {
		if seen[string(name)] {
			return true
		}
		seen[string(name)] = true
	}
	return false
}

func joinHeaders(upper, lower [][]byte) [][]byte {
	joined := make([][]byte, min(len(upper), len(lower)))
	var over []byte
	for j := range joined {
		if len(upper[j]) > 0 {
			over = upper[j]
		}
		joined[j] = trim(slices.Concat(over, []byte(" "), lower[j]))
	}
	return joined
}

// names returns a record as a header, or nil if it is none.
func (t *top) names(r record) [][]byte {
	numbers, words := t.tally(r)
	given := nonEmpty(r.cells)
	// The index of pandas has no name, and may be the only column of numbers.
	overIndex := t.numeric[0] && len(r.cells[0]) == 0 && given == t.width-1
	paddedTitle := given == 1 && nonEmpty(t.rows[0].cells) > 1
	if t.fits(r) && numbers == 0 && (overIndex || words > 0 && !paddedTitle) {
		for j, numeric := range t.numeric {
			sharesItsClass := !numeric && !isMissing(r.cells[j]) && recurs(r, j, t.rows[:min(len(t.rows), leastRecords)])
			if sharesItsClass && words < 2 && t.options.Header == "auto" && !t.hasName(r) {
				return nil
			}
		}
		return r.cells
	}
	names := r.cells
	if t.separator == ' ' && (len(names) != t.width-1 || !t.startsWithIndex(r)) {
		names = alignedNames(r.text)
	}
	titleApart := t.width == 1 && r.line+1 < t.rows[0].line
	switch {
	case r.numbers > 0 || nonEmpty(names) < len(names) || titleApart:
		return nil
	case len(names) == t.width-1 && (len(names) > 1 || isQuoted(r)) && t.startsWithIndex(r):
		return append([][]byte{nil}, names...) // as R's write.table has it
	case len(names) == t.width && t.separator == ' ':
		return names
	}
	return nil
}

// alignedNames splits a header whose names hold single spaces.
func alignedNames(line []byte) [][]byte {
	var names [][]byte
	for name := range bytes.SplitSeq(bytes.ReplaceAll(line, []byte("\t"), []byte("  ")), []byte("  ")) {
		if len(trim(name)) > 0 {
			names = append(names, trim(name))
		}
	}
	return names
}

func isQuoted(r record) bool { return bytes.HasPrefix(r.text, []byte(`"`)) }

// startsWithIndex reports whether the first column names the rows, under a header
// that is one word short. Rising numbers alone are too little, as data is often sorted.
func (t *top) startsWithIndex(header record) bool {
	const manyRows, sparsest = 20, 4
	seen, largest, whole, counts := map[string]bool{}, 0, true, true
	for i, r := range t.rows {
		v, ok := wholeNumber(r.cells[0])
		counts = counts && (i > 2 || v == i || v == i+1)
		seen[string(r.cells[0])], largest, whole = true, max(largest, v), whole && ok
	}
	n := len(t.rows)
	dense := counts || largest <= n || n >= manyRows && largest <= sparsest*n
	indented := bytes.HasPrefix(header.text, []byte(" "))
	return len(seen) == n && (!t.numeric[0] || isQuoted(t.rows[0]) || whole && (dense || indented))
}

// skipTitles leaves any record that is no title to be examined as the first row.
func (t *top) skipTitles() error {
	for i, r := range t.above {
		numbers, words := t.tally(r)
		given := nonEmpty(r.cells)
		apart := i < len(t.above)-1 || r.line+1 < t.rows[0].line
		oneWord := given == 1 && r.numbers == 0 && !isMissing(r.cells[0]) && t.width > 1
		shortOfWords := t.separator == ' ' && given < t.width && !t.hasName(r)
		startsAsRowsDo := r.numbers > 0 && !t.numeric[0] && recurs(r, 0, t.rows)
		switch {
		case oneWord && !apart && len(r.cells) == 1 && t.mayBeDecimalCommas():
			return Ask(fmt.Sprintf("line %d: its comma could mark decimals or separate two columns", t.rows[0].line),
				Option("sep", "semicolon", "if there is one column"), Option("sep", "comma", "if there are two"))
		case oneWord, t.options.Header == "no" && numbers == 0 && words > 0:
		case t.fits(r) || 2*r.numbers > given || startsAsRowsDo:
			t.rows = slices.Concat(t.above[i:], t.rows)
			return nil
		case !apart && !shortOfWords && t.options.Header != "no":
			cause := fmt.Sprintf("line %d has %s, but the rows have %d; if it is the header, give each column one name, "+
				"in quotes if it holds spaces", r.line, plural.Count(filled(r.cells), "cell"), t.width)
			return Ask(cause, Option("omit", r.line, "to read the rows without it"))
		}
		t.titles = append(t.titles, r)
	}
	return nil
}

func (t *top) mayBeDecimalCommas() bool {
	isOther := func(r record) bool { return r.numbers < t.width || !isWholeRow(r) }
	return t.width == 2 && t.separator == ',' && t.options.Sep == "auto" && !slices.ContainsFunc(t.rows, isOther)
}

// findHeaderInComment takes the names from where NumPy's savetxt puts them.
func (t *top) findHeaderInComment() error {
	if !t.seeksHeader() || t.rows[0].comment == nil || t.rows[0].comment.line+1 != t.rows[0].line {
		return nil
	}
	cells := slices.Clone(t.rows[0].comment.cells)
	cells[0] = trim(bytes.TrimLeft(cells[0], "#%/"))
	if len(cells[0]) == 0 && t.separator == ' ' {
		cells = cells[1:]
	}
	r := newRecord(0, cells)
	if t.fits(r) && r.numbers == 0 && nonEmpty(cells) >= max(1, t.width-1) {
		t.header = cells
	}
	return nil
}

func (t *top) seeksHeader() bool {
	return t.header == nil && t.options.Header != "no" && t.fits(t.rows[0])
}

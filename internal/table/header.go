package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

const headerSetting = "header=yes or header=no"

// A topFinder tells apart what stands above the rows: titles, a line of "n d"
// and the header. A row that is lost here is lost silently, so a line is
// skipped only if it cannot be a damaged row.
type topFinder struct {
	*sample
	options Options
	text    []byte

	numeric []bool
	layout  Layout
	body    int // the index of the first row among the records
}

func (f *topFinder) find() error {
	withNumbers := slices.DeleteFunc(slices.Clone(f.records), func(r record) bool { return r.numbers == 0 })
	if len(withNumbers) > 2 {
		withNumbers = withNumbers[1:] // it may be a header of numbers
	}
	f.numeric = f.numericColumns(withNumbers)
	if f.body = slices.IndexFunc(f.records, f.isRow); f.body < 0 {
		f.findAmongWords()
		return nil
	}
	if err := f.findAbove(f.records[:f.body]); err != nil || f.layout.Header != nil || f.layout.size != nil {
		return err
	}
	if err := f.examineFirstRow(); err != nil || f.layout.Header != nil || f.options.Header == HeaderNo {
		return err
	}
	f.findInComment()
	return nil
}

// tally counts what a record holds in the numeric columns.
func (f *topFinder) tally(r record) (numbers, words int) {
	for j, numeric := range f.numeric {
		switch cell := r.cell(j); {
		case !numeric || IsMissing(cell):
		case looksNumeric(cell):
			numbers++
		default:
			words++
		}
	}
	return numbers, words
}

func (f *topFinder) isRow(r record) bool {
	numbers, words := f.tally(r)
	_, size := f.size(r) // a spreadsheet pads that line too
	return f.fits(r) && numbers > 0 && words == 0 && (!size || f.width <= 3)
}

// findAmongWords handles a table without numbers.
func (f *topFinder) findAmongWords() {
	f.body = max(0, slices.IndexFunc(f.records, f.fits))
	f.addTitles(f.records[:f.body])
	if first := f.records[f.body]; f.options.Header == HeaderYes || f.options.Header == HeaderAuto && f.hasName(first) {
		f.setHeader(first.cells)
		f.body++
	}
}

func (f *topFinder) hasName(r record) bool {
	return f.options.IsName != nil && slices.ContainsFunc(r.cells, func(cell []byte) bool { return len(cell) > 0 && f.options.IsName(string(cell)) })
}

func (f *topFinder) setHeader(cells [][]byte) {
	f.layout.Header = make([]string, f.width)
	for j, name := range texts(cells[:min(len(cells), f.width)]) {
		if len(name) > 2 && name[0] == '\'' && name[len(name)-1] == '\'' { // as Weka quotes one with blanks
			name = name[1 : len(name)-1]
		}
		f.layout.Header[j] = name
	}
}

func (f *topFinder) addTitles(records []record) {
	for _, r := range records {
		f.layout.titles = append(f.layout.titles, r.line)
	}
}

func nonEmpty(cells [][]byte) int {
	n := 0
	for _, cell := range cells {
		if len(cell) > 0 {
			n++
		}
	}
	return n
}

// names returns a record as a header, or nil if it is none.
func (f *topFinder) names(r record) [][]byte {
	numbers, words := f.tally(r)
	given := nonEmpty(r.cells)
	// The index of pandas has no name, and may be the only column of numbers.
	index := f.numeric[0] && len(r.cells[0]) == 0 && given == f.width-1 && f.firstColumnNamesRows()
	padded := given == 1 && nonEmpty(f.records[f.body].cells) > 1 // a title, as a spreadsheet saves one
	switch {
	case f.fits(r) && numbers == 0 && (index || words > 0 && !padded):
		if f.sharesAWord(r) {
			return nil
		}
		return r.cells
	case r.numbers > 0:
		return nil
	case len(r.cells) == f.width-1 && given == f.width-1 && (given > 1 || f.isQuoted(r)) && f.lacksIndexName(r):
		return append([][]byte{nil}, r.cells...) // as R's write.table has it
	case f.separator == ' ':
		return f.spacedNames(r)
	}
	return nil
}

// sharesAWord reports whether a row has one of a record's words in the same
// column, as rows have their classes.
func (f *topFinder) sharesAWord(r record) bool {
	for j, cell := range r.cells[:f.width] {
		same := func(row record) bool { return bytes.Equal(row.cell(j), cell) && f.isRow(row) }
		if !f.numeric[j] && !IsMissing(cell) && f.options.Header == HeaderAuto && slices.ContainsFunc(f.records[f.body:], same) {
			return true
		}
	}
	return false
}

// spacedNames reads an aligned header whose names hold single spaces.
func (f *topFinder) spacedNames(r record) [][]byte {
	var names [][]byte
	for name := range bytes.SplitSeq(bytes.ReplaceAll(f.lineText(r), []byte("\t"), []byte("  ")), []byte("  ")) {
		if name = trim(name); len(name) > 0 {
			names = append(names, name)
		}
	}
	if len(names) > 1 && len(names) == f.width-1 && f.lacksIndexName(r) {
		return append([][]byte{nil}, names...)
	}
	if len(names) != f.width || f.width == 1 && r.line+1 < f.records[f.body].line {
		return nil
	}
	return names
}

func (f *topFinder) isQuoted(r record) bool { return bytes.HasPrefix(f.lineText(r), []byte(`"`)) }

func (f *topFinder) lineText(r record) (line []byte) {
	text := f.text
	for range r.line {
		var advance int
		advance, line, _ = splitLines(text, true)
		text = text[advance:]
	}
	return line
}

// lacksIndexName reports whether a line that is one word short is the header
// above an index. Rising numbers alone are too little, as data is often sorted.
func (f *topFinder) lacksIndexName(r record) bool {
	counts := true
	start, _ := wholeNumber(f.records[f.body].cells[0])
	for i, row := range f.records[f.body:min(f.body+3, len(f.records))] {
		v, _ := wholeNumber(row.cells[0])
		counts = counts && start <= 1 && v == start+i
	}
	indented := bytes.HasPrefix(f.lineText(r), []byte(" "))
	return (!f.numeric[0] || counts || indented || f.isQuoted(f.records[f.body])) && f.firstColumnNamesRows() || f.firstColumnPicksRows()
}

// firstColumnPicksRows recognises the index of a filtered or shuffled table: many
// whole numbers that lie close together, and yet all differ.
func (f *topFinder) firstColumnPicksRows() bool {
	const leastRows, sparsest = 20, 4
	rows, seen := f.records[f.body:], map[int]bool{}
	for _, r := range rows {
		v, whole := wholeNumber(r.cells[0])
		if !whole || seen[v] || v > sparsest*len(rows) {
			return false
		}
		seen[v] = true
	}
	return len(rows) >= leastRows
}

// firstColumnNamesRows reports whether the first column could be an index: all
// different, and words, quoted or rising whole numbers.
func (f *topFinder) firstColumnNamesRows() bool {
	seen, previous, quoted := map[string]bool{}, -1, f.isQuoted(f.records[f.body])
	for _, r := range f.records[f.body:] {
		v, whole := wholeNumber(r.cells[0])
		if seen[string(r.cells[0])] || f.numeric[0] && !quoted && (!whole || v <= previous) {
			return false
		}
		seen[string(r.cells[0])], previous = true, v
	}
	return true
}

// findAbove sorts the records above the first clear row.
func (f *topFinder) findAbove(above []record) error {
	header := -1
	for i, r := range above {
		if f.options.Header == HeaderNo || f.names(r) == nil {
			continue
		}
		if header >= 0 && f.hasName(above[header]) && !f.hasName(r) {
			break // it is a row with words where numbers belong
		}
		if header >= 0 && f.rivals(above[header], r) {
			return fmt.Errorf("lines %d and %d both look like a header; put # before the one that is not, or correct it if it is a row", above[header].line, r.line)
		}
		header = i
	}
	if header >= 0 {
		f.setHeader(f.names(above[header]))
		f.addTitles(slices.DeleteFunc(slices.Clone(above[:header]), f.readSize))
		f.body = header + 1
		return nil
	}
	for i, r := range above {
		if f.readSize(r) {
			continue
		}
		title, err := f.isTitle(r, i == len(above)-1)
		if err != nil {
			return err
		}
		if !title {
			f.body = i
			return nil
		}
		f.addTitles(above[i : i+1])
	}
	return nil
}

// rivals reports whether the upper of two lines of words could be the header,
// with units or a row of stray words below it.
func (f *topFinder) rivals(upper, lower record) bool {
	if lower.line > upper.line+1 && (f.separator == ' ' || f.width == 1) {
		return false // any title may have as many words as there are columns
	}
	return f.hasName(upper) || !f.hasName(lower) && nonEmpty(f.names(upper)) >= nonEmpty(f.names(lower))
}

// isTitle judges a record above rows that have no clear header. One that is no
// title is taken for the first row, which is examined next.
func (f *topFinder) isTitle(r record, last bool) (bool, error) {
	numbers, words := f.tally(r)
	given := nonEmpty(r.cells)
	apart := !last || r.line+1 < f.records[f.body].line
	switch {
	case f.fits(r) && f.options.Header == HeaderNo && numbers == 0 && words > 0:
		return true, nil
	case given == 1 && len(r.cells[0]) > 0 && r.numbers == 0 && !IsMissing(r.cells[0]) && f.width > 1:
		if f.width == 2 && f.separator == ',' && !apart && f.options.Separator == 0 && len(r.cells) == 1 && f.allWhole() {
			return false, &AmbiguousError{f.records[f.body].line, "its comma could separate two columns or mark decimals", "sep=comma or sep=semicolon"}
		}
		return true, nil
	case f.fits(r) || 2*r.numbers > given:
		return false, nil
	case apart || f.options.Header == HeaderNo || f.separator == ' ' && given < f.width && !f.hasName(r):
		return true, nil
	case f.separator == ' ' && r.numbers == 0:
		cause := fmt.Sprintf("it has %s for %s; if it is the header, quote the names that hold spaces", count(given, "word"), count(f.width, "column"))
		return false, &AmbiguousError{r.line, cause, "header=no, if it is a title"}
	}
	cause := fmt.Sprintf("it has %s, but the rows have %d; if it is the header, give each column one name", count(filled(r.cells), "cell"), f.width)
	return false, &AmbiguousError{r.line, cause, "header=no, if it is a title"}
}

func (f *topFinder) allWhole() bool {
	return !slices.ContainsFunc(f.records[f.body:], func(r record) bool { return r.numbers < f.width || f.hasFractions(r) })
}

func (f *topFinder) hasFractions(r record) bool {
	return slices.ContainsFunc(r.cells, isFraction)
}

func isFraction(cell []byte) bool { return bytes.ContainsAny(cell, ".,") && looksNumeric(cell) }

// size reads a record as "n d". The d may leave out a column of classes.
func (f *topFinder) size(r record) (rows int, ok bool) {
	cells := r.cells[:filled(r.cells)]
	if len(cells) == 1 {
		cells = bytes.Fields(cells[0])
	}
	if len(cells) != 2 {
		return 0, false
	}
	n, okN := wholeNumber(cells[0])
	d, okD := wholeNumber(cells[1])
	return n, okN && okD && n > 0 && (d == f.width || d == f.width-1 && (!f.fits(r) || f.width > 3))
}

func (f *topFinder) readSize(r record) bool {
	rows, ok := f.size(r)
	if ok {
		f.layout.size = &sizeLine{r.line, rows}
	}
	return ok
}

// findInComment takes the names from a comment just above the rows, where
// NumPy's savetxt puts them.
func (f *topFinder) findInComment() {
	first := f.records[f.body]
	if first.comment == nil || first.comment.line+1 != first.line {
		return
	}
	cells := slices.Clone(first.comment.cells)
	cells[0] = trim(bytes.TrimLeft(cells[0], "#%/"))
	if len(cells[0]) == 0 && f.separator == ' ' && len(cells) > f.width {
		cells = cells[1:]
	} else if len(cells[0]) == 0 && f.separator == ' ' {
		return
	}
	if r := keep(0, cells); f.fits(r) && r.numbers == 0 && nonEmpty(cells) >= max(1, f.width-1) {
		f.setHeader(cells)
		for j, name := range f.layout.Header {
			f.layout.Header[j] = strings.Trim(name, `"`)
		}
	}
}

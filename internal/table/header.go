package table

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
)

func (t *top) findHeader() error {
	at, joined := -1, false
	for i, r := range t.above {
		names := t.names(r)
		numbers, words := t.tally(r)
		switch {
		case at >= 0 && numbers == 0 && words == nil && (joined || t.hasName(r)): // pandas names its index on a further line
			names, joined = overlay(t.header, r), true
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

// hasName reports whether a record has a known heading, such as "id", that no row has in its place.
func (t *top) hasName(r record) bool {
	for j, cell := range r.cells {
		if t.options.IsName != nil && t.options.IsName(string(cell)) && !t.recurs(r, j) {
			return true
		}
	}
	return false
}

// rivals reports whether the upper of two lines of words could be the header too.
func (t *top) rivals(upper, lower record) bool {
	mayBeTitle := lower.line > upper.line+1 && t.separator == ' ' // any may have as many words as there are columns
	return !mayBeTitle && (t.hasName(upper) || !t.hasName(lower) && upper.given >= lower.given)
}

// spans reports whether names repeat or leave gaps, as each line of a two-line header does.
func spans(names [][]byte) bool {
	names = slices.SortedFunc(slices.Values(names[1:max(1, filled(names))]), bytes.Compare)
	return len(names) > 0 && (len(names[0]) == 0 || len(slices.CompactFunc(names, bytes.Equal)) < len(names))
}

func joinHeaders(upper, lower [][]byte) (joined [][]byte) {
	var over []byte
	for j := range min(len(upper), len(lower)) {
		if len(upper[j]) > 0 {
			over = upper[j]
		}
		joined = append(joined, trim(slices.Concat(over, []byte(" "), lower[j])))
	}
	return joined
}

func overlay(header [][]byte, r record) (names [][]byte) {
	for j, name := range header {
		if len(r.cell(j)) > 0 {
			name = r.cell(j)
		}
		names = append(names, name)
	}
	return names
}

// alignedName matches a name that holds only single spaces.
var alignedName = regexp.MustCompile(`\S+( \S+)*`)

// names returns a record as a header, or nil if it is none.
func (t *top) names(r record) [][]byte {
	numbers, words := t.tally(r)
	// The index of pandas has no name, and may be the only column of numbers.
	isOverIndex := t.numeric[0] && len(r.cells[0]) == 0 && r.given == t.width-1
	isPaddedTitle := r.given == 1 && t.rows[0].given > 1
	if t.fits(r) && numbers == 0 && (isOverIndex || words != nil && !isPaddedTitle) {
		for j, numeric := range t.numeric {
			mayBeFaultyRow := len(words) < 2 && t.options.Header == "auto"
			if mayBeFaultyRow && !numeric && !isMissing(r.cells[j]) && t.recurs(r, j) && !t.hasName(r) {
				return nil
			}
		}
		return r.cells
	}
	isTitleApart := t.width == 1 && r.line+1 < t.rows[0].line
	if r.numbers > 0 || r.given < len(r.cells) || isTitleApart {
		return nil
	}
	candidates := [][][]byte{r.cells}
	if t.separator == ' ' {
		candidates = append(candidates, alignedName.FindAll(r.text, -1))
	}
	for _, names := range candidates {
		if len(names) == t.width-1 && (len(names) > 1 || isQuoted(r)) && t.startsWithIndex(r) {
			return slices.Insert(slices.Clone(names), 0, nil) // as R's write.table has it
		}
		if len(names) == t.width && t.separator == ' ' {
			return names
		}
	}
	return nil
}

func isQuoted(r record) bool { return bytes.HasPrefix(r.text, []byte(`"`)) }

// startsWithIndex reports whether the first column names the rows, under a header
// that is one word short. Rising numbers alone are too little, as data is often sorted.
func (t *top) startsWithIndex(header record) bool {
	const manyRows, sparsest = 20, 4
	seen, largest, areWhole, startsCounting := map[string]bool{}, 0, true, true
	for i, r := range t.rows {
		v, isWhole := wholeNumber(r.cells[0])
		seen[string(r.cells[0])] = true
		largest, areWhole = max(largest, v), areWhole && isWhole
		startsCounting = startsCounting && (i > 2 || v == i || v == i+1)
	}
	n := len(t.rows)
	isDense := startsCounting || largest <= n || n >= manyRows && largest <= sparsest*n
	return len(seen) == n && (!t.numeric[0] || isQuoted(t.rows[0]) || areWhole && (isDense || header.text[0] == ' '))
}

// findHeaderInComment takes the names from where NumPy's savetxt puts them.
func (t *top) findHeaderInComment() error {
	if !t.seeksHeader() || t.rows[0].comment == nil {
		return nil
	}
	cells := slices.Clone(t.rows[0].comment.cells)
	cells[0] = trim(bytes.TrimLeft(cells[0], "#%/"))
	if len(cells[0]) == 0 && t.separator == ' ' {
		cells = cells[1:]
	}
	r := newRecord(0, cells)
	if t.fits(r) && r.numbers == 0 && r.given >= max(1, t.width-1) {
		t.header = cells
	}
	return nil
}

func (t *top) seeksHeader() bool {
	return t.header == nil && t.options.Header != "no" && t.fits(t.rows[0])
}

package table

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/swarmbench/swarmbench/internal/filter"
)

func (t *top) findHeader() error {
	var upper record // the last line of the header so far
	isJoined := false
	for i, r := range t.above {
		names := t.names(r)
		numbers, words := t.tally(r)
		switch {
		case t.header != nil && numbers == 0 && words == nil && (isJoined || t.hasName(r)):
			// pandas names its index on a further line.
			t.header = joinHeaders(t.header, r.cells, false)
		case names == nil || t.options.Header == "no":
			continue
		case t.header != nil && spans(t.header) && spans(names):
			t.header, isJoined = joinHeaders(t.header, names, true), true
		case t.hasName(upper) && !t.hasName(r):
			continue // it is a row with words where numbers belong
		case t.header != nil && t.rivals(upper, r):
			return Ask(fmt.Sprintf("lines %d and %d both look like a header", upper.line, r.line),
				Option("omit", r.line, "if the second holds units, or is a faulty row"),
				Option("omit", upper.line, "if the first is a title"))
		default:
			t.header, t.titles = names, t.above[:i]
		}
		upper = r
	}
	if t.header != nil {
		below := filter.Keep(t.above, func(r record) bool { return r.line > upper.line })
		t.above, t.rows = nil, slices.Concat(below, t.rows)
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

// joinHeaders puts the lower names in place of the upper or, if those span columns, after them.
func joinHeaders(upper, lower [][]byte, spanning bool) [][]byte {
	joined := slices.Clone(upper)
	var over []byte
	for j := range min(len(upper), len(lower)) {
		if spanning && len(upper[j]) > 0 {
			over = upper[j]
		}
		if spanning || len(lower[j]) > 0 {
			joined[j] = trim(slices.Concat(over, []byte(" "), lower[j]))
		}
	}
	return joined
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
	const leastSparseRows, sparsest = 20, 4
	seen, largest, areWhole, startsCounting := map[string]bool{}, 0, true, true
	for i, r := range t.rows {
		v, isWhole := wholeNumber(r.cells[0])
		seen[string(r.cells[0])] = true
		largest, areWhole = max(largest, v), areWhole && isWhole
		startsCounting = startsCounting && (i > 2 || v == i || v == i+1)
	}
	n := len(t.rows)
	isDense := startsCounting || largest <= n || n >= leastSparseRows && largest <= sparsest*n
	return len(seen) == n && (!t.numeric[0] || isQuoted(t.rows[0]) || areWhole && (isDense || header.text[0] == ' '))
}

// findHeaderInComment takes the names from where NumPy's savetxt puts them.
func (t *top) findHeaderInComment() error {
	r := t.rows[0].comment
	if t.seeksHeader() && r != nil && t.fits(*r) && r.numbers == 0 && r.given >= max(1, t.width-1) {
		t.header = r.cells
	}
	return nil
}

func (t *top) seeksHeader() bool {
	return t.header == nil && t.options.Header != "no" && t.fits(t.rows[0])
}

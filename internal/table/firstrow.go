package table

import (
	"bytes"
	"fmt"
	"slices"
)

// examineFirstRow decides about a first row that may be a header of numbers, or
// the "n d" of two columns.
func (f *topFinder) examineFirstRow() error {
	r, rest := f.records[f.body], f.records[f.body+1:]
	if f.options.Header == HeaderNo || !f.fits(r) || len(rest) == 0 {
		return nil
	}
	if rows, ok := f.size(r); ok && f.options.Header == HeaderAuto {
		if isSize, err := f.sizeOrRow(r, rows, rest); isSize || err != nil {
			f.readSize(r)
			f.body++
			return err
		}
	}
	header, doubt := f.numbersAsNames(r, rest)
	if _, words := f.tally(r); words > 0 && !header && doubt == "" {
		j := 0
		for !f.numeric[j] || IsMissing(r.cell(j)) || looksNumeric(r.cell(j)) {
			j++
		}
		doubt = fmt.Sprintf("column %d holds %s among numbers, so this is either a header or row 1 with a stray word; correct it", j+1, Quote(r.cell(j)))
	}
	if header || f.options.Header == HeaderYes {
		f.setHeader(r.cells)
		f.body++
	} else if doubt != "" {
		return &AmbiguousError{r.line, doubt, headerSetting}
	}
	return nil
}

func (f *topFinder) sizeOrRow(r record, rows int, rest []record) (bool, error) {
	const unlikelyValue = 100
	fractions := !slices.ContainsFunc(rest, func(r record) bool { return !f.hasFractions(r) })
	switch {
	case f.separator != ' ' && f.separator != '\t' && !fractions:
		return false, nil
	case !f.whole:
		return rows >= len(rest), nil // checked at the end
	case rows == len(rest):
		return rows > 1, nil
	case f.separator == ' ' && (rows >= unlikelyValue || fractions && rows > len(rest)):
		return false, (&sizeLine{r.line, rows}).mismatch(len(rest))
	}
	return false, nil
}

// numbersAsNames recognises headers such as pandas's 0,1,2, and doubts those
// such as years and wavelengths.
func (f *topFinder) numbersAsNames(r record, rest []record) (header bool, doubt string) {
	if f.hasOwnName(r, rest) {
		return true, ""
	}
	var names []int
	fractions := true // in every other row, under each of these names
	for j, cell := range r.cells[:f.width] {
		if !f.numeric[j] || !looksNumeric(cell) {
			continue
		}
		v, whole := wholeNumber(cell)
		if n := len(names); !whole || n > 0 && v <= names[n-1] || n > 1 && v-names[n-1] != names[1]-names[0] {
			return false, ""
		}
		names = append(names, v)
		if len(names) == 1 || j < f.width-1 { // the last may be classes
			fractions = fractions && !slices.ContainsFunc(rest, func(r record) bool { return !isFraction(r.cell(j)) && !IsMissing(r.cell(j)) })
		}
	}
	n := len(names)
	if n == 0 {
		return false, ""
	}
	counts := names[0] == 0 && names[n-1] == n-1
	_, words := f.tally(r)
	index := len(r.cells[0]) == 0 && len(rest[0].cells[0]) > 0
	const manyRows, unlikelyStart = 10, 100
	switch {
	case counts && (index || fractions && (n >= 3 || words > 0) || n >= 4 && len(rest) >= 10*n && standsApart(r, rest)):
		return true, ""
	case n >= 3 && (counts || fractions || index || names[0] >= unlikelyStart), (counts || n > 1 && names[0] >= unlikelyStart) && fractions && len(rest) >= manyRows:
		return false, "its evenly rising numbers could be the names of the columns or the first row"
	}
	return false, ""
}

// standsApart reports whether a record 0,1,2... is unlike the rows below it: one
// of its numbers recurs in no row, and the next row does not count on.
func standsApart(r record, rest []record) bool {
	if next, _ := wholeNumber(rest[0].cells[0]); next == 1 || next == len(r.cells) {
		return false
	}
	for j := range r.cells {
		if !recurs(r, j, rest) {
			return true
		}
	}
	return false
}

// recurs reports whether any of the rows has a record's cell in the same column.
func recurs(r record, j int, rows []record) bool {
	return slices.ContainsFunc(rows, func(row record) bool { return bytes.Equal(row.cell(j), r.cells[j]) })
}

// hasOwnName reports whether a record has a known name of a column, such as
// "id", that no row has in its place.
func (f *topFinder) hasOwnName(r record, rest []record) bool {
	for j := range r.cells {
		if f.hasName(record{cells: r.cells[j : j+1]}) && !recurs(r, j, rest) {
			return true
		}
	}
	return false
}

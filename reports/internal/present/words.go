package present

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/swarmbench/swarmbench/internal/number"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// Join lists names in prose, and counts those after the first few.
func Join(names []string) string {
	const most = 8
	if len(names) > most {
		names = append(slices.Clone(names[:most-1]), Count(len(names)-most+1, "other"))
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Count writes a number and a noun that takes an s in the plural.
func Count(n int, noun string) string { return number.Count(n) + " " + Pick(n, noun, noun+"s") }

// Pick returns the form of a word that agrees with n.
func Pick(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Capital starts a phrase with a capital, unless it starts with a Greek symbol.
func Capital(s string) string {
	if first, size := utf8.DecodeRuneInString(s); first < unicode.MaxASCII {
		return string(unicode.ToUpper(first)) + s[size:]
	}
	return s
}

// BoldIf sets text in bold, or not.
func BoldIf(bold bool, text string) doc.Text {
	if bold {
		return doc.Bold(text)
	}
	return doc.T(text)
}

// Map applies f to each item.
func Map[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

// Filter returns the items that keep accepts, in a new slice.
func Filter[T any](items []T, keep func(T) bool) []T {
	var out []T
	for _, item := range items {
		if keep(item) {
			out = append(out, item)
		}
	}
	return out
}

// Columns makes a column of names, and then columns of numbers.
func Columns(names string, numbers ...string) []doc.Column {
	return append([]doc.Column{{Title: names, Kind: doc.Names}}, Map(numbers, func(title string) doc.Column { return doc.Column{Title: title} })...)
}

// Matrix makes a table with a cell for each row and column, in as many parts as
// it takes to fit a page.
func Matrix(like doc.Table, corner string, rows, columns []string, cell func(row, column string) doc.Text) []doc.Block {
	const widest = 8
	parts := max(1, (len(columns)+widest-1)/widest)
	var blocks []doc.Block
	for part := range parts {
		shown := columns[part*len(columns)/parts : (part+1)*len(columns)/parts]
		t := doc.Table{ID: like.ID, Caption: like.Caption, Columns: Columns(corner, shown...)}
		if parts > 1 {
			t.Caption = doc.T(t.Caption, " Part ", part+1, " of ", parts, ".")
		}
		if part == parts-1 {
			t.Notes = like.Notes
		}
		for _, row := range rows {
			t.Rows = append(t.Rows, append([]doc.Text{doc.T(row)}, Map(shown, func(column string) doc.Text { return cell(row, column) })...))
		}
		blocks = append(blocks, t)
	}
	return blocks
}

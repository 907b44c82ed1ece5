package present

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/reports/doc"
)

// mostJoined is the longest list of names in prose.
const mostJoined = 8

// Join lists names in prose, and counts those after the first few.
func Join(names []string) string {
	if len(names) > mostJoined {
		named := mostJoined - 1
		names = append(slices.Clone(names[:named]), plural.Count(len(names)-named, "other"))
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Capital starts a phrase with a capital, unless it starts with a Greek symbol.
func Capital(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if first < unicode.MaxASCII {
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

// Columns makes a column of names, and then columns of numbers.
func Columns(names string, numbers ...string) []doc.Column {
	columns := []doc.Column{{Title: names, Kind: doc.Names}}
	for _, title := range numbers {
		columns = append(columns, doc.Column{Title: title})
	}
	return columns
}

// Matrix fills a table with a cell for each row and column.
func Matrix(t doc.Table, corner string, rows, columns []string, cell func(row, column string) doc.Text) []doc.Block {
	t.Columns = Columns(corner, columns...)
	for _, row := range rows {
		cells := Map(columns, func(column string) doc.Text { return cell(row, column) })
		t.Rows = append(t.Rows, append([]doc.Text{doc.T(row)}, cells...))
	}
	return []doc.Block{t}
}

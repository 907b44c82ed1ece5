// Package reports turns the records of a study into a document that can be
// published. It runs no method, and leaves every test to package compare.
//
//	res, err := store.Open("results/default")
//	...
//	report, err := reports.New(res, reports.Options{Control: "kmeanspp"})
//	...
//	fmt.Print(report.Summary())
//	paths, err := report.Write("results/default", doc.Markdown, doc.HTML)
//
// [Comparison] does the same for an analysis of results from elsewhere. The
// same input always gives the same bytes.
//
// A report is made in four steps. Package contest analyses each group of the
// study. Package finding decides, as data, what there is to say. This package
// words that, with package present for all that needs no more than an analysis.
// Package doc, the document model, renders it.
package reports

import (
	"strings"
	"unicode/utf8"

	"github.com/swarmbench/swarmbench/reports/doc"
)

// A Report is a document, with its gist for a terminal.
type Report struct {
	doc.Document
	// Notices are the warnings at the top of the document, which [Report.Summary]
	// leaves for the caller to print.
	Notices []doc.Text

	gist []doc.Block
}

// Summary returns the findings and the ranking as plain text.
func (r *Report) Summary() string {
	var parts []string
	for _, block := range r.gist {
		var part strings.Builder
		switch b := block.(type) {
		case doc.Paragraph:
			part.WriteString(wrap(doc.Text(b).String()))
		case doc.List:
			for _, item := range b {
				part.WriteString(wrap(item.String()))
			}
		case doc.Table:
			part.WriteString(wrap(b.Caption.String()) + b.String())
			for _, note := range b.Notes {
				part.WriteString(wrap(note.String()))
			}
		}
		if part.Len() > 0 {
			parts = append(parts, part.String())
		}
	}
	return strings.Join(parts, "\n")
}

// wrap breaks a paragraph into lines, and indents all but the first.
func wrap(text string) string {
	const width = 100
	var out strings.Builder
	column := 0
	for word := range strings.FieldsSeq(text) {
		switch {
		case column > 0 && column+1+utf8.RuneCountInString(word) > width:
			out.WriteString("\n  ")
			column = 2
		case column > 0:
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += utf8.RuneCountInString(word)
	}
	return out.String() + "\n"
}

// section puts a heading above some blocks, if there are any.
func section(level int, title string, blocks ...doc.Block) []doc.Block {
	if len(blocks) == 0 {
		return nil
	}
	return append([]doc.Block{doc.Heading{Level: level, Title: title}}, blocks...)
}

func (r *Report) section(level int, title string, blocks ...doc.Block) {
	r.Add(section(level, title, blocks...)...)
}

// list returns the items that are not empty.
func list(items ...doc.Text) doc.List {
	var kept doc.List
	for _, item := range items {
		if len(item) > 0 {
			kept = append(kept, item)
		}
	}
	return kept
}

// Package doc is the one model of a report, with its three renderers: Markdown,
// self-contained HTML, and LaTeX.
//
// A [Document] is a list of blocks. Their text is made of spans that hold no
// markup, so each renderer escapes everything, and a name can never turn into
// anything but itself. The same document always gives the same bytes.
package doc

import (
	"fmt"
	"strings"
	"unicode"
)

// A Document is a title and the blocks below it.
type Document struct {
	Title  string
	Blocks []Block
}

// Add appends blocks.
func (d *Document) Add(blocks ...Block) { d.Blocks = append(d.Blocks, blocks...) }

// A Block is a [Heading], [Paragraph], [List], [Notice], [Command], [Contents],
// [Table] or [Figure].
type Block interface{ block() }

// A Heading opens a section (level 1) or a part of one (levels 2 and 3).
type Heading struct {
	Level int
	Title string
}

// A Paragraph is running text.
type Paragraph Text

// A List is bulleted.
type List []Text

// A Notice is a list of warnings, set off so that no reader misses them.
type Notice []Text

// A Command is one or more lines to type into a shell.
type Command string

// Contents links to the sections that follow it, in formats that have links.
type Contents struct{}

// A Table has a caption above it and its notes below.
type Table struct {
	ID      string // names its LaTeX file and label; made safe and unique on output
	Caption Text
	Columns []Column
	Rows    [][]Text
	Notes   []Text
}

// A Column is a table's heading for, and layout of, one cell of each row.
type Column struct {
	Title string
	Kind  Kind
}

// A Kind is what a column holds.
type Kind int

// The kinds of column.
const (
	Numbers Kind = iota // aligned right
	Names               // aligned left, on one line
	Prose               // aligned left, wrapped
)

// Row appends a row. Each cell is anything that [T] accepts.
func (t *Table) Row(cells ...any) {
	row := make([]Text, len(cells))
	for i, cell := range cells {
		row[i] = T(cell)
	}
	t.Rows = append(t.Rows, row)
}

// A Figure is a drawing with a caption below it.
type Figure struct {
	ID      string // names its files and label; made safe and unique on output
	Caption Text
	Drawing Drawing
}

// A Drawing is a picture in the two formats that the renderers use.
type Drawing interface {
	SVG() ([]byte, error)
	PDF() ([]byte, error)
}

func (Heading) block()   {}
func (Paragraph) block() {}
func (List) block()      {}
func (Notice) block()    {}
func (Command) block()   {}
func (Contents) block()  {}
func (Table) block()     {}
func (Figure) block()    {}

// Text is a run of spans.
type Text []Span

// A Span is plain text in one style.
type Span struct {
	Text  string
	Style Style
}

// A Style is how a span is set.
type Style int

// The styles of a span.
const (
	Plain Style = iota
	Strong
	Typewriter
)

// Bold returns text that stands out.
func Bold(s string) Text { return Text{{s, Strong}} }

// Code returns text to be typed as it stands.
func Code(s string) Text { return Text{{s, Typewriter}} }

// T joins parts into a text. A part that is not a [Text] is printed plainly.
func T(parts ...any) Text {
	var joined Text
	for _, part := range parts {
		text, ok := part.(Text)
		if !ok {
			text = Text{{Text: fmt.Sprint(part)}}
		}
		for _, span := range text {
			if last := len(joined) - 1; last >= 0 && joined[last].Style == span.Style {
				joined[last].Text += span.Text
			} else if span.Text != "" {
				joined = append(joined, span)
			}
		}
	}
	return joined
}

// P returns a paragraph of the parts, joined as by [T].
func P(parts ...any) Paragraph { return Paragraph(T(parts...)) }

// String returns the text without its styles.
func (t Text) String() string {
	return t.render(func(s Span) string { return s.Text })
}

// render joins the spans as one format writes them.
func (t Text) render(write func(Span) string) string {
	var out strings.Builder
	for _, span := range t {
		out.WriteString(write(Span{oneLine(span.Text), span.Style}))
	}
	return out.String()
}

// oneLine blanks line breaks and other controls, which no format can take as text.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, s)
}

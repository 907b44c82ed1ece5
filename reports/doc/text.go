package doc

import (
	"fmt"
	"strings"
	"unicode"
)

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

	// The text of these is the ID of a table or a figure.
	tableRef
	figureRef
)

func (s Style) isRef() bool { return s == tableRef || s == figureRef }

// Bold returns text that stands out.
func Bold(s string) Text { return Text{{Text: s, Style: Strong}} }

// Code returns text to be typed as it stands.
func Code(s string) Text { return Text{{Text: s, Style: Typewriter}} }

// TableRef refers to the first table that has the ID, as "Table 3".
func TableRef(id string) Text { return Text{{Text: id, Style: tableRef}} }

// FigureRef refers to the first figure that has the ID, as "Figure 3".
func FigureRef(id string) Text { return Text{{Text: id, Style: figureRef}} }

// T joins parts into a text. A part that is not a [Text] is printed plainly.
func T(parts ...any) Text {
	var joined Text
	for _, part := range parts {
		text, ok := part.(Text)
		if !ok {
			text = Text{{Text: fmt.Sprint(part)}}
		}
		for _, span := range text {
			last := len(joined) - 1
			if last >= 0 && joined[last].Style == span.Style && !span.Style.isRef() {
				joined[last].Text += span.Text
			} else if span.Text != "" {
				joined = append(joined, span)
			}
		}
	}
	return joined
}

// String returns the text without its styles.
func (t Text) String() string {
	return t.render(func(s Span) string {
		switch s.Style {
		case tableRef:
			return "the report’s table " + safeID(s.Text)
		case figureRef:
			return "the report’s figure " + safeID(s.Text)
		default:
			return s.Text
		}
	})
}

// render joins the spans as one format writes them.
func (t Text) render(write func(Span) string) string {
	var out strings.Builder
	for _, span := range t {
		span.Text = oneLine(span.Text)
		out.WriteString(write(span))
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

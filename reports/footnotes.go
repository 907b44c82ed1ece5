package reports

import (
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/filter"
	"github.com/swarmbench/swarmbench/reports/doc"
	"github.com/swarmbench/swarmbench/reports/internal/present"
)

func marksOf(label string, footnotes []compare.Footnote) string {
	var marks strings.Builder
	for _, f := range footnotes {
		if slices.Contains(f.Methods, label) {
			marks.WriteString(f.Mark)
		}
	}
	return marks.String()
}

// key explains the marks of some footnotes, each after a space.
func key(footnotes []compare.Footnote) doc.Text {
	var text doc.Text
	for _, f := range footnotes {
		text = doc.T(text, " ", f.Mark, ": ", sentence(f.Text))
	}
	return text
}

// explained ends a text with the key to the marks that it holds.
func explained(text doc.Text, footnotes []compare.Footnote) doc.Text {
	return doc.T(text, key(usedIn(text.String(), footnotes)))
}

func usedIn(text string, footnotes []compare.Footnote) []compare.Footnote {
	return filter.Keep(footnotes, func(f compare.Footnote) bool { return strings.Contains(text, f.Mark) })
}

// keyed adds the key to the marks to each table and figure. It goes in their
// captions, which follow them into a paper even if the notes are left off.
func keyed(blocks []doc.Block, footnotes []compare.Footnote) []doc.Block {
	if len(footnotes) == 0 {
		return blocks
	}
	return present.Map(blocks, func(block doc.Block) doc.Block {
		switch b := block.(type) {
		case doc.Table:
			b.Caption = doc.T(b.Caption, key(usedIn(namesIn(b), footnotes)))
			return b
		case doc.Figure:
			b.Caption = doc.T(b.Caption, key(footnotes))
			return b
		}
		return block
	})
}

// namesIn joins all the text of a table that can name a method.
func namesIn(t doc.Table) string {
	titles := present.Map(t.Columns, func(c doc.Column) string { return c.Title })
	cells := present.Map(slices.Concat(t.Rows...), doc.Text.String)
	return strings.Join(slices.Concat(titles, cells), " ")
}

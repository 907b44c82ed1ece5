// Package doc is the one model of a report, with its three renderers: Markdown,
// self-contained HTML, and LaTeX.
//
// A [Document] is a list of blocks. Their text is made of spans that hold no
// markup, so each renderer escapes everything, and a name can never turn into
// anything but itself. The same document always gives the same bytes.
package doc

// A Document is a title and the blocks below it.
type Document struct {
	Title  string
	Blocks []Block
	// Appendix holds what the main part has no room for. The two link to each
	// other, and its tables and figures are numbered A1, A2 and so on.
	Appendix []Block
	// References go to references.bib.
	References []Reference
	Layout     Layout

	// Notify, if set, hears when [Document.Write] moves an earlier report aside.
	Notify func(message string)
}

// Add appends blocks to the main part.
func (d *Document) Add(blocks ...Block) { d.Blocks = append(d.Blocks, blocks...) }

// A Layout suits a document to a journal.
type Layout struct {
	// Columns is 2 for a two-column paper, and otherwise 1 or 0. It affects LaTeX.
	Columns int
	// Monochrome draws figures in black and greys.
	Monochrome bool
	// OmitNotes leaves off the notes below tables.
	OmitNotes bool
}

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

// P returns a paragraph of the parts, joined as by [T].
func P(parts ...any) Paragraph { return Paragraph(T(parts...)) }

// A List is bulleted.
type List []Text

// A Notice is a list of warnings, set off so that no reader misses them.
type Notice []Text

// A Command is one or more lines to type into a shell.
type Command string

// Contents links to the sections that follow it, in formats that have links.
type Contents struct{}

// A Figure is a drawing with a caption below it.
type Figure struct {
	ID      string // names its files and label; made safe and unique on output
	Caption Text
	Drawing Drawing
}

// A Drawing is a picture in the two formats that the renderers use. Those of a
// report also follow the document's [Layout], and bring the numbers behind them.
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

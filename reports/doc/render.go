package doc

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/swarmbench/swarmbench/internal/figure"
)

// A Format is a way to write a document.
type Format string

// The formats.
const (
	Markdown Format = "md"
	HTML     Format = "html"
	LaTeX    Format = "latex"
)

// ParseFormat reads the name of a format, in any letter case.
func ParseFormat(name string) (Format, error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "md", "markdown":
		return Markdown, nil
	case "html":
		return HTML, nil
	case "latex", "tex":
		return LaTeX, nil
	}
	return "", unknownFormat(name)
}

func unknownFormat(name string) error {
	return fmt.Errorf("unknown format %q; choose among md, html and latex", name)
}

// File returns the name of the format's main file.
func (f Format) File() string {
	if f == LaTeX {
		return "report.tex"
	}
	return "report." + string(f)
}

const (
	appendixFile     = "appendix.md"
	bibliographyFile = "references.bib"

	// signature opens every main file, in a comment.
	signature = "Written by swarmbench."
)

// Render returns the files of the document in the given formats, by their
// slash-separated paths.
//
// HTML is one file. Markdown has appendix.md, and its figures in figures/*.svg.
// LaTeX has a file to \input for each table and figure, in tables/ and figures/.
// Both have the numbers behind the figures in figures/*.csv, and references.bib.
func (d *Document) Render(formats ...Format) (map[string][]byte, error) {
	r := newRenderer(d)
	if err := r.drawFigures(formats); err != nil {
		return nil, err
	}
	for _, format := range formats {
		switch format {
		case Markdown:
			r.markdown()
			r.sharedFiles()
		case HTML:
			r.html()
		case LaTeX:
			r.latex()
			r.sharedFiles()
		default:
			return nil, unknownFormat(string(format))
		}
	}
	return r.files, r.err
}

// A renderer holds what the formats share.
type renderer struct {
	*Document
	main, appendix []*item
	targets        map[Span]*item // by the span that refers to each
	files          map[string][]byte
	err            error
}

// An item is a block in its place in the document.
type item struct {
	Block
	inAppendix bool
	id         string // safe in a path, an anchor and a LaTeX label
	kind       string // "section", "table" or "figure"; empty for other blocks
	name       string // such as "Table A3", or a heading's title
	section    string // the title of the last heading before it

	spansColumns bool // of a two-column paper; set when LaTeX is written

	// A figure, as far as the formats need it.
	svg     []byte
	printed figure.Printed
	csv     []byte
}

func (it *item) anchor() string { return it.kind + "-" + it.id }

// path is that of a table's or figure's files, without the extension.
func (it *item) path() string { return it.kind + "s/" + it.id }

// caption puts the item's name before its caption.
func (it *item) caption(text Text) Text { return T(Bold(it.name+"."), " ", text) }

func newRenderer(d *Document) *renderer {
	r := &renderer{Document: d, targets: map[Span]*item{}, files: map[string][]byte{}}
	usedAnchors := map[string]bool{}
	r.main = r.place(d.Blocks, false, usedAnchors)
	r.appendix = r.place(d.Appendix, true, usedAnchors)
	return r
}

// place names and numbers the blocks of the main part or of the appendix.
func (r *renderer) place(blocks []Block, inAppendix bool, usedAnchors map[string]bool) []*item {
	prefix := ""
	if inAppendix {
		prefix = "A"
	}
	var items []*item
	var tables, figures int
	var section string
	for _, block := range blocks {
		it := &item{Block: block, inAppendix: inAppendix, section: section}
		switch b := block.(type) {
		case Heading:
			section = b.Title
			it.name = b.Title
			it.identify("section", b.Title, usedAnchors)
		case Table:
			tables++
			it.name = fmt.Sprint("Table ", prefix, tables)
			it.identify("table", b.ID, usedAnchors)
			r.addTarget(Span{Text: oneLine(b.ID), Style: tableRef}, it)
			if r.Layout.OmitNotes {
				b.Notes = nil
				it.Block = b
			}
		case Figure:
			figures++
			it.name = fmt.Sprint("Figure ", prefix, figures)
			it.identify("figure", b.ID, usedAnchors)
			r.addTarget(Span{Text: oneLine(b.ID), Style: figureRef}, it)
		}
		items = append(items, it)
	}
	return items
}

func (it *item) identify(kind, wanted string, usedAnchors map[string]bool) {
	base := safeID(wanted)
	if base == "" {
		base = kind
	}
	it.kind, it.id = kind, base
	for n := 2; usedAnchors[it.anchor()]; n++ {
		it.id = fmt.Sprintf("%s-%d", base, n)
	}
	usedAnchors[it.anchor()] = true
}

var unsafeInID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^a-z0-9]+`) })

func safeID(name string) string {
	const longest = 80
	name = unsafeInID().ReplaceAllString(strings.ToLower(name), "-")
	return strings.Trim(name[:min(len(name), longest)], "-")
}

func (r *renderer) addTarget(ref Span, it *item) {
	if r.targets[ref] == nil {
		r.targets[ref] = it
	}
}

// target finds what a span refers to. If nothing, the rendering fails.
func (r *renderer) target(ref Span) *item {
	it := r.targets[ref]
	if it == nil {
		r.err = errors.Join(r.err, fmt.Errorf("the document refers to %s, which it lacks", Text{ref}))
		return &item{}
	}
	return it
}

// sections lists the top-level headings among items.
func sections(items []*item) []*item {
	var found []*item
	for _, it := range items {
		heading, ok := it.Block.(Heading)
		if ok && heading.Level == 1 {
			found = append(found, it)
		}
	}
	return found
}

// drawFigures encodes every figure as the formats need it, on all cores.
func (r *renderer) drawFigures(formats []Format) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, it := range slices.Concat(r.main, r.appendix) {
		f, ok := it.Block.(Figure)
		if !ok {
			continue
		}
		group.Go(func() error {
			if err := it.draw(f.Drawing, r.Layout, formats); err != nil {
				return fmt.Errorf("figure %s: %w", f.ID, err)
			}
			return nil
		})
	}
	return group.Wait()
}

func (it *item) draw(drawing Drawing, layout Layout, formats []Format) error {
	var svgErr, pdfErr, csvErr error
	own, isOwn := drawing.(figure.Figure)
	if isOwn {
		own.Monochrome = layout.Monochrome
		drawing = own
		it.csv, csvErr = encodeCSV(own.Numbers())
	}
	if slices.Contains(formats, Markdown) || slices.Contains(formats, HTML) {
		it.svg, svgErr = drawing.SVG()
	}
	switch {
	case !slices.Contains(formats, LaTeX):
	case isOwn:
		it.printed, pdfErr = own.Print(layout.Columns)
	default:
		it.printed.Pages = 1
		it.printed.PDF, pdfErr = drawing.PDF()
	}
	return errors.Join(svgErr, pdfErr, csvErr)
}

func encodeCSV(rows [][]string) ([]byte, error) {
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(rows)
	return out.Bytes(), err
}

// sharedFiles adds the files that both Markdown and LaTeX have.
func (r *renderer) sharedFiles() {
	for _, it := range slices.Concat(r.main, r.appendix) {
		if len(it.csv) > 0 {
			r.files[it.path()+".csv"] = it.csv
		}
	}
	if len(r.References) > 0 {
		r.files[bibliographyFile] = bibliography(r.References)
	}
}

// Package figure draws the pictures of a report: curves, distributions, rank
// diagrams, heat maps and clusterings.
//
// Each constructor returns a [Figure], which is drawn only when it is encoded
// as SVG, PDF or PNG. The same figure always gives the same bytes. Names are
// plain text in every format, and values that are not finite are left out.
package figure

import (
	"bytes"
	"fmt"
	"image/color"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/swarmbench/swarmbench/internal/wholefile"
)

// A Figure is a picture that can be encoded in any of the formats.
type Figure struct {
	// Monochrome draws in black and greys. Markers and dashes tell methods apart.
	Monochrome bool

	// layout returns one sheet, or several if the page is too short for it.
	layout func(page) []sheet
	// wide is set if one column of two is too narrow for the figure.
	wide    bool
	numbers func() [][]string
}

// Numbers returns the values that the figure shows, as a header and rows, ready
// for a CSV file. A clustering has none, since its points are rows of the data.
func (f Figure) Numbers() [][]string {
	if f.numbers == nil {
		return nil
	}
	return f.numbers()
}

// SVG returns the figure as an SVG element, which is also a complete file.
func (f Figure) SVG() ([]byte, error) {
	only := f.forScreen(asTyped)
	out := newSVG(screenWidth, only.height)
	only.drawOn(newCanvas(out, only.height), screenWidth)
	return out.finish(), nil
}

// PDF returns the figure as a PDF of one page, with its font embedded.
func (f Figure) PDF() ([]byte, error) {
	return encodePDF(screenWidth, []sheet{f.forScreen(inFont)})
}

// png returns the figure as an image of 200 dots per inch.
func (f Figure) png() ([]byte, error) {
	only := f.forScreen(inFont)
	image := vgimg.NewWith(vgimg.UseWH(screenWidth, only.height), vgimg.UseDPI(200))
	only.drawOn(image, screenWidth)
	var out bytes.Buffer
	_, err := vgimg.PngCanvas{Canvas: image}.WriteTo(&out)
	return out.Bytes(), err
}

func (f Figure) forScreen(spell speller) sheet {
	return f.layout(page{width: screenWidth, height: endless, monochrome: f.Monochrome, spell: spell})[0]
}

// Printed is a figure laid out for a paper.
type Printed struct {
	PDF []byte
	// Pages is more than 1 if the figure has more panels than fit on a page.
	Pages int
	// Wide is set if the figure spans both columns of a two-column paper.
	Wide bool
}

// Print lays the figure out for a paper of one or two columns. Scaled to the
// width of its column or page, it has no text under 7 pt.
func (f Figure) Print(columns int) (Printed, error) {
	p := page{width: oneColumnWidth, height: oneColumnHeight, monochrome: f.Monochrome, spell: inFont}
	wide := columns == 2 && f.wide
	if columns == 2 {
		p.width, p.height = columnWidth, twoColumnHeight
	}
	if wide {
		p.width = twoColumnWidth
	}
	sheets := f.layout(p)
	pdf, err := encodePDF(p.width, sheets)
	return Printed{PDF: pdf, Pages: len(sheets), Wide: wide}, err
}

// Save writes the figure to a file, in the format that its extension names.
func (f Figure) Save(path string) error {
	encode, err := encoderFor(path)
	if err != nil {
		return err
	}
	content, err := encode(f)
	if err != nil {
		return err
	}
	return wholefile.WriteBytes(path, content)
}

// CheckPath reports whether [Figure.Save] knows the format of path, so that a
// command can refuse it before doing any work.
func CheckPath(path string) error {
	_, err := encoderFor(path)
	return err
}

func encoderFor(path string) (func(Figure) ([]byte, error), error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		return Figure.SVG, nil
	case ".pdf":
		return Figure.PDF, nil
	case ".png":
		return Figure.png, nil
	}
	return nil, fmt.Errorf("%s: unknown picture format; end the name with .png, .svg or .pdf", path)
}

// A sheet is a part of a figure whose height is settled.
type sheet struct {
	height vg.Length
	paint  func(draw.Canvas)
}

// drawOn paints on white, so that a figure stays legible on a dark page.
func (s sheet) drawOn(target vg.Canvas, width vg.Length) {
	c := draw.NewCanvas(target, width, s.height)
	box(c, color.White, c.Min, c.Max)
	s.paint(draw.Crop(c, margin, -margin, margin, -margin))
}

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
	"os"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// width is that of every figure: the text of an A4 page with margins of an inch.
const width vg.Length = 450

// A Figure is a picture that can be encoded in any of the formats.
type Figure struct {
	// layout depends on the format, since formats spell rare letters differently.
	layout func(speller) (height vg.Length, paint func(draw.Canvas))
}

// SVG returns the figure as an SVG element, which is also a complete file.
func (f Figure) SVG() ([]byte, error) {
	height, paint := f.layout(asTyped)
	out := newSVG(height)
	fill(newCanvas(out, height), height, paint)
	return out.finish(), nil
}

// PDF returns the figure as a PDF of one page, with its font embedded.
func (f Figure) PDF() ([]byte, error) {
	height, paint := f.layout(inFont)
	out := newPDF(height)
	fill(newCanvas(out, height), height, paint)
	return out.finish()
}

// png returns the figure as an image of 200 dots per inch.
func (f Figure) png() ([]byte, error) {
	height, paint := f.layout(inFont)
	img := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(200))
	fill(img, height, paint)
	var out bytes.Buffer
	_, err := vgimg.PngCanvas{Canvas: img}.WriteTo(&out)
	return out.Bytes(), err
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
	return os.WriteFile(path, content, 0o644)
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

// fill paints on white, so that a figure stays legible on a dark page.
func fill(target vg.Canvas, height vg.Length, paint func(draw.Canvas)) {
	c := draw.NewCanvas(target, width, height)
	box(c, color.White, c.Min, c.Max)
	paint(draw.Crop(c, margin, -margin, margin, -margin))
}

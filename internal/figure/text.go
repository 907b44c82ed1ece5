package figure

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	fontSize   vg.Length = 8
	lineHeight vg.Length = 11
)

// A speller rewrites a name with the letters that a format can show.
type speller func(string) string

// asTyped suits SVG, whose viewer finds a font for any letter.
func asTyped(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, s)
}

// inFont writes the letters that the embedded font lacks as their code points.
func inFont(s string) string {
	face := font.DefaultCache.Lookup(sans(), fontSize).Face
	var out strings.Builder
	var buffer sfnt.Buffer
	for _, r := range asTyped(s) {
		glyph, err := face.GlyphIndex(&buffer, r)
		if err != nil || glyph == 0 {
			fmt.Fprintf(&out, "[%U]", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// fit spells a name, and cuts out its middle if it is wider than room. The
// ends are kept because variants of a method differ in their last option.
func (spell speller) fit(name string, room vg.Length) string {
	name = spell(name)
	letters := []rune(name)
	for keep := min(len(letters)/2, int(room)/4); keep > 0 && textWidth(name) > room; keep-- {
		name = string(letters[:keep-1]) + "…" + string(letters[len(letters)-keep:])
	}
	return name
}

// fitAll fits each name, and returns the width of the widest.
func (spell speller) fitAll(names []string, room vg.Length) (fitted []string, widest vg.Length) {
	for _, name := range names {
		name = spell.fit(name, room)
		fitted = append(fitted, name)
		widest = max(widest, textWidth(name))
	}
	return fitted, widest
}

// wrap breaks a text into lines, after its separators.
func (spell speller) wrap(text, separator string, room vg.Length) []string {
	var lines []string
	for _, part := range strings.SplitAfter(text, separator) {
		part = spell.fit(part, room)
		last := len(lines) - 1
		if last >= 0 && textWidth(lines[last]+part) <= room {
			lines[last] += part
		} else if part != "" {
			lines = append(lines, part)
		}
	}
	return lines
}

func sans() font.Font { return font.Font{Typeface: "Liberation", Variant: "Sans", Size: fontSize} }

func textStyle() text.Style {
	return text.Style{Color: color.Black, Font: sans(), Handler: plot.DefaultTextHandler}
}

// textWidth allows a full square for East Asian letters, which the font lacks.
func textWidth(s string) vg.Length {
	const firstEastAsian = 0x2E80
	w := textStyle().Width(s)
	for _, r := range s {
		if r >= firstEastAsian {
			w += fontSize / 4
		}
	}
	return w
}

// write puts a line of text with its middle at the height of at.
func write(c draw.Canvas, ink color.Color, at vg.Point, align text.XAlignment, s string) {
	c.SetColor(ink)
	at = vg.Point{X: at.X + vg.Length(align)*textWidth(s), Y: at.Y - 0.33*fontSize}
	c.FillString(font.DefaultCache.Lookup(sans(), fontSize), at, s)
}

// writeLines centres lines of text at the top of c.
func writeLines(c draw.Canvas, lines []string) {
	for i, line := range lines {
		y := c.Max.Y - (vg.Length(i)+0.4)*lineHeight
		write(c, color.Black, vg.Point{X: c.Center().X, Y: y}, draw.XCenter, strings.TrimSpace(line))
	}
}

// writeUpwards centres a line of text on a point, turned to read upwards.
func writeUpwards(c draw.Canvas, at vg.Point, s string) {
	c.Push()
	c.Rotate(math.Pi / 2)
	write(c, color.Black, vg.Point{X: at.Y, Y: -at.X}, draw.XCenter, s)
	c.Pop()
}

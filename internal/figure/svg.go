package figure

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot/vg"
)

// svg writes relative coordinates, and joins successive strokes of one pen
// into one path.
type svg struct {
	out  bytes.Buffer
	open string // the attributes of the path being written
	at   spot
}

func newSVG(width, height vg.Length) *svg {
	s := &svg{}
	const zoom = 1.6 // CSS pixels to a point, at which labels match a page's text
	const opening = `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0f %.1f" ` +
		`font-family="Liberation Sans,Arial,Helvetica,sans-serif" font-size="%g" ` +
		`stroke-linecap="round" stroke-linejoin="round">` + "\n"
	fmt.Fprintf(&s.out, opening, width*zoom, height*zoom, width, height, fontSize)
	return s
}

func (s *svg) finish() []byte {
	s.closePath()
	s.out.WriteString("</svg>\n")
	return s.out.Bytes()
}

func (s *svg) lines(p pen, lines [][]spot) {
	// Overlapping fills of one path would cancel or merge, so each is its own.
	attributes := svgAttributes(p)
	if attributes != s.open || p.width == 0 {
		s.closePath()
		s.open, s.at = attributes, spot{}
		fmt.Fprintf(&s.out, `<path %s d="`, attributes)
	}
	for _, line := range lines {
		for i, to := range line {
			dx, dy := tenths(to.x-s.at.x), tenths(to.y-s.at.y)
			gap := " "
			if dy[0] == '-' {
				gap = ""
			}
			switch {
			case i == 0:
				s.out.WriteString("m" + dx + gap + dy)
			case to.y == s.at.y:
				s.out.WriteString("h" + dx)
			case to.x == s.at.x:
				s.out.WriteString("v" + dy)
			default:
				s.out.WriteString("l" + dx + gap + dy)
			}
			s.at = to
		}
	}
}

func (s *svg) text(c color.NRGBA, at spot, degrees float64, text string) {
	s.closePath()
	x, y := tenths(at.x), tenths(at.y)
	fmt.Fprintf(&s.out, `<text x="%s" y="%s"`, x, y)
	if c != (color.NRGBA{A: 255}) {
		fmt.Fprintf(&s.out, ` fill="%s"`, hex(c))
	}
	if degrees != 0 {
		fmt.Fprintf(&s.out, ` transform="rotate(%g %s %s)"`, -degrees, x, y)
	}
	// A set length keeps the layout where the viewer's font is wider than ours.
	if strings.ContainsFunc(text, unicode.IsLetter) {
		fmt.Fprintf(&s.out, ` textLength="%.0f" lengthAdjust="spacingAndGlyphs"`, textWidth(text))
	}
	fmt.Fprintf(&s.out, ">%s</text>\n", html.EscapeString(text))
}

func (s *svg) closePath() {
	if s.open != "" {
		s.out.WriteString("\"/>\n")
		s.open = ""
	}
}

func svgAttributes(p pen) string {
	attributes := fmt.Sprintf(`fill="%s"`, hex(p.color))
	if p.width > 0 {
		attributes = fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%.3g"`, hex(p.color), p.width)
	}
	if len(p.dashes) > 0 {
		attributes += fmt.Sprintf(` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(p.dashes), "[]"))
	}
	if p.color.A < 255 {
		attributes += fmt.Sprintf(` opacity="%.2f"`, float64(p.color.A)/255)
	}
	return attributes
}

func hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func tenths(n int) string { return strconv.FormatFloat(float64(n)/10, 'f', -1, 64) }

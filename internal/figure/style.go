package figure

import (
	"hash/fnv"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Style is the colour, dashes and marker of a method. No two of the first 42
// have the same colour or the same marker, and later ones pair them afresh.
type Style int

// reserved gives each built-in method its colour and, by its place here, its
// marker and dashes. Add to the end, so that the others stay put. The first
// eight colours are Okabe and Ito's for colour-blind readers, with a darker
// yellow. The rest were picked to lie far from each other in the Oklab space.
// Methods that share a row belong to different tasks, and so never meet.
var reserved = [...]struct {
	methods []string
	color   uint32
}{
	{methods: []string{"pso-km", "mpso"}, color: 0x0072b2},
	{methods: []string{"sopsc", "importance"}, color: 0xe69f00},
	{methods: []string{"khm", "entropy"}, color: 0x009e73},
	{methods: []string{"psokhm"}, color: 0xcc79a7},
	{methods: []string{"abc-pso-khm", "md"}, color: 0xd55e00},
	{methods: []string{"kmeanspp"}, color: 0x56b4e9},
	{methods: []string{"guided-swap", "min-cuts"}, color: 0x000000},
	{methods: []string{"kmeans"}, color: 0x999933},
	{methods: []string{"pso"}, color: 0x770066},
	{methods: []string{"abc"}, color: 0x554400},
	{methods: []string{"descent"}, color: 0x334466},
	{methods: []string{"gwo"}, color: 0x9966ff},
	{methods: []string{"woa"}, color: 0x33cc22},
	{methods: []string{"sca"}, color: 0xff8866},
	{methods: []string{"hho"}, color: 0x77cc99},
	{methods: []string{"de"}, color: 0x990000},
	{methods: []string{"l-shade"}, color: 0xff77ff},
	{methods: []string{"ga"}, color: 0x778899},
	{methods: []string{"cma-es"}, color: 0xbbbb00},
	{methods: []string{"fcm"}, color: 0x664499},
	{methods: []string{"hg-means"}, color: 0x007700},
	{methods: []string{"breathing"}, color: 0xbb99ff},
	{methods: []string{"hartigan"}, color: 0xaa7766},
	{methods: []string{"random-swap"}, color: 0xcc55cc},
	{methods: []string{"gsakhm"}, color: 0x663344},
	{methods: []string{"random-search"}, color: 0xccaa99},
	{color: 0x0044aa},
	{color: 0xff55bb},
}

// openColors are for all other methods. Their styles follow the reserved ones.
var openColors = [...]uint32{
	0xcc0077, 0x4400bb, 0xff4466, 0x886600, 0x226655, 0x3366ff, 0xcc2233,
	0x9922bb, 0x449900, 0x7788dd, 0x885566, 0x00b8b8, 0xff7700, 0x5f5f5f,
}

const (
	firstOpen      = Style(len(reserved))
	openStyles     = Style(len(openColors))
	distinctStyles = firstOpen + openStyles
)

// Styles gives each method a style of its own. A built-in method has the same
// one in every report. So does any other, by the hash of its name, unless it
// meets a method whose name hashes alike: the later in the alphabet then moves.
func Styles(methods []string) map[string]Style {
	assigned := make(map[string]Style, len(methods))
	taken := map[Style]bool{}
	var displaced []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(methods))) {
		style := usualStyle(name)
		if taken[style] {
			displaced = append(displaced, name)
			continue
		}
		assigned[name] = style
		taken[style] = true
	}
	for _, name := range displaced {
		style := freeStyle(name, taken)
		assigned[name] = style
		taken[style] = true
	}
	return assigned
}

func usualStyle(name string) Style {
	for i, row := range reserved {
		if slices.Contains(row.methods, name) {
			return Style(i)
		}
	}
	return firstOpen + hash(name)
}

// freeStyle prefers the open styles, and then those of methods that are absent.
func freeStyle(name string, taken map[Style]bool) Style {
	for i := range openStyles {
		style := firstOpen + (hash(name)+i)%openStyles
		if !taken[style] {
			return style
		}
	}
	style := Style(0)
	for taken[style] {
		style++
	}
	return style
}

// hash picks one of the open styles, counting from 0.
func hash(name string) Style {
	h := fnv.New32a()
	_, _ = h.Write([]byte(name)) // it never fails
	return Style(h.Sum32() % uint32(openStyles))
}

// A look is a style as one page shows it.
type look struct {
	color  color.NRGBA
	dashes []vg.Length
	marker marker
	// heavy doubles the width of its curves.
	heavy bool
}

var dashPatterns = [][]vg.Length{nil, {4, 2.5}, {0.1, 2}, {5, 2, 0.1, 2}, {2, 2}}

func (p page) look(s Style) look {
	i := s % distinctStyles
	l := look{
		dashes: dashPatterns[int(s)%len(dashPatterns)],
		marker: markerNumber(int((s + s/distinctStyles) % distinctStyles)),
	}
	const colorBlindSafe = 8                         // the styles whose colours alone tell them apart
	usersOwn := s >= firstOpen && s < distinctStyles // which a paper is about
	switch {
	case p.monochrome:
		greys := []uint32{0x000000, 0x707070}
		l.color = rgb(greys[s%2])
		l.heavy = usersOwn // or it would share its line with some rival
		return l
	case i < firstOpen:
		l.color = rgb(reserved[i].color)
	default:
		l.color = rgb(openColors[i-firstOpen])
	}
	if s < colorBlindSafe || usersOwn {
		l.dashes = nil
	}
	return l
}

func (l look) line(width vg.Length) draw.LineStyle {
	if l.heavy {
		width *= 2
	}
	return draw.LineStyle{Color: l.color, Width: width, Dashes: l.dashes}
}

func (l look) solidLine(width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: l.color, Width: width}
}

func (l look) mark(c draw.Canvas, radius vg.Length, points ...vg.Point) {
	for _, at := range points {
		l.marker.draw(c, l.color, at, radius)
	}
}

func rgb(v uint32) color.NRGBA {
	return color.NRGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255}
}

func faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

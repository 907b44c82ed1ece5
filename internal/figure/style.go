package figure

import (
	"hash/fnv"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Style is the colour, dashes and marker of a method. The eight colours are
// Okabe and Ito's for colour-blind readers, with a darker yellow that shows on
// white. Styles of the same colour differ in dashes and marker.
type Style int

const (
	colours = 8
	styles  = 4 * colours
)

// Styles gives each method its style. A built-in method has the same one in
// every report. Any other takes the style that its name hashes to, or the next
// one that keeps it apart from the methods beside it.
func Styles(methods []string) map[string]Style {
	builtIn := [][]string{
		{"pso-km", "sopsc", "khm", "psokhm", "abc-pso-khm", "kmeanspp", "guided-swap", "kmeans",
			"hg-means", "breathing", "hartigan", "random-swap", "gsakhm", "abc", "random-search", "pso"},
		{"mpso", "importance", "entropy", "ga", "md", "", "min-cuts"},
	}
	assigned := make(map[string]Style, len(methods))
	var styleUses [styles]int
	var colourUses [colours]int
	take := func(name string, s Style) {
		assigned[name] = s
		styleUses[s]++
		colourUses[s%colours]++
	}
	for _, name := range methods {
		for _, task := range builtIn {
			if i := slices.Index(task, name); i >= 0 {
				take(name, Style(i))
			}
		}
	}
	for _, name := range slices.Sorted(slices.Values(methods)) {
		if _, ok := assigned[name]; ok {
			continue
		}
		hash := fnv.New32a()
		_, _ = hash.Write([]byte(name))
		crowding := func(s Style) int { return styleUses[s]*len(methods) + colourUses[s%colours] }
		first := Style(hash.Sum32() % colours)
		best := first
		for i := range Style(styles) {
			if s := i/colours*colours + (first+i)%colours; crowding(s) < crowding(best) {
				best = s
			}
		}
		take(name, best)
	}
	return assigned
}

func (s Style) color() color.NRGBA {
	return rgb([colours]uint32{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9, 0x000000, 0x999933}[s%colours])
}

func (s Style) line() draw.LineStyle {
	dashes := [][]vg.Length{nil, {4, 3}, {0.1, 2.5}, {5, 2.5, 0.1, 2.5}}[s/colours%4]
	return draw.LineStyle{Color: s.color(), Width: 1.3, Dashes: dashes}
}

// mark draws the style's marker, a regular polygon, at each point.
func (s Style) mark(c draw.Canvas, radius vg.Length, points ...vg.Point) {
	shape := [...]struct{ corners, turn, size float64 }{
		{}, {4, 0.125, 1.2}, {3, 0.25, 1.35}, {4, 0, 1.3}, {3, 0.75, 1.35},
	}[(s%colours+s/colours)%5]
	if shape.corners == 0 {
		dots(c, s.color(), radius, points)
		return
	}
	var path vg.Path
	for _, p := range points {
		for i := range int(shape.corners) {
			sin, cos := math.Sincos(2 * math.Pi * (shape.turn + float64(i)/shape.corners))
			corner := p.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius * vg.Length(shape.size)))
			if i == 0 {
				path.Move(corner)
			} else {
				path.Line(corner)
			}
		}
		path.Close()
	}
	c.SetColor(s.color())
	c.Fill(path)
}

func rgb(v uint32) color.NRGBA {
	return color.NRGBA{R: uint8(v >> 16), G: uint8(v >> 8), B: uint8(v), A: 255}
}

func faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

package figure

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A key is one entry of a legend.
type key struct {
	name  string
	style Style
}

// What a legend shows beside each name.
type keyKind int

const (
	lineAndMarker keyKind = iota
	markerOnly
)

// legend returns a block of keys to go above a plot, where it hides no data.
// A lone key with no name needs none.
func (p page) legend(keys []key, kind keyKind, room vg.Length) sheet {
	if len(keys) == 0 || len(keys) == 1 && keys[0].name == "" {
		return sheet{paint: func(draw.Canvas) {}}
	}
	const longestName, nameGap vg.Length = 190, 8
	symbolWidth := vg.Length(24)
	if kind == markerOnly {
		symbolWidth = 12
	}
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.name
	}
	names, _ = p.spell.fitAll(names, min(longestName, room-symbolWidth-nameGap))

	// edges returns where each column starts, and where the last one ends.
	edges := func(columns int) []vg.Length {
		widths := make([]vg.Length, columns)
		for i, name := range names {
			widths[i%columns] = max(widths[i%columns], symbolWidth+textWidth(name)+nameGap)
		}
		edges := []vg.Length{0}
		for i, width := range widths {
			edges = append(edges, edges[i]+width)
		}
		return edges
	}
	rows, columns := 1, len(keys)
	for columns > 1 && edges(columns)[columns]-nameGap > room {
		rows++
		columns = rowsFor(len(keys), rows)
	}
	starts := edges(columns)

	paint := func(c draw.Canvas) {
		left := c.Center().X - (starts[columns]-nameGap)/2
		for i, k := range keys {
			x := left + starts[i%columns]
			y := c.Max.Y - (vg.Length(i/columns)+0.5)*lineHeight
			end := x + symbolWidth - 4
			look := p.look(k.style)
			if kind == lineAndMarker {
				stroke(c, look.line(largePlot.line), vg.Point{X: x, Y: y}, vg.Point{X: end, Y: y})
			}
			look.mark(c, 2.5, vg.Point{X: (x + end) / 2, Y: y})
			write(c, color.Black, vg.Point{X: x + symbolWidth, Y: y}, draw.XLeft, names[i])
		}
	}
	return sheet{height: vg.Length(rows)*lineHeight + 6, paint: paint}
}

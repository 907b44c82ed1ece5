package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Series is one curve, with X in rising order.
type Series struct {
	Name      string // for the legend; a lone curve needs none
	Style     Style
	X, Y      []float64
	Low, High []float64 // the edges of a band around Y, or nil
	// Steps holds each Y until the next X, instead of joining marked points.
	Steps bool
}

// Curves draws series against common axes. More bands than the eye can follow
// are spread over several panels with the same ranges.
func Curves(x, y Axis, series ...Series) Figure {
	const mostBands, bandsInPanel = 6, 4
	panels, columns := [][]Series{series}, 1
	if len(series) > mostBands && series[0].Low != nil {
		count := rowsFor(len(series), bandsInPanel)
		panels = slices.Collect(slices.Chunk(series, rowsFor(len(series), count)))
		columns = 2
	}
	layout := func(p page) []sheet {
		across, up := fitSeries(p, x, y, series)
		width := panelWidth(p.inner(), columns)
		legends := make([]sheet, len(panels))
		var legendHeight vg.Length
		for i, panel := range panels {
			legends[i] = p.legend(seriesKeys(panel), lineAndMarker, width)
			legendHeight = max(legendHeight, legends[i].height)
		}
		paintPanel := func(i int, c draw.Canvas) {
			legends[i].paint(c)
			frame(draw.Crop(c, 0, 0, 0, -legendHeight), across, up, func(c draw.Canvas, at locator) {
				p.drawSeries(c, panels[i], at.ofValues(across, up), largePlot)
			})
		}
		plotHeight := min(180, 0.65*width)
		return p.sheets(grid{
			panels: len(panels), columns: columns, panelHeight: plotHeight + legendHeight, paintPanel: paintPanel,
		})
	}
	numbers := func() [][]string { return seriesNumbers(x, y, series, hasBands(series)) }
	return Figure{layout: layout, wide: columns > 1, numbers: numbers}
}

func fitSeries(p page, x, y Axis, series []Series) (across, up ruler) {
	var xs, ys [][]float64
	for _, s := range series {
		xs = append(xs, s.X)
		ys = append(ys, s.Y, s.Low, s.High)
	}
	return x.fit(p, xs...), y.fit(p, ys...)
}

func seriesKeys(series []Series) []key {
	keys := make([]key, len(series))
	for i, s := range series {
		keys[i] = key{name: s.Name, style: s.Style}
	}
	return keys
}

func hasBands(series []Series) bool {
	return slices.ContainsFunc(series, func(s Series) bool { return s.Low != nil })
}

func seriesNumbers(x, y Axis, series []Series, bands bool) [][]string {
	header := textCells("curve", x.heading("x"), y.heading("y"))
	if bands {
		header = append(header, "band low", "band high")
	}
	rows := [][]string{header}
	for _, s := range series {
		for i := range s.X {
			row := append(textCells(s.Name), x.cell(s.X[i]), numberCell(s.Y[i]))
			if s.Low != nil {
				row = append(row, numberCell(s.Low[i]), numberCell(s.High[i]))
			} else if bands {
				row = append(row, "", "")
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// A weight is how boldly curves are drawn.
type weight struct {
	line, marker vg.Length
	markers      int // on a curve that has too many points to mark them all
}

var (
	largePlot = weight{line: 1.2, marker: 2.3, markers: 4}
	smallPlot = weight{line: 0.8, marker: 2, markers: 2}
)

func (p page) drawSeries(c draw.Canvas, series []Series, at locator, w weight) {
	for _, s := range series {
		if s.Low != nil {
			upper := s.path(s.High, at)
			slices.Reverse(upper)
			c.FillPolygon(faded(p.look(s.Style).color, 36), append(s.path(s.Low, at), upper...))
		}
	}
	for _, s := range series {
		stroke(c, p.look(s.Style).line(w.line), s.path(s.Y, at)...)
	}
	for i, s := range series {
		// Markers are staggered, so that curves which coincide all stay visible.
		phase := float64(i) / float64(len(series))
		p.look(s.Style).mark(c, w.marker, s.marked(at, w.markers, phase)...)
	}
}

// marked returns the points that get a marker: all of a short series, or some
// at even distances across the page. The phase, from 0 to 1, shifts those.
func (s Series) marked(at locator, count int, phase float64) []vg.Point {
	const mostMarked = 40
	line := s.path(s.Y, at)
	if len(line) < 2 || !s.Steps && len(line) <= mostMarked {
		return line
	}
	left, right := line[0].X, line[len(line)-1].X
	marks := make([]vg.Point, count)
	for i := range marks {
		x := right - (right-left)*vg.Length((float64(i)+phase)/float64(count))
		marks[i] = pointAt(line, x)
	}
	return marks
}

// pointAt returns the last point of a line that lies at x.
func pointAt(line []vg.Point, x vg.Length) vg.Point {
	next := slices.IndexFunc(line, func(p vg.Point) bool { return p.X > x })
	if next <= 0 {
		return line[len(line)-1]
	}
	from, to := line[next-1], line[next]
	return from.Add(to.Sub(from).Scale((x - from.X) / (to.X - from.X)))
}

// path returns the line through X and the given heights.
func (s Series) path(ys []float64, at locator) []vg.Point {
	var points []vg.Point
	for i, y := range ys {
		if !finite(s.X[i], y) {
			continue
		}
		p := at(s.X[i], y)
		if s.Steps && len(points) > 0 {
			points = append(points, vg.Point{X: p.X, Y: points[len(points)-1].Y})
		}
		points = append(points, p)
	}
	return points
}

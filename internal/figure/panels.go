package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/swarmbench/swarmbench/internal/distinct"
)

// A CurvePanel is the curves of one data set.
type CurvePanel struct {
	Title  string
	Series []Series
}

// CurveGrid draws a grid of panels under one legend. Each has ranges of its own.
func CurveGrid(x, y Axis, panels ...CurvePanel) Figure {
	var all []Series
	titles := make([]string, len(panels))
	for i, panel := range panels {
		all = append(all, panel.Series...)
		titles[i] = panel.Title
	}
	layout := func(p page) []sheet {
		plots := make([]titledPlot, len(panels))
		for i, panel := range panels {
			across, up := fitSeries(p, x, y, panel.Series)
			paint := func(c draw.Canvas, at locator) {
				p.drawSeries(c, panel.Series, at.ofValues(across, up), smallPlot)
			}
			plots[i] = titledPlot{title: panel.Title, across: across, up: up, paint: paint}
		}
		const narrowestPlot = 80
		legend := p.legend(distinct.Of(seriesKeys(all)), lineAndMarker, p.inner())
		return p.plotGrid(plots, legend, narrowestPlot)
	}
	numbers := func() [][]string {
		tables := make([][][]string, len(panels))
		bands := hasBands(all)
		for i, panel := range panels {
			tables[i] = seriesNumbers(x, y, panel.Series, bands)
		}
		return inPanels(titles, tables)
	}
	return Figure{layout: layout, wide: len(panels) > 2, numbers: numbers}
}

// A titledPlot is one panel of a grid.
type titledPlot struct {
	title      string
	across, up ruler
	paint      painter
	// below is room under the axes, in which paint may draw.
	below vg.Length
}

// plotGrid lays out plots whose axes have the same labels, and writes those
// once. It takes as many columns as leave each plot its narrowest width.
func (p page) plotGrid(plots []titledPlot, legend sheet, narrowest vg.Length) []sheet {
	if len(plots) == 0 {
		return p.sheets(grid{columns: 1})
	}
	var tickRoom vg.Length
	for _, plot := range plots {
		tickRoom = max(tickRoom, plot.up.widestTick())
	}
	room := p.inner() - lineHeight
	const mostColumns = 4
	columns := max(1, min(mostColumns, int((room+columnGap)/(narrowest+tickRoom+columnGap))))
	rows := rowsFor(len(plots), columns)
	columns = rowsFor(len(plots), rows)

	g := grid{panels: len(plots), columns: columns, header: legend, sideLabel: plots[0].up.label}
	if plots[0].across.label != "" {
		g.footer = footnote(plots[0].across.label)
	}
	// Panels are squeezed, up to a point, to keep the figure on one page.
	const tallest, shortest vg.Length = 160, 76
	g.panelHeight = min(tallest, 0.85*panelWidth(room, columns))
	squeezed := p.roomForRows(g)/vg.Length(rows) - rowGap - tolerance
	if squeezed >= shortest {
		g.panelHeight = min(g.panelHeight, squeezed)
	}
	g.paintPanel = func(i int, c draw.Canvas) { p.drawTitled(c, plots[i], tickRoom) }
	return p.sheets(g)
}

// drawTitled leaves tickRoom to the left of the axes, so that panels line up.
func (p page) drawTitled(c draw.Canvas, plot titledPlot, tickRoom vg.Length) {
	above := draw.Crop(c, tickRoom, 0, 0, 0)
	writeLines(above, []string{p.spell.fit(plot.title, above.Size().X)})
	plot.across.label, plot.up.label = "", ""
	c = draw.Crop(c, tickRoom-plot.up.widestTick(), 0, plot.below, -lineHeight)
	frame(c, plot.across, plot.up, plot.paint)
}

// A BoxPanel is the samples of one data set.
type BoxPanel struct {
	Title   string
	Samples []Sample
}

// BoxGrid draws a grid of box plots under one legend. A method has the same
// place in every panel, with its marker below its box. Whiskers reach the last
// values within 1.5 times the box's length, and values beyond them are dots.
func BoxGrid(y Axis, panels ...BoxPanel) Figure {
	var keys []key
	titles := make([]string, len(panels))
	for i, panel := range panels {
		titles[i] = panel.Title
		for _, s := range panel.Samples {
			keys = append(keys, key{name: s.Name, style: s.Style})
		}
	}
	keys = distinct.Of(keys)
	layout := func(p page) []sheet {
		plots := make([]titledPlot, len(panels))
		for i, panel := range panels {
			plots[i] = p.boxPlots(y, panel, keys)
		}
		const narrowestBox, narrowestPlot vg.Length = 6.2, 60
		narrowest := max(narrowestPlot, narrowestBox*vg.Length(len(keys)))
		return p.plotGrid(plots, p.legend(keys, markerOnly, p.inner()), narrowest)
	}
	numbers := func() [][]string {
		tables := make([][][]string, len(panels))
		for i, panel := range panels {
			tables[i] = sampleNumbers(y, panel.Samples)
		}
		return inPanels(titles, tables)
	}
	const mostInColumn = 30
	return Figure{layout: layout, wide: len(panels) > 2 || len(keys) > mostInColumn, numbers: numbers}
}

func (p page) boxPlots(y Axis, panel BoxPanel, keys []key) titledPlot {
	const markerRoom vg.Length = 8
	across := ruler{min: -0.6, max: float64(len(keys)) - 0.4}
	up := y.fit(p, sampleValues(panel.Samples)...)
	paint := func(c draw.Canvas, at locator) {
		for _, s := range panel.Samples {
			middle := float64(slices.Index(keys, key{name: s.Name, style: s.Style}))
			look := p.look(s.Style)
			s.drawBox(c, look, func(offset, v float64) vg.Point { return at(middle+offset, up.place(v)) })
			look.mark(c, smallPlot.marker, vg.Point{X: at(middle, 0).X, Y: c.Min.Y - markerRoom/2 - 1})
		}
	}
	return titledPlot{title: panel.Title, across: across, up: up, paint: paint, below: markerRoom}
}

// drawBox draws an upright box plot. Its locator takes an offset from the
// middle of the box, in steps from one box to the next, and a value.
func (s Sample) drawBox(c draw.Canvas, look look, at locator) {
	if !finite(s.Low, s.Median, s.High) {
		// Most runs failed. Those that did not are still shown.
		dots(c, look.color, outlierRadius, placeAll(s.finiteValues(), at))
		return
	}
	const halfWidth = 0.36
	thin := look.solidLine(0.5)
	lowest, highest, outliers := s.whiskers()
	stroke(c, thin, at(0, lowest), at(0, s.Low))
	stroke(c, thin, at(0, highest), at(0, s.High))
	for _, end := range []float64{lowest, highest} {
		stroke(c, thin, at(-halfWidth/2, end), at(halfWidth/2, end))
	}
	box(c, faded(look.color, 70), at(-halfWidth, s.Low), at(halfWidth, s.High))
	outline(c, thin, at(-halfWidth, s.Low), at(halfWidth, s.High))
	stroke(c, look.solidLine(1.2), at(-halfWidth, s.Median), at(halfWidth, s.Median))
	dots(c, look.color, outlierRadius, placeAll(outliers, at))
}

const outlierRadius vg.Length = 0.8

func placeAll(values []float64, at locator) []vg.Point {
	points := make([]vg.Point, len(values))
	for i, v := range values {
		points[i] = at(0, v)
	}
	return points
}

// whiskers follows Tukey's rule.
func (s Sample) whiskers() (lowest, highest float64, outliers []float64) {
	reach := 1.5 * (s.High - s.Low)
	lowest, highest = s.Low, s.High
	for _, v := range s.finiteValues() {
		if v < s.Low-reach || v > s.High+reach {
			outliers = append(outliers, v)
			continue
		}
		lowest = min(lowest, v)
		highest = max(highest, v)
	}
	return lowest, highest, outliers
}

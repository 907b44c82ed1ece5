package figure

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The sizes at which figures are drawn, in points. LaTeX scales a figure to its
// column or page, so each size is the largest at which text of 8 pt stays above
// 7 pt in the narrowest usual class. For one column that is article or
// elsarticle, with text of 345 by 550 pt. For two it is elsarticle's 3p, with
// 468 by 622 pt in columns of 222 pt. The heights leave 15% for the caption.
const (
	oneColumnWidth  vg.Length = 390
	oneColumnHeight vg.Length = 525
	columnWidth     vg.Length = 250
	twoColumnWidth  vg.Length = 520
	twoColumnHeight vg.Length = 585

	screenWidth vg.Length = 450
	endless     vg.Length = 1e9

	margin vg.Length = 5
)

// A page is what a figure is laid out for.
type page struct {
	width, height vg.Length
	monochrome    bool
	spell         speller
}

// inner returns the width inside the margins.
func (p page) inner() vg.Length { return p.width - 2*margin }

// A grid is panels of one size, filled row by row, between a header and a
// footer. Either of those may be the zero sheet.
type grid struct {
	panels, columns int
	panelHeight     vg.Length
	paintPanel      func(i int, c draw.Canvas)
	header, footer  sheet
	// sideLabel runs up the left of all the panels.
	sideLabel string
}

const (
	columnGap vg.Length = 8
	rowGap    vg.Length = 6
)

// roomForRows returns the height that a page leaves for the rows of a grid.
func (p page) roomForRows(g grid) vg.Length {
	return p.height - 2*margin - g.header.height - g.footer.height + rowGap
}

// sheets deals the rows of a grid evenly to as few sheets as the page allows.
// Each sheet has the header and the footer.
func (p page) sheets(g grid) []sheet {
	rows := rowsFor(g.panels, g.columns)
	rowsThatFit := max(1, int(p.roomForRows(g)/(g.panelHeight+rowGap)))
	rowsEach := rowsFor(rows, rowsFor(rows, rowsThatFit))
	var sheets []sheet
	for first := 0; first < rows; first += rowsEach {
		sheets = append(sheets, g.sheet(first, min(rowsEach, rows-first)))
	}
	return sheets
}

func (g grid) sheet(firstRow, rows int) sheet {
	paint := func(c draw.Canvas) {
		if g.header.paint != nil {
			g.header.paint(draw.Crop(c, 0, 0, c.Size().Y-g.header.height, 0))
		}
		if g.footer.paint != nil {
			g.footer.paint(draw.Crop(c, 0, 0, 0, g.footer.height-c.Size().Y))
		}
		c = draw.Crop(c, 0, 0, g.footer.height, -g.header.height)
		if g.sideLabel != "" {
			writeUpwards(c, vg.Point{X: c.Min.X + fontSize/2, Y: c.Center().Y}, g.sideLabel)
			c = draw.Crop(c, lineHeight, 0, 0, 0)
		}
		tiles := draw.Tiles{Rows: rows, Cols: g.columns, PadX: columnGap, PadY: rowGap}
		first := firstRow * g.columns
		for i := range min(rows*g.columns, g.panels-first) {
			g.paintPanel(first+i, tiles.At(c, i%g.columns, i/g.columns))
		}
	}
	rowsHeight := vg.Length(rows)*(g.panelHeight+rowGap) - rowGap
	return sheet{height: rowsHeight + g.header.height + g.footer.height + 2*margin, paint: paint}
}

func rowsFor(cells, columns int) int { return max(1, (cells+columns-1)/columns) }

// panelWidth returns the width of each of so many columns within room.
func panelWidth(room vg.Length, columns int) vg.Length {
	return (room+columnGap)/vg.Length(columns) - columnGap
}

// footnote returns a footer of centred lines.
func footnote(lines ...string) sheet {
	return sheet{
		height: vg.Length(len(lines))*lineHeight + 2,
		paint:  func(c draw.Canvas) { writeLines(draw.Crop(c, 0, 0, 0, -4), lines) },
	}
}

// rowHeight returns the height of each row of a chart that has a row for each
// method: the preferred one, or less if the page is too short for that.
func (p page) rowHeight(rows int, preferred vg.Length) vg.Length {
	return max(fontSize, min(preferred, (p.height-axisRoom)/vg.Length(rows)))
}

// axisRoom is the height of a horizontal axis with its label, and the margins.
const axisRoom vg.Length = 42

package doc

import (
	"strings"
)

// A table is set in 8 pt, and LaTeX shrinks it if it is wider than its place.
// This file measures it, so that it never shrinks below 7 pt in the usual classes.
// All lengths are in points.
const (
	tableFontSize = 8.0
	mostShrinking = 7.1 / tableFontSize
)

// A place is the room that a class has for a table.
type place struct {
	width, height float64
	captionSize   float64 // of the font
	spansColumns  bool
	// oneOfTwo marks a column, where a cramped table had better span both.
	oneOfTwo bool
}

// widest returns the greatest width that a table may have before it is shrunk.
func (p place) widest() float64 { return p.width / mostShrinking }

// A class is the places of a LaTeX class, from narrow to wide.
type class []place

func (c class) widest() place { return c[len(c)-1] }

// classesFor returns the smallest usual class of so many columns, and a larger.
func classesFor(columns int) (small, large class) {
	if columns == 2 {
		// elsarticle's 3p, and the least of IEEEtran and elsarticle's 5p.
		return twoColumns(222, 468, 622), twoColumns(250, 515, 672)
	}
	// Plain article or elsarticle, and margins of an inch or 3p in one column.
	return class{{width: 345, height: 550, captionSize: 12}}, class{{width: 450, height: 622, captionSize: 12}}
}

func twoColumns(columnWidth, textWidth, height float64) class {
	const captionSize = 9
	return class{
		{width: columnWidth, height: height, captionSize: captionSize, oneOfTwo: true},
		{width: textWidth, height: height, captionSize: captionSize, spansColumns: true},
	}
}

// A density is how closely a table is set.
type density struct {
	lineHeight, columnGap float64
	scale                 float64 // of the whole, whatever its width
}

var (
	ordinary = density{lineHeight: 9, columnGap: 7, scale: 1}
	dense    = density{lineHeight: 8.5, columnGap: 5, scale: mostShrinking}
)

// width returns that of columns side by side.
func (d density) width(columns []float64) float64 {
	total := -d.columnGap
	for _, width := range columns {
		total += width + d.columnGap
	}
	return total
}

// A fit is a table with its columns measured.
type fit struct {
	Table
	density
	widths   []float64
	wrapped  []bool     // the columns whose cells may take several lines
	headings [][]string // the lines of each column's title
}

// A tightness says how hard a table is squeezed.
type tightness struct {
	// A column wraps if it is wider than this.
	prose, names float64
	// A title takes several lines if it is wider than its cells and than this.
	title float64
}

var (
	loose = tightness{prose: 130, names: 170, title: 170}
	snug  = tightness{prose: 130, names: 170, title: 45}
	tight = tightness{prose: 80, names: 100, title: 30}
)

// fitTable chooses the narrowest place that a table fits. If there is none, it
// returns the widest, and the table must be split.
func fitTable(t Table, c class, d density) (fit, place) {
	for _, p := range c {
		choices := []tightness{loose, snug, tight}
		if p.oneOfTwo {
			choices = []tightness{loose, snug}
		}
		for _, squeeze := range choices {
			f := measure(t, d, squeeze)
			if f.width(f.widths) <= p.width {
				return f, p
			}
		}
		f := measure(t, d, choices[len(choices)-1])
		if f.width(f.widths) <= p.widest() {
			return f, p
		}
	}
	return measure(t, d, tight), c.widest()
}

func measure(t Table, d density, squeeze tightness) fit {
	f := fit{Table: t, density: d}
	for j, column := range t.Columns {
		limit := squeeze.names
		if column.Kind == Prose {
			limit = squeeze.prose
		}
		cells := t.widestCell(j)
		f.wrapped = append(f.wrapped, cells > limit)
		cells = min(cells, limit)
		heading := breakLines(column.Title, max(cells, squeeze.title))
		f.headings = append(f.headings, heading)
		f.widths = append(f.widths, max(cells, widestLine(heading)))
	}
	// A group's title that cannot be broken to fit widens its last column.
	for _, group := range t.columnGroups() {
		excess := widestLine(f.groupHeading(group)) - f.width(f.widths[group.from:group.to])
		f.widths[group.to-1] += max(0, excess)
	}
	return f
}

func (t Table) widestCell(column int) float64 {
	var widest float64
	for i := range t.Rows {
		widest = max(widest, latexWidth(t.cell(i, column)))
	}
	return widest
}

func (f fit) groupHeading(group interval) []string {
	return breakLines(f.Columns[group.from].Group, f.width(f.widths[group.from:group.to]))
}

// breakLines breaks a title, after its spaces and punctuation, into lines no
// wider than room if it can.
func breakLines(title string, room float64) []string {
	lines := []string{""}
	for _, piece := range pieces(oneLine(title)) {
		last := &lines[len(lines)-1]
		if *last == "" || latexWidth(T(strings.TrimSpace(*last+piece))) <= room {
			*last += piece
		} else {
			lines = append(lines, piece)
		}
	}
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return lines
}

// pieces cuts a title wherever a line may end.
func pieces(title string) []string {
	const widestPiece = 90
	var all []string
	letters := []rune(title)
	start := 0
	for i, r := range letters {
		piece := string(letters[start : i+1])
		mayEnd := strings.ContainsRune(" :=", r) || r == '-' && i > start && !isMinus(letters, i)
		if mayEnd || i == len(letters)-1 || latexWidth(T(piece)) > widestPiece {
			all = append(all, piece)
			start = i + 1
		}
	}
	return all
}

func widestLine(lines []string) float64 {
	var widest float64
	for _, line := range lines {
		widest = max(widest, latexWidth(T(line)))
	}
	return widest
}

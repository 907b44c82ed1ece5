package doc

import (
	"math"
	"slices"
	"strings"
)

// A table is set in 8 pt, and LaTeX shrinks it if it is wider than its place.
// This file plans it so that it never shrinks below 7 pt in the usual classes.
// All lengths are in points.
const (
	tableFontSize = 8.0
	mostShrinking = 7.1 / tableFontSize

	tableLineHeight = 9.0
	columnGap       = 7.0
	ruleHeight      = 5.0 // with the space around it
	groupRuleHeight = 2.8
)

// A place is the room that the narrowest usual class has for a table.
type place struct {
	width, height float64
	spansColumns  bool
	captionSize   float64 // of the font
}

var (
	// The text of article or elsarticle.
	onlyColumn = place{width: 345, height: 550, captionSize: 12}
	// The text of elsarticle's 3p in two columns. IEEEtran's is larger.
	oneOfTwoColumns = place{width: 222, height: 622, captionSize: 10}
	bothColumns     = place{width: 468, height: 622, captionSize: 10, spansColumns: true}
)

// widest returns the greatest width that a table may have before it is shrunk.
func (p place) widest() float64 { return p.width / mostShrinking }

// A fit is a table with its columns measured.
type fit struct {
	Table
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
func fitTable(t Table, columns int) (fit, place) {
	places := []place{onlyColumn}
	if columns == 2 {
		places = []place{oneOfTwoColumns, bothColumns}
	}
	for _, p := range places {
		choices := []tightness{loose, snug, tight}
		if p == oneOfTwoColumns {
			choices = choices[:2] // better wide than cramped
		}
		for _, squeeze := range choices {
			f := measure(t, squeeze)
			if width(f.widths) <= p.width {
				return f, p
			}
		}
		f := measure(t, choices[len(choices)-1])
		if width(f.widths) <= p.widest() {
			return f, p
		}
	}
	return measure(t, tight), places[len(places)-1]
}

func measure(t Table, squeeze tightness) fit {
	f := fit{Table: t}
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
		excess := widestLine(f.groupHeading(group)) - width(f.widths[group.from:group.to])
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
	return breakLines(f.Columns[group.from].Group, width(f.widths[group.from:group.to]))
}

// width returns that of columns side by side.
func width(columns []float64) float64 {
	total := -columnGap
	for _, w := range columns {
		total += w + columnGap
	}
	return total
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
		mayEnd := r == ' ' || r == ':' || r == '-' && i > start && !isMinus(letters, i)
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

// splitColumns divides a table into parts that fit the place. Each has the
// leading columns of names.
func (f fit) splitColumns(p place) []fit {
	leading := 0
	for leading < len(f.Columns) && f.Columns[leading].Kind == Names && width(f.widths[:leading+1]) < p.width/2 {
		leading++
	}
	if leading == len(f.Columns) {
		return []fit{f.widened(p)}
	}
	var groups []interval
	for _, group := range f.columnGroups() {
		if group.to > leading {
			groups = append(groups, interval{from: max(group.from, leading), to: group.to})
		}
	}
	size := func(columns interval) float64 { return width(f.widths[columns.from:columns.to]) + columnGap }
	var parts []fit
	for _, columns := range divide(groups, size, p.widest()-width(f.widths[:leading])) {
		parts = append(parts, f.part(leading, columns).widened(p))
	}
	return parts
}

// part keeps the leading columns, and some others.
func (f fit) part(leading int, others interval) fit {
	part := f
	part.Columns = keep(f.Columns, leading, others)
	part.widths = keep(f.widths, leading, others)
	part.wrapped = keep(f.wrapped, leading, others)
	part.headings = keep(f.headings, leading, others)
	part.Rows = make([][]Text, len(f.Rows))
	for i, row := range f.Rows {
		whole := make([]Text, len(f.Columns))
		copy(whole, row)
		part.Rows[i] = keep(whole, leading, others)
	}
	return part
}

func keep[T any](columns []T, leading int, others interval) []T {
	return slices.Concat(columns[:leading], columns[others.from:others.to])
}

// widened shares the width that the place has to spare among the wrapped columns.
func (f fit) widened(p place) fit {
	wanted := make([]float64, len(f.widths))
	var allWanted float64
	for j := range f.widths {
		if f.wrapped[j] {
			wanted[j] = max(0, f.widestCell(j)-f.widths[j])
			allWanted += wanted[j]
		}
	}
	spare := p.width - width(f.widths)
	if spare <= 0 || allWanted == 0 {
		return f
	}
	f.widths = slices.Clone(f.widths)
	for j := range f.widths {
		f.widths[j] += wanted[j] * min(1, spare/allWanted)
	}
	return f
}

// divide joins neighbouring groups into as few intervals as have a size within
// the limit, and makes those as even as it can. It cuts a group only if that
// alone exceeds the limit.
func divide(groups []interval, size func(interval) float64, limit float64) []interval {
	var units []interval
	for _, group := range groups {
		if size(group) <= limit {
			units = append(units, group)
			continue
		}
		for i := group.from; i < group.to; i++ {
			units = append(units, interval{from: i, to: i + 1})
		}
	}
	pack := func(limit float64) []interval {
		var packed []interval
		for _, unit := range units {
			last := len(packed) - 1
			if last >= 0 && size(interval{from: packed[last].from, to: unit.to}) <= limit {
				packed[last].to = unit.to
			} else {
				packed = append(packed, unit)
			}
		}
		return packed
	}
	best := pack(limit)
	for tighter := 0.98 * limit; len(best) > 1 && tighter > limit/2; tighter *= 0.98 {
		packed := pack(tighter)
		if len(packed) > len(best) {
			break
		}
		best = packed
	}
	return best
}

// A tabular is some rows of a part of a table, under their own titles.
type tabular struct {
	fit
	rows   interval
	height float64
}

// splitRows divides a part of a table into tabulars no taller than room.
func (f fit) splitRows(room float64) []tabular {
	// below[i] is the height of the first i rows.
	below := make([]float64, len(f.Rows)+1)
	for i := range f.Rows {
		below[i+1] = below[i] + f.rowHeight(i)
	}
	head := f.headHeight()
	height := func(rows interval) float64 { return head + below[rows.to] - below[rows.from] }
	if len(f.Rows) == 0 {
		return []tabular{{fit: f, height: head}}
	}
	var tabulars []tabular
	for _, rows := range divide(f.rowGroups(), height, room) {
		tabulars = append(tabulars, tabular{fit: f, rows: rows, height: height(rows)})
	}
	return tabulars
}

func (f fit) rowHeight(row int) float64 {
	lines := 1.0
	for j := range f.Columns {
		if f.wrapped[j] {
			lines = max(lines, linesOf(f.cell(row, j), f.widths[j]))
		}
	}
	if slices.Contains(f.GroupStarts, row) {
		return lines*tableLineHeight + groupRuleHeight
	}
	return lines * tableLineHeight
}

// headHeight is that of the titles, and of the rules that every tabular has.
func (f fit) headHeight() float64 {
	titleLines, groupLines := 1, 0
	for _, heading := range f.headings {
		titleLines = max(titleLines, len(heading))
	}
	if f.hasColumnGroups() {
		for _, group := range f.columnGroups() {
			groupLines = max(groupLines, len(f.groupHeading(group)))
		}
	}
	return float64(titleLines+groupLines)*tableLineHeight + 4*ruleHeight
}

// linesOf estimates how many lines a text takes, allowing for their ragged ends.
func linesOf(t Text, room float64) float64 {
	const raggedEnd = 18
	total := latexWidth(t)
	if total <= room {
		return 1
	}
	return math.Ceil(total / (room - raggedEnd))
}

// planTable returns the floats of a table, each with its tabulars.
func planTable(t Table, columns int) ([][]tabular, place) {
	f, p := fitTable(t, columns)

	const lineSpacing, aroundCaption = 1.2, 28
	captionLines := linesOf(T("Table 00: ", t.Caption), p.width*tableFontSize/p.captionSize)
	room := p.height - aroundCaption - captionLines*lineSpacing*p.captionSize
	for _, note := range t.Notes {
		room -= linesOf(note, p.width)*tableLineHeight + ruleHeight
	}
	room = max(room, p.height/3)

	var floats [][]tabular
	free := 0.0
	for _, part := range f.splitColumns(p) {
		for _, tab := range part.splitRows(room) {
			if tab.height > free {
				floats = append(floats, nil)
				free = room
			}
			floats[len(floats)-1] = append(floats[len(floats)-1], tab)
			free -= tab.height + tableLineHeight
		}
	}
	return floats, p
}

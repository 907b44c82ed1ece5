package doc

import (
	"math"
	"slices"
)

// The heights of rules, with the space around them.
const (
	ruleHeight      = 5.0
	groupRuleHeight = 2.8
)

// A plan is a table divided into floats, each with its tabulars.
type plan struct {
	floats  [][]tabular
	place   place
	density density
}

// planTable sets a table densely only if it is then in fewer pieces.
func planTable(t Table, c class) plan {
	roomy := planAt(t, c, ordinary)
	if len(roomy.floats) == 1 && len(roomy.floats[0]) == 1 {
		return roomy
	}
	crowded := planAt(t, c, dense)
	if crowded.fewerPieces(roomy) {
		return crowded
	}
	return roomy
}

func (p plan) fewerPieces(other plan) bool {
	if len(p.floats) != len(other.floats) {
		return len(p.floats) < len(other.floats)
	}
	return len(slices.Concat(p.floats...)) < len(slices.Concat(other.floats...))
}

func planAt(t Table, c class, d density) plan {
	f, p := fitTable(t, c, d)
	room := f.heightForRows(p)
	var floats [][]tabular
	free := 0.0
	for _, part := range f.splitColumns(p) {
		for _, tab := range part.splitRows(room) {
			if tab.height > free {
				floats = append(floats, nil)
				free = room
			}
			floats[len(floats)-1] = append(floats[len(floats)-1], tab)
			free -= tab.height + d.lineHeight
		}
	}
	return plan{floats: floats, place: p, density: d}
}

// heightForRows returns what the caption and the notes leave of a place.
func (f fit) heightForRows(p place) float64 {
	const lineSpacing, aroundCaption = 1.2, 28
	captionLines := linesOf(T("Table 00: ", f.Caption), p.width*tableFontSize/p.captionSize)
	room := p.height - aroundCaption - captionLines*lineSpacing*p.captionSize
	for _, note := range f.Notes {
		room -= linesOf(note, p.width)*f.lineHeight + ruleHeight
	}
	return max(room, p.height/3)
}

// splitColumns divides a table into parts that fit the place. Each has the
// leading columns of names.
func (f fit) splitColumns(p place) []fit {
	leading := 0
	for leading < len(f.Columns) && f.Columns[leading].Kind == Names && f.width(f.widths[:leading+1]) < p.width/2 {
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
	size := func(columns interval) float64 { return f.width(f.widths[columns.from:columns.to]) + f.columnGap }
	var parts []fit
	for _, columns := range divide(groups, size, p.widest()-f.width(f.widths[:leading])) {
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
	spare := p.width - f.width(f.widths)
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
	height := func(rows interval) float64 { return f.scale * (head + below[rows.to] - below[rows.from]) }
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
		return lines*f.lineHeight + groupRuleHeight
	}
	return lines * f.lineHeight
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
	return float64(titleLines+groupLines)*f.lineHeight + 4*ruleHeight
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

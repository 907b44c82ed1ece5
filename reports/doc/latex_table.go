package doc

import (
	"fmt"
	"slices"
	"strings"
)

// latexShrink sets box 0, and shrinks it if it is wider than the line.
const latexShrink = `\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi`

// latexGroupRule is as tall as groupRuleHeight.
const latexGroupRule = `\specialrule{0.2pt}{1pt}{1.6pt}` + "\n"

// table writes one float, or several if the table is too large for a page. If a
// larger class can take it in fewer pieces, LaTeX gets both ways to choose from.
func (w *latexWriter) table(it *item, t Table) string {
	smallClass, largeClass := classesFor(w.Layout.Columns)
	small, large := planTable(t, smallClass), planTable(t, largeClass)
	forSmall := w.floats(it, t, small)
	if !large.fewerPieces(small) {
		return forSmall
	}
	const choice = "%% The table is here twice: for wide pages, and in more pieces for narrow ones.\n" +
		"\\ifdim\\textwidth>%gpt\n%s\\else\n%s\\fi\n"
	return fmt.Sprintf(choice, largeClass.widest().width, w.floats(it, t, large), forSmall)
}

func (w *latexWriter) floats(it *item, t Table, p plan) string {
	it.spansColumns = p.place.spansColumns
	environment := floatEnvironment(it)
	var out strings.Builder
	for i, tabulars := range p.floats {
		fmt.Fprintf(&out, "\\begin{%s}\n\\setlength{\\belowcaptionskip}{4pt}\n", environment)
		out.WriteString(w.caption(it, t.Caption, i > 0))
		out.WriteString(`\centering\linespread{1}`)
		fmt.Fprintf(&out, "\\fontsize{%g}{%g}\\selectfont\n", tableFontSize, p.density.lineHeight)
		fmt.Fprintf(&out, "\\setlength{\\tabcolsep}{%gpt}\n", p.density.columnGap/2)
		for j, tab := range tabulars {
			if j > 0 {
				out.WriteString("\\par\\medskip\n")
			}
			w.tabular(&out, tab, p.place)
		}
		if i == len(p.floats)-1 {
			for _, note := range t.Notes {
				fmt.Fprintf(&out, "\\par\\smallskip{\\raggedright %s\\par}\n", w.floatText(note))
			}
		}
		fmt.Fprintf(&out, "\\end{%s}\n", environment)
	}
	return out.String()
}

func (w *latexWriter) tabular(out *strings.Builder, t tabular, p place) {
	fmt.Fprintf(out, "\\sbox0{\\begin{tabular}{@{}%s@{}}\n\\toprule\n", t.columnTypes(p))
	if t.hasColumnGroups() {
		out.WriteString(t.groupLine())
	}
	titles := make([]string, len(t.Columns))
	for j, column := range t.Columns {
		titles[j] = stacked(t.headings[j], alignment(column))
	}
	fmt.Fprintf(out, "%s \\\\\n\\midrule\n", strings.Join(titles, " & "))

	shown := t.Table
	shown.Rows = t.Rows[t.rows.from:t.rows.to]
	for i, line := range shown.aligned(w.floatText)[1:] {
		if i > 0 && slices.Contains(t.GroupStarts, t.rows.from+i) {
			out.WriteString(latexGroupRule)
		}
		fmt.Fprintf(out, "%s \\\\\n", strings.Join(line, " & "))
	}
	out.WriteString("\\bottomrule\n\\end{tabular}}%\n")
	if t.scale != 1 {
		fmt.Fprintf(out, "\\sbox0{\\scalebox{%g}{\\usebox0}}%%\n", t.scale)
	}
	fmt.Fprintln(out, latexShrink)
}

func alignment(column Column) string {
	if column.Kind == Numbers {
		return "r"
	}
	return "l"
}

// columnTypes gives a wrapped column a share of the line, so that it grows in a
// class whose lines are longer than the place's.
func (f fit) columnTypes(p place) string {
	var types strings.Builder
	for j, column := range f.Columns {
		if f.wrapped[j] {
			fmt.Fprintf(&types, `>{\raggedright\arraybackslash}p{%.3f\linewidth}`, f.widths[j]/p.width)
		} else {
			types.WriteString(alignment(column))
		}
	}
	return types.String()
}

// groupLine writes the titles of the groups of columns, with a rule under each.
func (f fit) groupLine() string {
	var titles, rules []string
	for _, group := range f.columnGroups() {
		if f.Columns[group.from].Group == "" {
			titles = append(titles, "")
			continue
		}
		columnType, trim := "c", "lr"
		if group.to == len(f.Columns) {
			columnType, trim = "c@{}", "l"
		}
		title := stacked(f.groupHeading(group), "c")
		titles = append(titles, fmt.Sprintf(`\multicolumn{%d}{%s}{%s}`, group.size(), columnType, title))
		rules = append(rules, fmt.Sprintf(`\cmidrule(%s){%d-%d}`, trim, group.from+1, group.to))
	}
	return strings.Join(titles, " & ") + " \\\\\n" + strings.Join(rules, "") + "\n"
}

// stacked sets the lines of a title one above another.
func stacked(lines []string, alignment string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = latexEscape(line, false)
	}
	if len(lines) == 1 {
		return escaped[0]
	}
	return fmt.Sprintf(`\begin{tabular}[b]{@{}%s@{}}%s\end{tabular}`, alignment, strings.Join(escaped, `\\`))
}

package doc

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

const latexHead = `%% %s Compile with pdflatex.
\documentclass[a4paper,10pt]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[margin=1in]{geometry}
\usepackage{array,booktabs,graphicx,float}
\floatplacement{table}{H}
\floatplacement{figure}{H}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\belowcaptionskip}{4pt}
\setlength{\emergencystretch}{4em}
\raggedbottom
%s\begin{document}
{\LARGE\bfseries\raggedright %s\par}
`

// latexLetter defines \sbchar, which sets a letter if the document can, and
// its code point if not. So a table compiles in any paper, and shows Cyrillic
// or Chinese names in one that is set up for them.
const latexLetter = `\providecommand{\sbchar}[2]{\ifdefined\Umathchar#1\else\ifcsname u8:\detokenize{#1}\endcsname#1\else[U+#2]\allowbreak\fi\fi}` + "\n"

func (r *renderer) latex() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, latexHead, signature, latexLetter, latexText(T(r.Title)))
	input := func(name, needs, content string) {
		if strings.Contains(content, `\sbchar`) {
			content = latexLetter + content
		}
		r.files[name+".tex"] = fmt.Appendf(nil, "%% %s Needs the packages %s.\n%s", signature, needs, content)
		fmt.Fprintf(&out, "\\input{%s}\n", name)
	}
	for i, block := range r.Blocks {
		out.WriteByte('\n')
		switch b := block.(type) {
		case Heading:
			fmt.Fprintf(&out, "\\%ssection*{%s}\n", strings.Repeat("sub", b.Level-1), latexText(T(b.Title)))
		case Paragraph:
			fmt.Fprintln(&out, latexText(Text(b)))
		case List:
			latexList(&out, "", b)
		case Notice:
			latexList(&out, `[\textbf{Note}]`, b)
		case Command:
			for line := range strings.Lines(string(b)) {
				fmt.Fprintf(&out, "{\\small\\raggedright %s\\par}\n", latexText(Code(line)))
			}
		case Table:
			input("tables/"+r.ids[i], "array, booktabs and graphicx", latexTable(b, r.ids[i]))
		case Figure:
			name := "figures/" + r.ids[i]
			r.files[name+".pdf"] = r.pdf[i]
			input(name, "graphicx", fmt.Sprintf("\\begin{figure}\n\\centering\n"+
				"\\includegraphics[width=\\linewidth,height=0.85\\textheight,keepaspectratio]{%s.pdf}\n"+
				"\\caption[]{%s}\n\\label{fig:%s}\n\\end{figure}\n", name, latexText(b.Caption), r.ids[i]))
		}
	}
	out.WriteString("\n\\end{document}\n")
	return out.Bytes()
}

func latexList(out *bytes.Buffer, label string, items []Text) {
	if len(items) == 0 {
		return
	}
	out.WriteString("\\begin{itemize}\\setlength{\\itemsep}{0pt}\n")
	for _, item := range items {
		fmt.Fprintf(out, "\\item%s %s\n", label, latexText(item))
	}
	out.WriteString("\\end{itemize}\n")
}

// latexLayout returns the table's column types, and how many rows fit each page.
func latexLayout(t Table) (layout string, pages []int) {
	const lettersPerLine, linesPerPage = 90, 44
	prose := 0
	for _, column := range t.Columns {
		if column.Kind == Prose {
			prose++
		}
	}
	share := 0.8 / float64(max(prose, 2))
	for _, column := range t.Columns {
		layout += [...]string{Numbers: "r", Names: "l", Prose: fmt.Sprintf(`>{\raggedright\arraybackslash}p{%.2f\linewidth}`, share)}[column.Kind]
	}
	free := 0
	for _, row := range t.Rows {
		lines := 1
		for j, column := range t.Columns {
			if column.Kind == Prose {
				lines = max(lines, 1+len(cellAt(row, j).String())/int(share*lettersPerLine))
			}
		}
		if lines > free {
			pages, free = append(pages, 0), linesPerPage
		}
		pages[len(pages)-1]++
		free -= lines
	}
	return layout, pages
}

// latexTable shrinks a table that is too wide, and continues one that is too long.
func latexTable(t Table, id string) string {
	const end = "\\end{tabular}}%\n" + `\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi`
	layout, pages := latexLayout(t)
	begin := `\sbox0{\begin{tabular}{@{}` + layout + "@{}}"
	lines := t.grid(latexText)
	rest := lines[1:]
	power := regexp.MustCompile(`(\d)e(-?\d+)\b`)
	for _, line := range rest {
		for j, column := range t.Columns {
			if column.Kind == Numbers {
				line[j] = power.ReplaceAllString(line[j], `${1}\ensuremath{{\cdot}10^{$2}}`)
			}
		}
	}
	var out strings.Builder
	for i, rows := range pages {
		out.WriteString("\\begin{table}\n")
		if i == 0 {
			fmt.Fprintf(&out, "\\caption[]{%s}\n\\label{tab:%s}\n", latexText(t.Caption), id)
		} else {
			out.WriteString("\\addtocounter{table}{-1}\\caption[]{Continued.}\n")
		}
		fmt.Fprintf(&out, "\\centering\\small\\setlength{\\tabcolsep}{4pt}\n%s\n\\toprule\n%s \\\\\n\\midrule\n", begin, strings.Join(lines[0], " & "))
		for _, line := range rest[:rows] {
			fmt.Fprintf(&out, "%s \\\\\n", strings.Join(line, " & "))
		}
		rest = rest[rows:]
		fmt.Fprintf(&out, "\\bottomrule\n%s\n", end)
		if i == len(pages)-1 {
			for _, note := range t.Notes {
				fmt.Fprintf(&out, "\\par\\smallskip{\\footnotesize\\raggedright %s\\par}\n", latexText(note))
			}
		}
		out.WriteString("\\end{table}\n")
	}
	return out.String()
}

func latexText(t Text) string {
	return t.render(func(s Span) string {
		text := latexEscape(s.Text, s.Style == Typewriter)
		switch s.Style {
		case Strong:
			return `\textbf{` + text + "}"
		case Typewriter:
			return `\texttt{` + text + "}"
		default:
			return text
		}
	})
}

func latexEscape(s string, code bool) string {
	var out strings.Builder
	previous, unbroken := ' ', 0
	for _, r := range s {
		if unbroken++; r == ' ' {
			unbroken = 0
		} else if unbroken > 24 { // a long path or hash
			out.WriteString(`\allowbreak{}`)
			unbroken = 12
		}
		switch {
		case r == '\'' && code:
			out.WriteString(`\textquotesingle{}`)
		case r == '-' && !code && strings.ContainsRune(" ([", previous):
			out.WriteString(`\ensuremath{-}`)
		case r == previous && strings.ContainsRune("-,'", r): // not a ligature
			out.WriteString("{}" + string(r))
		default:
			out.WriteString(latexRune(r))
		}
		previous = r
	}
	return out.String()
}

func latexRune(r rune) string {
	switch r {
	case '#', '$', '%', '&', '_', '{', '}':
		return `\` + string(r)
	case '[', ']', '*': // they would be options of the command before them
		return "{" + string(r) + "}"
	}
	if name, ok := latexNames()[r]; ok {
		return name
	}
	if r < unicode.MaxASCII || r <= unicode.MaxLatin1 && unicode.IsLetter(r) {
		return string(r)
	}
	return fmt.Sprintf(`\sbchar{%c}{%04X}`, r, r)
}

var latexNames = sync.OnceValue(func() map[rune]string {
	names := map[rune]string{'–': "--", '—': "---", '’': "'"}
	for r, name := range map[rune]string{
		'\\': "backslash", '^': "asciicircum", '~': "asciitilde", '`': "asciigrave", '<': "less", '>': "greater",
		'|': "bar", '"': "quotedbl", '†': "dagger", 'µ': "mu", '…': "ellipsis", '·': "periodcentered",
	} {
		names[r] = `\text` + name + "{}"
	}
	for r, name := range map[rune]string{
		'±': "pm", '×': "times", '≤': "leq", '≥': "geq", '∞': "infty", '→': "rightarrow", '•': "bullet",
		'α': "alpha", 'β': "beta", 'γ': "gamma", 'δ': "delta", 'ε': "varepsilon", 'λ': "lambda", 'μ': "mu",
		'π': "pi", 'σ': "sigma", 'φ': "phi", 'χ': "chi", 'ω': "omega", 'Δ': "Delta", 'Σ': "Sigma",
	} {
		names[r] = `\ensuremath{\` + name + "}"
	}
	return names
})

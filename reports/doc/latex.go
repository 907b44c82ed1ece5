package doc

import (
	"bytes"
	"fmt"
	"strings"
)

// latexHead takes the signature, the class's options, and the rest of the preamble.
const latexHead = `%% %s Compile with pdflatex.
\documentclass[a4paper,10pt%s]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage{array,booktabs,graphicx,float}
\usepackage[hidelinks,hypertexnames=false]{hyperref}
%s\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\belowcaptionskip}{4pt}
\setlength{\emergencystretch}{4em}
\raggedbottom
`

// In one column, tables and figures stay where the text has them.
const latexOneColumn = `\usepackage[margin=1in]{geometry}
` + latexInPlace

const latexInPlace = `\floatplacement{table}{H}
\floatplacement{figure}{H}
`

// In two columns they float, and may fill a page.
const latexTwoColumns = `\usepackage[margin=0.55in]{geometry}
\extrafloats{500}
\setcounter{topnumber}{9}
\setcounter{dbltopnumber}{9}
\setcounter{totalnumber}{9}
\renewcommand{\topfraction}{0.95}
\renewcommand{\dbltopfraction}{0.95}
\renewcommand{\textfraction}{0.05}
\renewcommand{\floatpagefraction}{0.7}
\renewcommand{\dblfloatpagefraction}{0.7}
`

// An appendix is little but tables and figures, which would drift far from their
// headings in two columns. So it has one.
const latexLeaveTwoColumns = `\onecolumn
\renewenvironment{table*}{\begin{table}}{\end{table}}
\renewenvironment{figure*}{\begin{figure}}{\end{figure}}
` + latexInPlace

const latexAppendix = `\clearpage
\appendix
\setcounter{table}{0}
\setcounter{figure}{0}
\renewcommand{\thetable}{A\arabic{table}}
\renewcommand{\thefigure}{A\arabic{figure}}
{\LARGE\bfseries\hypertarget{appendix}{Appendix}\par}
`

type latexWriter struct {
	*renderer
	bytes.Buffer
}

func (r *renderer) latex() {
	w := &latexWriter{renderer: r}
	if r.Layout.Columns == 2 {
		fmt.Fprintf(w, latexHead, signature, ",twocolumn", latexTwoColumns)
	} else {
		fmt.Fprintf(w, latexHead, signature, "", latexOneColumn)
	}
	w.WriteString(latexLetter)
	w.WriteString("\\begin{document}\n\\suppressfloats[t]\n")
	fmt.Fprintf(w, "{\\LARGE\\bfseries\\raggedright %s\\par}\n", w.text(T(r.Title)))
	w.items(r.main)
	if len(r.appendix) > 0 {
		w.WriteString("\n\\hyperlink{appendix}{The appendix} has the rest.\n\n")
		if r.Layout.Columns == 2 {
			w.WriteString(latexLeaveTwoColumns)
		}
		w.WriteString(latexAppendix)
		w.items(r.appendix)
	}
	w.WriteString("\n\\end{document}\n")
	r.files[LaTeX.File()] = w.Bytes()
}

func (w *latexWriter) items(items []*item) {
	for _, it := range items {
		w.WriteByte('\n')
		switch b := it.Block.(type) {
		case Heading:
			level := strings.Repeat("sub", min(max(b.Level-1, 0), 2))
			fmt.Fprintf(w, "\\%ssection*{\\raggedright %s}\n", level, w.text(T(b.Title)))
		case Paragraph:
			fmt.Fprintln(w, w.text(Text(b)))
		case List:
			w.list(`\item`, b)
		case Notice:
			w.list(`\item \textbf{Note.}`, b)
		case Command:
			for line := range strings.Lines(string(b)) {
				fmt.Fprintf(w, "{\\small\\raggedright %s\\par}\n", w.text(Code(line)))
			}
		case Table:
			w.input(it, "array, booktabs and graphicx", w.table(it, b))
		case Figure:
			w.files[it.path()+".pdf"] = it.printed.PDF
			w.input(it, "graphicx", w.figure(it, b))
		}
	}
}

func (w *latexWriter) list(command string, items []Text) {
	if len(items) == 0 {
		return
	}
	w.WriteString("\\begin{itemize}\\setlength{\\itemsep}{0pt}\n")
	for _, item := range items {
		fmt.Fprintln(w, command, w.text(item))
	}
	w.WriteString("\\end{itemize}\n")
}

// input gives a table or figure a file of its own, which any paper can take.
func (w *latexWriter) input(it *item, packages, content string) {
	if strings.Contains(content, `\sbchar`) {
		content = latexLetter + content
	}
	w.files[it.path()+".tex"] = fmt.Appendf(nil, "%% %s Needs the packages %s.\n%s", signature, packages, content)
	madeForOneOfTwo := w.Layout.Columns == 2 && !it.spansColumns
	if it.inAppendix && madeForOneOfTwo {
		fmt.Fprintf(w, "{\\setlength{\\columnwidth}{0.5\\textwidth}\n\\input{%s}\n}\n", it.path())
	} else {
		fmt.Fprintf(w, "\\input{%s}\n", it.path())
	}
}

func (w *latexWriter) figure(it *item, f Figure) string {
	var out strings.Builder
	it.spansColumns = it.printed.Wide
	environment := floatEnvironment(it)
	for page := range it.printed.Pages {
		options := `width=\linewidth,height=0.85\textheight,keepaspectratio`
		if page > 0 {
			options += fmt.Sprint(",page=", page+1)
		}
		fmt.Fprintf(&out, "\\begin{%s}\n\\centering\n", environment)
		fmt.Fprintf(&out, "\\includegraphics[%s]{%s.pdf}\n", options, it.path())
		out.WriteString(w.caption(it, f.Caption, page > 0))
		fmt.Fprintf(&out, "\\end{%s}\n", environment)
	}
	return out.String()
}

func floatEnvironment(it *item) string {
	if it.spansColumns {
		return it.kind + "*"
	}
	return it.kind
}

// caption sets the caption of a float, or of one that continues it. Its font is
// the normal one, since IEEEtran's small capitals would be under 7 pt.
func (w *latexWriter) caption(it *item, caption Text, continued bool) string {
	if continued {
		return fmt.Sprintf("\\addtocounter{%s}{-1}\n\\caption[]{\\normalfont Continued.}\n", it.kind)
	}
	return fmt.Sprintf("\\caption[]{\\normalfont %s}\n\\label{%s}\n", w.floatText(caption), latexLabel(it))
}

func latexLabel(it *item) string {
	if it.kind == "table" {
		return "tab:" + it.id
	}
	return "fig:" + it.id
}

// text writes running text. Its references hold their numbers, so that one run
// of pdflatex is enough.
func (w *latexWriter) text(t Text) string {
	return t.render(func(s Span) string {
		if s.Style.isRef() {
			to := w.target(s)
			return fmt.Sprintf(`\hyperref[%s]{%s}`, latexLabel(to), strings.ReplaceAll(to.name, " ", "~"))
		}
		return latexSpan(s)
	})
}

// floatText writes the text of a table or figure, which may go into a paper
// that numbers them differently.
func (w *latexWriter) floatText(t Text) string {
	return t.render(func(s Span) string {
		if s.Style.isRef() {
			to := w.target(s)
			word, _, _ := strings.Cut(to.name, " ")
			return fmt.Sprintf(`%s~\ref{%s}`, word, latexLabel(to))
		}
		return latexSpan(s)
	})
}

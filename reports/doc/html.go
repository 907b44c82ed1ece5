package doc

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"strings"
)

//go:embed report.css
var styleSheet string

const htmlHead = `<!DOCTYPE html>
<!-- %s -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%[2]s</title>
<style>
%[3]s</style>
</head>
<body>
<h1 id="top">%[2]s</h1>
`

type htmlWriter struct {
	*renderer
	bytes.Buffer
}

func (r *renderer) html() {
	w := &htmlWriter{renderer: r}
	fmt.Fprintf(w, htmlHead, signature, w.text(T(r.Title)), styleSheet)
	w.items(r.main)
	if len(r.appendix) > 0 {
		w.WriteString(`<h1 id="appendix">Appendix</h1>` + "\n")
		w.WriteString(`<nav><a href="#top">Back to the report</a></nav>` + "\n")
		w.items(r.appendix)
	}
	w.WriteString("</body>\n</html>\n")
	r.files[HTML.File()] = w.Bytes()
}

func (w *htmlWriter) items(items []*item) {
	for i, it := range items {
		switch b := it.Block.(type) {
		case Heading:
			fmt.Fprintf(w, "<h%d id=\"%s\">%s</h%[1]d>\n", b.Level+1, it.anchor(), w.text(T(b.Title)))
		case Paragraph:
			fmt.Fprintf(w, "<p>%s</p>\n", w.text(Text(b)))
		case List:
			w.list("<ul>", b)
		case Notice:
			w.list(`<ul class="notice">`, b)
		case Command:
			fmt.Fprintf(w, "<pre>%s</pre>\n", html.EscapeString(string(b)))
		case Contents:
			w.contents(it, sections(items[i:]))
		case Table:
			w.table(it, b)
		case Figure:
			w.figure(it, b)
		}
	}
}

func (w *htmlWriter) list(opening string, items []Text) {
	fmt.Fprintln(w, opening)
	for _, item := range items {
		fmt.Fprintf(w, "<li>%s</li>\n", w.text(item))
	}
	w.WriteString("</ul>\n")
}

func (w *htmlWriter) contents(it *item, sections []*item) {
	var links []string
	for _, section := range sections {
		links = append(links, htmlLink(section))
	}
	if len(w.appendix) > 0 && !it.inAppendix {
		links = append(links, `<a href="#appendix">Appendix</a>`)
	}
	fmt.Fprintf(w, "<nav>%s</nav>\n", strings.Join(links, " · "))
}

func htmlLink(to *item) string {
	return fmt.Sprintf(`<a href="#%s">%s</a>`, to.anchor(), html.EscapeString(oneLine(to.name)))
}

func (w *htmlWriter) figure(it *item, f Figure) {
	caption := w.text(it.caption(f.Caption))
	if len(it.csv) > 0 {
		// The link holds the file, so that the page needs no other.
		caption += fmt.Sprintf(` <a download="%s.csv" href="data:text/csv;base64,%s">Numbers</a>`,
			it.id, base64.StdEncoding.EncodeToString(it.csv))
	}
	fmt.Fprintf(w, "<figure id=\"%s\">\n%s<figcaption>%s</figcaption>\n</figure>\n", it.anchor(), it.svg, caption)
}

var htmlClasses = [...]string{Numbers: "", Names: ` class="name"`, Prose: ` class="prose"`}

func (w *htmlWriter) table(it *item, t Table) {
	fmt.Fprintf(w, "<figure id=\"%s\">\n<figcaption>%s</figcaption>\n", it.anchor(), w.text(it.caption(t.Caption)))
	w.WriteString(`<div class="scroll" tabindex="0"><table>` + "\n")
	w.tableHead(t)
	for _, group := range t.rowGroups() {
		w.WriteString("<tbody>\n")
		for i := group.from; i < group.to; i++ {
			w.WriteString("<tr>")
			for j, column := range t.Columns {
				fmt.Fprintf(w, "<td%s>%s</td>", htmlClasses[column.Kind], w.text(t.cell(i, j)))
			}
			w.WriteString("</tr>\n")
		}
		w.WriteString("</tbody>\n")
	}
	w.WriteString("</table></div>\n")
	for _, note := range t.Notes {
		fmt.Fprintf(w, "<p class=\"note\">%s</p>\n", w.text(note))
	}
	w.WriteString("</figure>\n")
}

func (w *htmlWriter) tableHead(t Table) {
	w.WriteString("<thead>")
	if t.hasColumnGroups() {
		w.WriteString(`<tr class="groups">`)
		for _, group := range t.columnGroups() {
			fmt.Fprintf(w, `<th colspan="%d">%s</th>`, group.size(), w.text(T(t.Columns[group.from].Group)))
		}
		w.WriteString("</tr>\n")
	}
	w.WriteString("<tr>")
	for _, column := range t.Columns {
		fmt.Fprintf(w, "<th%s>%s</th>", htmlClasses[column.Kind], w.text(T(column.Title)))
	}
	w.WriteString("</tr></thead>\n")
}

func (w *htmlWriter) text(t Text) string {
	return t.render(func(s Span) string {
		text := html.EscapeString(s.Text)
		switch s.Style {
		case Strong:
			return "<strong>" + text + "</strong>"
		case Typewriter:
			return "<code>" + text + "</code>"
		case tableRef, figureRef:
			return htmlLink(w.target(s))
		default:
			return text
		}
	})
}

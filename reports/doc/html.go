package doc

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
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
<h1>%[2]s</h1>
`

func (r *renderer) html() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, htmlHead, signature, htmlText(T(r.Title)), styleSheet)
	tables, figures := counter{name: "Table"}, counter{name: "Figure"}
	for i, block := range r.Blocks {
		switch b := block.(type) {
		case Heading:
			fmt.Fprintf(&out, "<h%d id=\"%s\">%s</h%[1]d>\n", b.Level+1, r.ids[i], htmlText(T(b.Title)))
		case Paragraph:
			fmt.Fprintf(&out, "<p>%s</p>\n", htmlText(Text(b)))
		case List:
			htmlList(&out, "", b)
		case Notice:
			htmlList(&out, ` class="notice"`, b)
		case Command:
			fmt.Fprintf(&out, "<pre>%s</pre>\n", html.EscapeString(string(b)))
		case Contents:
			fmt.Fprintf(&out, "<nav>%s</nav>\n", r.links(i, func(title Text, id string) string {
				return fmt.Sprintf(`<a href="#%s">%s</a>`, id, htmlText(title))
			}))
		case Table:
			fmt.Fprintf(&out, "<figure id=\"table-%s\">\n<figcaption>%s</figcaption>\n", r.ids[i], htmlText(tables.next(b.Caption)))
			htmlTable(&out, b)
			out.WriteString("</figure>\n")
		case Figure:
			fmt.Fprintf(&out, "<figure id=\"figure-%s\">\n%s<figcaption>%s</figcaption>\n</figure>\n", r.ids[i], r.svg[i], htmlText(figures.next(b.Caption)))
		}
	}
	out.WriteString("</body>\n</html>\n")
	return out.Bytes()
}

func htmlList(out *bytes.Buffer, attributes string, items []Text) {
	fmt.Fprintf(out, "<ul%s>\n", attributes)
	for _, item := range items {
		fmt.Fprintf(out, "<li>%s</li>\n", htmlText(item))
	}
	out.WriteString("</ul>\n")
}

func htmlTable(out *bytes.Buffer, t Table) {
	classes := [...]string{Numbers: "", Names: ` class="name"`, Prose: ` class="prose"`}
	out.WriteString("<div class=\"scroll\" tabindex=\"0\"><table>\n<thead><tr>")
	for _, column := range t.Columns {
		fmt.Fprintf(out, "<th%s>%s</th>", classes[column.Kind], htmlText(T(column.Title)))
	}
	out.WriteString("</tr></thead>\n<tbody>\n")
	for _, row := range t.Rows {
		out.WriteString("<tr>")
		for j, column := range t.Columns {
			fmt.Fprintf(out, "<td%s>%s</td>", classes[column.Kind], htmlText(cellAt(row, j)))
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString("</tbody>\n</table></div>\n")
	for _, note := range t.Notes {
		fmt.Fprintf(out, "<p class=\"note\">%s</p>\n", htmlText(note))
	}
}

func htmlText(t Text) string {
	return t.render(func(s Span) string {
		text := html.EscapeString(s.Text)
		switch s.Style {
		case Strong:
			return "<strong>" + text + "</strong>"
		case Typewriter:
			return "<code>" + text + "</code>"
		default:
			return text
		}
	})
}

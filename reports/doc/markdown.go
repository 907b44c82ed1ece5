package doc

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A markdownWriter writes the main part or the appendix, each a file.
type markdownWriter struct {
	*renderer
	bytes.Buffer
	inAppendix bool
}

func (r *renderer) markdown() {
	main := &markdownWriter{renderer: r}
	main.title(r.Title)
	main.items(r.main)
	if len(r.appendix) > 0 {
		fmt.Fprintf(main, "\nThe [appendix](%s) has the rest.\n", appendixFile)

		appendix := &markdownWriter{renderer: r, inAppendix: true}
		appendix.title(r.Title + ": appendix")
		fmt.Fprintf(appendix, "\n[Back to the report](%s)\n", Markdown.File())
		appendix.items(r.appendix)
		r.files[appendixFile] = appendix.Bytes()
	}
	r.files[Markdown.File()] = main.Bytes()
}

func (w *markdownWriter) title(title string) {
	fmt.Fprintf(w, "<!-- %s -->\n# %s\n", signature, w.text(T(title)))
}

func (w *markdownWriter) items(items []*item) {
	for i, it := range items {
		w.WriteByte('\n')
		switch b := it.Block.(type) {
		case Heading:
			fmt.Fprintf(w, "%s %s\n", strings.Repeat("#", b.Level+1), w.text(T(b.Title)))
		case Paragraph:
			fmt.Fprintln(w, w.paragraph(Text(b)))
		case List:
			w.list("- ", b)
		case Notice:
			w.WriteString("> [!IMPORTANT]\n")
			w.list("> - ", b)
		case Command:
			fence := fenceFor(string(b), 3)
			fmt.Fprintf(w, "%sconsole\n%s\n%s\n", fence, b, fence)
		case Contents:
			w.contents(sections(items[i:]))
		case Table:
			fmt.Fprintf(w, "%s\n\n", w.text(it.caption(b.Caption)))
			w.table(b)
		case Figure:
			w.figure(it, b)
		}
	}
}

func (w *markdownWriter) list(bullet string, items []Text) {
	for _, item := range items {
		fmt.Fprintln(w, bullet+w.paragraph(item))
	}
}

func (w *markdownWriter) contents(sections []*item) {
	var links []string
	for _, section := range sections {
		links = append(links, fmt.Sprintf("[%s](#%s)", w.text(T(section.name)), githubAnchor(section.name)))
	}
	if len(w.appendix) > 0 && !w.inAppendix {
		links = append(links, fmt.Sprintf("[Appendix](%s)", appendixFile))
	}
	fmt.Fprintln(w, strings.Join(links, " · "))
}

func (w *markdownWriter) figure(it *item, f Figure) {
	w.files[it.path()+".svg"] = it.svg
	fmt.Fprintf(w, "![%s](%s.svg)\n\n%s", it.name, it.path(), w.text(it.caption(f.Caption)))
	if len(it.csv) > 0 {
		fmt.Fprintf(w, " [Numbers](%s.csv)", it.path())
	}
	w.WriteByte('\n')
}

func (w *markdownWriter) table(t Table) {
	lines := t.aligned(w.cell)
	headings := lines[0]
	fmt.Fprintf(w, "| %s |\n|", strings.Join(headings, " | "))
	for j, column := range t.Columns {
		rule := strings.Repeat("-", max(2, utf8.RuneCountInString(headings[j])-1))
		if column.Kind == Numbers {
			fmt.Fprintf(w, " %s: |", rule)
		} else {
			fmt.Fprintf(w, " :%s |", rule)
		}
	}
	w.WriteByte('\n')
	for _, line := range lines[1:] {
		fmt.Fprintf(w, "| %s |\n", strings.Join(line, " | "))
	}
	for _, note := range t.Notes {
		fmt.Fprintf(w, "\n%s\n", w.paragraph(note))
	}
}

func (w *markdownWriter) text(t Text) string { return t.render(w.span) }

// paragraph also keeps the start of a text from opening a list or code.
func (w *markdownWriter) paragraph(t Text) string {
	return markdownOpening().ReplaceAllString(strings.TrimSpace(w.text(t)), `$1\$2`)
}

// cell also escapes bars inside code, since a table splits even at those.
func (w *markdownWriter) cell(t Text) string {
	return t.render(func(s Span) string {
		if s.Style == Typewriter {
			return strings.ReplaceAll(w.span(s), "|", `\|`)
		}
		return w.span(s)
	})
}

func (w *markdownWriter) span(s Span) string {
	switch s.Style {
	case tableRef, figureRef:
		return w.reference(w.target(s))
	case Typewriter:
		return markdownCode(s.Text)
	case Strong:
		if strings.TrimSpace(s.Text) != "" {
			return "**" + markdownEscape(strings.TrimSpace(s.Text)) + "**"
		}
	default:
	}
	return markdownEscape(s.Text)
}

// reference links to the other file, if that is where a table or figure is.
func (w *markdownWriter) reference(to *item) string {
	switch {
	case to.inAppendix == w.inAppendix:
		return to.name
	case to.inAppendix:
		return fmt.Sprintf("[%s](%s#%s)", to.name, appendixFile, githubAnchor(to.section))
	default:
		return fmt.Sprintf("[%s](%s#%s)", to.name, Markdown.File(), githubAnchor(to.section))
	}
}

var (
	// markdownMarkup matches what GitHub reads as markup within a line: besides
	// the standard's, its formulas, emoji, mentions and bare links.
	markdownMarkup = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("[\\\\`*_\\[\\]<>|~&#$@]|:[\\w+-]+:|://|(?i:www\\.)")
	})
	// markdownOpening matches what opens a list or a rule at the start of a line.
	markdownOpening = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d*)([-+=]|[.)](?: |$))`)
	})
)

func markdownEscape(s string) string {
	return markdownMarkup().ReplaceAllStringFunc(s, func(markup string) string {
		if len(markup) == 1 {
			return `\` + markup
		}
		return strings.NewReplacer(":", `\:`, ".", `\.`).Replace(markup)
	})
}

func markdownCode(s string) string {
	fence := fenceFor(s, 1)
	if len(fence) > 1 {
		return fence + " " + s + " " + fence
	}
	return fence + s + fence
}

// fenceFor returns more backticks than s holds in a row.
func fenceFor(s string, least int) string {
	fence := strings.Repeat("`", least)
	for strings.Contains(s, fence) {
		fence += "`"
	}
	return fence
}

func githubAnchor(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

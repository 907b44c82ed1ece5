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

func (r *renderer) markdown() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "<!-- %s -->\n# %s\n", signature, markdownText(T(r.Title)))
	tables, figures := counter{name: "Table"}, counter{name: "Figure"}
	for i, block := range r.Blocks {
		out.WriteByte('\n')
		switch b := block.(type) {
		case Heading:
			fmt.Fprintf(&out, "%s %s\n", strings.Repeat("#", b.Level+1), markdownText(T(b.Title)))
		case Paragraph:
			fmt.Fprintln(&out, markdownBlock(Text(b)))
		case List:
			for _, item := range b {
				fmt.Fprintf(&out, "- %s\n", markdownBlock(item))
			}
		case Notice:
			out.WriteString("> [!IMPORTANT]\n")
			for _, item := range b {
				fmt.Fprintf(&out, "> - %s\n", markdownBlock(item))
			}
		case Command:
			fence := fenceFor(string(b), 3)
			fmt.Fprintf(&out, "%sconsole\n%s\n%s\n", fence, b, fence)
		case Contents:
			fmt.Fprintln(&out, r.links(i, func(title Text, _ string) string {
				return fmt.Sprintf("[%s](#%s)", markdownText(title), githubAnchor(title.String()))
			}))
		case Table:
			fmt.Fprintf(&out, "%s\n\n", markdownText(tables.next(b.Caption)))
			markdownTable(&out, b)
		case Figure:
			path := "figures/" + r.ids[i] + ".svg"
			r.files[path] = r.svg[i]
			caption := figures.next(b.Caption)
			fmt.Fprintf(&out, "![Figure %d](%s)\n\n%s\n", figures.n, path, markdownText(caption))
		}
	}
	return out.Bytes()
}

func markdownTable(out *bytes.Buffer, t Table) {
	cell := func(text Text) string {
		return text.render(func(s Span) string {
			if s.Style == Typewriter { // a table splits at bars even inside code
				return strings.ReplaceAll(markdownSpan(s), "|", `\|`)
			}
			return markdownSpan(s)
		})
	}
	lines := t.grid(cell)
	fmt.Fprintf(out, "| %s |\n|", strings.Join(lines[0], " | "))
	for j, column := range t.Columns {
		rule := strings.Repeat("-", max(2, utf8.RuneCountInString(lines[0][j])-1))
		if column.Kind == Numbers {
			fmt.Fprintf(out, " %s: |", rule)
		} else {
			fmt.Fprintf(out, " :%s |", rule)
		}
	}
	out.WriteByte('\n')
	for _, line := range lines[1:] {
		fmt.Fprintf(out, "| %s |\n", strings.Join(line, " | "))
	}
	for _, note := range t.Notes {
		fmt.Fprintf(out, "\n%s\n", markdownBlock(note))
	}
}

// String lays the table out for a terminal, without its caption and notes.
func (t Table) String() string {
	var out strings.Builder
	for _, line := range t.grid(Text.String) {
		fmt.Fprintln(&out, strings.TrimRight(strings.Join(line, "  "), " "))
	}
	return out.String()
}

// grid writes the headings and the rows, padded so that they line up as text.
func (t Table) grid(write func(Text) string) [][]string {
	lines := make([][]string, 1+len(t.Rows))
	for j, column := range t.Columns {
		cells, widest := []string{write(T(column.Title))}, 0
		for _, row := range t.Rows {
			cells = append(cells, write(cellAt(row, j)))
		}
		for _, cell := range cells {
			widest = max(widest, utf8.RuneCountInString(cell))
		}
		if column.Kind == Prose {
			widest = min(widest, 30)
		}
		if column.Kind != Numbers {
			widest = -widest
		}
		for i, cell := range cells {
			lines[i] = append(lines[i], fmt.Sprintf("%*s", widest, cell))
		}
	}
	return lines
}

func cellAt(row []Text, j int) Text {
	if j < len(row) {
		return row[j]
	}
	return nil
}

var (
	// markdownMarkup matches what GitHub reads as markup within a line: besides
	// the standard's, its formulas, emoji, mentions and bare links.
	markdownMarkup = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("[\\\\`*_\\[\\]<>|~&#$@]|:[\\w+-]+:|://|(?i:www\\.)")
	})
	markdownOpening = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d*)([-+=]|[.)](?: |$))`) })
)

func markdownText(t Text) string { return t.render(markdownSpan) }

// markdownBlock also keeps the start of a text from opening a list or code.
func markdownBlock(t Text) string {
	return markdownOpening().ReplaceAllString(strings.TrimSpace(markdownText(t)), `$1\$2`)
}

func markdownSpan(s Span) string {
	if s.Style == Typewriter {
		fence := fenceFor(s.Text, 1)
		if len(fence) > 1 {
			return fence + " " + s.Text + " " + fence
		}
		return fence + s.Text + fence
	}
	text := markdownMarkup().ReplaceAllStringFunc(s.Text, func(markup string) string {
		if len(markup) == 1 {
			return `\` + markup
		}
		return strings.NewReplacer(":", `\:`, ".", `\.`).Replace(markup)
	})
	if s.Style == Strong && strings.TrimSpace(text) != "" {
		return "**" + strings.TrimSpace(text) + "**"
	}
	return text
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

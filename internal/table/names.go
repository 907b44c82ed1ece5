package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Tidy returns a name as it looks: with single plain spaces for any blanks and
// control characters, nothing invisible, and accents in one encoding.
func Tidy(name string) string {
	name = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsControl(r):
			return ' '
		case unicode.Is(unicode.Bidi_Control, r), r == '\u200b', r == '\u2060', r == '\ufeff', r == '\u00ad':
			return -1
		}
		return r
	}, name)
	return norm.NFC.String(strings.Join(strings.Fields(name), " "))
}

// Fold returns one key for names that differ only in the case or width of their
// letters, in a final period, or in what [Tidy] removes.
func Fold(name string) string {
	name = strings.ToLower(norm.NFKC.String(Tidy(name)))
	return cmp.Or(strings.TrimSuffix(name, "."), name)
}

// Printable makes text fit for a terminal, by spelling out its control
// characters other than the ends of lines.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// PrintablePath is like [Printable], for a path, in which no line may end either.
func PrintablePath(path string) string { return strings.ReplaceAll(Printable(path), "\n", `\n`) }

// Quote shows a cell in a message, cut short if it is long.
func Quote(cell string) string { return fmt.Sprintf("%q", Shorten(cell)) }

// Shorten cuts a long name short, for a message.
func Shorten(name string) string {
	const longest = 60
	if len(name) > longest {
		return strings.ToValidUTF8(name[:longest], "") + "..."
	}
	return name
}

// Listed joins names for a message, with a gap in a long list.
func Listed(names []string) string {
	const most = 8
	if len(names) > most {
		names = slices.Concat(names[:most-2], []string{"..."}, names[len(names)-1:])
	}
	return strings.Join(names, ", ")
}

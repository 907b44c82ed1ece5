package doc

import (
	"fmt"
	"strings"
	"sync"
	"unicode"
)

// latexLetter defines \sbchar, which sets a letter if the document can, and
// its code point if not. So a table compiles in any paper, and shows Cyrillic
// or Chinese names in one that is set up for them.
const latexLetter = `\providecommand{\sbchar}[2]{\ifdefined\Umathchar#1\else` +
	`\ifcsname u8:\detokenize{#1}\endcsname#1\else[U+#2]\allowbreak\fi\fi}` + "\n"

func latexSpan(s Span) string {
	text := latexEscape(s.Text, s.Style == Typewriter)
	switch s.Style {
	case Strong:
		return `\textbf{` + text + "}"
	case Typewriter:
		return `\texttt{` + text + "}"
	default:
		return text
	}
}

// A word of more letters than longestWord, such as a path or a name with options,
// may break after its punctuation, and after every longestPiece letters without.
const (
	longestWord  = 24
	longestPiece = 12
)

func latexEscape(s string, code bool) string {
	var out strings.Builder
	for word := range strings.SplitAfterSeq(s, " ") {
		letters := []rune(word)
		lastBreak := 0
		for i, r := range letters {
			mayBreak := i > 0 && r != ' ' && (strings.ContainsRune(":,/=", letters[i-1]) || i-lastBreak >= longestPiece)
			if mayBreak && len(letters) > longestWord {
				out.WriteString(`\allowbreak{}`)
				lastBreak = i
			}
			switch {
			case r == '\'' && code:
				out.WriteString(`\textquotesingle{}`)
			case r == '-' && !code && isMinus(letters, i):
				out.WriteString(`\ensuremath{-}`)
			case i > 0 && r == letters[i-1] && strings.ContainsRune("-,'", r):
				out.WriteString("{}" + string(r)) // not a ligature
			default:
				out.WriteString(latexRune(r))
			}
		}
	}
	return out.String()
}

// isMinus reports whether the hyphen at i is the sign of a number or of its exponent.
func isMinus(word []rune, i int) bool {
	if i == 0 || word[i-1] == '(' || word[i-1] == '[' {
		return true
	}
	return i >= 2 && word[i-1] == 'e' && unicode.IsDigit(word[i-2]) && i+1 < len(word) && unicode.IsDigit(word[i+1])
}

func latexRune(r rune) string {
	switch r {
	case '#', '$', '%', '&', '_', '{', '}':
		return `\` + string(r)
	case '[', ']', '*': // they would be options of the command before them
		return "{" + string(r) + "}"
	}
	if command, ok := latexCommands()[r]; ok {
		return command
	}
	if r < unicode.MaxASCII || r <= unicode.MaxLatin1 && unicode.IsLetter(r) {
		return string(r)
	}
	return fmt.Sprintf(`\sbchar{%c}{%04X}`, r, r)
}

var latexCommands = sync.OnceValue(func() map[rune]string {
	commands := map[rune]string{'–': "--", '—': "---", '’': "'", '§': `\S{}`}
	for r, name := range textSymbols {
		commands[r] = `\text` + name + "{}"
	}
	for r, name := range mathSymbols {
		commands[r] = `\ensuremath{` + name + "}"
	}
	// Asking for the encoding here lets these compile in a paper that does not.
	for r, name := range t1Symbols {
		commands[r] = `{\fontencoding{T1}\selectfont` + name + "}"
	}
	return commands
})

var textSymbols = map[rune]string{
	'\\': "backslash", '^': "asciicircum", '~': "asciitilde", '`': "asciigrave", '<': "less", '>': "greater",
	'|': "bar", '†': "dagger", '‡': "daggerdbl", 'µ': "mu", '…': "ellipsis", '·': "periodcentered",
}

var mathSymbols = map[rune]string{
	'−': "-", '±': `\pm`, '×': `\times`, '≤': `\leq`, '≥': `\geq`, '≈': `\approx`, '≠': `\neq`, '∞': `\infty`,
	'→': `\rightarrow`, '•': `\bullet`,
	'α': `\alpha`, 'β': `\beta`, 'γ': `\gamma`, 'δ': `\delta`, 'ε': `\varepsilon`, 'η': `\eta`, 'θ': `\theta`,
	'λ': `\lambda`, 'μ': `\mu`, 'π': `\pi`, 'ρ': `\rho`, 'σ': `\sigma`, 'τ': `\tau`, 'φ': `\phi`, 'χ': `\chi`,
	'ω': `\omega`, 'Δ': `\Delta`, 'Σ': `\Sigma`,
}

var t1Symbols = map[rune]string{
	'ą': `\k{a}`, 'ę': `\k{e}`, 'į': `\k{i}`, 'ǫ': `\k{o}`, 'ų': `\k{u}`,
	'Ą': `\k{A}`, 'Ę': `\k{E}`, 'Į': `\k{I}`, 'Ǫ': `\k{O}`, 'Ų': `\k{U}`,
	'đ': `\dj`, 'Đ': `\DJ`, 'ð': `\dh`, 'Ð': `\DH`, 'þ': `\th`, 'Þ': `\TH`, 'ŋ': `\ng`, 'Ŋ': `\NG`,
	'"': `\textquotedbl`, '«': `\guillemotleft`, '»': `\guillemotright`, '‹': `\guilsinglleft`,
	'›': `\guilsinglright`, '„': `\quotedblbase`, '‚': `\quotesinglbase`,
}

// latexWidth estimates, in points, the width of a text in a table. It assumes
// Computer Modern, which is wider than the Times of most journals.
func latexWidth(t Text) float64 {
	const (
		smallType  = 1.07 // the letters of 8 pt are wider for their size than those of 10 pt
		bold       = 1.16
		typewriter = 0.525
		reference  = 5.0
	)
	var ems float64
	for _, span := range t {
		if span.Style.isRef() {
			ems += reference
			continue
		}
		letters := []rune(span.Text)
		for i, r := range letters {
			width := letterWidth(r)
			if r == '-' && (isMinus(letters, i) || letters[i-1] == ' ') {
				width = letterWidth('−')
			}
			switch span.Style {
			case Strong:
				width *= bold
			case Typewriter:
				width = max(width, typewriter)
			default:
			}
			ems += width
		}
	}
	return ems * smallType * tableFontSize
}

// letterWidth returns the width of a letter in ems, rounded up to that of its kind.
func letterWidth(r rune) float64 {
	const codePoint = 5.0 // as in [U+7FA4]
	switch {
	case strings.ContainsRune("il.,:;'’!|[]·", r):
		return 0.28
	case strings.ContainsRune(" -fj", r):
		return 0.34
	case strings.ContainsRune("rstI()", r):
		return 0.4
	case strings.ContainsRune("cez†‡§", r):
		return 0.45
	case unicode.IsDigit(r) || strings.ContainsRune("ago–/*•", r):
		return 0.5
	case strings.ContainsRune("MW∞→—…", r):
		return 1.03
	case strings.ContainsRune("mw%#", r):
		return 0.84
	case unicode.IsLower(r) && unicode.Is(unicode.Latin, r):
		return 0.56
	case r < unicode.MaxLatin1 || unicode.Is(unicode.Latin, r) || latexCommands()[r] != "":
		return 0.78
	}
	return codePoint
}

package doc

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
)

// A Reference is an entry of references.bib.
type Reference struct {
	Key    string // for \cite
	Type   string // such as "article" or "misc"
	Fields []Field
}

// A Field is a part of a reference. Its value is plain text. Authors are joined
// by " and ", as BibTeX wants.
type Field struct{ Name, Value string }

const unchecked = "These entries have not been checked against the publishers' records. Check those that you cite."

// bibliography writes each key once.
func bibliography(references []Reference) []byte {
	var entries bytes.Buffer
	written := map[string]bool{}
	for _, reference := range references {
		key := bibWord(reference.Key)
		if written[strings.ToLower(key)] {
			continue
		}
		written[strings.ToLower(key)] = true
		fmt.Fprintf(&entries, "\n@%s{%s,\n", bibWord(reference.Type), key)
		for _, field := range reference.Fields {
			if field.Value != "" {
				fmt.Fprintf(&entries, "  %s = {%s},\n", bibWord(field.Name), bibValue(field))
			}
		}
		entries.WriteString("}\n")
	}
	out := fmt.Appendf(nil, "%% %s\n%% %s\n", signature, unchecked)
	if bytes.Contains(entries.Bytes(), []byte(`\sbchar`)) {
		out = fmt.Appendf(out, "@preamble{{%s}}\n", strings.TrimSpace(latexLetter))
	}
	return append(out, entries.Bytes()...)
}

// bibWord replaces what BibTeX does not take in a key or a name.
func bibWord(s string) string {
	return strings.Map(func(r rune) rune {
		plain := r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
		if plain || strings.ContainsRune(":._", r) {
			return r
		}
		return '-'
	}, s)
}

func bibValue(field Field) string {
	value := oneLine(field.Value)
	switch field.Name {
	case "url", "doi": // styles set these verbatim
		return strings.NewReplacer("{", "%7B", "}", "%7D", `\`, "%5C", " ", "%20").Replace(value)
	case "pages":
		return bibEscape(strings.NewReplacer("--", "–", "-", "–").Replace(value))
	case "title": // the braces keep a style from lowering the capitals of names
		return "{" + bibEscape(value) + "}"
	default:
		return bibEscape(value)
	}
}

func bibEscape(s string) string {
	var out strings.Builder
	for _, r := range s {
		text := latexRune(r)
		switch {
		case r == '{': // BibTeX counts braces, even escaped ones
			out.WriteString(`\textbraceleft{}`)
		case r == '}':
			out.WriteString(`\textbraceright{}`)
		case r < unicode.MaxASCII || !unicode.IsLetter(r):
			out.WriteString(text)
		default: // BibTeX then takes it for one letter, as when it makes an initial
			out.WriteString(`{\relax ` + text + "}")
		}
	}
	return out.String()
}

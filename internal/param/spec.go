// Package param reads the name:key=value:key=value syntax of methods and data
// sets, and sets the fields of a struct from it.
package param

import (
	"strings"
	"unicode"
)

// An Option is one key=value.
type Option struct{ Key, Value string }

// Split separates a name from its options. Keys come back in lower case.
// Only a colon followed by "word=" starts an option, so a name or a value may
// hold colons of its own, as Windows paths do.
func Split(spec string) (name string, options []Option) {
	parts := strings.Split(spec, ":")
	name = parts[0]
	for _, part := range parts[1:] {
		key, value, found := strings.Cut(part, "=")
		key = strings.TrimSpace(key)
		switch {
		case found && isWord(key):
			options = append(options, Option{Key: strings.ToLower(key), Value: value})
		case len(options) > 0:
			options[len(options)-1].Value += ":" + part
		default:
			name += ":" + part
		}
	}
	for i := range options {
		options[i].Value = strings.TrimSpace(options[i].Value)
	}
	return strings.TrimSpace(name), options
}

// Join is the inverse of Split.
func Join(name string, options []Option) string {
	parts := []string{name}
	for _, o := range options {
		parts = append(parts, o.Key+"="+o.Value)
	}
	return strings.Join(parts, ":")
}

func isWord(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	})
}

// Suggest returns the known word that word is most likely a slip for, or "".
func Suggest(word string, known []string) string {
	word = strings.ToLower(word)
	best, fewest := "", 2+len(word)/4
	for _, candidate := range known {
		n := edits(word, strings.ToLower(candidate))
		if n < fewest {
			best, fewest = candidate, n
		}
	}
	return best
}

// Remedy words the way out of an unknown name: the likely one, and the choices.
func Remedy(word string, known []string) string {
	choices := "choose from " + strings.Join(known, ", ")
	likely := Suggest(word, known)
	if likely != "" {
		return "did you mean " + likely + "? Or " + choices
	}
	return choices
}

// edits counts insertions, deletions, changes and swaps of neighbours.
func edits(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

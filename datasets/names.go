package datasets

import (
	"slices"
	"strings"
	"unicode"
)

// A meaning is what a column's name suggests.
type meaning int

const (
	noMeaning meaning = iota
	className
	idName
	// These names are also those of measurements, so the values must agree.
	maybeClassName
	maybeIDName
)

func meaningOf(name string) meaning {
	parts := nameParts(name)
	if len(parts) == 0 {
		return noMeaning
	}
	whole, last := strings.Join(parts, ""), parts[len(parts)-1]
	in := func(word, list string) bool { return slices.Contains(strings.Fields(list), word) }
	switch {
	case in(whole, "class classes label labels target species classid classname classlabel labelid clusterid targetname groundtruth"):
		return className
	case in(whole, "id index idx rowid rowname rownames rownumber uuid identifier level0") || parts[0] == "unnamed" && len(parts) == 2:
		return idName
	case in(last, "class label labels target species cluster clusters group category type kind variety cultivar outcome diagnosis"),
		in(whole, "quality truth gt y ytrue segment digit decision"):
		return maybeClassName
	case last == "id" || parts[0] == "id":
		return idName
	case in(last, "no nr num number code row key obs case sample subject record index"),
		strings.HasSuffix(last, "id") && !in(last, "acid bid fluid humid lipid liquid paid solid"):
		return maybeIDName
	}
	return noMeaning
}

// nameParts splits "sample_id" and "SampleID" alike, into lower case.
func nameParts(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// isTellingName reports whether a word is far likelier a header than a cell.
func isTellingName(word string) bool {
	m := meaningOf(word)
	return (m == className || m == idName) && len(nameParts(word)) == 1 || strings.EqualFold(word, "name") || word == "Unnamed: 0"
}

// isPlaceholder recognises the names that programs make up, such as V5.
func isPlaceholder(name string) bool {
	stem := strings.ToLower(strings.TrimRight(name, "0123456789_ "))
	return stem == "" || stem != strings.ToLower(name) && slices.Contains([]string{"v", "x", "var", "col", "column"}, stem)
}

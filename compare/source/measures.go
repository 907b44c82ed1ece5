package source

import (
	"slices"
	"strings"
	"unicode"

	"github.com/swarmbench/swarmbench/compare"
)

// knownMeasure describes a measure by the words in its name, as in
// "test_accuracy". Of any other, lower values and plain differences count.
func knownMeasure(name string) (m compare.Measure, known bool) {
	has := func(vocabulary string) bool {
		return slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(strings.Fields(vocabulary), word) })
	}
	m = compare.Measure{Name: name}
	if has("error loss gap miss failure rmse mse mae davies centroid") {
		return m, true
	}
	m.Relative = has("sse inertia khm objective sim diff calinski cuts passes time runtime seconds sec ms ns op throughput")
	m.HigherIsBetter = has("accuracy acc ari nmi ami auc f1 precision recall silhouette hit gamma throughput calinski") ||
		slices.Contains([]string{"fmeasure", "fscore", "diff"}, keyword(name))
	if has("time runtime seconds sec ms ns") && !has("throughput") {
		m.HigherIsBetter = false // as in "time to hit"
	}
	return m, m.Relative || m.HigherIsBetter
}

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// keyword reduces a heading to its letters and digits, in lower case.
func keyword(name string) string { return strings.Join(words(name), "") }

func isTime(measure string) bool { return measure == "seconds" || measure == "sec/op" }

// Package plural makes English words agree with a number.
package plural

import (
	"strings"

	"github.com/swarmbench/swarmbench/internal/number"
)

// Count writes a number and the form of a noun that agrees with it: "1 trial",
// "3 classes", "1,200 possible cuts".
func Count(n int, noun string) string {
	return number.Count(n) + " " + Noun(n, noun)
}

// Noun returns the form of a regular noun that agrees with n. For any other
// word, use [Pick].
func Noun(n int, noun string) string {
	switch {
	case n == 1:
		return noun
	case endsIn(noun, "s", "x", "ch", "sh"):
		return noun + "es"
	case endsIn(noun, "y") && !endsIn(noun, "ay", "ey", "oy"):
		return strings.TrimSuffix(noun, "y") + "ies"
	}
	return noun + "s"
}

// Pick returns one if n is 1, and many otherwise: Pick(n, "has", "have").
func Pick(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func endsIn(word string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

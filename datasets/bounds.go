package datasets

import (
	"math"
	"strconv"
	"strings"
)

// The columns of bounds.csv, which "make bounds" writes.
const (
	boundInstance = iota
	boundK
	boundObjective
	boundLower
	boundHash
)

// LowerBound returns a cost that no k centres can beat, if one has been proved,
// under the objective "sse" or "distance". It is looked up by Hash, and so holds
// for exactly these values at this scaling.
func (in *Instance) LowerBound(objective string, k int) (lower float64, ok bool) {
	return findBound(boundHash, in.Hash, objective, k)
}

// LowerBound is [Instance.LowerBound] for results from elsewhere, of which only the
// name of a catalogue set is known. A k of 0 is the set's usual one.
//
// Two copies of Iris are in use, and papers seldom say which they had. So "iris"
// and "iris-uci" both give the lower of the two bounds.
func LowerBound(name, objective string, k int) (lower float64, ok bool) {
	entry, known := lookup(name)
	if !known {
		return 0, false
	}
	if k == 0 {
		k = entry.K
	}
	if entry.Name != "iris" && entry.Name != "iris-uci" {
		return findBound(boundInstance, entry.Name, objective, k)
	}
	fisher, hasFisher := findBound(boundInstance, "iris", objective, k)
	uci, hasUCI := findBound(boundInstance, "iris-uci", objective, k)
	return min(fisher, uci), hasFisher && hasUCI
}

func findBound(column int, key, objective string, k int) (lower float64, ok bool) {
	for _, r := range records("bounds.csv") {
		if r[column] == key && r[boundK] == strconv.Itoa(k) && r[boundObjective] == objective {
			lower, err := strconv.ParseFloat(r[boundLower], 64)
			return lower, err == nil
		}
	}
	return 0, false
}

// Impossible reports whether a printed cost is below a proved lower bound, however
// it was rounded or cut off: "96.5" may stand for anything below 96.6. Zeros that
// end a whole number may be padding, so "16200" stands for anything below 16300.
// What is not a decimal number is never impossible.
func Impossible(printed string, lower float64) bool {
	printed = strings.ToLower(strings.TrimSpace(printed))
	value, err := strconv.ParseFloat(printed, 64)
	if err != nil || strings.ContainsAny(printed, "xn_") { // hexadecimal, NaN and Inf
		return false
	}
	digits, exponent, _ := strings.Cut(printed, "e")
	power, _ := strconv.Atoi(exponent)
	whole, decimals, hasPoint := strings.Cut(digits, ".")
	power -= len(decimals)
	if !hasPoint && value != 0 {
		power += len(whole) - len(strings.TrimRight(whole, "0"))
	}
	// A program that prints every digit has still rounded its sums, perhaps in single precision.
	const arithmetic = 1e-6
	return value+math.Pow10(power) <= lower && value < lower*(1-arithmetic)
}

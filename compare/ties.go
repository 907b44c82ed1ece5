package compare

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// TieTolerance is the relative distance within which values are tied.
const TieTolerance = 1e-9

// SettleTies returns the values with rounding noise removed. In ascending
// order, a value within [TieTolerance] of the first of a group takes its value.
func SettleTies(values []float64) []float64 {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	moved := map[float64]float64{}
	var first float64
	for i, value := range slices.Compact(sorted) {
		if i > 0 && tied(first, value) {
			moved[value] = first
		} else {
			first = value
		}
	}
	settled := slices.Clone(values)
	for i, value := range values {
		to, moves := moved[value]
		if moves {
			settled[i] = to
		}
	}
	return settled
}

// tied reports whether x, which is no less than first, joins its group.
func tied(first, x float64) bool {
	return !math.IsInf(first, 0) && x-first <= TieTolerance*math.Abs(first)
}

type indexed struct {
	value float64
	index int
}

func ascending(values []float64) []indexed {
	order := make([]indexed, len(values))
	for i, v := range values {
		order[i] = indexed{value: v, index: i}
	}
	slices.SortFunc(order, func(a, b indexed) int { return cmp.Compare(a.value, b.value) })
	return order
}

// midranks ranks settled values from 1 up, giving ties the mean of their
// ranks. It also returns the size of each group of ties.
func midranks(values []float64) (ranks []float64, groups []int) {
	order := ascending(values)
	ranks = make([]float64, len(values))
	for start, end := 0, 0; start < len(order); start = end {
		for end < len(order) && order[end].value == order[start].value {
			end++
		}
		for _, e := range order[start:end] {
			ranks[e.index] = float64(start+end+1) / 2
		}
		groups = append(groups, end-start)
	}
	return ranks, groups
}

// tieTerm is the sum of t³ − t over groups of t ties, by which ties shrink the
// variance of a rank statistic.
func tieTerm(groups []int) float64 {
	var sum float64
	for _, size := range groups {
		t := float64(size)
		sum += float64(t * (t - 1) * (t + 1))
	}
	return sum
}

// checkSamples refuses what cannot be ranked.
func checkSamples(samples ...[]float64) error {
	for _, sample := range samples {
		if len(sample) == 0 {
			return errors.New("a sample is empty; give it at least one value")
		}
		if slices.ContainsFunc(sample, math.IsNaN) {
			return errors.New("a sample holds NaN; give a failed run an infinite value instead, so that it ranks last")
		}
	}
	return nil
}

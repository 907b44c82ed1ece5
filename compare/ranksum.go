package compare

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// maxExactRuns is the largest side of an exact U test. The number of ways to
// split twice as many runs fits in an int64.
const maxExactRuns = 30

const (
	exactUTest  = "Mann-Whitney U, exact with ties"
	normalUTest = "Mann-Whitney U, normal with tie and continuity corrections"
)

// MannWhitneyResult is the outcome of [MannWhitney].
type MannWhitneyResult struct {
	Test string
	// U counts the pairs in which a's value is the greater, with ties as half.
	U float64
	// A12 is Vargha and Delaney's effect size: U as a share of all pairs.
	A12 float64
	P   float64
}

// MannWhitney tests whether one of two independent samples tends to have the
// greater values. It is exact, ties included, up to 30 values a side.
func MannWhitney(a, b []float64) (MannWhitneyResult, error) {
	if err := checkSamples(a, b); err != nil {
		return MannWhitneyResult{}, err
	}
	pooled := SettleTies(slices.Concat(a, b))
	a, b = pooled[:len(a)], pooled[len(a):]
	slices.Sort(a)
	slices.Sort(b)
	return new(uTester).test(a, b), nil
}

// Magnitude names an A12 by Vargha and Delaney's thresholds: "negligible",
// "small" from 0.56, "medium" from 0.64 and "large" from 0.71, and likewise
// below one half.
func Magnitude(a12 float64) string {
	const rounding = 1e-12 // keeps 1 − 0.29 from falling short of 0.71
	size := max(a12, 1-a12) + rounding
	switch {
	case size >= 0.71:
		return "large"
	case size >= 0.64:
		return "medium"
	case size >= 0.56:
		return "small"
	}
	return "negligible"
}

// A uTester runs U tests, and keeps its tables from one to the next.
type uTester struct {
	groups    []int
	ranks     []int
	low, high subsetSums
	untied    map[[3]int]float64 // exact p by the sizes and the rank sum
}

// test compares two settled and sorted samples.
func (t *uTester) test(a, b []float64) MannWhitneyResult {
	t.groups = t.groups[:0]
	twiceU := 0
	for i, j := 0, 0; i < len(a) || j < len(b); {
		var value float64
		if j == len(b) || i < len(a) && a[i] < b[j] {
			value = a[i]
		} else {
			value = b[j]
		}
		i0, j0 := i, j
		for i < len(a) && a[i] == value {
			i++
		}
		for j < len(b) && b[j] == value {
			j++
		}
		twiceU += (i - i0) * (j0 + j)
		t.groups = append(t.groups, i-i0+j-j0)
	}

	n, m := float64(len(a)), float64(len(b))
	r := MannWhitneyResult{U: float64(twiceU) / 2}
	r.A12 = r.U / (n * m)
	if max(len(a), len(b)) <= maxExactRuns {
		twiceRankSum := twiceU + len(a)*(len(a)+1)
		r.Test = exactUTest
		r.P = t.exactP(len(a), len(b), twiceRankSum)
		return r
	}
	variance := n * m / 12 * (n + m + 1 - tieTerm(t.groups)/((n+m)*(n+m-1)))
	r.Test = normalUTest
	r.P = normalP(r.U-n*m/2, variance)
	return r
}

func (t *uTester) exactP(n, m, twiceRankSum int) float64 {
	if len(t.groups) == 1 {
		return 1
	}
	if len(t.groups) < n+m {
		return t.countP(n, twiceRankSum)
	}
	key := [3]int{n, m, twiceRankSum}
	if t.untied == nil {
		t.untied = map[[3]int]float64{}
	}
	if _, known := t.untied[key]; !known {
		t.untied[key] = t.countP(n, twiceRankSum)
	}
	return t.untied[key]
}

// countP counts the ways to draw n of the pooled midranks with a sum as extreme
// as the one seen. Ranks are doubled, to make them whole. Counting the lower
// and upper halves apart and joining them is several times cheaper than
// counting them together.
func (t *uTester) countP(n, observed int) float64 {
	t.ranks = t.ranks[:0]
	for _, size := range t.groups {
		rank := 2*len(t.ranks) + size + 1
		for range size {
			t.ranks = append(t.ranks, rank)
		}
	}
	lower, upper := t.ranks[:len(t.ranks)/2], t.ranks[len(t.ranks)/2:]
	t.low.count(lower)
	t.high.count(upper)

	var below, equal, all int64
	for size := max(0, n-len(upper)); size <= min(n, len(lower)); size++ {
		low, high := t.low.rows[size], t.high.rows[n-size]
		room := observed - t.low.least[size] - t.high.least[n-size]
		// As i falls, ever more of the upper subsets keep the sum below.
		var fewer int64
		j := 0
		for i := min(room, len(low)-1); i >= 0; i-- {
			for ; j < min(room-i, len(high)); j++ {
				fewer += int64(high[j])
			}
			below += int64(low[i]) * fewer
			if j < len(high) {
				equal += int64(low[i]) * int64(high[j])
			}
		}
		all += t.low.totals[size] * t.high.totals[n-size]
	}
	return clampP(2 * float64(min(below+equal, all-below)) / float64(all))
}

// subsetSums counts the subsets of some ranks by their size and sum:
// rows[size][sum−least[size]]. The counts are exact, and are floats only for
// the sake of vector addition.
type subsetSums struct {
	ranks  []int
	least  []int
	rows   [maxExactRuns + 1][]float64
	totals [maxExactRuns + 1]int64
}

// count fills the table for ascending ranks, unless it holds them already.
func (s *subsetSums) count(ranks []int) {
	if slices.Equal(ranks, s.ranks) {
		return
	}
	s.ranks = append(s.ranks[:0], ranks...)
	s.least = append(s.least[:0], 0)
	s.totals[0] = 1
	for size, rank := range ranks {
		s.totals[size+1] = s.totals[size] * int64(len(ranks)-size) / int64(size+1)
		s.least = append(s.least, s.least[size]+rank)
		s.rows[size+1] = s.rows[size+1][:0]
	}
	s.rows[0] = append(s.rows[0][:0], 1)

	half := len(ranks) / 2
	for i, rank := range ranks {
		for size := min(i+1, half); size >= 1; size-- {
			from, shift := s.rows[size-1], rank-ranks[size-1]
			row := s.rows[size]
			row = append(row, make([]float64, shift+len(from)-len(row))...)
			s.rows[size] = row
			floats.Add(row[shift:], from)
		}
	}
	// A large subset is the complement of a small one.
	for size := half + 1; size <= len(ranks); size++ {
		s.rows[size] = append(s.rows[size], s.rows[len(ranks)-size]...)
		slices.Reverse(s.rows[size])
	}
}

// runsNeeded returns the fewest runs a side with which an untied U test can be
// significant in a family of this size.
func runsNeeded(family int, level float64) int {
	n := 1
	for smallestUTestP(n, n)*float64(family) > level {
		n++
	}
	return n
}

// smallestUTestP is the exact p-value of two samples that do not overlap.
func smallestUTestP(n, m int) float64 {
	return 2 / math.Round(math.Exp(logChoose(n+m, n)))
}

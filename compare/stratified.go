package compare

import (
	"errors"
	"math"
	"slices"
)

const stratifiedTest = "van Elteren's stratified Wilcoxon rank-sum, normal with the tie correction"

// A Stratum is the runs of two methods on one instance.
type Stratum struct{ A, B []float64 }

// StratifiedResult is the outcome of [StratifiedRankSum].
type StratifiedResult struct {
	Test string
	// A12 is the weighted mean over the strata of the chance that a value of A
	// is greater than one of B, with ties as half.
	A12 float64
	P   float64
}

// StratifiedRankSum is van Elteren's test of whether A tends to have the greater
// values, with runs ranked only within their own stratum. Unlike [SignedRank] it
// needs few instances, but its verdict is about those instances alone.
func StratifiedRankSum(strata []Stratum) (StratifiedResult, error) {
	if len(strata) == 0 {
		return StratifiedResult{}, errors.New("the stratified test needs at least one stratum")
	}
	var deviation, variance, pairs float64
	for _, s := range strata {
		err := checkSamples(s.A, s.B)
		if err != nil {
			return StratifiedResult{}, err
		}
		ranks, groups := midranks(SettleTies(slices.Concat(s.A, s.B)))
		n, m := float64(len(s.A)), float64(len(s.B))
		total := n + m
		rankSum := 0.0
		for _, rank := range ranks[:len(s.A)] {
			rankSum += rank
		}
		deviation += rankSum/(total+1) - n/2
		variance += n * m / 12 * (total + 1 - tieTerm(groups)/(total*(total-1))) / ((total + 1) * (total + 1))
		pairs += n * m / (total + 1)
	}
	result := StratifiedResult{Test: stratifiedTest, A12: 0.5 + deviation/pairs, P: 1}
	if variance > 0 {
		result.P = clampP(math.Erfc(math.Abs(deviation) / math.Sqrt(2*variance)))
	}
	return result, nil
}

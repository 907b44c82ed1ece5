package compare

import "math"

// maxExactDifferences is the largest N of an exact signed-rank test.
const maxExactDifferences = 100

const (
	exactSignedRankTest  = "Wilcoxon signed-rank, zeros dropped, exact with ties"
	normalSignedRankTest = "Wilcoxon signed-rank, zeros dropped, normal with tie and continuity corrections"
)

// SignedRankResult is the outcome of [SignedRank].
type SignedRankResult struct {
	Test string
	// N counts the differences other than 0.
	N int
	// Plus and Minus are the rank sums of the positive and negative differences.
	Plus, Minus float64
	// RankBiserial is the effect size (Plus − Minus)/(Plus + Minus), or 0.
	RankBiserial float64
	P            float64
}

// SignedRank is Wilcoxon's test of whether paired differences lean to one side
// of 0. It drops zeros, and is exact, ties included, for up to 100 others.
func SignedRank(differences []float64) (SignedRankResult, error) {
	if err := checkSamples(differences); err != nil {
		return SignedRankResult{}, err
	}
	return signedRank(differences), nil
}

func signedRank(differences []float64) SignedRankResult {
	var sizes []float64
	var positive []bool
	for _, d := range differences {
		if d != 0 {
			sizes = append(sizes, math.Abs(d))
			positive = append(positive, d > 0)
		}
	}
	r := SignedRankResult{Test: exactSignedRankTest, N: len(sizes), P: 1}
	if r.N == 0 {
		return r
	}
	ranks, groups := midranks(SettleTies(sizes))
	for i, rank := range ranks {
		if positive[i] {
			r.Plus += rank
		} else {
			r.Minus += rank
		}
	}
	r.RankBiserial = (r.Plus - r.Minus) / (r.Plus + r.Minus)
	if r.N <= maxExactDifferences {
		r.P = exactSignedRankP(ranks, min(r.Plus, r.Minus))
		return r
	}
	n := float64(r.N)
	variance := n*(n+1)*(2*n+1)/24 - tieTerm(groups)/48
	r.Test = normalSignedRankTest
	r.P = normalP((r.Plus-r.Minus)/2, variance)
	return r
}

// exactSignedRankP counts the subsets of the ranks whose sum is at most the one
// seen. Ranks are doubled, to make them whole.
func exactSignedRankP(ranks []float64, observed float64) float64 {
	ways := make([]float64, int(2*observed)+1)
	ways[0] = 1
	for _, rank := range ranks {
		step := int(2 * rank)
		for sum := len(ways) - 1; sum >= step; sum-- {
			ways[sum] += ways[sum-step]
		}
	}
	var tail float64
	for _, w := range ways {
		tail += w
	}
	return clampP(tail * signP(len(ranks)))
}

// instancesNeeded returns the fewest instances with which a signed-rank test
// can be significant in a family of this size.
func instancesNeeded(family int, level float64) int {
	n := 1
	for math.Ldexp(2, -n)*float64(family) > level {
		n++
	}
	return n
}

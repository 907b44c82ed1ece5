package compare

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// FriedmanResult is the outcome of [Friedman].
type FriedmanResult struct {
	// N counts the rows, and K the columns.
	N, K int
	// MeanRanks has one rank for each column; a row's lowest value has rank 1.
	MeanRanks []float64
	// Statistic is corrected for ties, and P is its tail under the χ²
	// distribution with K−1 degrees of freedom.
	Statistic, P float64
	// F is Iman and Davenport's statistic, and FP its tail under the F
	// distribution with K−1 and (K−1)(N−1) degrees of freedom. If every row is
	// ranked alike, F is infinite and FP is the exact chance of that.
	F, FP float64
	// AllTied says that no row has two different values. Both p-values are 1.
	AllTied bool
}

// Friedman tests whether the columns of a table differ, by ranking each row.
// Rows are instances, and columns are algorithms.
func Friedman(rows [][]float64) (FriedmanResult, error) {
	if len(rows) < 2 || len(rows[0]) < 2 {
		return FriedmanResult{}, errors.New("the Friedman test needs at least two rows and two columns")
	}
	if err := checkSamples(rows...); err != nil {
		return FriedmanResult{}, err
	}
	settled := make([][]float64, len(rows))
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return FriedmanResult{}, fmt.Errorf("row %d has %d values, but the first has %d; keep only complete rows",
				i+1, len(row), len(rows[0]))
		}
		settled[i] = SettleTies(row)
	}
	return friedman(settled), nil
}

func friedman(rows [][]float64) FriedmanResult {
	r := FriedmanResult{N: len(rows), K: len(rows[0]), MeanRanks: make([]float64, len(rows[0])), P: 1, FP: 1}
	n, k := float64(r.N), float64(r.K)
	centre := (k + 1) / 2

	// Squares of half-integers: both sums are exact.
	var total, between float64
	var groups []int
	for _, row := range rows {
		var ranks []float64
		ranks, groups = midranks(row)
		for j, rank := range ranks {
			r.MeanRanks[j] += rank
			total += (rank - centre) * (rank - centre)
		}
	}
	for j, sum := range r.MeanRanks {
		between += (sum - n*centre) * (sum - n*centre)
		r.MeanRanks[j] = sum / n
	}
	if total == 0 {
		r.AllTied = true
		return r
	}

	r.Statistic = (k - 1) * between / total
	r.P = clampP(distuv.ChiSquared{K: k - 1}.Survival(r.Statistic))
	residual := n*total - between
	if residual <= 0 {
		logOrders := logFactorial(r.K)
		for _, size := range groups {
			logOrders -= logFactorial(size)
		}
		r.F = math.Inf(1)
		r.FP = clampP(math.Exp(-(n - 1) * logOrders))
		return r
	}
	r.F = (n - 1) * between / residual
	r.FP = clampP(mathext.RegIncBeta((k-1)*(n-1)/2, (k-1)/2, residual/(n*total)))
	return r
}

// CriticalDifference is the least difference of mean ranks that Nemenyi's test
// calls significant. Unlike [SignedRank], its verdict on a pair changes with the
// other algorithms in the pool.
func CriticalDifference(algorithms, instances int, level float64) (float64, error) {
	if algorithms < 2 || instances < 1 {
		return 0, errors.New("a critical difference needs at least two algorithms and one instance")
	}
	if err := checkLevel(level); err != nil {
		return 0, err
	}
	return criticalDifference(algorithms, instances, level), nil
}

func criticalDifference(algorithms, instances int, level float64) float64 {
	k := float64(algorithms)
	// Bisection finds the quantile of the range to ten digits.
	const widestRange, halvings = 20.0, 36
	low, high := 0.0, widestRange
	for range halvings {
		q := (low + high) / 2
		if rangeTail(q, k) > level {
			low = q
		} else {
			high = q
		}
	}
	return high * math.Sqrt(k*(k+1)/(12*float64(instances)))
}

// rangeTail is the chance that k standard normal values span more than q: the
// studentized range with infinite degrees of freedom.
func rangeTail(q, k float64) float64 {
	normal := distuv.UnitNormal
	// On so smooth an integrand, evenly spaced points are good to ten digits.
	const step = 0.125
	var tail float64
	for highest := -7.0; highest <= 10; highest += step {
		below := normal.CDF(highest)
		tail += normal.Prob(highest) * (math.Pow(below, k-1) - math.Pow(below-normal.CDF(highest-q), k-1))
	}
	return k * step * tail
}

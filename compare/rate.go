package compare

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

const fisherTest = "Fisher's exact test"

// A Rate is a share of runs, with Wilson's interval.
type Rate struct {
	Hits, Runs       int
	Share, Low, High float64
}

// Wilson estimates a rate. Without runs, its interval is all of 0 to 1.
func Wilson(hits, runs int) Rate {
	if runs <= 0 {
		return Rate{High: 1}
	}
	z := distuv.UnitNormal.Quantile((1 + Confidence) / 2)
	n := float64(runs)
	low := func(x float64) float64 {
		if x <= 0 {
			return 0
		}
		return (x + z*z/2 - z*math.Sqrt(max(x*(n-x)/n, 0)+z*z/4)) / (n + z*z)
	}
	x := float64(hits)
	return Rate{Hits: hits, Runs: runs, Share: x / n, Low: low(x), High: 1 - low(n-x)}
}

// Fisher returns the p-value of Fisher's exact test between two rates. Like
// every exact p-value here, it is twice the smaller tail. With unequal numbers
// of runs that can exceed R's, which adds up the tables no likelier than this one.
func Fisher(hitsA, runsA, hitsB, runsB int) (float64, error) {
	if hitsA < 0 || hitsA > runsA || hitsB < 0 || hitsB > runsB {
		return 0, fmt.Errorf("%d of %d and %d of %d are not both rates; hits lie between 0 and the runs",
			hitsA, runsA, hitsB, runsB)
	}
	return fisher(hitsA, runsA, hitsB, runsB), nil
}

func fisher(hitsA, runsA, hitsB, runsB int) float64 {
	hits := hitsA + hitsB
	// tail is the chance that the side with n runs has at most x of the hits.
	tail := func(x, n, m int) float64 {
		term := math.Exp(logChoose(n, x) + logChoose(m, hits-x) - logChoose(n+m, hits))
		var sum float64
		for ; term > 0; x-- {
			sum += term
			term *= float64(x) * float64(m-hits+x) / (float64(n-x+1) * float64(hits-x+1))
		}
		return sum
	}
	// The tail on the far side of the mean holds half the chance or more.
	if hitsA*runsB <= hitsB*runsA {
		return clampP(2 * tail(hitsA, runsA, runsB))
	}
	return clampP(2 * tail(hitsB, runsB, runsA))
}

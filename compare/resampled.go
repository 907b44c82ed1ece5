package compare

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

const (
	resampledTTest = "corrected resampled t"
	signTest       = "exact sign test, as the differences do not vary"
)

// ResampledTResult is the outcome of [ResampledT].
type ResampledTResult struct {
	Test string
	// Mean is the mean difference. T has N−1 degrees of freedom.
	N       int
	Mean, T float64
	P       float64
	// Low and High are the interval of Mean, with the corrected variance.
	Low, High float64
}

// ResampledT is Nadeau and Bengio's corrected resampled t test, on the
// differences between two algorithms over the same random splits. The splits
// overlap, so it widens the variance of the mean from s²/N to
// s²·(1/N + test rows/training rows).
//
// If the differences are all one value other than 0, T is infinite and P is
// that of the sign test.
func ResampledT(differences []float64, s Splits) (ResampledTResult, error) {
	if err := errors.Join(checkSamples(differences), s.check()); err != nil {
		return ResampledTResult{}, err
	}
	if !allFinite(differences) {
		return ResampledTResult{}, errors.New("a difference is infinite; a t test needs finite ones")
	}
	return resampledT(differences, s), nil
}

func resampledT(differences []float64, s Splits) ResampledTResult {
	r := ResampledTResult{Test: resampledTTest, N: len(differences), P: 1}
	if r.N == 0 {
		return r
	}
	least := slices.Min(differences)
	if tied(least, slices.Max(differences)) {
		if least != 0 {
			r.Test = signTest
			r.P = signP(r.N)
			r.T = math.Copysign(math.Inf(1), least)
			r.Mean, r.Low, r.High = least, least, least
		}
		return r
	}
	mean, sd := meanAndSD(differences)
	n := float64(r.N)
	standardError := sd * math.Sqrt(1/n+s.TestShare/(1-s.TestShare))
	r.Mean, r.T = mean, mean/standardError
	r.Low, r.High = studentInterval(mean, standardError, n-1)
	r.P = clampP(mathext.RegIncBeta((n-1)/2, 0.5, (n-1)/(n-1+r.T*r.T)))
	return r
}

package compare

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a value with its interval.
type Estimate struct{ Value, Low, High float64 }

// MeanDifference estimates the mean of a less the mean of b, with Welch's
// interval. Where a test says whether two samples differ, this says how large
// a difference they rule out.
func MeanDifference(a, b []float64) (Estimate, error) {
	if len(a) < 2 || len(b) < 2 || !allFinite(a) || !allFinite(b) {
		return Estimate{}, errors.New("a difference of means needs two or more values a side, all finite")
	}
	meanA, sdA := meanAndSD(a)
	meanB, sdB := meanAndSD(b)
	n, m := float64(len(a)), float64(len(b))
	difference := meanA - meanB
	errorA, errorB := sdA/math.Sqrt(n), sdB/math.Sqrt(m)
	standardError := math.Hypot(errorA, errorB)
	if standardError == 0 {
		return Estimate{Value: difference, Low: difference, High: difference}, nil
	}
	freedom := 1 / (math.Pow(errorA/standardError, 4)/(n-1) + math.Pow(errorB/standardError, 4)/(m-1))
	low, high := studentInterval(difference, standardError, freedom)
	return Estimate{Value: difference, Low: low, High: high}, nil
}

func studentInterval(mean, standardError, freedom float64) (low, high float64) {
	reach := standardError * distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1+Confidence)/2)
	return mean - reach, mean + reach
}

func allFinite(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
}

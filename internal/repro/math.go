package repro

import "math"

// ln 2 in two parts, so that multiples of the first are exact.
const (
	ln2High = 6.93147180369123816490e-01
	ln2Low  = 1.90821492927058770002e-10
)

// Exp returns e to the power x, to within a few units in the last place.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	n := math.Round(float64(x * math.Log2E))
	r := math.FMA(n, -ln2Low, math.FMA(n, -ln2High, x))
	series := 1.0
	for i := 14.0; i > 0; i-- {
		series = math.FMA(series, r/i, 1)
	}
	return math.Ldexp(series, int(n))
}

// Log returns the natural logarithm of x, to within a few units in the last place.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = float64(2*fraction), exponent-1
	}
	// ln f = 2 atanh s.
	s := (fraction - 1) / (fraction + 1)
	series := 0.0
	for odd := 23.0; odd > 0; odd -= 2 {
		series = math.FMA(series, s*s, 2/odd)
	}
	n := float64(exponent)
	return math.FMA(n, ln2High, math.FMA(s, series, n*ln2Low))
}

// Pow returns x to the power y for x >= 0. Its relative error grows with the
// logarithm of the result, to about 1e-13 at the ends of the range.
func Pow(x, y float64) float64 {
	if y == 0 || x == 1 {
		return 1
	}
	return Exp(float64(y * Log(x)))
}

// Sum adds in order, unlike gonum's, whose order depends on alignment.
func Sum(values []float64) float64 {
	total := 0.0
	for _, v := range values {
		total += v
	}
	return total
}

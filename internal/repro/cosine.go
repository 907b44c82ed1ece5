package repro

import "math"

// CosTurns returns the cosine of so many whole turns, cos 2πx, to within 1e-15.
func CosTurns(x float64) float64 {
	// cos 2πx = sin 2π(¼ − |f|) for the fraction f nearest 0, an angle within ±π/2.
	angle := float64(2 * math.Pi * (0.25 - math.Abs(x-math.RoundToEven(x))))
	square := float64(angle * angle)
	series := 0.0
	for _, coefficient := range &sineSeries {
		series = float64(series*square) + coefficient
	}
	return float64(series * angle)
}

// sineSeries is Taylor's, from the 19th power down.
var sineSeries = [...]float64{
	-1.0 / 121645100408832000, 1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800,
	1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1,
}

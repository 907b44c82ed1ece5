package repro

import "math"

// InverseCbrt returns x to the power −1/3, to within a few units in the last
// place, for x between 1e-300 and 1e300. It is many times faster than [Pow].
func InverseCbrt(x float64) float64 {
	// Dividing the bits by −3 divides the exponent, which gives a guess within 4%.
	const guess = 0x553e_f0ff_289d_d796
	y := math.Float64frombits(guess - math.Float64bits(x)/3)
	for range 4 { // Newton's steps
		excess := float64(x*y*y*y) - 1
		y -= float64(y * excess * (1.0 / 3))
	}
	return y
}

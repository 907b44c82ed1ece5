package compare

import "math"

// MinP is the smallest p-value reported. It stands for "this or less", so that
// an underflow never reads as impossibility.
const MinP = 1e-300

func clampP(p float64) float64 { return min(max(p, MinP), 1) }

// normalP is the two-sided p-value of a rank statistic that lies at some
// deviation from its mean, with the correction for continuity.
func normalP(deviation, variance float64) float64 {
	if variance <= 0 {
		return 1
	}
	return clampP(math.Erfc((math.Abs(deviation) - 0.5) / math.Sqrt(2*variance)))
}

// signP is the p-value of n differences that all have the same sign.
func signP(n int) float64 { return clampP(math.Ldexp(2, -n)) }

func logFactorial(n int) float64 {
	x, _ := math.Lgamma(float64(n + 1))
	return x
}

func logChoose(n, k int) float64 { return logFactorial(n) - logFactorial(k) - logFactorial(n-k) }

// Holm adjusts a family of p-values. Rejecting those that are then at most α
// risks any false finding with a chance of at most α, however the tests depend
// on each other.
func Holm(p []float64) []float64 {
	adjusted := make([]float64, len(p))
	var highest float64
	for i, e := range ascending(p) {
		highest = max(highest, float64(len(p)-i)*e.value)
		adjusted[e.index] = min(highest, 1)
	}
	return adjusted
}

// decide corrects a family of decisions. Each comes with the algorithm that its
// data favour as Winner, and keeps it only if it is significant.
func decide(family []*Decision, level float64) {
	p := make([]float64, len(family))
	for i, d := range family {
		p[i] = d.P
	}
	for i, adjusted := range Holm(p) {
		family[i].PAdjusted = adjusted
		if adjusted > level {
			family[i].Winner = ""
		}
	}
}

// favoured returns a for a positive advantage, and b for a negative one.
func favoured(a, b string, advantage float64) string {
	switch {
	case advantage > 0:
		return a
	case advantage < 0:
		return b
	}
	return ""
}

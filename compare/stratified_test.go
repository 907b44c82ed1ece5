package compare

import (
	"math"
	"testing"
)

func TestStratifiedRankSum(t *testing.T) {
	strata := []Stratum{
		{A: []float64{1, 2, 2, 5}, B: []float64{2, 3, 6, 7, 7}},
		{A: []float64{10, 30, 30}, B: []float64{30, 40, 20}},
		{A: []float64{4, 4}, B: []float64{4, 4, 4}},
	}
	for _, c := range []struct {
		name   string
		strata []Stratum
		a12, p float64
	}{
		// SciPy's mannwhitneyu, asymptotic and without the continuity correction.
		{"one stratum", strata[:1], 3.0 / 20, 0.07985619377351644},
		// The mean and variance of the statistic over every split of every stratum.
		{"three strata", strata, (3.0/10 + 3.0/7 + 3.0/6) / (20.0/10 + 9.0/7 + 6.0/6), 0.07000081292552651},
		{"all tied", strata[2:], 0.5, 1},
	} {
		got, err := StratifiedRankSum(c.strata)
		if err != nil || math.Abs(got.P-c.p) > 1e-12 || math.Abs(got.A12-c.a12) > 1e-12 {
			t.Errorf("%s: got %+v, %v; want A12 %v and p %v", c.name, got, err, c.a12, c.p)
		}
	}
}

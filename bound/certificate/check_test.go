package certificate_test

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/bound/certificate"
)

// Two pairs on a line, for which certificates can be worked out by hand. The tests of
// package bound check and tamper with real ones.
func TestCertificatesByHand(t *testing.T) {
	data := mat.NewDense(4, 1, []float64{0, 2, 100, 102})
	for _, c := range []struct {
		objective         string
		multiplier, lower float64
	}{
		// A centre between a pair gains 2·(3−1), so the bound is 12 − 2·4.
		{objective: "sse", multiplier: 3, lower: 4},
		// A centre on a point gains 1, more than between a pair: 4 − 2·1.
		{objective: "sse", multiplier: 1, lower: 2},
		// A centre within a pair gains 2·3 − 2.
		{objective: "distance", multiplier: 3, lower: 4},
		{objective: "distance", multiplier: 0.5, lower: 1},
	} {
		m := c.multiplier
		proof := certificate.Certificate{Objective: c.objective, K: 2, Multipliers: []float64{m, m, m, m}}
		proof.Lower = c.lower * (1 - 1e-6)
		if err := proof.Check(t.Context(), data, 1); err != nil {
			t.Errorf("%+v, just below: %v", c, err)
		}
		proof.Lower = c.lower * (1 + 1e-12)
		if proof.Check(t.Context(), data, 1) == nil {
			t.Errorf("%+v: the check passes just above", c)
		}
	}
}

// Without a frame, no matrix of axes is made, which here would take 80 GB.
func TestWideDataWithoutAFrame(t *testing.T) {
	data := mat.NewDense(2, 100_000, nil)
	data.Set(1, 7, 2)
	proof := certificate.Certificate{Objective: "sse", K: 1, Multipliers: []float64{3, 3}, Lower: 1.99}
	if err := proof.Check(t.Context(), data, 1); err != nil {
		t.Error(err)
	}
	proof.Lower = 2.01
	if proof.Check(t.Context(), data, 1) == nil {
		t.Error("the check passes above the optimum")
	}
}

// Both centres lie in the region, so to charge them for "at least one does" would add 10 to the bound.
func TestPriceOfTheWrongSign(t *testing.T) {
	data := mat.NewDense(4, 1, []float64{0, 2, 100, 102})
	side := certificate.Case{Multipliers: []float64{3, 3, 3, 3}, Prices: []float64{-10}}
	split := certificate.Split{Low: []float64{-1e3}, High: []float64{1e3}, Count: 1, AtLeast: side, Fewer: side}
	proof := certificate.Certificate{Objective: "sse", K: 2, Lower: 13, Multipliers: side.Multipliers}
	proof.Branching = &certificate.Branching{Split: split}
	err := proof.Check(t.Context(), data, 1)
	if err == nil || !strings.Contains(err.Error(), "wrong sign") {
		t.Errorf("the check gives %v", err)
	}
}

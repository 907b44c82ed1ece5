package repro

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat"
)

func TestFunctionsAgreeWithPackageMath(t *testing.T) {
	r := NewRand(1)
	for range 20000 {
		x, y := 1200*r.Float64()-600, 8*r.Float64()-4
		positive := math.Exp(x / 8)
		if got, want := Exp(x), math.Exp(x); !scalar.EqualWithinRel(got, want, 1e-15) {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
		if got, want := Log(positive), math.Log(positive); !scalar.EqualWithinRel(got, want, 1e-15) {
			t.Fatalf("Log(%v) = %v, want %v", positive, got, want)
		}
		if got, want := Pow(positive, y), math.Pow(positive, y); !scalar.EqualWithinRel(got, want, 2e-13) {
			t.Fatalf("Pow(%v, %v) = %v, want %v", positive, y, got, want)
		}
	}
	if Pow(0, 2) != 0 || Pow(0, 0) != 1 || Exp(-1e9) != 0 || !math.IsInf(Exp(1e9), 1) || !math.IsNaN(Log(-1)) {
		t.Error("wrong value at an end of the range")
	}
}

// The values are those of the generator's reference implementation.
func TestSplitMix64(t *testing.T) {
	r := Rand{1234567}
	for _, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := r.Uint64(); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestDistributions(t *testing.T) {
	r := NewRand(2)
	for name, c := range map[string]struct {
		draw           func() float64
		mean, variance float64
	}{
		"Float64":  {r.Float64, 0.5, 1.0 / 12},
		"Normal":   {r.Normal, 0, 1},
		"Pair":     {func() float64 { u, v := r.Pair(); return u + v }, 1, 1.0 / 6},
		"IntN":     {func() float64 { return float64(r.IntN(3)) }, 1, 2.0 / 3},
		"Weighted": {func() float64 { return float64(r.Weighted([]float64{1, 0, 3})) }, 1.5, 0.75},
	} {
		draws := make([]float64, 100000)
		for i := range draws {
			draws[i] = c.draw()
		}
		mean, variance := stat.MeanVariance(draws, nil)
		if math.Abs(mean-c.mean) > 0.01 || math.Abs(variance/c.variance-1) > 0.02 {
			t.Errorf("%s: mean %v and variance %v, want %v and %v", name, mean, variance, c.mean, c.variance)
		}
	}
}

func TestSeedKeepsPartsApart(t *testing.T) {
	if Seed("ab", "c") == Seed("a", "bc") {
		t.Error("different parts give one seed")
	}
}

package repro_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/swarmbench/swarmbench/internal/repro"
)

func TestCosTurnsAgreesWithMath(t *testing.T) {
	for i := -1000; i <= 1000; i++ {
		turns := float64(i) / 997
		got, want := repro.CosTurns(turns), math.Cos(2*math.Pi*turns)
		if math.Abs(got-want) > 2e-15 {
			t.Errorf("cos of %v turns is %v, want %v", turns, got, want)
		}
	}
}

func TestNormalsHaveTheRightQuantiles(t *testing.T) {
	const n = 400_000
	draws := make([]float64, n)
	repro.NewRand(1).Normals(draws)
	slices.Sort(draws)
	for x := -4.0; x <= 4; x += 0.25 {
		below, _ := slices.BinarySearch(draws, x)
		share := distuv.UnitNormal.CDF(x)
		if math.Abs(float64(below)-n*share) > 4*math.Sqrt(n*share*(1-share)) {
			t.Errorf("%d draws lie below %v, want about %.0f", below, x, n*share)
		}
	}
}

func TestInverseCbrtAgreesWithMath(t *testing.T) {
	for x := 1e-300; x < 1e300; x *= 1.37 {
		product := repro.InverseCbrt(x) * math.Cbrt(x)
		if math.Abs(product-1) > 2e-15 {
			t.Errorf("at %v it is %v times the true value", x, product)
		}
	}
}

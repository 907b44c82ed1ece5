package main

import (
	"math"

	"github.com/swarmbench/swarmbench/compare"
)

// analysisFlags choose the statistical tests, for compare and for report.
type analysisFlags struct {
	Level    float64  `default:"0.05" help:"Level of significance."`
	Control  string   `placeholder:"ALG" xor:"pairs" help:"Test only the pairs with this method, which keeps more power."`
	AllPairs bool     `xor:"pairs" help:"Test all pairs, even if the study names a control."`
	Rope     *float64 `placeholder:"WIDTH" help:"Add the Bayesian signed-rank test, with differences up to this counted as none. For sums of squares and times, 0.01 is 1%."`
}

func (f *analysisFlags) check() error {
	switch {
	case !(f.Level > 0 && f.Level < 1):
		return usageErrorf("--level is %v; give a number between 0 and 1, such as 0.05", f.Level)
	case f.Rope != nil && (!(*f.Rope >= 0) || math.IsInf(*f.Rope, 0)):
		return usageErrorf("--rope is %v; give the largest difference that does not matter, such as 0.01", *f.Rope)
	}
	return nil
}

func (f *analysisFlags) equivalence() *compare.Equivalence {
	if f.Rope == nil {
		return nil
	}
	return &compare.Equivalence{Rope: *f.Rope, Seed: 1}
}

package algorithms_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
)

func drawn(t *testing.T, r *repro.Rand, n int, value func(normal float64) float64) *algorithms.Data {
	t.Helper()
	values := make([]float64, n)
	for i := range values {
		values[i] = value(r.Normal())
	}
	return onALine(t, values...)
}

// Whole numbers tie, and beside an offset the rounding of the means breaks each tie both ways.
func TestSweepsDoNotSwingFarFromTheOrigin(t *testing.T) {
	for _, offset := range []float64{1e9, 1e15} {
		for seed := range uint64(40) {
			data := drawn(t, repro.NewRand(seed), 40, func(v float64) float64 { return math.Round(8*v) + offset })
			for _, spec := range []string{"hartigan", "guided-swap:effort=0.05"} {
				got, err := algorithms.Solve(t.Context(), parse(t, spec), data, algorithms.Options{K: 9, Seed: seed})
				if err != nil || got.Passes > 5000 {
					t.Fatalf("%s, offset %g, seed %d: %v passes, error %v", spec, offset, seed, got.Passes, err)
				}
			}
		}
	}
}

func TestGuidedSwapNeverProposesAnEmptyCluster(t *testing.T) {
	method := parse(t, "guided-swap")
	for seed := range uint64(300) {
		r := repro.NewRand(seed)
		data, k := drawn(t, r, 5+r.IntN(80), func(v float64) float64 { return math.Round(v * v * v) }), 1+r.IntN(12)
		for data.CheckK(k) != nil {
			k--
		}
		_, err := algorithms.Solve(t.Context(), method, data, algorithms.Options{
			K: k, Seed: seed, Budget: algorithms.Budget{Passes: 0.5 + float64(seed%30)},
			Observe: func(p algorithms.Progress) bool {
				if sizes := data.Partition(p.Centers).Sizes; slices.Contains(sizes, 0) {
					t.Errorf("seed %d: sizes %v after %v passes", seed, sizes, p.Passes)
				}
				return false
			},
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestALongPassEndsWhenCancelled(t *testing.T) {
	data := drawn(t, repro.NewRand(1), 400_000, math.Abs)
	for _, spec := range []string{"khm:p=2.7", "sopsc"} {
		// A pass over so many centres takes far longer than this.
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		got, err := algorithms.Solve(ctx, parse(t, spec), data, algorithms.Options{K: 5000})
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) || got.Passes > 1 || !math.IsInf(got.Objective, 1) {
			t.Errorf("%s: got %v after %v passes, %v; want an unrated answer", spec, got.Objective, got.Passes, err)
		}
	}
}

// A centre on a far outlier serves that point alone, so the others must end as they do without both.
func TestACentreOnAFarOutlierDoesNotStopTheKHMDescent(t *testing.T) {
	values, start := []float64{0, 1, 2, 3, 10, 11, 13, 14}, []float64{2.5, 9}
	for _, power := range []string{"2.5", "3", "3.5", "8"} {
		objective, err := algorithms.ParseObjective("khm:p=" + power)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range []string{"descent", "descent:descent=fast"} {
			costForEachCenter := func(outliers ...float64) float64 {
				options := algorithms.Options{Objective: objective, Start: slices.Concat(start, outliers)}
				options.K = len(options.Start)
				got, err := algorithms.Solve(t.Context(), parse(t, spec), onALine(t, slices.Concat(values, outliers)...), options)
				if err != nil {
					t.Fatal(err)
				}
				return got.Objective / float64(options.K)
			}
			want := costForEachCenter()
			for _, outliers := range [][]float64{{30_000}, {999_999}, {1e9}, {-1e12, 1e9}} {
				got := costForEachCenter(outliers...)
				if !(math.Abs(got/want-1) < 1e-6) {
					t.Errorf("%s, p=%s, outliers %v: got %v, want %v", spec, power, outliers, got, want)
				}
			}
		}
	}
}

func TestAKHMCostThatOverflowsIsInfinite(t *testing.T) {
	data := onALine(t, 0, 1, 2, 3, 10)
	for _, spec := range []string{"khm:p=3.5", "khm:p=8", "khm:p=9.3"} {
		objective, err := algorithms.ParseObjective(spec)
		if err != nil {
			t.Fatal(err)
		}
		cost := data.Cost(objective, []float64{1e110, 1e119})
		if !math.IsInf(cost, 1) {
			t.Errorf("%s: the cost is %v", spec, cost)
		}
	}
}

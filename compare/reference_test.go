package compare_test

import (
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/compare"
)

// must unwraps a result whose input is known to be good.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(got, want, relative float64) bool {
	return got == want || math.Abs(got-want) <= relative*math.Abs(want)
}

// TestAgainstR checks the cases that testdata/reference.R made.
func TestAgainstR(t *testing.T) {
	kinds := map[string]struct {
		relative, absolute float64
		compute            func(in [][]float64) []float64
	}{
		"mann-whitney": {1e-9, 0, func(in [][]float64) []float64 {
			r := must(compare.MannWhitney(in[0], in[1]))
			return []float64{r.U, r.P}
		}},
		"signed-rank": {1e-9, 0, func(in [][]float64) []float64 {
			r := must(compare.SignedRank(in[0]))
			return []float64{r.Plus, r.P}
		}},
		"friedman": {1e-9, 0, func(in [][]float64) []float64 {
			r := must(compare.Friedman(slices.Collect(slices.Chunk(in[1], int(in[0][0])))))
			return append([]float64{r.Statistic, r.P, r.F, r.FP}, r.MeanRanks...)
		}},
		"nemenyi": {1e-5, 0, func(in [][]float64) []float64 {
			return []float64{must(compare.CriticalDifference(int(in[0][0]), int(in[0][1]), in[0][2]))}
		}},
		"fisher": {1e-9, 1e-300, func(in [][]float64) []float64 {
			return []float64{must(compare.Fisher(int(in[0][0]), int(in[0][1]), int(in[0][2]), int(in[0][3])))}
		}},
		"wilson": {1e-9, 0, func(in [][]float64) []float64 {
			r := compare.Wilson(int(in[0][0]), int(in[0][1]))
			return []float64{r.Low, r.High}
		}},
		"holm": {1e-9, 0, func(in [][]float64) []float64 { return compare.Holm(in[0]) }},
		"summary": {1e-9, 1e-12, func(in [][]float64) []float64 {
			s := must(compare.Summarize(in[0], compare.Measure{}))
			return append([]float64{s.Best, s.Mean, s.SD, s.Worst, s.Median}, compare.Quantiles(in[0], 0.1, 0.25, 0.9)...)
		}},
		"resampled-t": {1e-8, 1e-14, func(in [][]float64) []float64 {
			r := must(compare.ResampledT(in[0], compare.Splits{TestShare: in[1][0]}))
			return []float64{r.T, r.P, r.Low, r.High}
		}},
		"welch": {1e-8, 1e-12, func(in [][]float64) []float64 {
			e := must(compare.MeanDifference(in[0], in[1]))
			return []float64{e.Low, e.High}
		}},
		"bayesian": {0, 0.015, func(in [][]float64) []float64 {
			p := must(compare.BayesianSignedRank(in[0], compare.Equivalence{Rope: in[1][0], Seed: 1}))
			return []float64{p.Below, p.Within, p.Above}
		}},
	}

	seen := map[string]int{}
	for i, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/reference.txt")))), "\n") {
		fields := strings.Split(line, "|")
		lists := make([][]float64, len(fields)-1)
		for j, field := range fields[1:] {
			for word := range strings.FieldsSeq(field) {
				lists[j] = append(lists[j], must(strconv.ParseFloat(word, 64)))
			}
		}
		kind, want := kinds[fields[0]], lists[len(lists)-1]
		agree := func(got, want float64) bool {
			return near(got, want, kind.relative) || math.Abs(got-want) <= kind.absolute
		}
		if got := kind.compute(lists); !slices.EqualFunc(got, want, agree) {
			t.Errorf("line %d: %s gives %v, R gives %v", i+1, fields[0], got, want)
		}
		seen[fields[0]]++
	}
	for name := range kinds {
		if seen[name] < 10 {
			t.Errorf("%s has only %d cases", name, seen[name])
		}
	}
}

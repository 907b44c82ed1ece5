package algorithms_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// planted returns clusters of unit noise around normal means, and the means.
func planted(n, d, k int) (*mat.Dense, []float64) {
	r := repro.NewRand(1)
	means := make([]float64, k*d)
	for i := range means {
		means[i] = r.Normal()
	}
	points := mat.NewDense(n, d, nil)
	points.Apply(func(i, t int, _ float64) float64 { return means[i%k*d+t] + r.Normal() }, points)
	return points, means
}

func mustLayOut(t *testing.T, points *mat.Dense) *algorithms.Data {
	t.Helper()
	data, err := algorithms.NewData(points)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestGuidedSwapFindsPlantedClustersInBulkyData(t *testing.T) {
	const k = 40
	// The larger set is arranged on a sample first.
	for _, n := range []int{8000, 20_000} {
		points, means := planted(n, 70, k)
		data := mustLayOut(t, points)
		want := data.SSE(means)
		for seed := range uint64(3) {
			var results [2]algorithms.Result
			for i := range results {
				var err error
				options := algorithms.Options{K: k, Seed: seed, Workers: 1 + 2*i}
				results[i], err = algorithms.Solve(t.Context(), parse(t, "guided-swap"), data, options)
				if err != nil {
					t.Fatal(err)
				}
			}
			got := results[0]
			if math.Abs(got.Objective/want-1) > 1e-9 {
				t.Errorf("n=%d, seed %d: the sum of squares is %v, and that of the planted clusters %v",
					n, seed, got.Objective, want)
			}
			if !slices.Equal(got.Centers, results[1].Centers) || got.Passes != results[1].Passes {
				t.Errorf("n=%d, seed %d: three workers differ from one", n, seed)
			}
		}
	}
}

func TestGuidedSwapKeepsToAnyBudgetOnBulkyData(t *testing.T) {
	const k = 30
	points, _ := planted(8000, 70, 2*k)
	data := mustLayOut(t, points)
	for _, spec := range []string{"sse", "distance"} {
		objective, err := algorithms.ParseObjective(spec)
		if err != nil {
			t.Fatal(err)
		}
		for _, passes := range []float64{0.1, 1, 2.5, 4, 7, 12, 20} {
			options := algorithms.Options{K: k, Objective: objective, Budget: algorithms.Budget{Passes: passes}}
			got, err := algorithms.Solve(t.Context(), parse(t, "guided-swap"), data, options)
			if err != nil {
				t.Fatalf("%s, %v passes: %v", spec, passes, err)
			}
			cost := data.Cost(objective, got.Centers)
			if got.Passes > passes || got.Objective < cost*(1-1e-12) {
				t.Errorf("%s, %v passes: took %v, and claims %v for a cost of %v",
					spec, passes, got.Passes, got.Objective, cost)
			}
		}
	}
}

func TestQuickScoresOfWideDataAreTheUsualOnes(t *testing.T) {
	points, means := planted(3000, 21, 15)
	points.Apply(func(_, _ int, v float64) float64 { return v + 1e9 }, points)
	for i := range means {
		means[i] += 1e9
	}
	data := mustLayOut(t, points)
	quick, usual := data.QuickPartition(means), data.Partition(means)
	if !slices.Equal(quick.Labels, usual.Labels) || math.Abs(quick.SSE/usual.SSE-1) > 1e-12 {
		t.Errorf("the quick partition has %v, and the usual one %v", quick.SSE, usual.SSE)
	}
	total := data.SSE(data.Point(nil, 0))
	if math.Abs(data.TotalSSE()/total-1) > 1e-12 {
		t.Errorf("the total is %v, and one cluster has %v", data.TotalSSE(), total)
	}
}

func TestUnusableValuesAreFoundInAnyLayout(t *testing.T) {
	for _, d := range []int{3, 13, 21} {
		for _, value := range []float64{math.NaN(), -math.NaN(), math.Inf(-1), 1e101, -1e300} {
			points, _ := planted(3000, d, 1)
			points.Set(1234, 1, value)
			_, err := algorithms.NewData(points)
			if err == nil || !strings.HasPrefix(err.Error(), "row 1235, column 2 is ") {
				t.Errorf("%v among %d attributes: %v", value, d, err)
			}
		}
	}
}

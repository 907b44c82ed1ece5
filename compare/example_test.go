package compare_test

import (
	"fmt"
	"log"

	"github.com/swarmbench/swarmbench/compare"
)

func ExampleAnalyze() {
	var table []compare.Observation
	results := [][2]float64{{.91, .93}, {.72, .78}, {.85, .86}, {.66, .74}, {.95, .98}, {.58, .63}, {.80, .80}}
	for i, accuracies := range results {
		instance := fmt.Sprint("set", i)
		table = append(table,
			compare.Observation{Algorithm: "old", Instance: instance, Value: accuracies[0]},
			compare.Observation{Algorithm: "new", Instance: instance, Value: accuracies[1]})
	}
	analysis, err := compare.Analyze(table, compare.Options{Measure: compare.Measure{HigherIsBetter: true}})
	if err != nil {
		log.Fatal(err)
	}
	for _, rank := range analysis.Ranks {
		fmt.Printf("%s has mean rank %.2f\n", rank.Algorithm, rank.Mean)
	}
	pair := analysis.Pair("old", "new")
	fmt.Printf("%s wins: N = %d, p = %.3f\n", pair.Winner, pair.N, pair.PAdjusted)
	// Output:
	// new has mean rank 1.07
	// old has mean rank 1.93
	// new wins: N = 6, p = 0.031
}

func ExampleMannWhitney() {
	result, err := compare.MannWhitney([]float64{2, 2, 2}, []float64{1, 1, 1, 1, 1, 1, 1, 1, 1, 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: p = %.4f, A12 = %.2f (%s)\n", result.Test, result.P, result.A12, compare.Magnitude(result.A12))
	// Output: Mann-Whitney U, exact with ties: p = 0.0280, A12 = 0.95 (large)
}

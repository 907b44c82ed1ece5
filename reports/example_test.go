package reports_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/reports"
)

func ExampleComparison() {
	var table []compare.Observation
	for i, errorRate := range []float64{0.12, 0.31, 0.08, 0.22, 0.15, 0.27} {
		instance := fmt.Sprint("set", i)
		table = append(table,
			compare.Observation{Algorithm: "old", Instance: instance, Value: errorRate},
			compare.Observation{Algorithm: "new", Instance: instance, Value: 0.9 * errorRate})
	}
	analysis, err := compare.Analyze(table, compare.Options{Measure: compare.Measure{Name: "error rate"}})
	if err != nil {
		log.Fatal(err)
	}
	report := reports.Comparison("Old against new", analysis)
	findings, _, _ := strings.Cut(report.Summary(), "Mean rank")
	fmt.Print(findings)
	// Output:
	// 2 methods on 6 instances, compared by error rate (lower is better).
	//
	// By error rate, new has the best mean rank (1.00) over 6 instances. It is significantly better than
	//   old (by 0.018).
}

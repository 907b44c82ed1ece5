//go:build full

package examples_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/external"
)

// fastest runs the programs in turn, and returns the least seconds that each took.
func fastest(b *testing.B, instance string, o algorithms.Options, programs ...*external.Program) []float64 {
	b.Helper()
	data := load(b, instance)
	least := slices.Repeat([]float64{math.Inf(1)}, len(programs))
	for b.Loop() {
		for i, p := range programs {
			got, err := solve(b, p, "p", data, o)
			must(b, err)
			least[i] = min(least[i], got.Seconds)
		}
	}
	b.ReportMetric(0, "ns/op")
	return least
}

// BenchmarkPSO times one search in Python, on our costs and on SciPy's.
func BenchmarkPSO(b *testing.B) {
	const evaluations = 3000
	seconds := fastest(b, "s1", algorithms.Options{K: 15},
		open(b, "python3", "python/pso.py"),
		open(b, "python3", "python/pso_cdist.py"),
		open(b, "python3", "python/pso_cdist.py", "--transposed"))
	b.ReportMetric(1e6*seconds[0]/evaluations, "µs/evaluation")
	b.ReportMetric(seconds[1]/seconds[0], "x-cdist")
	b.ReportMetric(seconds[2]/seconds[0], "x-cdist-transposed")
}

// BenchmarkEvolution times SciPy's differential evolution, which asks for one candidate at a time, as a plug-in and
// alone with cdist.
func BenchmarkEvolution(b *testing.B) {
	plugged := open(b, "python3", "python/de_cdist.py")
	alone := open(b, "python3", "python/de_cdist.py", "--alone")
	for _, in := range []struct {
		name string
		k    int
	}{{"iris", 3}, {"wine", 3}, {"glass", 6}, {"vehicle", 4}, {"s1", 15}, {"s1", 25}} {
		for _, name := range []string{"sse", "distance"} {
			objective, err := algorithms.ParseObjective(name)
			must(b, err)
			b.Run(fmt.Sprintf("%s/%s:k=%d", name, in.name, in.k), func(b *testing.B) {
				seconds := fastest(b, in.name, algorithms.Options{K: in.k, Objective: objective}, plugged, alone)
				b.ReportMetric(seconds[1], "s-alone")
				b.ReportMetric(seconds[0]/seconds[1], "times-alone")
			})
		}
	}
}

package bench_test

import (
	"testing"

	"github.com/swarmbench/swarmbench/bench/benchtest"
	"github.com/swarmbench/swarmbench/bench/study"
)

// BenchmarkClustering runs the methods of the default study on one data set of
// each family, at a tenth of its budget. The flag -objective chooses another contest.
func BenchmarkClustering(b *testing.B) {
	s, err := study.Load(study.Default)
	if err != nil {
		b.Fatal(err)
	}
	s = s.With(study.Overrides{
		Data: []string{"iris", "glass", "wine-red", "s1"}, Objectives: []string{"sse"}, Runs: new(5), Passes: new(200),
	})
	for i := range s.Groups[0].Data {
		s.Groups[0].Data[i].Optional = true
	}
	benchtest.Run(b, s)
}

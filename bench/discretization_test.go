package bench_test

import (
	"slices"
	"testing"

	"github.com/swarmbench/swarmbench/bench/benchtest"
	"github.com/swarmbench/swarmbench/bench/study"
)

func discretizationStudy(tb testing.TB, o study.Overrides) *study.Study {
	tb.Helper()
	s, err := study.Load(study.Discretization)
	must(tb, err)
	return s.With(o)
}

// md draws no random numbers, and on these splits of Wine has no cut to spare,
// so min-cuts without effort repeats it exactly if they see the same rows.
func TestMethodsShareTheSplitOfARun(t *testing.T) {
	plan := newPlan(t, discretizationStudy(t,
		study.Overrides{Algorithms: []string{"md", "min-cuts:effort=0"}, Data: []string{"wine"}}))
	var answers [2][2][]float64
	for m, cell := range plan.Cells() {
		for run := range 2 {
			r, err := plan.Trial(t.Context(), cell, run+1)
			must(t, err)
			answers[m][run] = slices.Concat(r.Solution()...)
		}
	}
	if !slices.Equal(answers[0][0], answers[1][0]) || !slices.Equal(answers[0][1], answers[1][1]) ||
		slices.Equal(answers[0][0], answers[0][1]) {
		t.Errorf("the cuts by method and run are %v", answers)
	}
}

// BenchmarkDiscretization runs the first group of the built-in study. The others
// have other methods, which would leave holes in benchstat's tables.
func BenchmarkDiscretization(b *testing.B) {
	s := discretizationStudy(b, study.Overrides{Data: []string{"iris", "glass", "cancer"}, Runs: new(2)})
	s.Groups = s.Groups[:1]
	benchtest.Run(b, s)
}

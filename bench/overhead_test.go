package bench_test

import (
	"testing"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/store"
)

// BenchmarkHarness measures what surrounds the smallest of trials: one k-means
// descent on iris. Each operation is 50,000 trials, so that the cost of opening
// and syncing a folder weighs little, as in a large study.
func BenchmarkHarness(b *testing.B) {
	const trials = 50_000
	s := newStudy(trials, 0, []string{"kmeans"}, "iris")
	plan := newPlan(b, s)
	dir := b.TempDir()
	run(b, dir, plan, bench.RunOptions{})

	b.Run("run", func(b *testing.B) {
		timed := newPlan(b, s)
		inside := timed.TimeTrials()
		for b.Loop() {
			_, err := timed.Run(b.Context(), b.TempDir(), bench.RunOptions{Workers: 1})
			must(b, err)
		}
		b.ReportMetric(1-inside.Seconds()/b.Elapsed().Seconds(), "share-outside-trials")
	})
	b.Run("resume", func(b *testing.B) {
		for b.Loop() {
			_, err := plan.Run(b.Context(), dir, bench.RunOptions{})
			must(b, err)
		}
	})
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			_, err := store.Open(dir)
			must(b, err)
		}
	})
}

package bench_test

import (
	"testing"
	"time"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/store"
)

// BenchmarkHarness measures what surrounds the smallest of trials: one k-means
// descent on iris. Each operation is 5,000 trials.
func BenchmarkHarness(b *testing.B) {
	const trials = 5000
	plan := newPlan(b, newStudy(trials, 0, []string{"kmeans"}, "iris"))
	dir := b.TempDir()
	run(b, dir, plan, bench.RunOptions{})

	b.Run("run", func(b *testing.B) {
		var inside, whole time.Duration
		for b.Loop() {
			start := time.Now()
			for i := range trials {
				_, err := plan.Trial(b.Context(), plan.Cells()[0], i+1)
				must(b, err)
			}
			inside += time.Since(start)
			fresh := b.TempDir()
			start = time.Now()
			_, err := plan.Run(b.Context(), fresh, bench.RunOptions{Workers: 1})
			must(b, err)
			whole += time.Since(start)
		}
		b.ReportMetric(float64(whole.Nanoseconds())/float64(b.N), "ns/op")
		b.ReportMetric(1-inside.Seconds()/whole.Seconds(), "share-outside-trials")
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

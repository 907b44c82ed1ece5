// Package benchtest runs a study under go test -bench, for benchstat.
//
//	func BenchmarkClustering(b *testing.B) {
//		s := study.New("mine", []string{"annealing", "kmeanspp"}, []string{"iris", "glass"})
//		benchtest.Run(b, s, Annealing{Cooling: 0.95})
//	}
//
// The package gives go test the flag -objective, which replaces a study's:
//
//	go test -bench Clustering -objective distance
package benchtest

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/export"
)

var objectives = flag.String("objective", "", "the objective of each study's contests, such as distance")

// Run makes a sub-benchmark "data=…/alg=…" of each cell of a study, which may
// name the caller's own algorithms. It reports the time of a trial without its
// scoring, and the means of the passes, the gap, the hit rate and the task's
// main measures.
//
// Each sample that -count asks for has its own block of the study's Runs seeds:
// with 5 runs, the first has runs 1 to 5 and the second 6 to 10. The block is the
// same in every revision and whatever b.N is, so quality varies between samples
// as it really does, and never with speed.
func Run(b *testing.B, s *study.Study, own ...algorithms.Algorithm) {
	b.Helper()
	RunIn(b, s, bench.Environment{Algorithms: own})
}

// RunIn is [Run] for a study that also names the caller's own objectives or measures.
func RunIn(b *testing.B, s *study.Study, env bench.Environment) {
	b.Helper()
	isClustering := s.Task.Spec == "" || strings.EqualFold(s.Task.Spec, study.Clustering)
	if *objectives != "" && isClustering {
		s = s.With(study.Overrides{Objectives: strings.Split(*objectives, ",")})
	}
	if env.Notify == nil {
		env.Notify = func(notice string) { fmt.Fprintln(os.Stderr, notice) }
	}
	plan, err := bench.NewPlan(b.Context(), s, env)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		if err := plan.Close(); err != nil {
			b.Error(err)
		}
	})
	if err := export.Units(os.Stdout, &plan.Task); err != nil {
		b.Fatal(err)
	}
	for _, g := range plan.Groups {
		for _, c := range g.Cells {
			samples := 0
			b.Run(export.BenchName(&plan.Manifest, g, c), func(b *testing.B) {
				// With b.Loop, this function is called once for each sample.
				sample(b, plan, g, c, samples*c.Runs+1)
				samples++
			})
		}
	}
}

// sample measures the block of runs that starts at first.
func sample(b *testing.B, plan *bench.Plan, g *model.Group, c *model.Cell, first int) {
	b.Helper()
	// Each run's time is averaged alone, so that a last, partial round of the
	// block does not favour its first runs.
	records := make([]model.Record, c.Runs)
	seconds, repeats := make([]float64, c.Runs), make([]float64, c.Runs)
	trials := 0
	next := func() {
		i := trials % c.Runs
		r, err := plan.Trial(b.Context(), c, first+i)
		if err != nil {
			b.Fatal(err)
		}
		if !r.OK() {
			b.Fatalf("run %d, seed %d: %s", r.Run, r.Seed, r.Failure.Message)
		}
		if trials < c.Runs {
			records[i] = r
		}
		seconds[i] += r.Seconds
		repeats[i]++
		trials++
	}
	for b.Loop() {
		next()
	}
	for trials < c.Runs {
		next()
	}

	var mean float64
	for i := range seconds {
		mean += seconds[i] / repeats[i] / float64(c.Runs)
	}
	b.ReportMetric(mean*float64(time.Second), "ns/op")
	for unit, value := range export.MeanQuality(&plan.Task, g, c.Instance, records) {
		b.ReportMetric(value, unit)
	}
}

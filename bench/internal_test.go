package bench

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/repro"
)

func TestShardsCoverEveryTrialOnceAndAreBalanced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p Plan
		var total int
		var dearest float64
		for range rapid.IntRange(1, 12).Draw(t, "cells") {
			in := &model.Instance{N: rapid.IntRange(1, 1e6).Draw(t, "n"), D: 2, K: 3}
			c := &cell{Cell: &model.Cell{Instance: in, Runs: rapid.IntRange(1, 30).Draw(t, "runs")}}
			p.cells, total, dearest = append(p.cells, c), total+c.Runs, max(dearest, c.work())
		}
		loads := make([]float64, rapid.IntRange(1, 40).Draw(t, "shards"))
		seen := map[job]bool{}
		for _, j := range p.jobs(len(loads), func(job) bool { return true }) {
			loads[j.shard] += j.cell.work()
			if j.shard = 0; seen[j] || j.run < 1 || int(j.run) > j.cell.Runs {
				t.Fatalf("run %d is dealt twice, or is not planned", j.run)
			}
			seen[j] = true
		}
		if spread := slices.Max(loads) - slices.Min(loads); len(seen) != total || spread > dearest {
			t.Fatalf("%d of %d trials dealt; loads differ by %v, and the dearest trial costs %v", len(seen), total, spread,
				dearest)
		}
	})
}

func TestATraceIsShortAndTellsWhenAnyTargetWasReached(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steps, drift := rapid.IntRange(1, 5000).Draw(t, "steps"), rapid.Float64Range(0, 0.6).Draw(t, "drift")
		rng := repro.NewRand(rapid.Uint64().Draw(t, "seed"))
		var course []model.Point
		trace, value := tracer{}, 0.0
		for pass := range steps {
			value += rng.Float64() - 0.5 - drift
			course = append(course, model.Point{Passes: float64(pass), Value: value})
			trace.add(course[pass])
		}
		if n := len(trace.points); n > 400 || trace.points[n-1] != course[steps-1] {
			t.Fatalf("%d points, ending at %v and not %v", n, trace.points[n-1], course[steps-1])
		}
		slack := 1.0
		if len(trace.points) > exactPoints {
			slack = lowSpacing
		}
		for range 20 {
			target := course[rng.IntN(steps)].Value
			reached := func(p model.Point) bool { return p.Value <= target }
			got, want := trace.points[slices.IndexFunc(trace.points, reached)], course[slices.IndexFunc(course, reached)]
			if got.Passes < want.Passes || got.Passes > want.Passes*slack {
				t.Fatalf("target %v is reached after %v passes, want %v", target, got.Passes, want.Passes)
			}
		}
	})
}

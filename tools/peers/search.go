package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/external"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/study"
)

// timeToOptimum returns all the milliseconds spent over the number of hits,
// from so many hits or eight seconds.
func (in instance) timeToOptimum(m algorithms.Method, wanted int) float64 {
	const allowed = 8.0
	spent, hits := 0.0, 0
	for seed := uint64(0); hits < wanted && spent < allowed; seed++ {
		hitAt := math.Inf(1)
		result := in.solve(m, algorithms.Options{
			Seed: seed, Budget: algorithms.Budget{Time: time.Duration(math.Ceil((allowed - spent) * 1e9))},
			Observe: func(p algorithms.Progress) bool {
				if in.data.SSE(p.Centers) > in.best*(1+1e-9) {
					return false
				}
				hits, hitAt = hits+1, p.Seconds
				return true
			},
		})
		spent += min(hitAt, result.Seconds)
	}
	return 1e3 * spent / float64(hits)
}

func (in instance) layoutSeconds() float64 {
	return fastest(func() { must(algorithms.NewData(in.matrix)) })
}

func plugIn(name string, command ...string) algorithms.Method {
	return must(algorithms.Parse(name, must(external.Open(context.Background(), name, command, ""))))
}

// lessProtocol gives a plug-in back the half millisecond that its messages cost in a trial.
func lessProtocol(ms float64) float64 { return max(ms-0.5, ms/4) }

// optimum times the way to the best-known value. The authors' HG-means is not
// packaged, so its times from another machine are scaled by scikit-learn's there.
func optimum() {
	elsewhere := []struct {
		name             string
		sklearn, hgMeans float64 // milliseconds on one core of an AMD EPYC (Zen 4); 0 for no hit
	}{
		{"iris", 2.1, 0.05}, {"glass", 190, 8.5}, {"wine-red", 70, 18.8}, {"wine-white", 2670, 1023},
		{"s1", 10.1, 43}, {"s2", 33, 48}, {"s3", 800, 180}, {"s4", 0, 1464},
		{"a1", 19.8, 39}, {"a2", 114, 291}, {"a3", 1600, 832},
	}
	methods := []algorithms.Method{
		plugIn("sklearn", "python3", "examples/python/kmeans.py"), plugIn("r", "Rscript", "examples/r/kmeans.R"),
		must(algorithms.Parse("hg-means")), must(algorithms.Parse("guided-swap")),
	}
	var times [][]float64
	var slowdowns, ratios, withLayout []float64
	for _, e := range elsewhere {
		in := load(e.name)
		t := []float64{lessProtocol(in.timeToOptimum(methods[0], 40)), lessProtocol(in.timeToOptimum(methods[1], 40)), in.timeToOptimum(methods[2], 40), in.timeToOptimum(methods[3], 1000)}
		if times = append(times, append(t, 1e3*in.layoutSeconds())); e.sklearn > 0 && !math.IsInf(t[0], 1) {
			slowdowns = append(slowdowns, t[0]/e.sklearn)
		}
	}
	slowdown := stat.GeometricMean(slowdowns, nil)
	header("instance", "scikit-learn, ms", "R", fmt.Sprintf("authors' HG-means × %.2f", slowdown), "our hg-means", "guided-swap", "ratio to best peer", "layout, ms", "ratio with layout")
	for i, t := range times {
		hgMeans := slowdown * elsewhere[i].hgMeans
		peer := min(t[0], t[1], hgMeans)
		ratios, withLayout = append(ratios, peer/t[3]), append(withLayout, peer/(t[3]+t[4]))
		row(elsewhere[i].name, t[0], t[1], hgMeans, t[2], t[3], ratios[i], t[4], withLayout[i])
	}
	row("geometric mean", "", "", "", "", "", stat.GeometricMean(ratios, nil), "", stat.GeometricMean(withLayout, nil))
	for _, m := range methods {
		check(m.Close())
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// hard sets both of our searches, each under its own stopping rule, beside the
// authors' HG-means on one core of an AMD EPYC (Zen 4).
func hard() {
	header("instance", "authors' HG-means, s", "our hg-means, s", "its median less theirs, ppm", "guided-swap, s", "its median less theirs, ppm", "time ratio")
	for _, authors := range []struct {
		spec         string
		sse, seconds float64
	}{
		{"u1060:k=50", 255780502.6, 2.8}, {"u1060:k=100", 97250912.7, 4.2},
		{"pcb3038:k=50", 98253889.6, 9.4}, {"pcb3038:k=100", 47964095.7, 14.8},
		{"image:k=50", 2224790.28, 18.6}, {"page:k=20", 1669850396, 4.2}, {"cmc:k=30", 6293.9417, 6.6},
		{"wine-red:k=25", 41896.8721, 4.3}, {"wine-white:k=25", 480872.169, 15.5},
	} {
		in := load(authors.spec)
		measure := func(name string) (seconds, excess float64) {
			const runs = 15
			var sses []float64
			for seed := range uint64(runs) {
				result := in.solve(must(algorithms.Parse(name)), algorithms.Options{Seed: seed})
				sses, seconds = append(sses, in.data.SSE(result.Centers)), seconds+result.Seconds/runs
			}
			return seconds, math.Round(1e6*(median(sses)/authors.sse-1)) + 0 // not -0
		}
		rivalSeconds, rivalExcess := measure("hg-means")
		seconds, excess := measure("guided-swap")
		row(authors.spec, authors.seconds, rivalSeconds, rivalExcess, seconds, excess, authors.seconds/seconds)
	}
}

// scale gives a default fit and a default run two cores each, and takes medians
// of five seeds. Our time includes laying out the data.
func scale() {
	header("instance", "scikit-learn, s", "guided-swap, s", "ratio", "scikit-learn's sse over ours", "our gap")
	for _, spec := range []string{"birch1", "birch2", "blobs:n=1000000:d=16:k=100", "blobs:n=20000:d=256:k=50"} {
		in := load(spec)
		var theirs struct{ Seconds, SSE []float64 }
		in.askPython("fits", 2, nil, &theirs)
		var seconds, sses []float64
		for seed := range uint64(5) {
			start := time.Now()
			result := newInstance(spec, in.matrix, in.k).solve(must(algorithms.Parse(algorithms.Default)), algorithms.Options{Seed: seed, Workers: 2})
			seconds = append(seconds, time.Since(start).Seconds())
			sses = append(sses, in.data.SSE(result.Centers))
		}
		gap := "unknown"
		if in.best > 0 {
			gap = fmt.Sprintf("%.9f", math.Abs(slices.Max(sses)/in.best-1))
		}
		row(spec, median(theirs.Seconds), median(seconds), median(theirs.Seconds)/median(seconds), fmt.Sprintf("%.6f", median(theirs.SSE)/median(sses)), gap)
	}
}

// workers runs a quarter of the default study on one worker and on two.
func workers() {
	header("workers", "seconds", "speed-up")
	alone := 0.0
	for count := 1; count <= 2; count++ {
		s, dir := must(study.Load("default")), must(os.MkdirTemp("", "peers"))
		s.Groups[0].Runs /= 4
		plan, start := must(bench.NewPlan(context.Background(), s, bench.Environment{})), time.Now()
		must(plan.Run(context.Background(), dir, bench.RunOptions{Workers: count}))
		seconds := time.Since(start).Seconds()
		if count == 1 {
			alone = seconds
		}
		row(fmt.Sprint(count), seconds, alone/seconds)
		check(plan.Close())
		check(os.RemoveAll(dir))
	}
}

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
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

// strongestHGMeans is the form that was fastest on the instances of the study hard.
const strongestHGMeans = "hg-means:descent=fast:start=spread"

// timeToOptimum returns the milliseconds for each of so many hits, or +Inf if
// eight seconds bring none.
func (in instance) timeToOptimum(m algorithms.Method, wanted int) float64 {
	r := in.race(m, 1e-9, wanted, 8*time.Second)
	if r.hits == 0 {
		return math.Inf(1)
	}
	return r.milliseconds()
}

func plugIn(name string, command ...string) algorithms.Method {
	return fatal.Must(algorithms.Parse(name, fatal.Must(external.Open(context.Background(), name, command, ""))))
}

// lessProtocol gives a plug-in back the half millisecond that its messages cost in a trial.
func lessProtocol(ms float64) float64 { return max(ms-0.5, ms/4) }

// optimumTimes are milliseconds to the best-known value, and to lay out the data.
type optimumTimes struct{ sklearn, r, hgMeans, strongest, ours, layout float64 }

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
	sklearn := plugIn("sklearn", "python3", "examples/python/kmeans.py")
	r := plugIn("r", "Rscript", "examples/r/kmeans.R")
	var times []optimumTimes
	var slowdowns []float64
	for _, e := range elsewhere {
		in := load(e.name)
		t := optimumTimes{
			sklearn:   lessProtocol(in.timeToOptimum(sklearn, 40)),
			r:         lessProtocol(in.timeToOptimum(r, 40)),
			hgMeans:   in.timeToOptimum(method("hg-means"), 40),
			strongest: in.timeToOptimum(method(strongestHGMeans), 200),
			ours:      in.timeToOptimum(method("guided-swap"), 1000),
			layout:    1e3 * fastest(func() { fatal.Must(algorithms.NewData(in.matrix)) }),
		}
		times = append(times, t)
		if e.sklearn > 0 && !math.IsInf(t.sklearn, 1) {
			slowdowns = append(slowdowns, t.sklearn/e.sklearn)
		}
	}
	fatal.Check(sklearn.Close())
	fatal.Check(r.Close())

	slowdown := stat.GeometricMean(slowdowns, nil)
	header("instance", "scikit-learn, ms", "R", fmt.Sprintf("authors' HG-means × %.2f", slowdown), "our hg-means",
		"at its strongest", "guided-swap", "ratio to best outside peer", "layout, ms", "ratio with layout")
	var ratios, withLayout []float64
	for i, t := range times {
		authors := slowdown * elsewhere[i].hgMeans
		peer := min(t.sklearn, t.r, authors)
		ratios = append(ratios, peer/t.ours)
		withLayout = append(withLayout, peer/(t.ours+t.layout))
		row(elsewhere[i].name, t.sklearn, t.r, authors, t.hgMeans, t.strongest, t.ours, ratios[i], t.layout, withLayout[i])
	}
	row("geometric mean", "", "", "", "", "", "", stat.GeometricMean(ratios, nil), "", stat.GeometricMean(withLayout, nil))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// hard sets our searches, each under its own stopping rule, beside the authors'
// HG-means on one core of an AMD EPYC (Zen 4).
func hard() {
	const excess = "its median less theirs, ppm"
	header("instance", "authors' HG-means, s", "our hg-means, s", excess, "at its strongest, s", excess,
		"guided-swap, s", excess, "time ratio")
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
		cells := []any{authors.seconds}
		var seconds, sse float64
		for _, name := range []string{"hg-means", strongestHGMeans, "guided-swap"} {
			seconds, sse = in.typicalRun(method(name))
			cells = append(cells, seconds, int(math.Round(1e6*(sse/authors.sse-1))))
		}
		row(authors.spec, append(cells, authors.seconds/seconds)...)
	}
}

// typicalRun returns the mean seconds and the median sum of squares under a method's own rule.
func (in instance) typicalRun(m algorithms.Method) (seconds, sse float64) {
	const runs = 15
	var sses []float64
	for seed := range uint64(runs) {
		result := in.solve(m, algorithms.Options{Seed: seed})
		sses = append(sses, in.data.SSE(result.Centers))
		seconds += result.Seconds / runs
	}
	return seconds, median(sses)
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
			fresh := newInstance(spec, in.matrix, in.k)
			result := fresh.solve(method(algorithms.Default), algorithms.Options{Seed: seed, Workers: 2})
			seconds = append(seconds, time.Since(start).Seconds())
			sses = append(sses, in.data.SSE(result.Centers))
		}
		gap := "unknown"
		if in.best > 0 {
			gap = fmt.Sprintf("%.9f", math.Abs(slices.Max(sses)/in.best-1))
		}
		sseRatio := fmt.Sprintf("%.6f", median(theirs.SSE)/median(sses))
		row(spec, median(theirs.Seconds), median(seconds), median(theirs.Seconds)/median(seconds), sseRatio, gap)
	}
}

// workers runs a quarter of the default study on one worker and on two.
func workers() {
	header("workers", "seconds", "speed-up")
	alone, together := timeDefaultStudy(1), timeDefaultStudy(2)
	row("1", alone, 1.0)
	row("2", together, alone/together)
}

func timeDefaultStudy(workers int) (seconds float64) {
	s := fatal.Must(study.Load("default"))
	for i := range s.Groups {
		s.Groups[i].Runs /= 4
	}
	dir := fatal.Must(os.MkdirTemp("", "peers"))
	plan := fatal.Must(bench.NewPlan(context.Background(), s, bench.Environment{}))
	start := time.Now()
	fatal.Must(plan.Run(context.Background(), dir, bench.RunOptions{Workers: workers}))
	seconds = time.Since(start).Seconds()
	fatal.Check(plan.Close())
	fatal.Check(os.RemoveAll(dir))
	return seconds
}

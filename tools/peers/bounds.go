package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/bound"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

// These sections print the tables of docs/bounds.md. All use one worker.

func (in instance) prove(o bound.Options) bound.Result {
	o.K, o.Seed = in.k, 1
	return fatal.Must(bound.Prove(context.Background(), in.matrix, o))
}

func (in instance) bestCenters(objective algorithms.Objective) []float64 {
	return in.solve(method(algorithms.Default), algorithms.Options{Seed: 1, Objective: objective}).Centers
}

func gapText(r bound.Result) string { return fmt.Sprintf("%.1e", r.Gap()) }

// boundPrototype races the C++ program that $BOUND_PROTOTYPE names, to a gap of 1e-4 from the same centres.
func boundPrototype() {
	program := os.Getenv("BOUND_PROTOTYPE")
	if program == "" {
		log.Fatal("set BOUND_PROTOTYPE to a program that takes POINTS CENTRES SECONDS GAP")
	}
	header("instance", "prototype, s", "swarmbench, s", "ratio")
	var ratios []float64
	for spec := range strings.FieldsSeq(`fl417:k=10 ali535:k=10 gr666:k=2 gr666:k=10 u1060:k=30 u1060:k=50 fl3795:k=80
		iris wine ruspini glass glass:k=30 wine-red wine-white s1 s2 s3 s4 a3 cancer cmc vehicle birch2`) {
		in := load(spec)
		centers := in.prove(bound.Options{Gap: bound.DefaultGap}).Centers
		ours := fastest(func() { in.prove(bound.Options{Centers: centers, Gap: bound.DefaultGap}) })
		theirs := in.timePrototype(program, centers)
		ratios = append(ratios, theirs/ours)
		row(spec, theirs, ours, theirs/ours)
	}
	row("geometric mean", "", "", stat.GeometricMean(ratios, nil))
}

// timePrototype charges it neither for the principal axes that it needs, nor for starting and reading.
func (in instance) timePrototype(program string, centers []float64) float64 {
	dir := fatal.Must(os.MkdirTemp("", "peers"))
	defer func() { fatal.Check(os.RemoveAll(dir)) }()
	_, d := in.matrix.Dims()
	var components stat.PC
	var axes mat.Dense
	components.PrincipalComponents(in.matrix, nil)
	components.VectorsTo(&axes)
	var means []float64
	for t := range d {
		means = append(means, stat.Mean(mat.Col(nil, t, in.matrix), nil))
	}
	var paths []string
	for i, points := range []*mat.Dense{in.matrix, mat.NewDense(in.k, d, centers)} {
		var centered, turned mat.Dense
		centered.Apply(func(_, t int, v float64) float64 { return v - means[t] }, points)
		turned.Mul(&centered, &axes)
		raw := turned.RawMatrix()
		text := fmt.Sprintln(raw.Rows, raw.Cols, strings.Trim(fmt.Sprint(raw.Data), "[]"))
		paths = append(paths, filepath.Join(dir, fmt.Sprint(i)))
		fatal.Check(os.WriteFile(paths[i], []byte(text), 0o600))
	}
	run := func(limit string) float64 {
		cmd := exec.CommandContext(context.Background(), program, paths[0], paths[1], limit, "1e-4")
		fatal.Check(cmd.Run())
		return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	return run("60") - run("0")
}

// boundTargets proves the default study to 1e-6, birch1 to 1e-4, and sums of distances to 1e-3.
func boundTargets() {
	header("instance", "objective", "gap", "proof, s")
	show := func(spec string, o bound.Options) float64 {
		in := load(spec)
		o.Centers = in.bestCenters(o.Objective)
		r := in.prove(o)
		row(spec, o.Objective.Name(), gapText(r), r.Seconds)
		return r.Seconds
	}
	show("birch1", bound.Options{Gap: 1e-4, Time: 20 * time.Second})
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	row(fmt.Sprintf("birch1 took %d MB", memory.Sys/1e6), "", "", "")
	total := 0.0
	for _, entry := range fatal.Must(study.Load(study.Default)).Groups[0].Data {
		total += show(entry.Spec, bound.Options{Gap: 1e-6, Time: 30 * time.Second})
	}
	row("the default study", "", "", total)
	distance := fatal.Must(algorithms.ParseObjective(algorithms.Distance))
	for spec := range strings.FieldsSeq(`iris iris-uci wine glass cancer cmc seeds thyroid haberman ecoli vowel
		balance heart liver ruspini wine-red s1`) {
		show(spec, bound.Options{Objective: distance, Gap: 1e-3, Time: 10 * time.Second})
	}
}

// publishedProofs are the seconds of column generation for each k, on its authors'
// machine, from Sudoso and Aloise, INFORMS Journal on Computing, 2025.
var publishedProofs = []struct {
	name    string
	seconds map[int]float64
}{
	{name: "pr299", seconds: map[int]float64{2: 61, 4: 89, 6: 29, 8: 128, 10: 21}},
	{name: "fl417", seconds: map[int]float64{2: 49, 4: 8, 6: 8, 8: 11, 10: 10}},
	{name: "ali535", seconds: map[int]float64{2: 850, 4: 193, 6: 744, 8: 739, 10: 573}},
	{name: "gr666", seconds: map[int]float64{2: 2905, 4: 3516, 6: 1894, 8: 1006, 10: 963}},
	{name: "u1060", seconds: map[int]float64{10: 6732, 20: 828, 30: 324, 40: 216, 50: 144}},
	{name: "u2152", seconds: map[int]float64{20: 37044, 30: 23436, 40: 15480, 50: 8388, 60: 1584}},
	{name: "fl3795", seconds: map[int]float64{40: 60444, 50: 20268, 60: 13572, 70: 9648, 80: 8064}},
	{name: "rl5934", seconds: map[int]float64{60: 84096, 70: 79632, 80: 72324, 90: 68292, 100: 64728}},
}

// boundExact gives each published instance a minute, which includes the search for centres, as theirs does.
func boundExact() {
	header("data", "k", "best found", "gap", "cases", "proof, s", "with the search, s", "published, s", "ratio")
	var ratios []float64
	for _, set := range publishedProofs {
		for _, k := range slices.Sorted(maps.Keys(set.seconds)) {
			in, began := load(fmt.Sprintf("%s:k=%d", set.name, k)), time.Now()
			r := in.prove(bound.Options{Gap: bound.DefaultGap, Time: time.Minute})
			took, ratio := time.Since(began).Seconds(), any("miss")
			if r.Reached {
				ratios = append(ratios, set.seconds[k]/took)
				ratio = set.seconds[k] / took
			}
			published := int(math.Round(set.seconds[k]))
			row(set.name, k, fmt.Sprintf("%.7g", r.Upper), gapText(r), r.Cases, r.Seconds, took, published, ratio)
		}
	}
	fmt.Printf("\n%d reached the gap, at %s times the published speed as a geometric mean.\n",
		len(ratios), threeDigits(stat.GeometricMean(ratios, nil)))
}

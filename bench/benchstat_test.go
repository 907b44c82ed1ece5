package bench_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/internal/export"
)

func pipe(t *testing.T, stdin []byte, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil || strings.Contains(stderr.String(), "pars") { // benchstat exits 0 on lines that it cannot parse
		t.Fatalf("%s: %v\n%s%s", program, err, out, &stderr)
	}
	return out
}

// benchstat returns the medians in its tables, by unit, row and algorithm.
func benchstat(t *testing.T, text []byte) map[[3]string]float64 {
	t.Helper()
	reader := csv.NewReader(bytes.NewReader(pipe(t, text, "go", "tool", "benchstat", "-format", "csv", "-col", "/alg",
		"-")))
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	must(t, err)
	medians := map[[3]string]float64{}
	var methods, units []string
	for i, row := range rows {
		if slices.Contains(row, "CI") {
			methods, units = rows[i-1], row
		}
		for j := 1; row[0] != "" && j < min(len(row), len(methods)); j++ {
			if v, err := strconv.ParseFloat(row[j], 64); err == nil && methods[j] != "" {
				medians[[3]string{units[j], regexp.MustCompile(`-\d+$`).ReplaceAllString(row[0], ""), methods[j]}] = v
			}
		}
	}
	return medians
}

func TestBenchstatReadsTheBenchmarks(t *testing.T) {
	measure := func(benchtime string) []byte {
		return pipe(t, nil, os.Args[0], "-test.run=^$", "-test.bench=Clustering/data=(iris|glass)/alg=(kmeanspp|pso-km)",
			"-test.count=3", "-test.benchtime="+benchtime)
	}
	quality := func(text []byte) (samples []string) {
		for _, match := range regexp.MustCompile(`(?m)ns/op(.*)$`).FindAllSubmatch(text, -1) {
			samples = append(samples, string(match[1]))
		}
		return samples
	}
	text := measure("1x")
	samples := quality(text)
	if longer := quality(measure("13x")); len(samples) != 12 || !slices.Equal(samples, longer) {
		t.Errorf("quality depends on b.N:\n%q\n%q", samples, longer)
	}
	if glass := samples[6:9]; glass[0] == glass[1] && glass[1] == glass[2] {
		t.Errorf("the samples share their seeds: %q", glass)
	}

	medians := benchstat(t, text)
	for unit, want := range map[string]float64{"gap": 0, "hit-rate": 1, "ari": 0.7302} {
		if got, ok := medians[[3]string{unit, "Clustering/data=iris", "kmeanspp"}]; !ok || got != want {
			t.Errorf("%s of kmeanspp on iris = %v, want %v, in %v", unit, got, want, medians)
		}
	}
	for _, unit := range []string{"sec/op", "passes/op", "gap"} {
		if medians[[3]string{unit, "Clustering/data=glass", "pso-km"}] <= 0 {
			t.Errorf("no %s of pso-km on glass in %v", unit, medians)
		}
	}
}

func TestBenchstatReadsAnExport(t *testing.T) {
	const markup = `a|b_<i>$x&%#/ run-1`
	own := []algorithms.Algorithm{
		scripted{markup, 1, proposing(0, 0.1)}, // {0} and {1, 10, 11}
		scripted{"broken", 1, func(*algorithms.Problem) error { return errors.New("no") }},
	}
	s := newStudy(12, 20, []string{"kmeans", markup, "broken"}, dataFile(t, "x", "0", "1", "10", "11"))
	res, _ := run(t, t.TempDir(), newPlan(t, s, own...), bench.RunOptions{})
	var text bytes.Buffer
	must(t, export.Bench(&text, res))

	medians := benchstat(t, text.Bytes())
	const escaped = "a%7Cb_%3Ci%3E%24x%26%25%23%2F%20run−1"
	cost, _ := res.Task.Measure("cost")
	for key, want := range map[[2]string]float64{
		{"cost", "kmeans"}: 1, {"hit-rate", "kmeans"}: 1, {"passes/op", "kmeans"}: 20, {"failure-rate", "kmeans"}: 0,
		{"cost", escaped}: res.Cells()[1].Values(cost)[0], {"hit-rate", escaped}: 0, {"failure-rate", "broken"}: 1,
	} {
		if got, ok := medians[[3]string{key[0], "Clustering/data=" + res.Instances[0].Label, key[1]}]; !ok || got != want {
			t.Errorf("%s = %v, want %v, in %v", key, got, want, medians)
		}
	}
}

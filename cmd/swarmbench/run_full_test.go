//go:build full && linux && amd64

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/discretize"
)

func outputWith(t *testing.T, env []string, command ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Env = append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s %q: %v\n%s", env, command, err, out)
	}
}

// studiesOfEveryKernel returns the flags of small studies that have every method and every objective.
func studiesOfEveryKernel() [][]string {
	clusterers := []string{"khm:p=2.7", "pso:objective=quantization", "abc:objective=khm:polish=true"}
	for _, a := range algorithms.All() {
		clusterers = append(clusterers, a.Info().Name)
	}
	var discretizers []string
	for _, m := range discretize.All() {
		discretizers = append(discretizers, m.Info().Name)
	}
	const fastest = "guided-swap,kmeans,hartigan,descent"
	studies := [][]string{
		{"--alg", strings.Join(clusterers, ","), "--data", "iris,glass:scale=zscore,t105,blobs:n=301:d=5:k=11", "--budget",
			"300", "--silhouette"},
		{"--alg", strings.Join(clusterers, ","), "--data", "ruspini:k=6:scale=minmax", "--budget", "own", "--khm-p", "2.7"},
		{"--alg", strings.Join(discretizers, ","), "--data", "iris,t105"},
		// These take the screen in single precision, and the passes on rounded points.
		{"--alg", fastest, "--data", "blobs:n=400:d=14:k=24:overlap=2,blobs:n=2100:d=37:k=18:overlap=2", "--budget", "30"},
	}
	for _, objective := range algorithms.ObjectiveFunctions() {
		methods := "pso,abc"
		if _, descends := objective.(algorithms.Descender); descends {
			methods = "pso,descent,guided-swap"
		}
		contest := []string{"--alg", methods, "--objective", objective.Info().Name}
		studies = append(studies,
			slices.Concat(contest, []string{"--data", "glass:scale=zscore", "--budget", "200"}),
			slices.Concat(contest, []string{"--data", "blobs:n=2050:d=21:k=3:overlap=2", "--budget", "12"}))
	}
	fuzzy := []string{"--alg", "descent", "--objective", "fcm:m=1.7", "--data", "iris", "--budget", "50"}
	return append(studies, fuzzy)
}

func TestRecordsAreTheSameOnEveryProcessor(t *testing.T) {
	trials := func(t *testing.T, env []string, command ...string) (all []string) {
		t.Helper()
		for _, study := range studiesOfEveryKernel() {
			dir := t.TempDir()
			outputWith(t, env, slices.Concat(command, []string{"run", "--runs", "2", "--shard", "1/1", "--out", dir}, study)...)
			all = append(all, storedTrials(t, dir)...)
		}
		return all
	}
	want := trials(t, nil, "swarmbench")
	if failed := slices.IndexFunc(want,
		func(line string) bool { return len(line) > 2 && !strings.Contains(line, `"status":"ok"`) }); failed >= 0 {
		t.Fatal("a trial failed:", want[failed])
	}

	for _, setting := range []string{"GODEBUG=cpu.avx512f=off", "GODEBUG=cpu.avx2=off"} {
		t.Run(setting, func(t *testing.T) { wantSameTrials(t, trials(t, []string{setting}, "swarmbench"), want) })
	}
	build := func(t *testing.T, setting string) string {
		t.Helper()
		binary := filepath.Join(t.TempDir(), "swarmbench")
		outputWith(t, []string{setting, "CGO_ENABLED=0"}, "go", "build", "-o", binary, ".")
		return binary
	}
	t.Run("GOAMD64=v3", func(t *testing.T) { wantSameTrials(t, trials(t, nil, build(t, "GOAMD64=v3")), want) })
	t.Run("GOARCH=arm64", func(t *testing.T) {
		binary := build(t, "GOARCH=arm64")
		for path, env := range map[string][]string{"neon": nil, "go": {"GODEBUG=cpu.all=off"}} {
			t.Run(path, func(t *testing.T) {
				t.Parallel()
				wantSameTrials(t, trials(t, env, "qemu-aarch64", binary), want)
			})
		}
	})
}

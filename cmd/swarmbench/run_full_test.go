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

func TestRecordsAreTheSameOnEveryProcessor(t *testing.T) {
	clusterers := []string{"khm:p=2.7", "pso:objective=quantization", "abc:objective=khm:polish=true"}
	for _, a := range algorithms.All() {
		clusterers = append(clusterers, a.Info().Name)
	}
	var discretizers []string
	for _, m := range discretize.All() {
		discretizers = append(discretizers, m.Info().Name)
	}
	studies := [][]string{
		{"--alg", strings.Join(clusterers, ","), "--data", "iris,glass:scale=zscore,t105,blobs:n=301:d=5:k=11", "--budget",
			"300", "--silhouette"},
		{"--alg", strings.Join(clusterers, ","), "--data", "ruspini:k=6:scale=minmax", "--budget", "own", "--khm-p", "2.7"},
		{"--alg", strings.Join(discretizers, ","), "--data", "iris,t105"},
	}
	trials := func(t *testing.T, env []string, command ...string) (all []string) {
		t.Helper()
		for _, study := range studies {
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
	for setting, emulator := range map[string][]string{"GOAMD64=v3": nil, "GOARCH=arm64": {"qemu-aarch64"}} {
		t.Run(setting, func(t *testing.T) {
			binary := filepath.Join(t.TempDir(), "swarmbench")
			outputWith(t, []string{setting, "CGO_ENABLED=0"}, "go", "build", "-o", binary, ".")
			wantSameTrials(t, trials(t, nil, append(emulator, binary)...), want)
		})
	}
}

//go:build full && linux && amd64

package main

import (
	"fmt"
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

// smallStudies returns the arguments of studies that have every method and every objective.
func smallStudies(t *testing.T) [][]string {
	t.Helper()
	clusterers := []string{"khm:p=2.7", "pso:objective=quantization", "abc:objective=khm:polish=true"}
	for _, a := range algorithms.All() {
		clusterers = append(clusterers, a.Info().Name)
	}
	var discretizers []string
	for _, m := range discretize.All() {
		discretizers = append(discretizers, m.Info().Name)
	}
	return [][]string{
		{"--alg", strings.Join(clusterers, ","), "--data", "iris,glass:scale=zscore,t105,blobs:n=301:d=5:k=11", "--budget",
			"300", "--silhouette"},
		{"--alg", strings.Join(clusterers, ","), "--data", "ruspini:k=6:scale=minmax", "--budget", "own", "--khm-p", "2.7"},
		{"--alg", strings.Join(discretizers, ","), "--data", "iris,t105"},
		{studyOfEveryObjective(t)},
	}
}

// studyOfEveryObjective writes a study file. Its first blobs are screened in single precision,
// and its second are wide enough for the passes on rounded points. It is one study, since each
// spends a tenth of a second on references, and an emulator a hundred times that.
func studyOfEveryObjective(t *testing.T) string {
	t.Helper()
	const group = "[[group]]\nname = %q\nobjective = %q\nalgorithms = [%s]\ndata = [%s]\nbudget = %d\n"
	const descents = `"pso", "descent", "guided-swap"`
	text := fmt.Sprintf(group, "many centres", "sse", `"guided-swap", "kmeans", "hartigan"`,
		`"blobs:n=400:d=14:k=24:overlap=2", "blobs:n=2100:d=37:k=18:overlap=2"`, 30)
	text += fmt.Sprintf(group, "any fuzzifier", "fcm:m=1.7", descents, `"iris"`, 50)
	for _, objective := range algorithms.ObjectiveFunctions() {
		name, methods := objective.Info().Name, `"pso", "abc"`
		_, descends := objective.(algorithms.Descender)
		if descends {
			methods = descents
		}
		text += fmt.Sprintf(group, name, name, methods, `"glass"`, 200)
		text += fmt.Sprintf(group, "wide "+name, name, methods, `"blobs:n=2050:d=21:k=3:overlap=2"`, 12)
	}
	path := filepath.Join(t.TempDir(), "objectives.toml")
	err := os.WriteFile(path, []byte(text), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRecordsAreTheSameOnEveryProcessor(t *testing.T) {
	studies := smallStudies(t)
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

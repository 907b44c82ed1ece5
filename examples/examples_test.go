//go:build full

// These tests run the examples for real. They need Rscript, octave-cli, and python3 with NumPy, SciPy, scikit-learn,
// pip and setuptools. SWARMBENCH_PYMOO_PYTHON and SWARMBENCH_PYGMO_PYTHON name the interpreters that have pymoo with
// cma, and pygmo, if python3 does not.
package examples_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/algorithmtest"
	"github.com/swarmbench/swarmbench/algorithms/external"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/datasetstest"
	"github.com/swarmbench/swarmbench/internal/export"
)

// irisOptimum is the least sum of squares of Fisher's data at k=3.
const irisOptimum = 78.8514

func open(tb testing.TB, command ...string) *external.Program {
	tb.Helper()
	p, err := external.Open(tb.Context(), "p", command, "")
	must(tb, err)
	tb.Cleanup(func() { must(tb, p.Close()) })
	return p
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func load(tb testing.TB, spec string) *algorithms.Data {
	tb.Helper()
	data, err := algorithms.NewData(datasetstest.Load(tb, spec).Data)
	must(tb, err)
	return data
}

func solve(
	tb testing.TB, p *external.Program, spec string, data *algorithms.Data, o algorithms.Options,
) (algorithms.Result, error) {
	tb.Helper()
	m, err := algorithms.Parse(spec, p)
	must(tb, err)
	return algorithms.Solve(tb.Context(), m, data, o)
}

func TestPrograms(t *testing.T) {
	iris := load(t, "iris")
	for command, variant := range map[string]string{
		"python3 python/kmeans.py": "p:init=RANDOM:tol=1e-12",
		"python3 python/pso.py":    "p:swarm=20:generations=300",
		"Rscript r/kmeans.R":       "p:algorithm=lloyd",
	} {
		t.Run(command, func(t *testing.T) {
			p := open(t, strings.Fields(command)...)
			for _, spec := range []string{"p", variant} {
				hit := func(r algorithms.Progress) bool { return math.Abs(iris.SSE(r.Centers)-irisOptimum) < 1e-4 }
				untilHit := algorithms.Options{K: 3, Budget: algorithms.Budget{Time: time.Minute}, Observe: hit}
				got, err := solve(t, p, spec, iris, untilHit)
				must(t, err)
				if !hit(got) {
					t.Errorf("%s stopped at %v", spec, iris.SSE(got.Centers))
				}
			}
			algorithmtest.Run(t, p)
		})
	}
}

// The same swarm must take the same path on our costs and on SciPy's.
func TestMeteredCostsAgreeWithSciPy(t *testing.T) {
	glass := load(t, "glass")
	ours, err := solve(t, open(t, "python3", "python/pso.py"), "p", glass, algorithms.Options{K: 6})
	must(t, err)
	theirs, err := solve(t, open(t, "python3", "python/pso_cdist.py"), "p", glass, algorithms.Options{K: 6})
	must(t, err)
	if math.Abs(ours.Objective/theirs.Objective-1) > 1e-12 || ours.Passes != 3000 {
		t.Errorf("got %v in %v passes; SciPy gives %v in 3000", ours.Objective, ours.Passes, theirs.Objective)
	}
}

func TestPythonClient(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("python")))
	write := func(name, text string) { must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
	write("mine.py", "START = [0, 10]")
	write("main.py", `
from __future__ import annotations
import os, numpy as np, mine, swarmbench
def search(trial, *, labels=False, shift: float = 0, word="a"):
    print("chatter"); os.write(1, b"from a C library")
    if word != "a": raise ValueError(word)
    trial.charge(4)
    centers, cost = trial.refine(np.array([mine.START]), 1)
    if labels: trial.propose_labels([1, 1, 1, 2], 0)
    else: trial.propose(centers[0] + shift, cost[0])
swarmbench.serve(search, metered=True)
`)
	p := open(t, "python3", filepath.Join(dir, "main.py"))
	data, err := algorithms.NewData(mat.NewDense(4, 1, []float64{0, 1, 11, 12}))
	must(t, err)
	for spec, want := range map[string]float64{"p": 0.5, "p:shift=0.25": 0.75, "p:labels=true": 4} {
		got, err := solve(t, p, spec, data, algorithms.Options{K: 2})
		must(t, err)
		if got.Centers[0] != want || got.Passes != 1.5 {
			t.Errorf("%s: got %+v, want a first centre of %v", spec, got, want)
		}
	}
	_, err = solve(t, p, "p:word=two words", data, algorithms.Options{K: 2})
	if err == nil || !strings.Contains(err.Error(), "ValueError: two words") {
		t.Errorf("got %v, want the traceback", err)
	}
	write("mine.py", "START = [1, 12, ]")
	if open(t, "python3", filepath.Join(dir, "main.py")).Info().Revision == p.Info().Revision {
		t.Error("editing an imported file kept the revision")
	}
}

func TestGuide(t *testing.T) {
	guide, err := os.ReadFile("../docs/plugins.md")
	must(t, err)
	_, script, _ := strings.Cut(string(guide), "```python title=\"mine.py\"\n")
	script, _, _ = strings.Cut(script, "```")
	t.Setenv("PYTHONPATH", "python")
	algorithmtest.Run(t, open(t, "python3", "-c", script))
}

func TestStudy(t *testing.T) {
	s, err := study.Load("study.toml")
	must(t, err)
	s = s.With(study.Overrides{Runs: new(1)})
	outcome, err := swarmbench.Run(t.Context(), s, swarmbench.Options{Dir: t.TempDir()})
	must(t, err)
	var trials strings.Builder
	must(t, export.CSV(&trials, outcome.Results))
	if strings.Count(trials.String(), ",ok,") != 8 {
		t.Errorf("want four methods to succeed on two sets:\n%s", &trials)
	}
}

func TestGoModule(t *testing.T) {
	run := func(dir string, want []string, command ...string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		for _, part := range want {
			if !strings.Contains(string(out), part) {
				t.Errorf("%v did not print %q:\n%s", command, part, out)
			}
		}
		if err != nil {
			t.Fatalf("%v: %v\n%s", command, err, out)
		}
	}
	run("go", []string{"PASS: TestConformance/units", "BenchmarkClustering/data=iris/alg=jump"},
		"go", "test", "-v", "-bench", "Clustering/data=iris", "-benchtime", "1x")
	dir := t.TempDir()
	run("go", nil, "go", "build", "-o", dir)
	run(dir, []string{"jump", "kmeanspp"}, filepath.Join(dir, "jump"))
	report, err := os.ReadFile(filepath.Join(dir, "results", "jump", "report.md"))
	must(t, err)
	if !strings.Contains(string(report), "random jumps with Lloyd steps") {
		t.Error("the report does not describe the method")
	}
}

//go:build full

package examples_test

import (
	"cmp"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/swarmbench/swarmbench/algorithms"
)

func underDistance(t *testing.T, passes float64) algorithms.Options {
	t.Helper()
	objective, err := algorithms.ParseObjective("distance")
	must(t, err)
	return algorithms.Options{K: 3, Objective: objective, Budget: algorithms.Budget{Passes: passes}}
}

func command(t *testing.T, words ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), words[0], words[1:]...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", words, err, output)
	}
	return strings.TrimSpace(string(output))
}

// The least sum of distances on iris is 96.54, and the best of as many random candidates has about 150.
func TestOptimisersFollowTheContest(t *testing.T) {
	const evaluations, good = 4001, 130
	t.Setenv("PYTHONPATH", "python")
	pymoo := cmp.Or(os.Getenv("SWARMBENCH_PYMOO_PYTHON"), "python3")
	pygmo := cmp.Or(os.Getenv("SWARMBENCH_PYGMO_PYTHON"), "python3")
	iris := load(t, "iris")
	for _, words := range [][]string{
		{"python3", "python/gwo.py"},
		{"python3", "python/pso.py"},
		{"python3", "python/libraries/scipy_de.py"},
		{pymoo, "python/libraries/pymoo_ga.py"},
		{pymoo, "python/libraries/cma_es.py"},
		{pygmo, "python/libraries/pygmo_gwo.py"},
		{"octave-cli", "-q", "matlab/main.m"},
	} {
		t.Run(filepath.Base(words[len(words)-1]), func(t *testing.T) {
			p, o := open(t, words...), underDistance(t, evaluations)
			got, err := solve(t, p, "p", iris, o)
			must(t, err)
			cost := iris.Cost(o.Objective, got.Centers)
			t.Logf("%.2f in %.2f s", cost, got.Seconds)
			if got.Passes != evaluations || cost > good || math.Abs(got.Objective/cost-1) > 1e-12 {
				t.Errorf("after %v passes it claims %v, and has %v", got.Passes, got.Objective, cost)
			}
			again, err := solve(t, p, "p", iris, o)
			if err != nil || !slices.Equal(again.Centers, got.Centers) {
				t.Errorf("the trial did not replay: %v", err)
			}
			o.Budget = algorithms.Budget{Time: time.Second}
			_, err = solve(t, p, "p", load(t, "ionosphere"), o) // which has a constant attribute
			must(t, err)
		})
	}
}

func TestLibrariesTakeFiveLines(t *testing.T) {
	paths, err := filepath.Glob("python/libraries/*.py")
	must(t, err)
	guide, err := os.ReadFile("../docs/plugins.md")
	must(t, err)
	for _, path := range paths {
		source, err := os.ReadFile(path)
		must(t, err)
		lines := 0
		for line := range strings.Lines(string(source)) {
			if line != "\n" && line[0] != '#' {
				lines++
			}
		}
		if lines > 5 || !strings.Contains(string(guide), path) {
			t.Errorf("%s has %d lines, or is not in the manual", path, lines)
		}
	}
}

// A mixture's clusters are not those of its nearest means.
func TestEstimatorsKeepTheirLabels(t *testing.T) {
	t.Setenv("PYTHONPATH", "python")
	iris := load(t, "iris")
	p := open(t, "python3", "python/libraries/sklearn_mixture.py")
	got, err := solve(t, p, "p:n_init=10", iris, algorithms.Options{K: 3})
	must(t, err)
	sizes := make([]int, 3)
	for _, label := range got.Labels {
		sizes[label]++
	}
	slices.Sort(sizes)
	if !slices.Equal(sizes, []int{45, 50, 55}) || p.Info().Objective != "negative-log-likelihood" {
		t.Errorf("got clusters of %v under %s; scikit-learn's have 45, 50 and 55", sizes, p.Info().Objective)
	}
	for class, objective := range map[string]string{"KMeans": "sse", "AgglomerativeClustering": "unstated"} {
		script := "import sklearn.cluster, swarmbench; swarmbench.serve_estimator(sklearn.cluster." + class + ")"
		p := open(t, "python3", "-c", script)
		got, err := solve(t, p, "p", iris, algorithms.Options{K: 3})
		if err != nil || iris.SSE(got.Centers) > 80 || p.Info().Objective != objective {
			t.Errorf("%s: got %v under %s, %v", class, got.Centers, p.Info().Objective, err)
		}
	}
}

func TestInstalledCodeIsWatched(t *testing.T) {
	dir := t.TempDir()
	site := filepath.Join(dir, "site-packages")
	must(t, os.CopyFS(filepath.Join(dir, "checkout"), os.DirFS("python")))
	command(t, "python3", "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation",
		"--disable-pip-version-check", "--target", site, filepath.Join(dir, "checkout"))
	t.Setenv("PYTHONPATH", site)
	t.Setenv("PYTHONDONTWRITEBYTECODE", "1")
	files := map[string]string{
		"site-packages/bare.py":      "",
		"site-packages/versioned.py": "__version__ = '1'",
		"site-packages/late.py":      "",
		"own_late.py":                "",
		"main.py": "import bare, versioned, swarmbench\n" +
			"def search(trial): import late, own_late\nswarmbench.serve(search)",
	}
	fingerprint := func(edited string) int {
		for name, text := range files {
			if name == edited {
				text += "\nRATE = 2"
			}
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
		return open(t, "python3", filepath.Join(dir, "main.py")).Info().Revision
	}
	original := fingerprint("")
	for name := range files {
		if fingerprint(name) == original {
			t.Errorf("editing %s kept the fingerprint", name)
		}
	}
	if fingerprint("") != original {
		t.Error("the fingerprint changes by itself")
	}
}

func TestVersion1KeepsWorking(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/version1.txtar")
	must(t, err)
	dir := t.TempDir()
	must(t, txtar.Write(archive, dir))
	iris := load(t, "iris")
	interpreters := map[string]string{"pso.py": "python3", "kmeans.py": "python3", "kmeans.R": "Rscript"}
	for script, interpreter := range interpreters {
		o := underDistance(t, 0)
		o.Budget.Time = time.Minute
		o.Observe = func(r algorithms.Progress) bool { return math.Abs(r.Objective-irisOptimum) < 1e-3 }
		got, err := solve(t, open(t, interpreter, filepath.Join(dir, script)), "p", iris, o)
		if err != nil || !o.Observe(got) || got.ClaimedIn.Name() != algorithms.SSE {
			t.Errorf("%s: got %+v, %v", script, got, err)
		}
	}
}

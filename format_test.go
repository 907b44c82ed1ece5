package swarmbench_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/export"
)

// The folders in testdata must never be written again: they stand for results
// that users have published. Beside each is its export at the time.
//
//   - format1 has two groups, failed trials and a torn last record. Its data is gone.
//   - format1-ruspini is finished, and has methods that stop short of a fixed point.
//   - format2 has two contests, a method's own budget, labels as given, a false
//     claim, and a measure that was added later.

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func copySample(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
	return dir
}

func readCSV(t *testing.T, text []byte) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	must(t, err)
	return rows
}

// wantValues checks that a folder exports every trial of a sample with the values
// that it had, but for some columns.
func wantValues(t *testing.T, dir, sample string, changed ...string) *model.Results {
	t.Helper()
	res, err := store.Open(dir)
	must(t, err)
	var exported bytes.Buffer
	must(t, export.CSV(&exported, res))
	then, err := os.ReadFile(filepath.Join("testdata", sample+".csv"))
	must(t, err)
	got, want := readCSV(t, exported.Bytes()), readCSV(t, then)
	for _, old := range want[1:] {
		same := func(row []string) bool {
			for j, name := range want[0] { // later versions may add columns
				at := slices.Index(got[0], name)
				if at < 0 || row[at] != old[j] && !slices.Contains(changed, name) {
					return false
				}
			}
			return true
		}
		if !slices.ContainsFunc(got[1:], same) {
			t.Fatalf("the trial %q has changed:\n%s", old, &exported)
		}
	}
	return res
}

func TestEveryFormatReportsExportsAndMergesWithTheValuesItHad(t *testing.T) {
	for sample, said := range map[string][]string{
		"format1":         {"unfinished: 7 of its 8 trials", "stored format 1, which has no cost"},
		"format1-ruspini": {"stored format 1, which has no cost", "holds rows of the data"},
		"format2":         {"PSO", "sum of distances"},
	} {
		t.Run(sample, func(t *testing.T) {
			dir := copySample(t, sample)
			outcome, err := swarmbench.Report(dir)
			must(t, err)
			report, err := os.ReadFile(outcome.Path)
			must(t, err)
			for _, words := range said {
				if !strings.Contains(string(report), words) {
					t.Errorf("no %q in the report:\n%.900s", words, report)
				}
			}
			wantValues(t, dir, sample)

			merged := t.TempDir()
			_, _, err = store.Merge(merged, []string{dir, copySample(t, sample)}, nil)
			must(t, err)
			wantValues(t, merged, sample)
			wantNoPictures(t, merged)
		})
	}
}

func wantNoPictures(t *testing.T, dir string) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(dir, "pictures")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%s has rows of the data", dir)
	}
}

func ruspiniStudy(runs int, methods ...string) *study.Study {
	return study.New("old", methods, []string{"ruspini"}).With(study.Overrides{Runs: &runs, Passes: new(60)})
}

func runInto(t *testing.T, dir string, s *study.Study) bench.Tally {
	t.Helper()
	plan, err := bench.NewPlan(t.Context(), s, bench.Environment{})
	must(t, err)
	tally, err := plan.Run(t.Context(), dir, bench.RunOptions{})
	must(t, errors.Join(err, plan.Close()))
	return tally
}

// wantCosts checks that the gaps and traces of the sample are now those of its centres.
func wantCosts(t *testing.T, res *model.Results) {
	t.Helper()
	cost, _ := res.Task.Measure(res.Task.Traced)
	g := res.Groups[0]
	c := g.Cell(res.FindMethod("random-search"), res.Instances[0])
	r := &c.Records[0]
	// Its clusters are the best, so format 1 counted a hit. It claimed 20325 for its centres.
	_, reached := g.Reached(c.Instance, r, 0)
	if cost.Of(r) != 20325 || g.Hit(c.Instance, cost.Of(r)) || reached {
		t.Errorf("%s is %v, with the trace %v", cost.Name, cost.Of(r), r.Trace)
	}
}

func TestExtendingTheFirstFormatLosesNothing(t *testing.T) {
	const sample = "format1-ruspini"
	dir := copySample(t, sample)
	s := ruspiniStudy(3, "kmeanspp", "pso", "random-search", "khm:p=3", "kmeans")
	if tally := runInto(t, dir, s); tally != (bench.Tally{Planned: 15, Reused: 8, Ran: 7, Scored: 8}) {
		t.Errorf("tally %+v", tally)
	}
	if tally := runInto(t, dir, s); tally != (bench.Tally{Planned: 15, Reused: 15}) {
		t.Errorf("again: tally %+v", tally)
	}
	wantCosts(t, wantValues(t, dir, sample, "gap", "hit"))
	wantNoPictures(t, dir)

	earlier, err := filepath.Glob(filepath.Join(dir, "history", "*.json"))
	must(t, err)
	wantValues(t, earlier[0], sample)

	v, err := bench.Verify(t.Context(), dir, bench.Environment{}, bench.VerifyOptions{})
	if err != nil || v.Replayed != 15 || len(v.Mismatches) > 0 {
		t.Errorf("verification %+v, error %v", v, err)
	}
}

func TestAskingTheFirstFormatForTheCostGivesTheCost(t *testing.T) {
	dir := copySample(t, "format1-ruspini")
	res, err := bench.Open(t.Context(), bench.Environment{}, []string{model.Cost}, dir)
	must(t, err)
	wantCosts(t, res)
	wantValues(t, dir, "format1-ruspini")
}

func TestTheFirstFormatMergesWithTheSecond(t *testing.T) {
	const sample = "format1-ruspini"
	old, fresh := copySample(t, sample), t.TempDir()
	runInto(t, fresh, ruspiniStudy(3, "pso", "kmeans"))
	addCosts := func(res *model.Results) error { return bench.Score(t.Context(), bench.Environment{}, res, nil) }
	for _, out := range []string{t.TempDir(), old} {
		_, found, err := store.Merge(out, []string{old, fresh}, addCosts)
		must(t, err)
		res := wantValues(t, out, sample, "gap", "hit")
		wantCosts(t, res)
		if done, planned := res.Progress(); done != 12 || planned != 12 || found.Duplicates != 2 {
			t.Errorf("%d of %d trials, findings %+v", done, planned, found)
		}
	}
}

func TestAnOldFolderWithoutItsDataIsLeftAsItWas(t *testing.T) {
	dir := copySample(t, "format1")
	plan, err := bench.Reopen(t.Context(), dir, bench.Environment{})
	must(t, err)
	if _, err := plan.Run(t.Context(), dir, bench.RunOptions{}); err == nil || !strings.Contains(err.Error(), "dots.csv") {
		t.Errorf("error %v", err)
	}
	wantValues(t, dir, "format1")
}

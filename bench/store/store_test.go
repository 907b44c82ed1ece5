package store

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/swarmbench/swarmbench/bench/model"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// sampleManifest plans four runs of each method on one instance.
func sampleManifest(passes int, methods ...string) *model.Manifest {
	in := &model.Instance{Label: "dots", Dataset: "dots", Hash: "abc", N: 4, D: 1, K: 2}
	m := &model.Manifest{
		Name:      "sample",
		Task:      model.Task{Name: "clustering", Measures: []model.Measure{{Name: "cost"}, {Name: "ari"}}, Traced: "cost"},
		Instances: []*model.Instance{in},
		Groups:    []*model.Group{{Objective: model.Objective{Spec: "sse"}, Settings: model.Settings{Passes: passes}}},
	}
	for _, name := range methods {
		method := &model.Method{Label: name, Name: name, Revision: 1}
		m.Methods = append(m.Methods, method)
		m.Groups[0].Cells = append(m.Groups[0].Cells,
			&model.Cell{ID: fmt.Sprint(name, passes), Method: method, Instance: in, Runs: 4})
	}
	return m
}

func sampleRecord(run int) model.Record {
	r := model.Record{Run: run, Seed: uint64(run), Passes: 3, Seconds: 1e-6, Scores: []float64{float64(run), math.NaN()},
		Trace: []model.Point{{Passes: 1, Seconds: 1e-7, Value: 9}}}
	r.SetSolution([][]float64{{0.5}, {10.5}})
	return r
}

func trialOf(r model.Record) *model.Trial {
	return &model.Trial{Record: r, Traces: [][]model.Point{r.Trace}}
}

func layoutOf(m *model.Manifest) (l model.Layout) {
	l.Add(m.Groups[0], m.Task.Measures)
	return l
}

// joinPlans joins a plan as if it were read from a folder.
func joinPlans(ours, theirs *model.Manifest) (foreign []string) {
	return join(ours, theirs, newSource("theirs", theirs))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fill saves a manifest, and the given runs of each of its cells.
func fill(t *testing.T, dir string, m *model.Manifest, cpu string, edit func(*model.Record), runs ...int) string {
	t.Helper()
	f, err := Acquire(dir, "")
	must(t, err)
	_, err = f.SetManifest(m)
	must(t, err)
	w := f.NewWriter(layoutOf(m), &model.Session{Machine: model.Machine{CPU: cpu}, Started: time.Now()})
	for _, c := range m.Cells() {
		for _, run := range runs {
			r := sampleRecord(run)
			if edit != nil {
				edit(&r)
			}
			must(t, w.Append(c.ID, trialOf(r)))
		}
	}
	must(t, w.Close())
	must(t, f.Release())
	return w.path
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("error %v, want one with %q", err, part)
		}
	}
}

func decode(line []byte) (r model.Record, err error) {
	var d lineDecoder
	var t model.Trial
	_, t.Run, err = d.start(line)
	if err == nil {
		err = d.finish(&t)
	}
	t.Trace = slices.Concat(t.Traces...)
	return t.Record, err
}

func TestRecordsAreJSONAndComeBackToTheBit(t *testing.T) {
	var encoder lineEncoder
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{math.Copysign(0, -1), 1e15, 5e-324, math.NaN()}))
	rapid.Check(t, func(t *rapid.T) {
		r := model.Record{
			Run: rapid.IntRange(1, 1e7).Draw(t, "run"), Seed: rapid.Uint64().Draw(t, "seed"),
			Passes: number.Draw(t, "passes"), Seconds: float64(rapid.IntRange(0, 1e13).Draw(t, "ns")) / 1e9,
			Scores: rapid.SliceOf(number).Draw(t, "scores"),
		}
		solution := rapid.SliceOf(rapid.SliceOf(rapid.Float64())).Draw(t, "solution")
		r.SetSolution(solution)
		for _, v := range rapid.SliceOf(number).Draw(t, "trace") {
			r.Trace = append(r.Trace, model.Point{Passes: v, Seconds: 0.25, Value: -v})
		}
		if rapid.Bool().Draw(t, "rare") {
			r.CutShort, r.FalseClaim = rapid.Bool().Draw(t, "cut"), rapid.Ptr(rapid.Float64(), true).Draw(t, "claim")
			r.Labels = rapid.SliceOfN(rapid.IntRange(0, 99), 1, 9).Draw(t, "labels")
		}
		if rapid.Bool().Draw(t, "failed") {
			r.Failure = &model.Failure{Status: model.StatusPanic, Message: rapid.String().Draw(t, "message")}
		}
		line := bytes.TrimSuffix(encoder.encode("c", trialOf(r)), []byte("\n"))
		back, err := decode(line)
		if err != nil || !json.Valid(line) || !sealed(line) || bytes.Contains(line, []byte("\n")) {
			t.Fatalf("%s: %v", line, err)
		}
		if r.Differs(&back) != "" || back.Seconds != r.Seconds || !r.OK() && *back.Failure != *r.Failure ||
			r.CutShort != back.CutShort || !reflect.DeepEqual(r.FalseClaim, back.FalseClaim) ||
			!slices.Equal(r.Labels, back.Labels) || !slices.EqualFunc(back.Solution(), solution, slices.Equal) {
			t.Fatalf("%+v came back as %+v", r, back)
		}
	})
}

func FuzzDecodeRecord(f *testing.F) {
	r := sampleRecord(1)
	f.Add(new(lineEncoder).encode("c", trialOf(r)))
	r.Failure = &model.Failure{Status: model.StatusError, Message: "why"}
	f.Add(new(lineEncoder).encode("c", trialOf(r)))
	f.Fuzz(func(t *testing.T, line []byte) {
		if r, err := decode(line); err == nil && (r.Run < 1 || len(r.Solution()) > len(line)) {
			t.Errorf("%q was read as %+v", line, r)
		}
	})
}

func TestDiffersIgnoresOnlyTheClock(t *testing.T) {
	for want, edit := range map[string]func(*model.Record){
		"":         func(r *model.Record) { r.Seconds++; r.Trace[0].Seconds++; r.Session = new(model.Session) },
		"seed":     func(r *model.Record) { r.Seed++ },
		"status":   func(r *model.Record) { r.Failure = &model.Failure{Status: model.StatusError} },
		"solution": func(r *model.Record) { r.SetSolution([][]float64{{0.5, 10.5}}) },
		"passes":   func(r *model.Record) { r.Passes++ },
		"scores":   func(r *model.Record) { r.Scores[0] = math.Nextafter(r.Scores[0], 9) },
		"trace":    func(r *model.Record) { r.Trace[0].Value++ },
	} {
		a, b := sampleRecord(1), sampleRecord(1)
		edit(&b)
		if got := a.Differs(&b); got != want {
			t.Errorf("Differs = %q, want %q", got, want)
		}
	}
}

func TestAFileCutAnywhereKeepsItsWholeRecords(t *testing.T) {
	text, err := os.ReadFile(fill(t, t.TempDir(), sampleManifest(9, "a"), "", nil, 1, 2, 3))
	must(t, err)
	for size := range len(text) + 1 {
		read := 0
		must(t, scanLines(bytes.NewReader(text[:size]), "f", nil, func(*line) error { read++; return nil }))
		if want := max(0, bytes.Count(text[:size], []byte("\n"))-1); read != want {
			t.Fatalf("cut at %d: read %d records, want %d", size, read, want)
		}
	}
}

func TestAChangeToAnyByteIsReportedWithItsLine(t *testing.T) {
	text, err := os.ReadFile(fill(t, t.TempDir(), sampleManifest(9, "a"), "", nil, 1, 2, 3))
	must(t, err)
	for at := range len(text) - 1 { // without its last byte, a file is merely cut short
		damaged := bytes.Clone(text)
		damaged[at] ^= 1
		err := scanLines(bytes.NewReader(damaged), "f", nil, func(*line) error { return nil })
		wantError(t, err, fmt.Sprintf("f:%d: ", 1+bytes.Count(text[:at], []byte("\n"))), "damaged", "run the study again")
	}
}

func rewrite(t *testing.T, path, old, replacement string) {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	if !bytes.Contains(text, []byte(old)) {
		t.Fatalf("%s lacks %q", path, old)
	}
	must(t, os.WriteFile(path, bytes.ReplaceAll(text, []byte(old), []byte(replacement)), 0o600))
}

func TestOpen(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, sampleManifest(5, "a"), "", nil, 1, 2)
	trials := fill(t, dir, sampleManifest(9, "a", "b"), "x", nil, 3, 2, 5)
	fill(t, dir, sampleManifest(9, "a", "b"), "x", nil, 2)
	rewrite(t, trials, "\n", "\r\n") // as Git does on Windows
	rewrite(t, filepath.Join(dir, manifestFile), "\n", "\r\n")

	res, err := Open(dir)
	must(t, err)
	sse, _ := res.Task.Measure("COST")
	done, planned := res.Progress()
	if got := res.Groups[0].Cells[1].Values(sse); !slices.Equal(got, []float64{2, 3}) || done != 4 || planned != 8 ||
		res.Unused != 4 {
		t.Errorf("values %v, %d of %d done, %d unused", got, done, planned, res.Unused)
	}
	reference := res.Groups[0].Reference(res.Instances[0])
	if *reference != (model.Reference{Value: 2, Status: model.StudyBest}) {
		t.Errorf("reference %+v", reference)
	}
	if w := res.Warnings(); len(w) != 1 || !strings.Contains(w[0], "unfinished: 4 of its 8") {
		t.Errorf("warnings %q", w)
	}
	if earlier, _ := filepath.Glob(filepath.Join(dir, historyDir, "*.json")); len(earlier) != 1 {
		t.Errorf("history %q, want the one study that was replaced", earlier)
	}
}

func TestScoresFollowTheirNamesAcrossVersions(t *testing.T) {
	dir, m := t.TempDir(), sampleManifest(9, "a")
	fill(t, dir, m, "", nil, 3)
	m.Task.Measures = []model.Measure{{Name: "new"}, {Name: "cost"}}
	fill(t, dir, m, "", nil)
	res, err := Open(dir)
	must(t, err)
	if scores := res.Groups[0].Cells[0].Records[0].Scores; !math.IsNaN(scores[0]) || scores[1] != 3 {
		t.Errorf("scores %v, want [NaN 3]", scores)
	}
}

func TestAnEditedOrNewerManifestIsRefused(t *testing.T) {
	for edit, want := range map[[2]string]string{
		{`"passes": 9`, `"passes": 8`}:                       "study.json is damaged: its checksum",
		{`"swarmbench_format": 2`, `"swarmbench_format": 3`}: "has format 3, newer than the 2 that this",
		{`swarmbench_format`, `theirs`}:                      "not a folder of results",
	} {
		dir := t.TempDir()
		fill(t, dir, sampleManifest(9, "a"), "", nil, 1)
		rewrite(t, filepath.Join(dir, manifestFile), edit[0], edit[1])
		_, err := Open(dir)
		wantError(t, err, want)
		_, err = Acquire(dir, "")
		wantError(t, err, want)
	}
}

func TestAForeignFolderIsLeftAlone(t *testing.T) {
	for _, name := range []string{"thesis.tex", manifestFile} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600))
		_, err := Acquire(dir, "")
		wantError(t, err, dir, "left alone")
		if entries, _ := os.ReadDir(dir); len(entries) != 1 {
			t.Errorf("the folder now holds %v", entries)
		}
	}
}

func TestOnlyDifferentShardsShareAFolder(t *testing.T) {
	for pair, allowed := range map[[2]string]bool{{"", ""}: false, {"", "1/2"}: false, {"1/2", ""}: false,
		{"1/2", "1/2"}: false, {"1/2", "2/2"}: true} {
		dir := t.TempDir()
		first, err := Acquire(dir, pair[0])
		must(t, err)
		if !allowed {
			_, err = Acquire(dir, pair[1])
			wantError(t, err, "another swarmbench is writing")
			must(t, first.Release())
		}
		second, err := Acquire(dir, pair[1])
		must(t, err)
		must(t, second.Release())
		must(t, first.Release())
	}
}

func TestAQuickRecordIsSavedWithoutAnotherToPushIt(t *testing.T) {
	dir, m, r := t.TempDir(), sampleManifest(9, "a"), sampleRecord(1)
	f, err := Acquire(dir, "")
	must(t, err)
	w := f.NewWriter(layoutOf(m), new(model.Session))
	must(t, w.Append("a9", trialOf(r)))
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(gatherTime) {
		done, err := Finished(dir)
		must(t, err)
		if len(done.Runs("a9", nil)) == 1 {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("the record never reached the file")
		}
	}
	must(t, w.Close())
	must(t, f.Release())
	wantError(t, w.Append("a9", trialOf(r)), "closed")
}

func TestMerge(t *testing.T) {
	a, b, c, out := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	fill(t, a, sampleManifest(9, "a"), "fast", nil, 1, 2)
	fill(t, b, sampleManifest(9, "a", "b"), "slow", nil, 2, 3)
	fill(t, c, sampleManifest(5, "c"), "fast", nil, 1, 2, 3)

	_, found, err := Merge(out, []string{a, b, c}, nil)
	must(t, err)
	if found.Duplicates != 1 || len(found.Foreign) != 1 ||
		!strings.Contains(found.Foreign[0], "another budget (5 passes, not 9 passes)") {
		t.Errorf("findings %+v", found)
	}
	_, _, err = Merge(out, []string{a, b, out}, nil) // adds nothing
	must(t, err)
	res, found, err := read([]string{out})
	must(t, err)
	records := res.Groups[0].Cells[0].Records
	if done, planned := res.Progress(); done != 5 || planned != 8 || found.Duplicates != 0 || res.Unused != 0 ||
		records[1].Session.Machine.CPU != "fast" || records[2].Session.Machine.CPU != "slow" {
		t.Errorf("%d of %d done, findings %+v, records %+v", done, planned, found, records)
	}
	if w := res.Warnings(); !strings.Contains(w[len(w)-1], "unlike machines") {
		t.Errorf("warnings %q", w)
	}
	_, err = Open(a, c)
	wantError(t, err, "not of one study", "another budget")
}

func TestMergeRefusesConflicts(t *testing.T) {
	a, b, out := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "out")
	fill(t, a, sampleManifest(9, "a"), "", nil, 1, 2)
	fill(t, b, sampleManifest(9, "a"), "", func(r *model.Record) { r.Scores[0]++ }, 2)
	_, _, err := Merge(out, []string{a, b}, nil)
	wantError(t, err, "1 trial has conflicting results", "run 2 of a on dots differs in its scores", a, b)
	if _, err := os.Stat(out); err == nil {
		t.Error("the folder was written all the same")
	}
}

func TestMergeKeepsOtherRevisionsAndDataApart(t *testing.T) {
	for want, edit := range map[string]func(*model.Manifest){
		"another revision":  func(m *model.Manifest) { m.Methods[0].Revision++ },
		"other data":        func(m *model.Manifest) { m.Instances[0].Hash = "def" },
		"another objective": func(m *model.Manifest) { m.Groups[0].Objective.Spec = "distance" },
		"another seed":      func(m *model.Manifest) { m.Groups[0].Settings.Seed++ },
		"another task":      func(m *model.Manifest) { m.Task.Name = "other" },
	} {
		ours, theirs := sampleManifest(9, "a"), sampleManifest(9, "a")
		theirs.Groups[0].Cells[0].ID = "changed"
		edit(theirs)
		if foreign := joinPlans(ours, theirs); len(foreign) != 1 || !strings.Contains(foreign[0], want) ||
			len(ours.Cells()) != 1 {
			t.Errorf("foreign %q, want %q", foreign, want)
		}
	}
}

func TestAJoinedStudyHasEachInstanceOnceAndNoStaleCommand(t *testing.T) {
	ours, theirs := sampleManifest(9, "a"), sampleManifest(9, "a")
	ours.Command, theirs.Groups[0].Cells[0].Runs = []string{"swarmbench", "run", "--runs", "4"}, 8
	if joinPlans(ours, theirs); ours.Command != nil || ours.Cells()[0].Runs != 8 {
		t.Errorf("%q is said to make %d runs", ours.Command, ours.Cells()[0].Runs)
	}
	theirs = sampleManifest(9, "b")
	theirs.Instances[0].Label = "copy of dots"
	if joinPlans(ours, theirs); len(ours.Instances) != 1 || len(ours.Groups[0].Instances()) != 1 ||
		len(ours.Cells()) != 2 {
		t.Errorf("%d instances in %d cells", len(ours.Instances), len(ours.Cells()))
	}
}

func TestAJoinedStudyKeepsItsGrids(t *testing.T) {
	grid := func(labels ...string) *model.Manifest {
		m := sampleManifest(9, labels...)
		m.Groups[0].Grids = []model.Grid{{Algorithm: "pso", Axes: []string{"swarm"}, Labels: labels}}
		return m
	}
	ours := grid("a", "b")
	joinPlans(ours, grid("b", "c"))
	if grids := ours.Groups[0].Grids; len(grids) != 1 || fmt.Sprint(grids[0].Labels) != "[a b c]" {
		t.Errorf("grids %v", grids)
	}
}

func TestBeatingTheBestKnownValueIsAnnounced(t *testing.T) {
	dir, m := t.TempDir(), sampleManifest(9, "a")
	m.Instances[0].Known = map[string]model.Reference{"sse": {Value: 1.5, Status: "found"}}
	fill(t, dir, m, "", nil, 1, 2, 3, 4)
	res, err := Open(dir)
	must(t, err)
	if w := res.Warnings(); !slices.Equal(w, []string{"a beat the best-known value of dots: 1 against 1.5."}) {
		t.Errorf("warnings %q", w)
	}
}

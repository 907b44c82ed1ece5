package export_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/export"
)

const awkwardName = "=a,\"b\"\n<c>/d-2"

// study has one method in two groups, whose objectives have optima of 10 and 5.
// Its second run fails, and the others reach 10 in both.
func study(runs int) *model.Results {
	session := &model.Session{Version: "v1", Machine: model.Machine{OS: "linux", Arch: "amd64", CPU: "a\ncpu"}}
	method := &model.Method{Label: awkwardName, Revision: 3, Parameters: []model.Parameter{{Name: "p", Value: "2"}}}
	instance := &model.Instance{Label: "iris:k=2", Dataset: "iris", Hash: "abc", K: 2, Known: map[string]model.Reference{
		"sse": {Value: 10, Status: "proved"}, "distance": {Value: 5, Status: "found"},
	}}
	res := &model.Results{Sessions: []*model.Session{session}}
	res.Measure = model.Cost
	res.Methods = []*model.Method{method}
	res.Instances = []*model.Instance{instance}
	res.Task = model.Task{
		Name: "clustering", Traced: model.Cost, Solution: "centers", Rankings: []string{model.Cost},
		Measures: []model.Measure{
			{Name: model.Cost}, {Name: model.Clusters}, {Name: "ari", HigherIsBetter: true, Benchmark: true},
		},
	}
	for _, objective := range []string{"sse", "distance"} {
		cell := &model.Cell{Method: method, Instance: instance, Runs: runs, Records: make([]model.Record, runs)}
		for i := range cell.Records {
			r := &cell.Records[i]
			*r = model.Record{Run: i + 1, Seed: 1<<48 - 1, Passes: 7, Seconds: 1.0 / 3, Session: session}
			if r.Run == 2 {
				r.Failure = &model.Failure{Status: model.StatusPanic, Message: "out of\nrange"}
				continue
			}
			r.Scores = []float64{10, 2, math.NaN()}
			r.Trace = []model.Point{{Passes: 1, Seconds: 1e-7, Value: math.Inf(1)}, {Passes: 7, Seconds: 0.25, Value: 10}}
			r.SetSolution([][]float64{{0.1, 1e300}, {-2, math.Pi}})
		}
		res.Groups = append(res.Groups, &model.Group{
			Name:      objective,
			Objective: model.Objective{Spec: objective, Name: objective},
			Settings:  model.Settings{Passes: 100},
			Cells:     []*model.Cell{cell},
		})
	}
	res.SetReferences()
	return res
}

type writer func(io.Writer, *model.Results) error

func exported(t *testing.T, write writer, res *model.Results) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, res); err != nil {
		t.Fatal(err)
	}
	return &out
}

func readCSV(t *testing.T, res *model.Results) []map[string]string {
	t.Helper()
	lines, err := csv.NewReader(exported(t, export.CSV, res)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func wantCells(t *testing.T, row, want map[string]string) {
	t.Helper()
	for name, text := range want {
		if got, ok := row[name]; !ok || got != text {
			t.Errorf("%s is %q, want %q", name, got, text)
		}
	}
}

func TestCSVFollowsEachGroupsObjective(t *testing.T) {
	rows := readCSV(t, study(2))
	wantCells(t, rows[0], map[string]string{
		"algorithm": "'" + awkwardName, "dataset": "iris", "k": "2", "seed": "281474976710655", "status": "ok",
		"cost": "10", "gap": "0", "hit": "1", "clusters": "2", "ari": "", "seconds": "0.3333333333333333",
		"budget": "100 passes", "cost_of": "sse",
	})
	wantCells(t, rows[1], map[string]string{
		"status": "panic", "cost": "", "gap": "", "hit": "0", "passes": "7", "error": "out of\nrange",
	})
	wantCells(t, rows[2], map[string]string{"cost": "10", "gap": "1", "hit": "0", "cost_of": "distance"})
}

func TestExportsKeepWhatDecidesTheTests(t *testing.T) {
	res := study(1)
	res.Task.Paired, res.Task.TestShare = true, 0.3
	res.Control = "rival"
	res.Methods[0].Unmetered = true
	res.Methods[0].Limits = &model.Limits{}
	wantCells(t, readCSV(t, res)[0], map[string]string{
		"test_share": "0.3", "control": "rival", "unmetered": "1", "default_measure": "cost", "budget": "own rule",
	})
	text := exported(t, export.Bench, res).String()
	if !strings.Contains(text, "\ntest-share: 0.3\ncontrol: rival\n") {
		t.Errorf("got\n%s", text)
	}
}

func TestManyTrialsStayInOrder(t *testing.T) {
	const runs = 5000
	res := study(runs)
	rows := readCSV(t, res)
	var objects []struct{ Run int }
	if err := json.Unmarshal(exported(t, export.JSON, res).Bytes(), &objects); err != nil {
		t.Fatal(err)
	}
	if len(rows) != 2*runs || len(objects) != 2*runs {
		t.Fatalf("%d rows and %d objects", len(rows), len(objects))
	}
	for i, row := range rows {
		if want := i%runs + 1; row["run"] != strconv.Itoa(want) || objects[i].Run != want {
			t.Fatalf("trial %d is run %s in CSV, and %d in JSON", i, row["run"], objects[i].Run)
		}
	}
}

func TestJSONHasTheAnswerAsReturned(t *testing.T) {
	res := study(2)
	res.Groups[0].Cells[0].Records[0].FalseClaim = new(0.5)
	var got []map[string]any
	if err := json.Unmarshal(exported(t, export.JSON, res).Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	for i, text := range []string{
		`{"cost": 10, "clusters": 2, "ari": null, "centers": [[0.1, 1e300], [-2, 3.141592653589793]],
		"parameters": {"p": "2"}, "revision": 3, "data_hash": "abc", "false_claim": 0.5, "cut_short": false,
		"trace": [{"passes": 1, "seconds": 1e-7, "cost": null}, {"passes": 7, "seconds": 0.25, "cost": 10}]}`,
		`{"cost": null, "centers": null, "trace": [], "error": "out of\nrange"}`,
	} {
		want := map[string]any{"algorithm": awkwardName}
		if err := json.Unmarshal([]byte(text), &want); err != nil {
			t.Fatal(err)
		}
		for name, value := range want {
			if found, ok := got[i][name]; !ok || !reflect.DeepEqual(found, value) {
				t.Errorf("run %d: %s is %v, want %v", i+1, name, found, value)
			}
		}
	}
}

func TestStudyWithNoTrials(t *testing.T) {
	if got := exported(t, export.JSON, study(0)).String(); got != "[\n]\n" {
		t.Errorf("got %q", got)
	}
	if rows := readCSV(t, study(0)); len(rows) != 0 {
		t.Errorf("got %v", rows)
	}
}

func TestBenchIsReadByBenchfmt(t *testing.T) {
	samples := map[string][]float64{}
	reader := benchfmt.NewReader(exported(t, export.Bench, study(12)), "export")
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			t.Fatal(record)
		case *benchfmt.Result:
			_, parts := record.Name.Parts()
			if len(parts) != 3 || record.GetConfig("cpu") != "a cpu" {
				t.Fatalf("the name %s has %d parts, under %q", record.Name, len(parts), record.GetConfig("cpu"))
			}
			for _, v := range record.Values {
				key := string(parts[0]) + " " + v.Unit
				samples[key] = append(samples[key], v.Value)
			}
		}
	}
	for key, want := range map[string]string{
		"/group=sse hit-rate":      "[0.5 1 1 1 1 1]",
		"/group=sse failure-rate":  "[0.5 0 0 0 0 0]",
		"/group=sse ari":           "[]",
		"/group=distance hit-rate": "[0 0 0 0 0 0]",
		"/group=distance gap":      "[1 1 1 1 1 1 1 1 1 1 1]",
	} {
		if got := fmt.Sprint(samples[key]); got != want {
			t.Errorf("%s: got %s, want %s", key, got, want)
		}
	}
}

func TestMeanQualitySkipsWhatIsMissing(t *testing.T) {
	res := study(4)
	g := res.Groups[1]
	got := export.MeanQuality(&res.Task, g, res.Instances[0], g.Cells[0].Records)
	if want := map[string]float64{"gap": 1, "hit-rate": 0, "passes/op": 7}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// A fullDisk takes only so many bytes.
type fullDisk struct{ room int }

var errFull = errors.New("the disk is full")

func (d *fullDisk) Write(p []byte) (int, error) {
	d.room -= len(p)
	if d.room < 0 {
		return 0, errFull
	}
	return len(p), nil
}

var writers = map[string]writer{"csv": export.CSV, "json": export.JSON, "bench": export.Bench}

func TestAFailedWriteIsReported(t *testing.T) {
	for name, write := range writers {
		size := exported(t, write, study(30)).Len()
		for _, room := range []int{0, size / 2, size - 1} {
			if err := write(&fullDisk{room: room}, study(30)); !errors.Is(err, errFull) {
				t.Errorf("%s with room for %d of %d bytes: %v", name, room, size, err)
			}
		}
	}
}

func BenchmarkExport(b *testing.B) {
	res := study(300_000)
	for name, write := range writers {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := write(io.Discard, res); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

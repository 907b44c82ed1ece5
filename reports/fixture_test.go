package reports_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/repro"
	"github.com/swarmbench/swarmbench/reports"
	"github.com/swarmbench/swarmbench/reports/doc"

	"github.com/swarmbench/swarmbench/bench/model"
)

// best is the best-known value of every made-up instance.
const best = 100.0

// madeUp builds the results of a study whose sums of squares are given. The
// KHM objective follows them, and the ARI falls as they rise.
func madeUp(methods []string, instances, runs int, sse func(method, instance, run int) float64) *model.Results {
	session := &model.Session{Version: "v1", Go: "go1", Workers: 1, Machine: model.Machine{OS: "linux", Arch: "amd64", CPU: "one", Kernel: "go"}}
	group := &model.Group{Settings: model.Settings{Passes: 1000, Seed: 1, KHMPower: 3.5}}
	res := &model.Results{Sessions: []*model.Session{session}, Manifest: model.Manifest{
		Name: "made-up", Groups: []*model.Group{group},
		Task: model.Task{Name: "clustering", Traced: "sse", Rankings: []string{"sse", "khm", "ari"}, Measures: []model.Measure{
			{Name: "sse", Title: "sum of squares", Relative: true},
			{Name: "khm", Title: "KHM objective", Relative: true},
			{Name: "ari", Title: "ARI", HigherIsBetter: true, NeedsClasses: true},
			{Name: "objective", Title: "own objective", Relative: true},
		}},
	}}
	for _, label := range methods {
		name, options := param.Split(label)
		m := &model.Method{Label: label, Name: name, Revision: 1, Source: "standard", Objective: "sse"}
		for _, o := range options {
			m.Parameters = append(m.Parameters, model.Parameter{Name: o.Key, Value: o.Value})
		}
		if name == "khm" {
			m.Objective = "khm"
		}
		res.Methods = append(res.Methods, m)
	}
	random := repro.NewRand(1)
	picture := &model.Picture{}
	for i := range 1000 {
		picture.Rows = append(picture.Rows, []float64{random.Normal() + float64(i%2*5), random.Normal(), random.Normal()})
	}
	for i := range instances {
		label := fmt.Sprint("set", i+1)
		in := &model.Instance{Label: label, Dataset: label, Spec: label, N: 1000, D: 3, K: 2, Classes: 2, Picture: picture, Best: &model.Reference{Value: best, Status: "proved"}}
		res.Instances = append(res.Instances, in)
		for j, m := range res.Methods {
			cell := &model.Cell{Method: m, Instance: in, Runs: runs, Records: make([]model.Record, runs)}
			for r := range cell.Records {
				v := sse(j, i, r+1)
				cell.Records[r] = model.Record{
					Run: r + 1, Passes: 1000, Seconds: 0.01 * float64(j+1), Session: session, Scores: []float64{v, 2 * v, 90 / v, v},
					Trace: []model.Point{{Passes: 1, Seconds: 1e-5, Value: 2 * v}, {Passes: float64(100 + 200*(r%2)), Seconds: 0.005, Value: v}},
				}
				cell.Records[r].SetSolution([][]float64{{0, 0, 0}, {5, 0, 0}})
				if math.IsNaN(v) {
					cell.Records[r] = model.Record{Run: r + 1, Session: session, Failure: &model.Failure{Status: model.StatusPanic, Message: "out of\nrange"}}
				}
			}
			group.Cells = append(group.Cells, cell)
		}
	}
	res.SetReferences()
	return res
}

// inOrder makes the first method always hit, and each later one clearly worse.
func inOrder(method, instance, run int) float64 {
	return best + float64(method)*(1+0.01*float64(run)+0.1*float64(instance))
}

func build(t testing.TB, res *model.Results, o reports.Options) *reports.Report {
	t.Helper()
	report, err := reports.New(res, o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// page is a report's Markdown without its padding, and with all its figures drawn.
type page struct {
	*testing.T
	text  string
	files map[string][]byte
}

func render(t *testing.T, report *reports.Report) page {
	t.Helper()
	files, err := report.Render(doc.Markdown)
	if err != nil {
		t.Fatal(err)
	}
	p := page{t, regexp.MustCompile(` +`).ReplaceAllString(string(files["report.md"]), " "), files}
	if bad := regexp.MustCompile(`.*(NaN|Inf\b|[ (]-0(\.0*)?[ %)]|p = 0[ ,)]|%!).*`).FindString(p.text); bad != "" {
		t.Errorf("not fit to print: %s", bad)
	}
	return p
}

func (p page) has(parts ...string) page {
	p.Helper()
	for _, part := range parts {
		if !strings.Contains(p.text, part) {
			p.Errorf("no %q in\n%.5000s", part, p.text)
		}
	}
	return p
}

func (p page) lacks(parts ...string) {
	p.Helper()
	for _, part := range parts {
		if at := strings.Index(p.text, part); at >= 0 {
			p.Errorf("unwanted %q in\n%.500s", part, p.text[max(0, at-200):])
		}
	}
}

// top is the part above the findings.
func (p page) top() page {
	p.text, _, _ = strings.Cut(p.text, "## Findings")
	return p
}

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

var (
	sumOfSquares = model.Objective{Spec: "sse", Name: "sse", Title: "sum of squares"}
	harmonic     = khmAt("3.5")
)

func khmAt(p string) model.Objective {
	return model.Objective{Spec: "khm:p=" + p, Name: "khm", Title: "KHM objective at p = " + p}
}

// The places of the scores of a made-up record.
const (
	costScore = iota
	khmScore
	ariScore
	ownScore
	clustersScore
)

// A costs gives the cost of each made-up run, or NaN for a failure.
type costs func(method, instance, run int) float64

// madeUp builds the results of a study whose sums of squares are given. The
// KHM objective follows them, and the ARI falls as they rise.
func madeUp(methods []string, instances, runs int, cost costs) *model.Results {
	machine := model.Machine{OS: "linux", Arch: "amd64", CPU: "one", Kernel: "go"}
	session := &model.Session{Version: "v1", Go: "go1", Workers: 1, Machine: machine}
	group := &model.Group{
		Objective: sumOfSquares,
		Settings:  model.Settings{Passes: 1000, Seed: 1},
		Costs:     map[string]model.Objective{"khm": harmonic},
	}
	task := model.Task{Name: "clustering", Traced: model.Cost, Rankings: []string{model.Cost, "khm", "ari"}}
	task.Measures = []model.Measure{
		costScore:     {Name: model.Cost, Title: "cost", Relative: true},
		khmScore:      {Name: "khm", Title: "KHM objective", Relative: true},
		ariScore:      {Name: "ari", Title: "ARI", HigherIsBetter: true, NeedsClasses: true},
		ownScore:      {Name: model.OwnObjective, Title: "own objective", Relative: true},
		clustersScore: {Name: model.Clusters, Title: "clusters"},
	}
	res := &model.Results{
		Sessions: []*model.Session{session},
		Manifest: model.Manifest{Name: "made-up", Task: task, Groups: []*model.Group{group}},
	}
	for _, label := range methods {
		res.Methods = append(res.Methods, madeUpMethod(label))
	}
	for i := range instances {
		label := fmt.Sprint("set", i+1)
		in := &model.Instance{Label: label, Dataset: label, Spec: label, N: 1000, D: 3, K: 2, Classes: 2}
		in.Known = map[string]model.Reference{"sse": {Value: best, Status: "proved"}}
		res.Instances = append(res.Instances, in)
		for j, m := range res.Methods {
			cell := &model.Cell{Method: m, Instance: in, Runs: runs}
			for run := 1; run <= runs; run++ {
				cell.Records = append(cell.Records, madeUpRecord(session, j, run, cost(j, i, run)))
			}
			group.Cells = append(group.Cells, cell)
		}
	}
	res.SetReferences()
	return res
}

func madeUpMethod(label string) *model.Method {
	name, options := param.Split(label)
	m := &model.Method{Label: label, Name: name, Revision: 1, Source: "standard"}
	for _, o := range options {
		m.Parameters = append(m.Parameters, model.Parameter{Name: o.Key, Value: o.Value})
	}
	if p, ok := m.Parameter("p"); ok && name == "khm" {
		m.Own = new(khmAt(p))
	}
	return m
}

// madeUpRecord starts at twice its cost, and gets there after 100 passes in an
// odd run and 300 in an even one.
func madeUpRecord(session *model.Session, method, run int, cost float64) model.Record {
	r := model.Record{Run: run, Session: session}
	if math.IsNaN(cost) {
		r.Failure = &model.Failure{Status: model.StatusPanic, Message: "out of\nrange"}
		return r
	}
	r.Passes = 1000
	r.Seconds = 0.01 * float64(method+1)
	r.Scores = []float64{costScore: cost, khmScore: 2 * cost, ariScore: 90 / cost, ownScore: cost, clustersScore: 2}
	r.Trace = []model.Point{
		{Passes: 1, Seconds: 1e-5, Value: 2 * cost},
		{Passes: float64(300 - 200*(run%2)), Seconds: 0.005, Value: cost},
	}
	r.SetSolution([][]float64{{0, 0, 0}, {5, 0, 0}})
	return r
}

// madeUpRows are two blobs.
func madeUpRows(*model.Instance) [][]float64 {
	random := repro.NewRand(1)
	rows := make([][]float64, 1000)
	for i := range rows {
		rows[i] = []float64{random.Normal() + float64(i%2*5), random.Normal(), random.Normal()}
	}
	return rows
}

// inOrder makes the first method always hit, and each later one clearly worse.
func inOrder(method, instance, run int) float64 {
	return best + float64(method)*(1+0.01*float64(run)+0.1*float64(instance))
}

// lastIsBest reverses inOrder for three methods.
func lastIsBest(method, instance, run int) float64 { return inOrder(2-method, instance, run) }

func build(t testing.TB, res *model.Results, o reports.Options) *reports.Report {
	t.Helper()
	if o.Rows == nil {
		o.Rows = madeUpRows
	}
	report, err := reports.New(res, o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// page is a report's Markdown, appendix included, without its padding.
type page struct {
	*testing.T
	text  string
	files map[string][]byte
}

var unfit = regexp.MustCompile(`.*(NaN|Inf\b|[ (]-0(\.0*)?[ %)]|p = 0[ ,)]|%!).*`)

func render(t *testing.T, report *reports.Report) page {
	t.Helper()
	files, err := report.Render(doc.Markdown)
	if err != nil {
		t.Fatal(err)
	}
	text := string(files["report.md"]) + string(files["appendix.md"])
	p := page{T: t, text: regexp.MustCompile(` +`).ReplaceAllString(text, " "), files: files}
	if bad := unfit.FindString(p.text); bad != "" {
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

// table is the part from the caption that holds some words to the end of its table.
func (p page) table(caption string) page {
	p.Helper()
	p.text = regexp.MustCompile(`\*\*Table .*` + regexp.QuoteMeta(caption) + `.*\n\n(\|.*\n)+`).FindString(p.text)
	if p.text == "" {
		p.Errorf("no table of %q", caption)
	}
	return p
}

// file is one of the report's other files.
func (p page) file(name string) page {
	p.Helper()
	if p.files[name] == nil {
		p.Errorf("no file %s", name)
	}
	p.text = string(p.files[name])
	return p
}

func (p page) lines() []string { return strings.Split(p.text, "\n") }

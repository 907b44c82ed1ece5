package swarmbench_test

import (
	"context"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/study"
)

// balance is the size of the smallest cluster over that of the largest.
var balance = swarmbench.Measure{
	Name:           "balance",
	Title:          "balance of the clusters",
	HigherIsBetter: true,
	Score: func(a *swarmbench.Answer) float64 {
		return float64(slices.Min(a.Sizes)) / float64(slices.Max(a.Sizes))
	},
}

func rankByBalance(ctx context.Context, dir string) (*swarmbench.Outcome, error) {
	s := study.New("balance", []string{"kmeanspp", "khm"}, []string{"iris"})
	s = s.With(study.Overrides{Measure: new("balance")})
	return swarmbench.Run(ctx, s, swarmbench.Options{Dir: dir, Measures: []swarmbench.Measure{balance}})
}

// manhattan is the objective of k-medians.
type manhattan struct{}

func (manhattan) Info() algorithms.ObjectiveInfo {
	return algorithms.ObjectiveInfo{Name: "manhattan", Title: "sum of Manhattan distances"}
}

func (manhattan) Cost(data *algorithms.Data, centers []float64) (cost float64) {
	n, d := data.Dims()
	var point []float64
	for i := range n {
		point = data.Point(point[:0], i)
		nearest := math.Inf(1)
		for center := range slices.Chunk(centers, d) {
			nearest = min(nearest, floats.Distance(point, center, 1))
		}
		cost += nearest
	}
	return cost
}

func contestOfMedians(ctx context.Context, dir string) (*swarmbench.Outcome, error) {
	s := study.New("medians", []string{"de", "pso", "kmeanspp"}, []string{"ruspini"})
	s = s.With(study.Overrides{Objectives: []string{"manhattan"}, Runs: new(5)})
	own := []algorithms.ObjectiveFunction{manhattan{}}
	return swarmbench.Run(ctx, s, swarmbench.Options{Dir: dir, Objectives: own})
}

func TestAUsersMeasure(t *testing.T) {
	dir := t.TempDir()
	_, err := rankByBalance(t.Context(), dir)
	must(t, err)
	outcome, err := swarmbench.Report(dir) // as the command does, without the measure's code
	must(t, err)
	m, _ := outcome.Results.Task.Measure("balance")
	// The best three clusters of Iris have 38, 50 and 62 flowers.
	got := outcome.Results.Cells()[0].Values(m)[0]
	if got != 38.0/62 || !strings.Contains(outcome.Report.Summary(), "By balance of the clusters") {
		t.Errorf("balance %v, summary:\n%s", got, outcome.Report.Summary())
	}
}

func TestAUsersObjective(t *testing.T) {
	outcome, err := contestOfMedians(t.Context(), t.TempDir())
	must(t, err)
	// The medians of Ruspini's four groups, by NumPy, cost this much.
	const optimum = 1107.0
	g := outcome.Results.Groups[0]
	reference := g.Reference(outcome.Results.Instances[0]).Value
	if reference < optimum-1e-9 || reference > optimum*1.005 || g.Outsider(g.Cells[0].Method) ||
		!g.Outsider(g.Cells[2].Method) {
		t.Errorf("the lowest cost is %v, want %v", reference, optimum)
	}
	if !strings.Contains(outcome.Report.Summary(), "sum of Manhattan distances") {
		t.Errorf("summary:\n%s", outcome.Report.Summary())
	}
}

func TestTheManualShowsThisCode(t *testing.T) {
	manual, err := os.ReadFile("docs/measures.md")
	must(t, err)
	code, err := os.ReadFile("extend_test.go")
	must(t, err)
	listings := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllSubmatch(manual, -1)
	if len(listings) != 2 {
		t.Errorf("the manual has %d listings", len(listings))
	}
	for _, listing := range listings {
		if !strings.Contains(string(code), string(listing[1])) {
			t.Errorf("this is not the code that is tested:\n%s", listing[1])
		}
	}
}

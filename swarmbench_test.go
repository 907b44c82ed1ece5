package swarmbench_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/export"
)

// shortLloyd takes a few Lloyd steps from random rows.
type shortLloyd struct {
	Steps int `param:"steps" min:"1" help:"Lloyd steps from each start"`
}

func (shortLloyd) Info() algorithms.Info {
	return algorithms.Info{Name: "short-lloyd", Revision: 1, Objective: algorithms.SSE}
}

func (a shortLloyd) Run(p *algorithms.Problem) error {
	centers := p.RandomRows()
	p.Propose(centers, p.Lloyd(centers, a.Steps))
	return nil
}

func ExampleRun() {
	dir, err := os.MkdirTemp("", "results")
	if err != nil {
		fmt.Println(err)
		return
	}
	defer os.RemoveAll(dir)

	s := study.New("mine", []string{"short-lloyd:steps=4..5", "kmeanspp"}, []string{"ruspini"})
	outcome, err := swarmbench.Run(context.Background(), s, swarmbench.Options{
		Dir:        dir,
		Algorithms: []algorithms.Algorithm{shortLloyd{Steps: 5}},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	sse, _ := outcome.Results.Task.Measure("sse")
	for _, cell := range outcome.Results.Cells() {
		fmt.Printf("%s: %d runs, at worst %.2f\n", cell, cell.Runs, slices.Max(cell.Values(sse)))
	}
	// Output:
	// short-lloyd:steps=4 on ruspini: 20 runs, at worst 12881.05
	// short-lloyd on ruspini: 20 runs, at worst 12881.05
	// kmeanspp on ruspini: 20 runs, at worst 12881.05
}

func readCSV(t *testing.T, text []byte) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// The folder testdata/format1 must never be written again: it stands for the
// results that users have published. It has two groups, failed trials and a torn
// last record, and format1.csv is its export at the time.
func TestTheFirstFormatStillOpens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/format1")); err != nil {
		t.Fatal(err)
	}
	outcome, err := swarmbench.Report(dir)
	if err != nil {
		t.Fatal(err)
	}
	if report, err := os.ReadFile(outcome.Path); err != nil || !strings.Contains(string(report), "unfinished: 7 of its 8 trials") {
		t.Errorf("report %.300s, error %v", report, err)
	}

	var exported bytes.Buffer
	then, err := os.ReadFile("testdata/format1.csv")
	if err = errors.Join(err, export.CSV(&exported, outcome.Results)); err != nil {
		t.Fatal(err)
	}
	got, want := readCSV(t, exported.Bytes()), readCSV(t, then)
	for j, name := range want[0] { // later versions may add columns
		at := slices.Index(got[0], name)
		if at < 0 || !slices.EqualFunc(got, want, func(g, w []string) bool { return g[at] == w[j] }) {
			t.Errorf("the column %s has changed:\n%s", name, &exported)
		}
	}
}

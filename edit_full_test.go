//go:build full

package swarmbench_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// editable is a user's program. Its method takes some steps, and its measure is a constant.
const editable = `package main

import (
	"context"
	"fmt"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/study"
)

type mine struct{}

func (mine) Info() algorithms.Info { return algorithms.Info{Name: "mine", Objective: algorithms.SSE} }

func (mine) Run(p *algorithms.Problem) error {
	centers := p.RandomRows()
	p.Propose(centers, p.Lloyd(centers, %d))
	return nil
}

func main() {
	constant := swarmbench.Measure{Name: "constant", Score: func(*swarmbench.Answer) float64 { return %d }}
	s := study.New("s", []string{"mine"}, []string{"iris"}).With(study.Overrides{Runs: new(1), Passes: new(0)})
	outcome, err := swarmbench.Run(context.Background(), s, swarmbench.Options{
		Algorithms: []algorithms.Algorithm{mine{}},
		Measures:   []swarmbench.Measure{constant},
		Notify:     func(notice string) { fmt.Println(notice) },
	})
	if err != nil {
		panic(err)
	}
	m, _ := outcome.Results.Task.Measure("constant")
	r := &outcome.Results.Cells()[0].Records[0]
	fmt.Println("passes", r.Passes, "constant", m.Of(r), "unused", outcome.Results.Unused)
}
`

func TestEditedGoCodeNeverGetsOldResults(t *testing.T) {
	checkout, err := os.Getwd()
	must(t, err)
	dir := t.TempDir()
	write := func(name, text string) { must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
	write("go.mod", "module mine\n\ngo 1.26.0\n")
	write("go.work", fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", checkout))
	for _, version := range []struct {
		steps, constant int
		want            string
		changed         bool
	}{
		{steps: 1, constant: 7, want: "passes 1 constant 7 unused 0"},
		{steps: 1, constant: 8, want: "passes 1 constant 8 unused 0"},
		{steps: 2, constant: 8, want: "passes 2 constant 8 unused 1", changed: true},
	} {
		write("main.go", fmt.Sprintf(editable, version.steps, version.constant))
		cmd := exec.CommandContext(t.Context(), "go", "run", "-trimpath=false", ".")
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		told := strings.Contains(string(out), "The code of mine has changed")
		if err != nil || !strings.Contains(string(out), version.want) || told != version.changed {
			t.Errorf("%+v: %v\n%s", version, err, out)
		}
	}
}

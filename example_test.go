package swarmbench_test

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/study"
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
	cost, _ := outcome.Results.Task.Measure("cost")
	for _, cell := range outcome.Results.Cells() {
		fmt.Printf("%s: %d runs, at worst %.2f\n", cell, cell.Runs, slices.Max(cell.Values(cost)))
	}
	// Output:
	// short-lloyd:steps=4 on ruspini: 20 runs, at worst 12881.05
	// short-lloyd on ruspini: 20 runs, at worst 12881.05
	// kmeanspp on ruspini: 20 runs, at worst 12881.05
}

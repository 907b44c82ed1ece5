package main

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/algorithms"
)

// Jump moves one centre to a random point, takes a few Lloyd steps, and keeps
// the result if it is better.
type Jump struct {
	Tries int `param:"tries" min:"1" help:"jumps to try"`
	Steps int `param:"steps" min:"1" tune:"1..20,log" help:"Lloyd steps after each jump"`
}

var jump = Jump{Tries: 500, Steps: 4}

func (Jump) Info() algorithms.Info {
	return algorithms.Info{Name: "jump", Summary: "random jumps with Lloyd steps", Objective: algorithms.SSE}
}

func (a Jump) Run(p *algorithms.Problem) error {
	n, d := p.Dims()
	best, least := p.RandomRows(), math.Inf(1)
	for i := 0; i < a.Tries && !p.Done(); i++ {
		next := slices.Clone(best)
		copy(next[d*p.Rand().IntN(p.K()):], p.Point(nil, p.Rand().IntN(n)))
		cost := p.Lloyd(next, a.Steps)
		if cost < least {
			best, least = next, cost
			p.Propose(best, least)
		}
	}
	return nil
}

package main

import (
	"context"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/proof"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

// search returns the answer of each of several methods, so that no value rests on ours alone.
func search(spec, objectiveSpec string, passes float64, seed uint64) (proofs []proof.Proof) {
	objective := fatal.Must(algorithms.ParseObjective(objectiveSpec))
	in := load(spec)
	data := fatal.Must(algorithms.NewData(in.Data))
	_, d := data.Dims()
	methods := []string{"guided-swap:effort=4", "guided-swap", "descent:descent=fast:start=kmeanspp"}
	switch {
	case objective.Equal(algorithms.Objective{}):
		methods[2] = "hg-means:descent=fast:start=spread"
	case !objective.HasDescent():
		methods = []string{"wander", "wander:patience=3000", "l-shade:start=rows"}
	}
	for _, name := range methods {
		method := fatal.Must(algorithms.Parse(name, wander{Patience: 300}))
		budget := algorithms.Budget{Passes: passes}
		options := algorithms.Options{K: in.K, Seed: seed, Objective: objective, Budget: budget}
		centers := fatal.Must(algorithms.Solve(context.Background(), method, data, options)).Centers
		if objective.HasDescent() { // the budget may have ended in the middle of a descent
			options.Budget, options.Start = algorithms.Budget{}, centers
			finish := fatal.Must(algorithms.Parse("descent:descent=fast"))
			centers = fatal.Must(algorithms.Solve(context.Background(), finish, data, options)).Centers
		}
		p := proof.Proof{Instance: spec, Objective: objective.String()}
		for center := range slices.Chunk(centers, d) {
			p.Centers = append(p.Centers, in.Scaling.Restore(center))
		}
		proofs = append(proofs, p)
	}
	return proofs
}

// wander is for objectives with no descent, whose best centres can lie far from
// any mean. It moves one centre, or all, by steps of every size, and keeps the gains.
type wander struct {
	Patience int `param:"patience" min:"1" help:"failures for each centre that end a run"`
}

func (wander) Info() algorithms.Info {
	return algorithms.Info{Name: "wander", Objective: algorithms.Contest}
}

func (a wander) Run(p *algorithms.Problem) error {
	best := p.RandomRows()
	least := p.Cost(best)
	for failures := 0; failures < a.Patience*p.K() && !p.Done(); failures++ {
		next := slices.Clone(best)
		move(p, next)
		cost := p.Cost(next)
		if cost < least*(1-1e-7) {
			failures = 0
		}
		if cost <= least {
			best, least = next, cost
			p.Propose(best, least)
		}
	}
	return nil
}

func move(p *algorithms.Problem, centers []float64) {
	const decades = 6 // of step sizes
	n, d := p.Dims()
	r := p.Rand()
	center := centers[r.IntN(p.K())*d:][:d]
	size := math.Pow(10, -decades*r.Float64())
	point := p.Point(nil, r.IntN(n))
	low, high := p.Bounds()
	switch r.IntN(4) {
	case 0:
		copy(center, point)
	case 1:
		share := size * r.Normal()
		for t := range center {
			center[t] += share * (point[t] - center[t])
		}
	case 2:
		for t := range center {
			center[t] += size * r.Normal() * (high[t] - low[t])
		}
	default:
		for i := range centers {
			centers[i] += size * r.Normal() * (high[i%d] - low[i%d])
		}
	}
}

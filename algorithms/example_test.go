package algorithms_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/algorithms"
)

func twoGroups() *algorithms.Data {
	data, err := algorithms.NewData(mat.NewDense(6, 2, []float64{0, 0, 0, 1, 1, 0, 9, 9, 9, 10, 10, 9}))
	if err != nil {
		log.Fatal(err)
	}
	return data
}

func Example() {
	data, err := algorithms.NewData(mat.NewDense(5, 1, []float64{0, 1, 2, 10, 11}))
	if err != nil {
		log.Fatal(err)
	}
	method, err := algorithms.Parse(algorithms.Default)
	if err != nil {
		log.Fatal(err)
	}
	result, err := algorithms.Solve(context.Background(), method, data, algorithms.Options{K: 2, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	clusters := data.Partition(result.Centers)
	fmt.Println("means", slices.Sorted(slices.Values(clusters.Means)), "sse", clusters.SSE)
	// Output: means [1 10.5] sse 2.5
}

func ExampleParse() {
	method, err := algorithms.Parse("PSO:Swarm=20:c1=1.49")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(method.Label()) // c1 is at its default

	_, err = algorithms.Parse("pso:swarm=0")
	fmt.Println(err)
	// Output:
	// pso:swarm=20
	// algorithm pso: swarm=0: must be 1 to 100000
}

// A method that stops early is restarted until the budget is spent.
func ExampleSolve_budget() {
	method, err := algorithms.Parse("kmeans")
	if err != nil {
		log.Fatal(err)
	}
	options := algorithms.Options{K: 2, Budget: algorithms.Budget{Passes: 50}}
	result, err := algorithms.Solve(context.Background(), method, twoGroups(), options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("sse %.3f after %v passes\n", result.Objective, result.Passes)
	// Output: sse 2.667 after 50 passes
}

// Jump moves one centre to a random point, and keeps the move if it helps.
type Jump struct {
	Tries int `param:"tries" min:"1" help:"moves to try"`
}

func (Jump) Info() algorithms.Info {
	return algorithms.Info{Name: "jump", Revision: 1, Objective: algorithms.SSE}
}

func (a Jump) Run(p *algorithms.Problem) error {
	n, d := p.Dims()
	best, least := p.RandomRows(), math.Inf(1)
	for i := 0; i < a.Tries && !p.Done(); i++ {
		next := slices.Clone(best)
		copy(next[d*p.Rand().IntN(p.K()):], p.Point(nil, p.Rand().IntN(n)))
		if cost := p.Lloyd(next, 2); cost < least {
			best, least = next, cost
			p.Propose(best, least)
		}
	}
	return nil
}

func ExampleAlgorithm() {
	method, err := algorithms.Parse("jump:tries=10", Jump{Tries: 100})
	if err != nil {
		log.Fatal(err)
	}
	result, err := algorithms.Solve(context.Background(), method, twoGroups(), algorithms.Options{K: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: sse %.3f\n", method.Key(), result.Objective)
	// Output: jump@1:tries=10:polish=false: sse 2.667
}

// Manhattan is the objective of k-medians.
type Manhattan struct{}

func (Manhattan) Info() algorithms.ObjectiveInfo {
	return algorithms.ObjectiveInfo{Name: "manhattan", Title: "sum of Manhattan distances"}
}

func (Manhattan) Cost(data *algorithms.Data, centers []float64) (cost float64) {
	n, d := data.Dims()
	var point []float64
	for i := range n {
		point = data.Point(point[:0], i)
		least := math.Inf(1)
		for center := range slices.Chunk(centers, d) {
			least = min(least, floats.Distance(point, center, 1))
		}
		cost += least
	}
	return cost
}

func ExampleObjectiveFunction() {
	objective, err := algorithms.ParseObjective("manhattan", Manhattan{})
	if err != nil {
		log.Fatal(err)
	}
	method, err := algorithms.Parse("pso")
	if err != nil {
		log.Fatal(err)
	}
	options := algorithms.Options{K: 2, Objective: objective}
	result, err := algorithms.Solve(context.Background(), method, twoGroups(), options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %.2f\n", objective.Title(), result.Objective)
	// Output: sum of Manhattan distances: 4.00
}

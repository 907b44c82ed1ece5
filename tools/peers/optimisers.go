package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

// optimisers times an evaluation of the sum of distances, with the optimiser's own
// work, beside pygmo's. Both make 10,000, in generations of 50. The variable
// SWARMBENCH_PYGMO_PYTHON names a Python that has pygmo, if python3 does not.
func optimisers() {
	const evaluations = 10_000
	distance := fatal.Must(algorithms.ParseObjective(algorithms.Distance))
	header("method and data", "ours (µs)", "pygmo (µs)", "times faster")
	logRatios, count := 0.0, 0.0
	for _, name := range []string{"gwo", "de", "cma-es"} {
		method := fatal.Must(algorithms.Parse(name + ":population=50"))
		for _, spec := range []string{"iris", "wine", "glass"} {
			in := load(spec)
			options := algorithms.Options{Objective: distance, Budget: algorithms.Budget{Passes: evaluations}}
			ours := fastest(func() { in.solve(method, options) }) / evaluations
			theirs := pygmoSeconds(name, in)
			row(name+" on "+spec, ours*1e6, theirs*1e6, theirs/ours)
			logRatios += math.Log(theirs / ours)
			count++
		}
	}
	fmt.Printf("\nGeometric mean: %.1f times faster.\n", math.Exp(logRatios/count))
}

func pygmoSeconds(method string, in instance) (seconds float64) {
	python := cmp.Or(os.Getenv("SWARMBENCH_PYGMO_PYTHON"), "python3")
	cmd := exec.CommandContext(context.Background(),
		python, "tools/peers/optimisers.py", "time", method, in.name, strconv.Itoa(in.k))
	cmd.Stderr = os.Stderr
	fatal.Check(json.Unmarshal(fatal.Must(cmd.Output()), &seconds))
	return seconds
}

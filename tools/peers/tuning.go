package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/compare"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/tools/internal/fatal"
)

// The contest between tune and irace.
const (
	tuningTrials      = 1000
	tuningRepetitions = 10
	tuningPasses      = 2000
	heldOutRuns       = 20
	trainingSets      = "iris,wine,glass,seeds"
	heldOutSets       = "cancer,ecoli,heart,vowel,thyroid,liver"
)

// A tuningJob is one method that both tuners work on.
type tuningJob struct {
	method, objective string
	// binary is swarmbench, and dir a folder for scratch files.
	binary, dir string
}

// A tuned has the winner and the seconds of each repetition.
type tuned struct {
	winners []string
	seconds []float64
}

func (t *tuned) add(winner string, seconds float64) {
	t.winners = append(t.winners, winner)
	t.seconds = append(t.seconds, seconds)
}

// tuning sets swarmbench tune beside irace, whose Rscript is SWARMBENCH_IRACE_RSCRIPT
// or the one on PATH.
func tuning() {
	dir := fatal.Must(os.MkdirTemp("", "peers"))
	defer func() { fatal.Check(os.RemoveAll(dir)) }()
	binary := filepath.Join(dir, "swarmbench")
	runProgram("go", "build", "-o", binary, "./cmd/swarmbench")
	header("method", "defaults", "irace", "tune, half the trials", "p", "tune", "p", "irace, s", "tune, s", "ratio")
	for _, job := range []tuningJob{
		{method: "pso", objective: "distance"},
		{method: "de", objective: "distance"},
		{method: "abc-pso-khm", objective: "khm"},
	} {
		job.binary, job.dir = binary, dir
		job.compare()
	}
}

func (j tuningJob) compare() {
	j.writeIraceFiles()
	workers := j.fasterIraceWorkers()
	var defaults, theirs, half, ours tuned
	for seed := 1; seed <= tuningRepetitions; seed++ {
		defaults.add(j.method, 0)
		theirs.add(j.irace(tuningTrials, seed, workers))
		half.add(j.tune(tuningTrials/2, seed))
		ours.add(j.tune(tuningTrials, seed))
	}
	scores := j.heldOutScores(defaults, theirs, half, ours)
	p := func(i int) float64 { return fatal.Must(compare.MannWhitney(scores[i], scores[1])).P }
	middle := func(values []float64) float64 { return compare.Quantiles(values, 0.5)[0] }
	row(j.method, middle(scores[0]), middle(scores[1]), middle(scores[2]), p(2), middle(scores[3]), p(3),
		middle(theirs.seconds), middle(ours.seconds), middle(theirs.seconds)/middle(ours.seconds))
}

func runProgram(name string, args ...string) []byte {
	cmd := exec.CommandContext(context.Background(), name, args...)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		fatal.Check(fmt.Errorf("%s: %w: %s", name, err, complaints.String()))
	}
	return output
}

// tune times the whole command: the race, its ablation, a short test and the report.
func (j tuningJob) tune(trials, seed int) (winner string, seconds float64) {
	out := filepath.Join(j.dir, fmt.Sprint(j.method, "-", trials, "-", seed))
	start := time.Now()
	output := runProgram(j.binary, "tune", j.method, "--data", trainingSets, "--test", "ruspini", "--runs", "1",
		"--objective", j.objective, "--trials", strconv.Itoa(trials), "--seed", strconv.Itoa(seed), "--out", out, "--json")
	seconds = time.Since(start).Seconds()
	var answer struct{ Best string }
	fatal.Check(json.Unmarshal(output, &answer))
	return answer.Best, seconds
}

// irace leaves the start of R out of its time.
func (j tuningJob) irace(trials, seed, workers int) (winner string, seconds float64) {
	rscript := os.Getenv("SWARMBENCH_IRACE_RSCRIPT")
	if rscript == "" {
		rscript = "Rscript"
	}
	output := runProgram(rscript, "tools/peers/irace.R", j.binary, j.method, j.objective,
		strconv.Itoa(trials), strconv.Itoa(seed), strconv.Itoa(workers), trainingSets,
		filepath.Join(j.dir, "parameters.txt"), filepath.Join(j.dir, "defaults.txt"))
	fatal.Must(fmt.Sscan(string(output), &winner, &seconds))
	return winner, seconds
}

// fasterIraceWorkers tries one process and two, since forking can cost more than it saves.
func (j tuningJob) fasterIraceWorkers() int {
	_, alone := j.irace(tuningTrials/2, 0, 1)
	_, shared := j.irace(tuningTrials/2, 0, 2)
	if alone < shared {
		return 1
	}
	return 2
}

// writeIraceFiles gives irace the ranges that tune searches, and the defaults as a first candidate.
func (j tuningJob) writeIraceFiles() {
	var lines, names, values []string
	for _, p := range fatal.Must(algorithms.Parse(j.method)).Parameters() {
		if p.Tune == "" {
			continue
		}
		lines = append(lines, fmt.Sprintf(`%s "" %s`, p.Name, iraceDomain(fatal.Must(p.Domain(p.Tune)))))
		names, values = append(names, p.Name), append(values, p.Value)
	}
	write := func(name string, lines ...string) {
		fatal.Check(os.WriteFile(filepath.Join(j.dir, name), []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	}
	write("parameters.txt", lines...)
	write("defaults.txt", strings.Join(names, " "), strings.Join(values, " "))
}

func iraceDomain(d param.Domain) string {
	if d.Choices != nil {
		return "c (" + strings.Join(d.Choices, ", ") + ")"
	}
	kind := "r"
	if d.Whole {
		kind = "i"
	}
	if d.Log {
		kind += ",log"
	}
	return fmt.Sprintf("%s (%v, %v)", kind, d.Low, d.High)
}

// heldOutScores gives each winner of each tuner the percentage of all the winners'
// runs on the held-out instances that its own runs beat, with ties as half.
func (j tuningJob) heldOutScores(tuners ...tuned) [][]float64 {
	var winners []string
	for _, t := range tuners {
		winners = append(winners, t.winners...)
	}
	sets := strings.Split(heldOutSets, ",")
	scores := make([]float64, len(winners))
	for _, name := range sets {
		costs := j.heldOutCosts(load(name), winners)
		for i := range winners {
			own := costs[i*heldOutRuns:][:heldOutRuns]
			scores[i] += 100 * fatal.Must(compare.MannWhitney(costs, own)).A12 / float64(len(sets))
		}
	}
	var byTuner [][]float64
	for i := range tuners {
		byTuner = append(byTuner, scores[i*tuningRepetitions:][:tuningRepetitions])
	}
	return byTuner
}

func (j tuningJob) heldOutCosts(in instance, winners []string) []float64 {
	const unseen = math.MaxUint32 // above irace's seeds
	objective := fatal.Must(algorithms.ParseObjective(j.objective))
	var costs []float64
	for _, winner := range winners {
		method := fatal.Must(algorithms.Parse(winner))
		for range heldOutRuns {
			result := in.solve(method, algorithms.Options{
				Seed: unseen + uint64(len(costs)), Objective: objective, Budget: algorithms.Budget{Passes: tuningPasses},
			})
			costs = append(costs, in.data.Cost(objective, result.Centers))
		}
	}
	return costs
}

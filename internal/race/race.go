// Package race finds a good setting of some parameters from few noisy trials,
// by iterated racing. It knows nothing of clustering.
//
// A block is one instance with one seed. Each iteration draws new candidates
// and runs heats among them: all meet on the same blocks, the worse half is
// dropped, and the rest go on to twice as many blocks. The last ones left meet
// the elites, the best of the iteration before, in a final. The next
// candidates are drawn near the elites, where a random forest fitted to all
// the trials so far expects them to do best.
//
// The same costs and seed give the same race on every CPU.
package race

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// The limits on the trials of a race.
const (
	FewestTrials = 20
	MostTrials   = 200_000
)

// The shape of a race. In trials on pso, abc and psokhm, halving or doubling
// one of these changed the winners' quality by little more than chance does.
const (
	elites = 3
	// finalists is the number of newcomers that go on from the heats.
	finalists = 2
	// firstBlocks is the length of the first heat.
	firstBlocks    = 2
	mostIterations = 6
	// An iteration has at least this many trials, unless there is only one.
	iterationTrials = 60
	// finalShare is the part of an iteration's trials that goes to its final.
	finalShare = 0.35
)

// A Trial asks for the cost of a setting on one block. Instances count from 0,
// and runs from 1. A setting's runs on an instance are asked for in order.
type Trial struct {
	Setting       []string
	Instance, Run int
}

// A Problem is what to tune.
type Problem struct {
	Domains []param.Domain
	// Defaults has a value for each domain. The nearest setting within the
	// domains is the first candidate.
	Defaults  []string
	Instances int
	// Results runs trials, in any order.
	Results func([]Trial) ([]Result, error)
}

// A Result is how a trial ended. A lower cost is better, and a failure's is +Inf.
// Of equal costs, the one that took less work to reach is better: on easy instances
// most trials find the optimum, and cost alone would tell nothing.
type Result struct{ Cost, Work float64 }

// An Outcome is the course of a race.
type Outcome struct {
	Winner             []string
	Iterations         []Iteration
	Candidates, Trials int
}

// An Iteration is some heats and a final.
type Iteration struct {
	// Stages lists the heats, and then the final.
	Stages []Stage
	// Leader won the final, and Trials had been spent by then.
	Leader []string
	Trials int
}

// A Stage is a number of candidates that met on a number of blocks.
type Stage struct{ Candidates, Blocks int }

type race struct {
	*track
	space      space
	rand       *repro.Rand
	candidates []*candidate
	// raced holds the settings of the candidates, by their [key].
	raced  map[string]bool
	elites []*candidate
}

// CheckTrials reports whether a race can be given so many trials.
func CheckTrials(trials int) error {
	if trials < FewestTrials || trials > MostTrials {
		return fmt.Errorf("cannot tune with %d trials; give from %d to %d", trials, FewestTrials, MostTrials)
	}
	return nil
}

// Run spends at most so many trials on a race.
func Run(p Problem, trials int, seed uint64) (*Outcome, error) {
	err := CheckTrials(trials)
	if err != nil {
		return nil, err
	}
	r := &race{track: newTrack(p), space: space(p.Domains), rand: repro.NewRand(seed), raced: map[string]bool{}}
	first := r.enter(r.space.nearest(p.Defaults), r.space.within(p.Defaults))
	r.elites = []*candidate{first}

	outcome := new(Outcome)
	iterations := min(mostIterations, max(1, trials/iterationTrials))
	for i := range iterations {
		// The first iteration has the whole space to cover, and gets two shares.
		limit := trials * (i + 2) / (iterations + 1)
		iteration, err := r.iterate(limit, i, iterations)
		if err != nil {
			return nil, err
		}
		outcome.Iterations = append(outcome.Iterations, iteration)
	}
	outcome.Winner = r.elites[0].setting
	outcome.Candidates = len(r.candidates)
	outcome.Trials = r.spent
	return outcome, nil
}

// iterate races new candidates against the elites, until the race has spent the limit.
func (r *race) iterate(limit, index, iterations int) (Iteration, error) {
	heats := int(float64(limit-r.spent) * (1 - finalShare))
	progress := float64(index) / float64(iterations)
	alive := r.propose(newcomersWithin(heats), progress)

	// Each iteration starts on other instances, so that none decides every heat.
	firstInstance := index * firstBlocks
	var iteration Iteration
	for blocks := firstBlocks; len(alive) > finalists; blocks *= 2 {
		iteration.Stages = append(iteration.Stages, Stage{Candidates: len(alive), Blocks: blocks})
		err := r.rank(alive, r.blocks(firstInstance, blocks))
		if err != nil {
			return iteration, err
		}
		alive = alive[:survivors(len(alive))]
	}

	alive = slices.Concat(r.elites, alive)
	blocks := r.blocksWithin(alive, limit-r.spent)
	iteration.Stages = append(iteration.Stages, Stage{Candidates: len(alive), Blocks: blocks})
	err := r.rank(alive, r.blocks(0, blocks))
	r.elites = alive[:min(elites, len(alive))]
	iteration.Leader = r.elites[0].setting
	iteration.Trials = r.spent
	return iteration, err
}

func survivors(candidates int) int { return max(finalists, candidates/2) }

// newcomersWithin returns the most candidates whose heats take at most so many trials.
func newcomersWithin(trials int) int {
	newcomers := 1
	for heatTrials(newcomers+1) <= trials {
		newcomers++
	}
	return newcomers
}

func heatTrials(newcomers int) int {
	trials, done := 0, 0
	alive := newcomers
	for blocks := firstBlocks; alive > finalists; blocks *= 2 {
		trials += alive * (blocks - done)
		done = blocks
		alive = survivors(alive)
	}
	return trials
}

func key(setting []string) string { return strings.Join(setting, "\x00") }

// enter makes a candidate of a setting.
func (r *race) enter(point []float64, setting []string) *candidate {
	r.raced[key(setting)] = true
	c := r.newCandidate(setting)
	c.point = point
	r.candidates = append(r.candidates, c)
	return c
}

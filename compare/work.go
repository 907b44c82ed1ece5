package compare

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

const bootstrapSamples = 2000

// An Effort is the work of one run, in any unit: up to its hit if it had one,
// and otherwise all that it spent.
type Effort struct {
	Work float64
	Hit  bool
}

// A RunningTime is the work that a hit takes when failed runs are restarted.
type RunningTime struct {
	Hits, Runs int
	// Expected is infinite without a hit. Low and High are its percentile
	// bootstrap interval; High is infinite if hits are too rare to bound it.
	Expected, Low, High float64
}

// ExpectedRunningTime divides the work of all runs by the number of hits.
func ExpectedRunningTime(runs []Effort, seed uint64) RunningTime {
	work, hits := spend(len(runs), func(i int) Effort { return runs[i] })
	expected := perHit(work, hits)
	t := RunningTime{Hits: hits, Runs: len(runs), Expected: expected, Low: expected, High: expected}
	if hits == 0 {
		return t
	}
	random := repro.NewRand(seed)
	draw := func(int) Effort { return runs[random.IntN(len(runs))] }
	resampled := make([]float64, bootstrapSamples)
	for i := range resampled {
		resampled[i] = perHit(spend(len(runs), draw))
	}
	slices.Sort(resampled)
	const outside = int(bootstrapSamples * (1 - Confidence) / 2)
	t.Low, t.High = resampled[outside-1], resampled[bootstrapSamples-outside]
	return t
}

func spend(runs int, run func(int) Effort) (work float64, hits int) {
	for i := range runs {
		e := run(i)
		work += e.Work
		if e.Hit {
			hits++
		}
	}
	return work, hits
}

func perHit(work float64, hits int) float64 {
	if hits == 0 {
		return math.Inf(1)
	}
	return work / float64(hits)
}

// A Step says what share of attempts had succeeded within some work.
type Step struct{ Work, Share float64 }

// ShareReached returns the share of attempts that hit, against work, as the
// corners of a rising staircase. An attempt is one run's try at one target on
// one instance; those that missed stay in the denominator.
func ShareReached(attempts []Effort) []Step {
	var works []float64
	for _, a := range attempts {
		if a.Hit {
			works = append(works, a.Work)
		}
	}
	slices.Sort(works)
	var steps []Step
	for i, work := range works {
		if i+1 == len(works) || works[i+1] != work {
			steps = append(steps, Step{work, float64(i+1) / float64(len(attempts))})
		}
	}
	return steps
}

package compare

import (
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/internal/repro"
)

const (
	bootstrapSamples = 2000
	maxBatches       = 1000
)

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

// ExpectedRunningTime divides the work of all runs by the number of hits. Above
// 1,000 runs, the bootstrap draws from 1,000 random batches of them, which
// bounds its cost.
func ExpectedRunningTime(runs []Effort, seed uint64) RunningTime {
	var all batch
	for _, run := range runs {
		all.addRun(run)
	}
	expected := all.perHit()
	t := RunningTime{Hits: all.hits, Runs: len(runs), Expected: expected, Low: expected, High: expected}
	if all.hits == 0 {
		return t
	}

	random := repro.NewRand(seed)
	batches := make([]batch, min(len(runs), maxBatches))
	if len(runs) > maxBatches {
		runs = slices.Clone(runs)
		random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	}
	for i, run := range runs {
		batches[i%len(batches)].addRun(run)
	}
	resampled := make([]float64, bootstrapSamples)
	for i := range resampled {
		var sum batch
		for range batches {
			drawn := batches[random.IntN(len(batches))]
			sum.work += drawn.work
			sum.hits += drawn.hits
		}
		resampled[i] = sum.perHit()
	}
	slices.Sort(resampled)
	const outside = int(bootstrapSamples * (1 - Confidence) / 2)
	t.Low, t.High = resampled[outside-1], resampled[bootstrapSamples-outside]
	return t
}

// A batch adds up some runs.
type batch struct {
	work float64
	hits int
}

func (b *batch) addRun(run Effort) {
	b.work += run.Work
	if run.Hit {
		b.hits++
	}
}

func (b *batch) perHit() float64 {
	if b.hits == 0 {
		return math.Inf(1)
	}
	return b.work / float64(b.hits)
}

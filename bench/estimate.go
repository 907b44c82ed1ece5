package bench

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/clock"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// An Estimate says what [Plan.Run] would have to do.
type Estimate struct {
	Tally
	// Seconds is a rough figure for the time on the clock, with tracing and scoring.
	Seconds float64
	// Untimed counts the trials of methods that finished no trial while they were
	// being timed. Seconds has only a lower limit for them.
	Untimed int
}

// Estimate counts the trials that a folder lacks, and spends about limit timing
// a sample of them, those of external programs too. It writes nothing.
func (p *Plan) Estimate(ctx context.Context, dir string, o RunOptions, limit time.Duration) (Estimate, error) {
	if err := cmp.Or(o.Shard.check(), store.CheckOwnership(dir)); err != nil {
		return Estimate{}, err
	}
	left, err := p.backlogIn(dir, o.Shard)
	if err != nil {
		return Estimate{}, err
	}
	e := Estimate{Tally: Tally{Planned: left.share, Reused: left.share - len(left.jobs)}}
	type kind struct {
		method string
		timed  bool
	}
	alike := map[kind][]job{}
	for _, j := range left.jobs {
		k := kind{method: j.cell.Method.Name, timed: j.cell.takesItsTime()}
		alike[k] = append(alike[k], j)
	}
	for _, jobs := range alike {
		seconds, timed := project(ctx, jobs, limit/time.Duration(len(alike)))
		e.Seconds += seconds
		if !timed {
			e.Untimed += len(jobs)
		}
	}
	if len(p.referenceJobs(left.plans)) > 0 {
		e.Seconds *= 1 + referenceTime
	}
	e.Seconds /= float64(max(1, min(len(left.jobs), o.workers())))
	return e, ctx.Err()
}

// takesItsTime reports whether each of a cell's trials searches for a known time.
func (c *cell) takesItsTime() bool {
	return c.settings.Time > 0 && c.settings.Passes == 0 && !c.settings.UntilHit
}

// unknownWork is the size of the part of a trial that has to be timed: all of it,
// or where the search takes a known time, the scoring.
func (c *cell) unknownWork() float64 {
	if c.takesItsTime() {
		return passWork(c.Instance)
	}
	return c.work()
}

// project times the smallest of the jobs and then others at random, and scales
// their time up by the work of all.
func project(ctx context.Context, jobs []job, limit time.Duration) (seconds float64, timed bool) {
	const enough = 200
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	rng := repro.NewRand(1)
	var sampledSeconds, sampledWork float64
	next := slices.MinFunc(jobs, func(a, b job) int { return cmp.Compare(a.cell.unknownWork(), b.cell.unknownWork()) })
	for i := range min(enough, len(jobs)+1) {
		took, err := timeTrial(ctx, next, limit)
		if err != nil {
			break
		}
		if i == 1 { // the first may have had to start a program
			sampledSeconds, sampledWork = 0, 0
		}
		sampledSeconds += took
		sampledWork += next.cell.unknownWork()
		next = jobs[rng.IntN(len(jobs))]
	}
	for _, j := range jobs {
		if j.cell.takesItsTime() {
			seconds += j.cell.settings.Time.Seconds()
		}
		if sampledWork > 0 {
			seconds += sampledSeconds * j.cell.unknownWork() / sampledWork
		}
	}
	return seconds, sampledWork > 0
}

// timeTrial returns the seconds of a job's unknownWork. A search of a known time
// is shortened to a part of limit.
func timeTrial(ctx context.Context, j job, limit time.Duration) (float64, error) {
	const shortening = 10
	settings := j.cell.settings
	if j.cell.takesItsTime() {
		settings.Time = min(settings.Time, limit/shortening)
	}
	start := clock.Now()
	_, err := j.cell.trialUnder(ctx, int(j.run), settings)
	took := clock.Since(start)
	if j.cell.takesItsTime() {
		took = max(0, took-settings.Time)
	}
	return took.Seconds(), err
}

package bench

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// An Estimate says what [Plan.Run] would have to do.
type Estimate struct {
	Tally
	// Seconds is a rough figure for the time on the clock.
	Seconds float64
	// Untimed counts the trials left out of Seconds: those of external programs,
	// and of methods that finished no trial while they were being timed.
	Untimed int
}

// Estimate counts the trials that a folder lacks, and spends about limit timing
// a sample of them. It writes nothing, and gives no trial to an external program.
func (p *Plan) Estimate(ctx context.Context, dir string, o RunOptions, limit time.Duration) (Estimate, error) {
	if err := cmp.Or(o.Shard.check(), store.CheckOwnership(dir)); err != nil {
		return Estimate{}, err
	}
	done, err := store.Finished(dir)
	if err != nil {
		return Estimate{}, err
	}
	jobs, share := p.missing(o.Shard, done)
	e := Estimate{Tally: Tally{Planned: share, Reused: share - len(jobs)}}

	byAlgorithm := map[string][]job{}
	for _, j := range jobs {
		switch s := j.cell.settings; {
		case s.Time > 0 && s.Passes == 0 && !s.UntilHit:
			e.Seconds += s.Time.Seconds()
		case j.cell.Method.Program != nil:
			e.Untimed++
		default:
			byAlgorithm[j.cell.Method.Name] = append(byAlgorithm[j.cell.Method.Name], j)
		}
	}
	for _, same := range byAlgorithm {
		if seconds, ok := project(ctx, same, limit/time.Duration(len(byAlgorithm))); ok {
			e.Seconds += seconds
		} else {
			e.Untimed += len(same)
		}
	}
	e.Seconds /= float64(max(1, min(len(jobs), o.workers())))
	return e, ctx.Err()
}

// project times the cheapest of the jobs and then others at random, and scales
// their time up by the cost of all.
func project(ctx context.Context, jobs []job, limit time.Duration) (seconds float64, ok bool) {
	const enough = 200
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	rng := repro.NewRand(1)
	var sampled, total float64
	j := slices.MinFunc(jobs, func(a, b job) int { return cmp.Compare(a.cell.cost(), b.cell.cost()) })
	for range min(enough, len(jobs)) {
		start := time.Now()
		if _, err := j.cell.trial(ctx, int(j.run)); err != nil {
			break
		}
		seconds += time.Since(start).Seconds()
		sampled += j.cell.cost()
		j = jobs[rng.IntN(len(jobs))]
	}
	for _, j := range jobs {
		total += j.cell.cost()
	}
	return seconds * total / sampled, sampled > 0
}

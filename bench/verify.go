package bench

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/repro"

	"github.com/swarmbench/swarmbench/bench/model"
)

// VerifyOptions choose the trials that [Verify] replays.
type VerifyOptions struct {
	// Sample is the number of trials, spread evenly over the cells. Below 1, all
	// are replayed. Seed decides the sample.
	Sample int
	Seed   uint64
	// Workers and Progress are as in [RunOptions].
	Workers  int
	Progress func(done, total int)
}

// A Verification is what [Verify] found.
type Verification struct {
	// Stored trials were Replayed, and all but the Mismatches came out the same.
	Stored, Replayed int
	Mismatches       []Mismatch
	// Timed counts the trials that the clock ended, which no replay can match.
	Timed int
	// Obstacles says why some cells could not be replayed, once for each cause.
	Obstacles []error
}

// A Mismatch is a trial whose replay differs from its record.
type Mismatch struct {
	Cell *model.Cell
	Run  int
	// Part is the first part that differs, as [model.Record.Differs] names it.
	Part string
}

// A replay is a stored record and the cell that can make it again.
type replay struct {
	cell   *cell
	record *model.Record
}

// Verify runs stored trials again, and compares everything but their seconds to
// the bit. It writes nothing.
func Verify(ctx context.Context, dir string, env Environment, o VerifyOptions) (v *Verification, err error) {
	res, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	r, err := newRestorer(&res.Manifest, env)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.Close()) }()

	v = new(Verification)
	v.Stored, _ = res.Progress()
	replays := spread(v.candidates(ctx, r), o)
	today := r.task.describe()
	var mu sync.Mutex
	var found []Mismatch
	v.Replayed, err = each(ctx, len(replays), RunOptions{Workers: o.Workers, Progress: o.Progress}, func(ctx context.Context, i int) error {
		c, stored := replays[i].cell, replays[i].record
		fresh, err := c.trial(ctx, stored.Run)
		if fresh.OK() {
			fresh.Scores = scoresAsStored(&fresh, &today, &res.Task)
		}
		if part := stored.Differs(&fresh); err == nil && part != "" {
			mu.Lock()
			defer mu.Unlock()
			found = append(found, Mismatch{c.Cell, stored.Run, part})
		}
		return err
	})
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	v.Mismatches = slices.SortedFunc(slices.Values(found), func(a, b Mismatch) int {
		return cmp.Or(cmp.Compare(a.Cell.String(), b.Cell.String()), cmp.Compare(a.Run, b.Run))
	})
	return v, nil
}

// candidates returns, for each cell, the trials that can be replayed.
func (v *Verification) candidates(ctx context.Context, r *restorer) [][]replay {
	var byCell [][]replay
	seen := map[string]int{} // the records of each ID that an earlier group has listed
	for _, g := range r.Groups {
		for _, stored := range g.Cells {
			var replays []replay
			for i := seen[stored.ID]; i < len(stored.Records); i++ {
				if seen[stored.ID]++; g.Settings.Replays(&stored.Records[i]) {
					replays = append(replays, replay{record: &stored.Records[i]})
				} else {
					v.Timed++
				}
			}
			if len(replays) == 0 {
				continue
			}
			c, err := r.cell(ctx, g, stored)
			if err != nil {
				if !slices.ContainsFunc(v.Obstacles, func(known error) bool { return known.Error() == err.Error() }) {
					v.Obstacles = append(v.Obstacles, err)
				}
				continue
			}
			for i := range replays {
				replays[i].cell = c
			}
			byCell = append(byCell, replays)
		}
	}
	return byCell
}

// spread takes random trials from the cells in turn, until the sample is full.
func spread(byCell [][]replay, o VerifyOptions) []replay {
	if o.Sample < 1 {
		return slices.Concat(byCell...)
	}
	rng := repro.NewRand(o.Seed)
	rng.Shuffle(len(byCell), func(i, j int) { byCell[i], byCell[j] = byCell[j], byCell[i] })
	var sample []replay
	for len(sample) < o.Sample && len(byCell) > 0 {
		replays := byCell[0]
		i := rng.IntN(len(replays))
		sample, replays[i] = append(sample, replays[i]), replays[0]
		if byCell = byCell[1:]; len(replays) > 1 {
			byCell = append(byCell, replays[1:])
		}
	}
	return sample
}

// scoresAsStored returns a fresh record's scores for the measures of a stored
// study, which may be from a version that had fewer.
func scoresAsStored(fresh *model.Record, today, stored *model.Task) []float64 {
	scores := make([]float64, len(stored.Measures))
	for i, old := range stored.Measures {
		scores[i] = math.NaN()
		if j := slices.IndexFunc(today.Measures, func(m model.Measure) bool { return m.Name == old.Name }); j >= 0 {
			scores[i] = fresh.Scores[j]
		}
	}
	return scores
}

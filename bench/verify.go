package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/swarmbench/swarmbench/bench/measure"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/repro"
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

// A replay is a stored trial, with its record in each group that has it.
type replay struct {
	cell    *cell
	records []groupRecord
}

type groupRecord struct {
	*model.Record
	view model.View
}

// Verify runs stored trials again, and compares everything but their seconds to
// the bit. It writes nothing.
func Verify(ctx context.Context, dir string, env Environment, o VerifyOptions) (v *Verification, err error) {
	res, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	v = new(Verification)
	v.Stored, _ = res.Progress()
	p, err := restorePlan(ctx, &res.Manifest, env)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, p.Close()) }()
	if err := p.upgrade(); err != nil {
		return nil, err
	}
	p.dropForeignMeasures()
	p.makeCells()

	replays := spread(v.candidates(p, &res.Task), o)
	parts := make([]string, len(replays))
	run := RunOptions{Workers: o.Workers, Progress: o.Progress}
	v.Replayed, err = each(ctx, len(replays), run, func(ctx context.Context, i int) (err error) {
		parts[i], err = replays[i].difference(ctx)
		return err
	})
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	for i, part := range parts {
		if part != "" {
			v.Mismatches = append(v.Mismatches, Mismatch{Cell: replays[i].cell.Cell, Run: replays[i].records[0].Run, Part: part})
		}
	}
	slices.SortFunc(v.Mismatches, func(a, b Mismatch) int {
		return cmp.Or(cmp.Compare(a.Cell.String(), b.Cell.String()), cmp.Compare(a.Run, b.Run))
	})
	return v, nil
}

// dropForeignMeasures leaves out the measures that only the program which made
// the results can score.
func (p *Plan) dropForeignMeasures() {
	p.Task.Measures = slices.DeleteFunc(p.Task.Measures, func(m model.Measure) bool {
		isOurs := func(own measure.Measure) bool { return own.Name == m.Name }
		return m.Fingerprint != "" && !slices.ContainsFunc(p.names.measures, isOurs)
	})
}

// difference runs the trial again, and names the first part that differs from a record.
func (r replay) difference(ctx context.Context) (part string, err error) {
	fresh, err := r.cell.trial(ctx, r.records[0].Run)
	for _, stored := range r.records {
		again := stored.view.Record(&fresh)
		part = cmp.Or(part, stored.Differs(&again))
	}
	return part, err
}

// candidates returns, for each cell, the trials that can be replayed. Their
// records have the measures of a stored task.
func (v *Verification) candidates(p *Plan, stored *model.Task) [][]replay {
	var byCell [][]replay
	for _, c := range p.cells {
		byRun := map[int][]groupRecord{}
		for i, member := range c.members {
			view := c.groups[i].View(stored, c.layout)
			for j := range member.Records {
				r := &member.Records[j]
				byRun[r.Run] = append(byRun[r.Run], groupRecord{Record: r, view: view})
			}
		}
		var replays []replay
		for _, run := range slices.Sorted(maps.Keys(byRun)) {
			if c.settings.Replays(byRun[run][0].Record) {
				replays = append(replays, replay{cell: c, records: byRun[run]})
			} else {
				v.Timed++
			}
		}
		outdated := format1Difference(c.Cell, c.settings)
		switch {
		case len(replays) == 0:
		case c.obstacle != nil:
			v.addObstacle(c.obstacle)
		case outdated != nil && replays[0].records[0].Recentred:
			v.addObstacle(fmt.Errorf("%w; use the version that made it", outdated))
		default:
			byCell = append(byCell, replays)
		}
	}
	return byCell
}

func (v *Verification) addObstacle(cause error) {
	if !slices.ContainsFunc(v.Obstacles, func(known error) bool { return known.Error() == cause.Error() }) {
		v.Obstacles = append(v.Obstacles, cause)
	}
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
		sample = append(sample, replays[i])
		replays[i] = replays[0]
		byCell = byCell[1:]
		if len(replays) > 1 {
			byCell = append(byCell, replays[1:])
		}
	}
	return sample
}

package bench

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/swarmbench/swarmbench/bench/store"

	"github.com/swarmbench/swarmbench/bench/model"
)

const (
	// gracePeriod is how long a method gets to notice that it must stop.
	gracePeriod = 300 * time.Millisecond
	// progressInterval is the time between calls to RunOptions.Progress.
	progressInterval = 100 * time.Millisecond
)

// RunOptions say how trials are run. None of them changes a record.
type RunOptions struct {
	// Workers is the number of trials that run at once. Below 1, it is the
	// number of processors.
	Workers int
	// Shard limits the run to a share of the trials.
	Shard Shard
	// Progress, if set, is told several times a second how many of the trials
	// that this call has to run are done. Calls never overlap.
	Progress func(done, total int)
}

func (o RunOptions) workers() int {
	if o.Workers < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return o.Workers
}

// A Tally counts the trials of a study, or of one shard of it.
type Tally struct {
	// Planned trials were either Reused from the folder, or Ran, or are left.
	Planned, Reused, Ran int
}

// Left returns the number of trials still to run.
func (t Tally) Left() int { return t.Planned - t.Reused - t.Ran }

// Run makes the plan the study of a folder, and runs the trials that the folder
// lacks. Records are saved as they finish. When ctx ends, Run returns its error
// within a second, and a later call goes on from there.
func (p *Plan) Run(ctx context.Context, dir string, o RunOptions) (tally Tally, err error) {
	if err := o.Shard.check(); err != nil {
		return tally, err
	}
	folder, done, err := p.adopt(dir, o.Shard.String())
	if err != nil {
		return tally, err
	}
	defer func() { err = errors.Join(err, folder.Release()) }()

	jobs, share := p.missing(o.Shard, done)
	session := newSession(o)
	if len(jobs) > 0 {
		p.noteTimings(session, done)
	}
	w := folder.NewWriter(&p.Task, session)
	ran, err := each(ctx, len(jobs), o, func(ctx context.Context, i int) error {
		j := jobs[i]
		r, err := j.cell.trial(ctx, int(j.run))
		if err != nil {
			return err
		}
		return w.Append(j.cell.ID, &r)
	})
	if unsaved := w.Close(); unsaved != nil {
		err = unsaved
	}
	return Tally{Planned: share, Reused: share - len(jobs), Ran: ran}, err
}

// Save makes the plan the study of a folder, and runs nothing. Other processes
// can then [Reopen] it.
func (p *Plan) Save(dir string) error {
	folder, _, err := p.adopt(dir, "saving") // like a shard, since some may be running
	if err != nil {
		return err
	}
	return folder.Release()
}

// adopt locks a folder, checks what it holds, and gives it the plan.
func (p *Plan) adopt(dir, shard string) (*store.Folder, *store.Index, error) {
	folder, err := store.Acquire(dir, shard)
	if err != nil {
		return nil, nil, err
	}
	done, err := store.Finished(dir)
	if err == nil && shard != "" {
		err = p.checkSameData(dir)
	}
	if err == nil {
		err = folder.SetManifest(&p.Manifest)
	}
	if err != nil {
		return nil, nil, errors.Join(err, folder.Release())
	}
	if n := done.Unused(&p.Manifest); n > 0 {
		p.env.notifyf("%s also holds %s that this study does not ask for. They are kept, and the command that made them reports them again at once.",
			dir, model.Count(n, "trial", "trials"))
	}
	return folder, done, nil
}

// checkSameData stops a shard that lacks a data set which the others have, since
// it would split the study differently.
func (p *Plan) checkSameData(dir string) error {
	theirs, err := store.ReadManifest(dir)
	if err != nil {
		return nil //nolint:nilerr // this shard is the first
	}
	for _, s := range p.Skipped {
		if slices.ContainsFunc(theirs.Instances, func(in *model.Instance) bool { return in.Dataset == s.Dataset }) {
			return fmt.Errorf("the study in %s uses %s, which cannot be had here: %s", dir, s.Dataset, s.Reason)
		}
	}
	return nil
}

// noteTimings warns of what will make this run's seconds misleading.
func (p *Plan) noteTimings(session *model.Session, done *store.Index) {
	for _, m := range done.Machines {
		if m != session.Machine {
			p.env.notifyf("Earlier trials ran on %s, so their seconds cannot be compared with this machine's.", m)
		}
	}
	timed := slices.ContainsFunc(p.cells, func(c *cell) bool { return c.settings.Time > 0 })
	if procs := runtime.GOMAXPROCS(0); timed && session.Workers > procs {
		p.env.notifyf("%d workers share %d processors, so each trial gets less than its time.", session.Workers, procs)
	}
}

// each calls do with every number below n, on several workers, until one call
// fails or ctx ends. It returns how many succeeded. It does not wait long for a
// call that ignores its context.
func each(ctx context.Context, n int, o RunOptions, do func(context.Context, int) error) (int, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var next, done atomic.Int64
	var workers sync.WaitGroup
	for range min(n, o.workers()) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := do(ctx, i); err != nil {
					stop(err)
					return
				}
				done.Add(1)
			}
		})
	}
	ended := make(chan struct{})
	end := sync.OnceFunc(func() { close(ended) })
	go func() {
		workers.Wait()
		end()
	}()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(gracePeriod, end) })()

	ticks := time.NewTicker(progressInterval)
	defer ticks.Stop()
	for running := n > 0; running; {
		select {
		case <-ticks.C:
		case <-ended:
			running = false
		}
		if o.Progress != nil {
			o.Progress(int(done.Load()), n)
		}
	}
	if finished := int(done.Load()); finished < n {
		return finished, context.Cause(ctx)
	}
	return n, nil
}

package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/plural"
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
	// Scored counts the stored trials that gained a measure.
	Scored int
}

// Left returns the number of trials still to run.
func (t Tally) Left() int { return t.Planned - t.Reused - t.Ran }

// Run makes the plan the study of a folder, and runs the trials that the folder
// lacks. Stored trials that lack a measure get it from their answers. Records are
// saved as they finish. When ctx ends, Run returns its error within a second, and
// a later call goes on from there.
func (p *Plan) Run(ctx context.Context, dir string, o RunOptions) (tally Tally, err error) {
	if err := o.Shard.check(); err != nil {
		return tally, err
	}
	if err := p.Tune(ctx, dir, o); err != nil {
		return tally, err
	}
	at, err := p.settle(ctx, dir, o.Shard.String(), o)
	if err != nil {
		return tally, err
	}
	defer func() { err = errors.Join(err, at.folder.Release()) }()

	tally = Tally{Planned: at.share, Reused: at.share - len(at.jobs), Scored: at.scored}
	if len(at.jobs) > 0 {
		p.noteTimings(at.session, at.done)
	}
	tally.Ran, err = p.runJobs(ctx, at, o)
	return tally, err
}

func (p *Plan) runJobs(ctx context.Context, at *workplace, o RunOptions) (ran int, err error) {
	defer runtime.KeepAlive(ballast(len(at.jobs)))
	files := newWriters(func(l model.Layout) *store.Writer { return at.folder.NewWriter(l, at.session) })
	writerOf := map[*cell]*store.Writer{}
	for _, c := range p.cells {
		writerOf[c] = files.of(c.layout)
	}
	ran, err = each(ctx, len(at.jobs), o, func(ctx context.Context, i int) error {
		j := at.jobs[i]
		t, err := j.cell.trial(ctx, int(j.run))
		if err != nil {
			return err
		}
		return writerOf[j.cell].Append(j.cell.ID, &t)
	})
	return ran, cmp.Or(files.close(), err)
}

// ballast returns memory to hold, untouched, during a number of trials. Small data
// leaves the heap so small that the garbage collector runs every hundred trials,
// which takes a fifth of their time.
func ballast(trials int) []byte {
	const perTrial, most = 4 << 10, 24 << 20
	return make([]byte, min(trials, most/perTrial)*perTrial)
}

// Save makes the plan the study of a folder, and runs no trial. Other processes
// can then [Reopen] it.
func (p *Plan) Save(dir string) error {
	if p.tuning != nil {
		return ErrUntuned
	}
	ctx := context.Background()
	at, err := p.settle(ctx, dir, "saving", RunOptions{}) // like a shard, since some may be running
	if err != nil {
		return err
	}
	return at.folder.Release()
}

// A workplace is a locked folder that has the plan as its study.
type workplace struct {
	dir     string
	folder  *store.Folder
	session *model.Session
	backlog
	// scored counts the stored trials that gained a measure.
	scored int
}

// settle locks a folder, checks what it holds, and gives it the plan. Processes
// with different sharers may have it at once.
func (p *Plan) settle(ctx context.Context, dir, sharer string, o RunOptions) (*workplace, error) {
	folder, err := store.Acquire(dir, sharer)
	if err != nil {
		return nil, err
	}
	at := &workplace{dir: dir, folder: folder, session: newSession(o)}
	if err := p.moveIn(ctx, at, sharer != "", o); err != nil {
		return nil, errors.Join(err, folder.Release())
	}
	return at, nil
}

// moveIn does all that comes before the first trial in a folder.
func (p *Plan) moveIn(ctx context.Context, at *workplace, shared bool, o RunOptions) (err error) {
	at.backlog, err = p.checkedBacklog(ctx, at.dir, o)
	if err != nil {
		return err
	}
	if shared {
		if err := p.checkSameData(at.dir); err != nil {
			return err
		}
	}
	// The scores come first, so that no stored plan asks for one that cannot be had.
	at.scored, err = p.addScores(ctx, at, o)
	if err != nil {
		return err
	}
	if err := p.addReferences(ctx, at.plans, o); err != nil {
		return err
	}
	return p.install(at)
}

// checkedBacklog is [Plan.backlogIn], with the trials of edited methods among those to do.
func (p *Plan) checkedBacklog(ctx context.Context, dir string, o RunOptions) (backlog, error) {
	left, err := p.backlogIn(dir, o.Shard)
	if err != nil {
		return left, err
	}
	edited, err := p.detectEdits(ctx, dir, o)
	if err != nil || !edited {
		return left, err
	}
	return p.backlogIn(dir, o.Shard)
}

// install writes the plan to a folder, and says what that changes.
func (p *Plan) install(at *workplace) error {
	retired, err := at.folder.SetManifest(&p.Manifest)
	if err != nil {
		return err
	}
	for _, notice := range at.notices {
		p.names.notifyf("%s", notice)
	}
	if unused := at.done.Unused(&p.Manifest); unused > 0 {
		p.names.notifyf("%s also holds %s that this study does not ask for. They are kept.",
			at.dir, plural.Count(unused, "trial"))
	}
	if retired != "" {
		p.names.notifyf("To have the folder's study as it was before: %s",
			shellquote.Join("swarmbench", "merge", retired, "--out", "EARLIER"))
	}
	removed, err := at.folder.RemovePictures()
	if removed {
		p.names.notifyf("Removed pictures/ from %s, since it held rows of the data. Figures now take them from the data.",
			at.dir)
	}
	return err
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
			p.names.notifyf("Earlier trials ran on %s, so their seconds cannot be compared with this machine's.", m)
		}
	}
	timed := slices.ContainsFunc(p.cells, func(c *cell) bool { return c.settings.Time > 0 })
	if procs := runtime.GOMAXPROCS(0); timed && session.Workers > procs {
		p.names.notifyf("%d workers share %d processors, so each trial gets less than its time.", session.Workers, procs)
	}
}

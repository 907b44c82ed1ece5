package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/race"
)

// tuningTrials runs the trials that races ask for, batch after batch, and keeps
// them in a folder of results whose plan grows with them.
type tuningTrials struct {
	*planner
	folder  *store.Folder
	files   *writers
	options RunOptions

	// known has the result of every trial that the folder holds.
	known map[trialKey]race.Result
	cells map[cellKey]*cell
	// refusal is the first reason why a candidate could not run or failed.
	refusal map[*model.Group]error
	// done and expected count trials for the progress.
	done, expected int
}

type trialKey struct {
	cell  string
	run   int
	score string
}

type cellKey struct {
	group    *model.Group
	spec     string
	instance int
}

func openTuningTrials(training *planner, dir string, o RunOptions) (*tuningTrials, error) {
	folder, err := store.Acquire(dir, "")
	if err != nil {
		return nil, err
	}
	session := newSession(o)
	t := &tuningTrials{
		planner: training,
		folder:  folder,
		files:   newWriters(func(l model.Layout) *store.Writer { return folder.NewWriter(l, session) }),
		options: o,
		known:   map[trialKey]race.Result{},
		cells:   map[cellKey]*cell{},
		refusal: map[*model.Group]error{},
	}
	err = store.Trials(dir, t.note)
	if err != nil {
		return nil, errors.Join(err, folder.Release())
	}
	return t, nil
}

// note remembers a trial's result under each objective that it was traced in.
func (t *tuningTrials) note(cellID string, layout *model.Layout, trial *model.Trial) {
	for i, objective := range layout.Traces {
		key := trialKey{cell: cellID, run: trial.Run, score: model.Cost + ":" + objective}
		_, seen := t.known[key]
		if seen { // the earlier one counts, as it does in a report
			continue
		}
		t.known[key] = failedTrial
		place := slices.Index(layout.Scores, key.score)
		if trial.OK() && place >= 0 && !math.IsNaN(trial.Scores[place]) {
			cost := trial.Scores[place]
			t.known[key] = race.Result{Cost: cost, Work: passesTo(cost, trial.Traces[i], trial.Passes)}
		}
	}
}

var failedTrial = race.Result{Cost: math.Inf(1)}

// passesTo returns the passes after which a trace first had a cost, or else all that were spent.
func passesTo(cost float64, trace []model.Point, spent float64) float64 {
	for _, point := range trace {
		if point.Value-cost <= float64(model.GapTolerance*math.Abs(cost)) {
			return point.Passes
		}
	}
	return spent
}

// close writes the plan of all the trials that were asked for.
func (t *tuningTrials) close() error {
	err := t.files.close()
	t.Groups = slices.DeleteFunc(t.Groups, func(g *model.Group) bool { return len(g.Cells) == 0 })
	if err == nil && len(t.Groups) > 0 {
		_, err = t.folder.SetManifest(&t.Manifest)
	}
	return errors.Join(err, t.folder.Release())
}

// newGroup starts a part of one method's tuning, under the rules of its contest.
// All candidates of all methods get the same seeds.
func (t *tuningTrials) newGroup(contest *model.Group, part, method string) *model.Group {
	g := emptyGroupLike(contest, part+" of "+method)
	g.Requested = nil
	g.Settings.Seed = seedFor(part, contest.Settings.Seed)
	g.Settings.SharedSeeds = true
	g.Settings.UntilHit = false
	t.Groups = append(t.Groups, g)
	return g
}

// cellFor returns the cell of a setting on an instance, or nil if the method
// refuses it: some values are not allowed together.
func (t *tuningTrials) cellFor(ctx context.Context, key cellKey) *cell {
	c, seen := t.cells[key]
	if seen {
		return c
	}
	t.cells[key] = nil
	m, err := t.addMethod(ctx, key.spec)
	if err == nil {
		member := &model.Cell{Method: m, Instance: t.Instances[key.instance]}
		member.ID = cellID(t.Task.Name, key.group, member)
		c = newCell(&t.Task, key.group, member)
		c.join(key.group, member)
		err = t.prepare(c)
	}
	if err != nil {
		t.refusal[key.group] = cmp.Or(t.refusal[key.group], err)
		return nil
	}
	key.group.Cells = append(key.group.Cells, c.Cell)
	t.cells[key] = c
	return c
}

// runner returns the function by which a race runs trials in a group.
func (t *tuningTrials) runner(
	ctx context.Context, g *model.Group, space *searchSpace,
) func([]race.Trial) ([]race.Result, error) {
	return func(batch []race.Trial) ([]race.Result, error) { return t.results(ctx, g, space, batch) }
}

// results runs those trials of a batch that the folder lacks, and returns the result of each.
func (t *tuningTrials) results(
	ctx context.Context, g *model.Group, space *searchSpace, batch []race.Trial,
) ([]race.Result, error) {
	keys := make([]trialKey, len(batch))
	var jobs []job
	for i, asked := range batch {
		c := t.cellFor(ctx, cellKey{group: g, spec: space.spec(asked.Setting), instance: asked.Instance})
		if c == nil {
			continue
		}
		c.Runs = max(c.Runs, asked.Run)
		keys[i] = trialKey{cell: c.ID, run: asked.Run, score: g.Objective.CostKey()}
		_, done := t.known[keys[i]]
		if !done {
			jobs = append(jobs, job{cell: c, run: int32(asked.Run)})
		}
	}
	t.done += len(batch) - len(jobs)
	err := t.runAll(ctx, g, jobs)
	if err != nil {
		return nil, err
	}
	results := slices.Repeat([]race.Result{failedTrial}, len(batch))
	for i, key := range keys {
		result, ran := t.known[key]
		if ran {
			results[i] = result
		}
	}
	return results, nil
}

func (t *tuningTrials) runAll(ctx context.Context, g *model.Group, jobs []job) error {
	// The race waits for the last trial of a batch, so the longest go first.
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(b.cell.work(), a.cell.work()) })
	o := t.options
	if o.Progress != nil {
		o.Progress = func(done, _ int) { t.options.Progress(t.done+done, t.expected) }
	}
	trials := make([]model.Trial, len(jobs))
	_, err := each(ctx, len(jobs), o, func(ctx context.Context, i int) (err error) {
		c := jobs[i].cell
		trials[i], err = c.trial(ctx, int(jobs[i].run))
		if err != nil {
			return err
		}
		return t.files.of(c.layout).Append(c.ID, &trials[i])
	})
	if err != nil {
		return err
	}
	t.done += len(jobs)
	for i, j := range jobs {
		t.note(j.cell.ID, &j.cell.layout, &trials[i])
		if !trials[i].OK() && t.refusal[g] == nil {
			t.refusal[g] = fmt.Errorf("%s: %s", j.cell, trials[i].Failure.Message)
		}
	}
	return nil
}

// checkWinner returns the method that won a race, unless it won among failures.
func (t *tuningTrials) checkWinner(
	ctx context.Context, g *model.Group, space *searchSpace, winner []string,
) (*model.Method, error) {
	for instance := range t.Instances {
		c := t.cells[cellKey{group: g, spec: space.spec(winner), instance: instance}]
		for run := 1; c != nil && run <= c.Runs; run++ {
			cost := t.known[trialKey{cell: c.ID, run: run, score: g.Objective.CostKey()}].Cost
			if !math.IsInf(cost, 1) {
				return c.Method, ctx.Err()
			}
		}
	}
	stored := errors.New("swarmbench export gives the cause of each failure in the folder " + store.TuningDir)
	return nil, fmt.Errorf("no candidate gave an answer: %w", cmp.Or(t.refusal[g], stored))
}

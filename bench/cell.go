package bench

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/repro"
)

// A cell is the trials of one method on one instance, for all the groups that
// ask for them.
type cell struct {
	// Cell is the member that plans most runs.
	*model.Cell
	// members has the cell of each of the groups.
	members  []*model.Cell
	groups   []*model.Group
	task     *model.Task
	settings model.Settings
	layout   model.Layout
	// ownID is the cell's ID unless a folder has its trials under another.
	ownID string
	// unvouched says that those trials are of a user's method, and have no
	// fingerprint of its code. Edited says that a replay has shown it to differ.
	unvouched, edited bool
	// seeds and sharedSeeds are where the cell's two sequences of seeds start.
	seeds, sharedSeeds uint64

	method method
	solve  solver
	// obstacle, if set, says why a stored cell cannot be run here.
	obstacle error
}

// cellID hashes all that decides the trials of a cell: what [model.SameTrials] compares.
func cellID(task string, g *model.Group, c *model.Cell) string {
	m, in, s := c.Method, c.Instance, g.Settings.For(c.Method)
	contest := ""
	if m.DependsOnGroup() {
		contest = g.Objective.Key()
	}
	key, _ := json.Marshal([]any{ // a target is finite, so this cannot fail
		task, m.Key, m.BareLabel(), m.Fingerprint, g.Minimised(m).Key(), contest,
		in.Hash, in.ClassHash, in.K,
		s.Passes, s.Time, s.Timeout, s.Seed, s.SharedSeeds, g.Target(in),
	})
	return fmt.Sprintf("%.8x", sha256.Sum256(key))
}

func newCell(task *model.Task, g *model.Group, first *model.Cell) *cell {
	c := &cell{Cell: first, task: task, settings: g.Settings.For(first.Method), ownID: first.ID}
	studySeed := strconv.FormatUint(c.settings.Seed, 10)
	k := strconv.Itoa(c.Instance.K)
	c.sharedSeeds = repro.Seed(studySeed, c.Instance.Hash, k)
	// The label stands for the method, so a new revision meets the same seeds.
	c.seeds = repro.Seed(studySeed, c.Instance.Hash, k, c.Method.BareLabel())
	if c.settings.SharedSeeds {
		c.seeds = c.sharedSeeds
	}
	return c
}

// join makes the cell serve one more group.
func (c *cell) join(g *model.Group, member *model.Cell) {
	c.members = append(c.members, member)
	c.groups = append(c.groups, g)
	c.layout.Add(g, g.Scored(c.task))
	if member.Runs > c.Runs {
		c.Cell = member
	}
}

// seedOf gives every run a different seed, since the stride is odd. Seeds have
// 48 bits so that spreadsheets, R and JavaScript keep every digit.
func seedOf(start uint64, run int) uint64 {
	const stride, mask = 0x9e3779b97f4b, 1<<48 - 1
	return (start + uint64(run)*stride) & mask
}

// operationsPerSecond is a rough speed of one core.
const operationsPerSecond = 5e9

// passWork is the size of one pass, in arithmetic operations.
func passWork(in *model.Instance) float64 {
	return float64(in.N) * float64(in.D+2) * float64(max(1, in.K))
}

// work guesses at the size of one trial, in arithmetic operations.
func (c *cell) work() float64 {
	const longOwnRule = 1000 // passes
	pass := passWork(c.Instance)
	byPasses := float64(pass * float64(c.settings.Passes))
	byTime := float64(c.settings.Time.Seconds() * operationsPerSecond)
	switch {
	case c.settings.OwnRule():
		return float64(pass * longOwnRule)
	case byPasses == 0:
		return byTime
	case byTime == 0:
		return byPasses
	}
	return min(byPasses, byTime)
}

// signalDelay is how long a signal to a whole job may take to reach this process
// after it has reached a program.
const signalDelay = 100 * time.Millisecond

// trial runs one trial. A failure of the method is a trial like any other; the
// only error is that ctx has ended, and then the trial does not count.
func (c *cell) trial(ctx context.Context, run int) (model.Trial, error) {
	return c.trialUnder(ctx, run, c.settings)
}

func (c *cell) trialUnder(ctx context.Context, run int, settings model.Settings) (model.Trial, error) {
	a := attempt{seed: seedOf(c.seeds, run), sharedSeed: seedOf(c.sharedSeeds, run), settings: settings}
	t, err := c.solveSafely(ctx, a)
	if err != nil {
		t = c.failure(t, err)
	}
	for i, v := range t.Scores {
		if math.IsInf(v, 0) {
			t.Scores[i] = math.NaN() // as it will be read back
		}
	}
	if !t.OK() && c.Method.Program != nil {
		// A scheduler signals a whole job at once. If the program died of that,
		// our own signal is about to arrive.
		select {
		case <-ctx.Done():
		case <-time.After(signalDelay):
		}
	}
	t.Run, t.Seed = run, a.seed
	return t, ctx.Err()
}

func (c *cell) solveSafely(ctx context.Context, a attempt) (t model.Trial, err error) {
	defer catchPanic(&err)
	return c.solve(ctx, a)
}

// failure keeps, of what a trial did, only what it spent.
func (c *cell) failure(t model.Trial, cause error) model.Trial {
	failure := &model.Failure{Status: statusOf(cause), Message: cause.Error()}
	if failure.Status == model.StatusTimeout {
		t.Seconds = c.settings.Timeout.Seconds()
		failure.Message = fmt.Sprintf("no answer within the timeout of %v", c.settings.Timeout)
		if c.Method.Program != nil {
			failure.Message += ": " + cause.Error() // it ends with what the program last said
		}
	}
	const longest = 4000
	if text := failure.Message; len(text) > longest {
		failure.Message = strings.ToValidUTF8(text[:longest/2]+" … "+text[len(text)-longest/2:], "")
	}
	return model.Trial{Record: model.Record{Passes: t.Passes, Seconds: t.Seconds, Failure: failure}}
}

func statusOf(err error) string {
	switch {
	case errors.Is(err, algorithms.ErrTimeout):
		return model.StatusTimeout
	case errors.Is(err, algorithms.ErrPanic):
		return model.StatusPanic
	case errors.Is(err, algorithms.ErrInvalid):
		return model.StatusInvalid
	}
	return model.StatusError
}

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
	"github.com/swarmbench/swarmbench/internal/repro"

	"github.com/swarmbench/swarmbench/bench/model"
)

// A cell is a planned cell that is ready to run.
type cell struct {
	*model.Cell
	settings model.Settings
	solve    solver
	// seeds and sharedSeeds are where the cell's two sequences of seeds start.
	seeds, sharedSeeds uint64
}

func newCell(taskName string, m method, in instance, s model.Settings, runs int) (*cell, error) {
	c := &cell{Cell: &model.Cell{Method: m.describe(), Instance: in.describe(), Runs: runs}, settings: s}
	var err error
	if c.solve, err = in.solver(m, s); err != nil {
		return nil, fmt.Errorf("%s: %w", c, err)
	}
	// The label stands for the method, so a new revision meets the same seeds.
	studySeed, k := strconv.FormatUint(s.Seed, 10), strconv.Itoa(c.Instance.K)
	c.seeds = repro.Seed(studySeed, c.Instance.Hash, k, c.Method.Label)
	c.sharedSeeds = repro.Seed(studySeed, c.Instance.Hash, k)

	var target *model.Reference
	if s.UntilHit {
		if c.Instance.Best == nil {
			return nil, fmt.Errorf("%s has no best-known value for a trial to stop at; leave out --until-hit", c.Instance.Label)
		}
		target = &model.Reference{Value: c.Instance.Best.Value}
	}
	key, err := json.Marshal([]any{taskName, c.Method.Key, c.Method.Label, c.Instance.Hash, c.Instance.ClassHash, c.Instance.K, s, target})
	c.ID = fmt.Sprintf("%.8x", sha256.Sum256(key))
	return c, err
}

// seedOf gives every run a different seed, since the stride is odd. Seeds have
// 48 bits so that spreadsheets, R and JavaScript keep every digit.
func seedOf(start uint64, run int) uint64 {
	const stride, mask = 0x9e3779b97f4b, 1<<48 - 1
	return (start + uint64(run)*stride) & mask
}

// cost guesses at the work of one trial, in arithmetic operations.
func (c *cell) cost() float64 {
	const ownRulePasses, perSecond = 1000, 5e9
	pass := float64(c.Instance.N) * float64(c.Instance.D+2) * float64(max(1, c.Instance.K))
	limit := float64(c.settings.Time.Seconds() * perSecond)
	switch work := float64(pass * float64(c.settings.Passes)); {
	case c.settings.OwnRule():
		return float64(pass * ownRulePasses)
	case work == 0:
		return limit
	case limit == 0:
		return work
	default:
		return min(work, limit)
	}
}

// trial runs one trial. A failure of the method is a record like any other; the
// only error is that ctx has ended, and then the trial does not count.
func (c *cell) trial(ctx context.Context, run int) (model.Record, error) {
	t := trial{run: run, seed: seedOf(c.seeds, run), sharedSeed: seedOf(c.sharedSeeds, run)}
	attempt := c.attempt
	if c.settings.Timeout > 0 {
		attempt = c.attemptInTime
	}
	r := attempt(ctx, t)
	if !r.OK() && c.Method.Program != nil {
		// A scheduler signals a whole job at once. If the program died of that,
		// our own signal is about to arrive.
		select {
		case <-ctx.Done():
		case <-time.After(100 * time.Millisecond):
		}
	}
	r.Run, r.Seed = run, t.seed
	return r, ctx.Err()
}

func (c *cell) attempt(ctx context.Context, t trial) (r model.Record) {
	defer func() {
		if cause := recover(); cause != nil {
			r = failed(r, model.StatusPanic, fmt.Sprint(cause))
		}
	}()
	r, err := c.solve(ctx, t)
	if err != nil {
		return failed(r, statusOf(err), err.Error())
	}
	for i, v := range r.Scores {
		if math.IsInf(v, 0) {
			r.Scores[i] = math.NaN() // as it will be read back
		}
	}
	return r
}

// attemptInTime gives up on a method that overruns, even one that never looks
// at its context. Such a method's goroutine lives on until the process ends.
func (c *cell) attemptInTime(ctx context.Context, t trial) model.Record {
	ctx, cancel := context.WithTimeout(ctx, c.settings.Timeout)
	defer cancel()
	done := make(chan model.Record, 1)
	go func() { done <- c.attempt(ctx, t) }()

	var r model.Record
	select {
	case r = <-done:
		if ctx.Err() == nil {
			return r
		}
	case <-ctx.Done():
		select {
		case r = <-done:
		case <-time.After(gracePeriod):
		}
	}
	message := fmt.Sprintf("no answer within the timeout of %v", c.settings.Timeout)
	if !r.OK() && c.Method.Program != nil {
		message += ": " + r.Failure.Message // it ends with what the program last said
	}
	r.Seconds = c.settings.Timeout.Seconds()
	return failed(r, model.StatusTimeout, message)
}

// failed keeps, of what a trial did, only what it spent.
func failed(r model.Record, status, message string) model.Record {
	const longest = 4000
	if len(message) > longest {
		message = strings.ToValidUTF8(message[:longest/2]+" … "+message[len(message)-longest/2:], "")
	}
	return model.Record{Passes: r.Passes, Seconds: r.Seconds, Failure: &model.Failure{Status: status, Message: message}}
}

func statusOf(err error) string {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return model.StatusTimeout
	case errors.Is(err, algorithms.ErrPanic):
		return model.StatusPanic
	case errors.Is(err, algorithms.ErrInvalid):
		return model.StatusInvalid
	}
	return model.StatusError
}

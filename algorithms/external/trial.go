package external

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
)

// A trial is the algorithm that Prepare returns: a process that holds the data.
type trial struct {
	*process
	pool     *pool
	info     algorithms.Info
	limit    int  // on the numbers in a message
	running  bool // it was told to run, and has not said done
	answered bool
}

func (t *trial) Info() algorithms.Info { return t.info }

func (t *trial) begin(ctx context.Context, data *algorithms.Data, k int, params []algorithms.Parameter) error {
	n, d := data.Dims()
	t.limit = max(mostNumbers, n, k*d)
	isNew := t.data != data
	t.data = data
	t.stderr.reset()
	t.say(func(w *wire) {
		if isNew {
			point := make([]float64, d)
			w.writeMatrix("data", n, d, func(i int) []float64 { return data.Point(point[:0], i) })
		}
		for _, p := range params {
			w.writeLine("set", p.Name, p.Value)
		}
		w.writeLine("trial", k)
	}, t.limit)
	if err := t.await(ctx, alarm(t.silence(ctx), time.Time{})); errors.Is(err, errLate) {
		return t.fail(t.silenceError())
	} else if err != nil {
		return t.fail(err)
	}
	if t.heard.verb != "ready" {
		return t.fail(strayError(t.heard.line, `"ready"`))
	}
	return nil
}

// Run returns as soon as no later answer could count, and leaves it to end,
// which is off the clock, to tell the program.
func (t *trial) Run(p *algorithms.Problem) error {
	if err := t.serve(p); err != nil {
		return t.fail(err)
	}
	return nil
}

func (t *trial) serve(p *algorithms.Problem) error {
	seed := p.Rand().IntN(math.MaxInt32) // R takes no more
	passes, seconds := p.Remaining()
	t.running = true
	run := []any{"run", seed, passes, seconds} // a copy, since another goroutine writes it
	t.say(func(w *wire) { w.writeLine(run...) }, t.limit)
	var overdue time.Time // when it must be done, once it has been told to stop
	for {
		wait := seconds
		if math.IsInf(wait, 1) {
			wait = t.silence(p.Context())
		}
		err := t.await(p.Context(), alarm(wait, overdue))
		if _, seconds = p.Remaining(); seconds == 0 && (err == nil || errors.Is(err, errLate)) {
			if !t.answered {
				return fmt.Errorf("no answer within the time budget: %w", context.DeadlineExceeded)
			}
			return nil
		}
		switch {
		case errors.Is(err, errLate) && overdue.IsZero():
			return t.silenceError()
		case errors.Is(err, errLate):
			return fmt.Errorf(`no "done" within %v of "stop": %w`, t.pool.patience.finish, context.DeadlineExceeded)
		case err != nil:
			return err
		}
		if t.heard.verb == "done" {
			if t.running = false; !t.answered {
				return fmt.Errorf(`%w: it said "done" before it proposed centres or labels`, algorithms.ErrInvalid)
			}
			return nil
		}
		wasDone := p.Done()
		reply, proposed, err := respond(p, t.heard)
		if err != nil {
			return err
		}
		if t.answered = t.answered || proposed; proposed && !wasDone && p.Done() {
			return nil // the answer reached the trial's target
		}
		verb := "ok"
		if p.Done() {
			if verb = "stop"; overdue.IsZero() {
				overdue = time.Now().Add(t.pool.patience.finish)
			}
		}
		passes, seconds = p.Remaining()
		t.reply(verb, reply, passes, seconds)
	}
}

func (t *trial) reply(verb string, m matrix, passes, seconds float64) {
	t.say(func(w *wire) { w.writeMatrix(verb, m.rows, m.cols, m.row, passes, seconds) }, t.limit)
}

// silence returns the seconds after which a program that says nothing counts as
// hung, so that it cannot hold up a study for ever. A timeout replaces them.
func (t *trial) silence(ctx context.Context) float64 {
	if _, limited := ctx.Deadline(); limited {
		return math.Inf(1)
	}
	return t.pool.patience.silence.Seconds()
}

func (t *trial) silenceError() error {
	return fmt.Errorf("no message for %v; to wait longer, give a timeout: %w", t.pool.patience.silence, context.DeadlineExceeded)
}

// alarm rings when the seconds are up or it is overdue, if ever.
func alarm(seconds float64, overdue time.Time) <-chan time.Time {
	if !overdue.IsZero() {
		seconds = min(seconds, time.Until(overdue).Seconds())
	}
	if seconds > math.MaxInt32 {
		return nil
	}
	return time.After(time.Duration(math.Ceil(seconds * float64(time.Second))))
}

// end stops the program's run, and keeps the process if it takes that well.
func (t *trial) end(ctx context.Context) {
	late := time.After(t.pool.patience.windDown)
	for t.running && !t.dead {
		if t.waiting && t.await(ctx, late) != nil {
			t.process.end(0)
		} else if t.running = t.heard.verb != "done"; t.running {
			t.reply("stop", refusal(t.heard), 0, 0)
		}
	}
	if !t.dead {
		t.pool.put(t.process)
	}
}

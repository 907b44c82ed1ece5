package external

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
)

// A trial is the method that Prepare returns: a process that holds the data.
type trial struct {
	*process
	pool     *pool
	info     algorithms.Info
	limit    int  // on the numbers in a message
	running  bool // it was told to run, and has not said done
	answered bool
	overdue  time.Time // when it must say done, once it has been told to stop
}

func (t *trial) Info() algorithms.Info { return t.info }

// begin sends what the program needs before the clock starts.
func (t *trial) begin(ctx context.Context, data *algorithms.Data, k int, params []algorithms.Parameter) error {
	n, d := data.Dims()
	t.limit = max(mostNumbers, n+k*d)
	isNew := t.data != data
	t.data = data
	t.stderr.reset()
	t.say(t.limit, func(w *wire) {
		if isNew {
			point := make([]float64, d)
			w.writeMatrix("data", n, d, func(i int) []float64 { return data.Point(point[:0], i) })
		}
		for _, p := range params {
			w.writeLine("set", p.Name, p.Value)
		}
		w.writeLine("trial", k)
	})
	err := t.await(ctx, t.pool.patience.silence)
	switch {
	case errors.Is(err, errLate):
		return t.fail(fmt.Errorf(`no "ready" within %v: %w`, t.pool.patience.silence, context.DeadlineExceeded))
	case err != nil:
		return t.fail(err)
	case t.heard.verb != "ready":
		return t.fail(strayError(t.heard.line, `"ready"`))
	}
	return nil
}

// Run returns as soon as no later answer could count, and leaves it to end,
// which is off the clock, to tell the program.
func (t *trial) Run(p *algorithms.Problem) error {
	t.sayRun(p)
	for {
		finished, err := t.takeTurn(p)
		if err != nil {
			return t.fail(err)
		}
		if finished {
			return nil
		}
	}
}

func (t *trial) sayRun(p *algorithms.Problem) {
	seed := p.Rand().IntN(math.MaxInt32) // R takes no more
	passes, seconds := p.Remaining()
	words := []any{"run", seed, passes, seconds}
	if t.pool.declared.knowsObjectives {
		words = append(words, p.Objective())
	}
	t.running = true
	t.say(t.limit, func(w *wire) { w.writeLine(words...) })
}

// takeTurn waits for one message and answers it.
func (t *trial) takeTurn(p *algorithms.Problem) (finished bool, err error) {
	err = t.await(p.Context(), t.timeToWait(p))
	if err != nil && !errors.Is(err, errLate) {
		return true, err
	}
	_, seconds := p.Remaining()
	switch {
	case seconds == 0 && !t.answered:
		return true, fmt.Errorf("no answer within the time budget: %w", context.DeadlineExceeded)
	case seconds == 0:
		return true, nil
	case err != nil:
		return true, t.latenessError()
	case t.heard.verb != "done":
		return t.answer(p)
	}
	t.running = false
	if !t.answered {
		return true, fmt.Errorf(`%w: it said "done" before it proposed centres or labels`, algorithms.ErrInvalid)
	}
	return true, nil
}

func (t *trial) answer(p *algorithms.Problem) (finished bool, err error) {
	var objective algorithms.Objective
	if t.pool.declared.knowsObjectives && p.Objective().Known() {
		objective = p.Objective()
	}
	wasDone := p.Done()
	reply, err := respond(p, t.heard, objective)
	if err != nil {
		return true, err
	}
	t.answered = t.answered || t.heard.proposes()
	if t.heard.carriesAnswer() && !wasDone && p.Done() {
		return true, nil // the answer reached the trial's target
	}
	verb := "ok"
	if p.Done() {
		verb = "stop"
		if t.overdue.IsZero() {
			t.overdue = time.Now().Add(t.pool.patience.finish)
		}
	}
	passes, seconds := p.Remaining()
	t.reply(verb, reply, passes, seconds)
	return false, nil
}

func (t *trial) reply(verb string, m matrix, passes, seconds float64) {
	t.say(t.limit, func(w *wire) { w.writeMatrix(verb, m.rows, m.cols, m.row, passes, seconds) })
}

// timeToWait is how long the program has for its turn. In a trial with no limit
// of time, a long silence counts as a hang, which would hold up the study for ever.
func (t *trial) timeToWait(p *algorithms.Problem) time.Duration {
	_, seconds := p.Remaining()
	_, hasDeadline := p.Context().Deadline()
	wait := t.pool.patience.silence
	switch {
	case seconds < forever.Seconds():
		wait = time.Duration(math.Ceil(seconds * float64(time.Second)))
	case hasDeadline || p.Timeout() > 0:
		wait = forever
	}
	if !t.overdue.IsZero() {
		wait = min(wait, time.Until(t.overdue))
	}
	return wait
}

func (t *trial) latenessError() error {
	if !t.overdue.IsZero() {
		return fmt.Errorf(`no "done" within %v of "stop": %w`, t.pool.patience.finish, context.DeadlineExceeded)
	}
	return fmt.Errorf("no message for %v; to wait longer, give a timeout: %w",
		t.pool.patience.silence, context.DeadlineExceeded)
}

// end stops the program's run, and keeps the process if it takes that well.
func (t *trial) end(ctx context.Context) {
	if t.dead {
		return
	}
	if t.windDown(ctx) {
		t.pool.put(t.process)
	} else {
		t.process.end(0)
	}
}

// windDown refuses every request, and reports whether the program then said done in time.
func (t *trial) windDown(ctx context.Context) bool {
	deadline := time.Now().Add(t.pool.patience.windDown)
	for t.running {
		if t.waiting {
			err := t.await(ctx, time.Until(deadline))
			if err != nil {
				return false
			}
		}
		t.running = t.heard.verb != "done"
		if t.running {
			t.reply("stop", refusal(t.heard), 0, 0)
		}
	}
	return true
}

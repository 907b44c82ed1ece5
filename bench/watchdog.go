package bench

import (
	"fmt"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
)

// A watchdog gives up on a method that overruns its timeout without ever looking
// at its context. A nil watchdog never does.
type watchdog struct {
	timer *time.Timer
	// left is the time that the timer had when it was last started, at since.
	left   time.Duration
	since  time.Time
	paused bool
}

// watch returns what search does, unless that takes longer than the timeout and
// a grace period. The goroutine of such a search lives on until the process ends.
func watch[T any](timeout time.Duration, search func(*watchdog) (T, error)) (T, error) {
	if timeout == 0 {
		return search(nil)
	}
	w := &watchdog{left: timeout + gracePeriod, since: time.Now()}
	w.timer = time.NewTimer(w.left)
	done := make(chan outcome[T], 1)
	go func() {
		var o outcome[T]
		defer func() { done <- o }()
		defer catchPanic(&o.err)
		o.value, o.err = search(w)
	}()
	select {
	case o := <-done:
		return o.value, o.err
	case <-w.timer.C:
		var none T
		return none, algorithms.ErrTimeout
	}
}

// pause stops the watch while the harness does work of its own.
func (w *watchdog) pause() {
	if w != nil {
		w.paused = w.timer.Stop()
		w.left -= time.Since(w.since)
	}
}

func (w *watchdog) resume() {
	if w != nil && w.paused {
		w.since = time.Now()
		w.timer.Reset(w.left)
	}
}

// catchPanic, if deferred, turns a panic into an error.
func catchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: %v", algorithms.ErrPanic, cause)
	}
}

package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

// Slurm warns a task 15 seconds before its time limit, or up to a minute sooner, since it looks only now and then.
// SIGHUP serves as the warning because every system that we compile for has it.
const (
	warningOption = "--signal=B:HUP@15"
	warningSignal = syscall.SIGHUP
)

// A TimeLimit stops a task that is about to run out of time, so that it can be requeued.
type TimeLimit struct {
	warned  chan os.Signal
	stop    context.CancelFunc
	reached bool
}

// WatchTimeLimit returns a context for the task's work. Call Close when the work has ended.
func WatchTimeLimit(ctx context.Context) (context.Context, *TimeLimit) {
	ctx, stop := context.WithCancel(ctx)
	limit := &TimeLimit{warned: make(chan os.Signal, 1), stop: stop}
	signal.Notify(limit.warned, warningSignal)
	return ctx, limit
}

// Progress must often be told how many trials this run has done. After Slurm's warning it ends the context,
// but only if a trial has been finished: a task whose trials do not fit the limit would be requeued for ever.
func (l *TimeLimit) Progress(done, total int) {
	if len(l.warned) > 0 && done > 0 && done < total {
		l.reached = true
		l.stop()
	}
}

// Reached reports whether the work was stopped for the time limit.
func (l *TimeLimit) Reached() bool { return l.reached }

// Close releases the context. A late warning is still caught, and does nothing.
func (l *TimeLimit) Close() { l.stop() }

// Requeue puts the running task back in the queue. Slurm then ends this process.
func Requeue(ctx context.Context) error {
	array, task := os.Getenv("SLURM_ARRAY_JOB_ID"), os.Getenv("SLURM_ARRAY_TASK_ID")
	if array == "" || task == "" {
		return errors.New("this is not a task of a Slurm job array")
	}
	// SLURM_JOB_ID will not do: for the last task it is the id of the whole array.
	_, err := call(ctx, "", "scontrol", "requeue", array+"_"+task)
	if err != nil {
		return fmt.Errorf("%w; submit the study again to finish it", err)
	}
	return nil
}

package bench

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// gracePeriod is how long a method gets to notice that it must stop.
	gracePeriod = 300 * time.Millisecond
	// progressInterval is the time between calls to RunOptions.Progress.
	progressInterval = 100 * time.Millisecond
)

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
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= n {
					return
				}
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

package external

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
)

// patience is how long a program gets where no budget applies.
type patience struct {
	start    time.Duration // to make its declarations
	silence  time.Duration // to take its turn, if the trial has no limit of time
	finish   time.Duration // to say done once its passes are spent
	windDown time.Duration // to say done after its trial, before it is replaced
}

// A pool holds the processes of one command that are between trials.
type pool struct {
	command  command
	patience patience
	// These are the first process's, and every other must match them.
	declared    *declarations
	fingerprint *fingerprint

	mu     sync.Mutex
	idle   []*process
	closed bool
}

// newPool starts the first process.
func newPool(ctx context.Context, c command) (*pool, error) {
	p := &pool{command: c, patience: patience{
		start:    time.Minute,
		silence:  30 * time.Minute,
		finish:   10 * time.Second,
		windDown: 2 * time.Second,
	}}
	first, err := p.start(ctx)
	if err != nil {
		return nil, err
	}
	p.put(first)
	return p, nil
}

func (p *pool) start(ctx context.Context) (*process, error) {
	process, err := startProcess(p.command)
	if err != nil {
		return nil, err
	}
	declared, err := process.declarations(ctx, p.patience.start)
	if err != nil {
		return nil, process.fail(err)
	}
	found, err := fingerprintOf(p.command, declared)
	if err != nil {
		return nil, process.fail(err)
	}
	if p.fingerprint == nil {
		p.declared, p.fingerprint = declared, found
	}
	if found.value != p.fingerprint.value {
		return nil, process.fail(p.fingerprint.changeError(found))
	}
	return process, nil
}

// take returns an idle process, or else a new one.
func (p *pool) take(ctx context.Context, data *algorithms.Data) (taken *process, reused bool, err error) {
	if idle := p.takeIdle(data); idle != nil {
		return idle, true, nil
	}
	taken, err = p.start(ctx)
	return taken, false, err
}

// takeIdle prefers a process that has the data already.
func (p *pool) takeIdle(data *algorithms.Data) *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	i := max(0, slices.IndexFunc(p.idle, func(idle *process) bool { return idle.data == data }))
	taken := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	return taken
}

func (p *pool) put(process *process) {
	p.mu.Lock()
	closed := p.closed
	if !closed {
		p.idle = append(p.idle, process)
	}
	p.mu.Unlock()
	if closed {
		process.close()
	}
}

func (p *pool) close() {
	p.mu.Lock()
	idle := p.idle
	p.idle, p.closed = nil, true
	p.mu.Unlock()
	var closing sync.WaitGroup
	for _, process := range idle {
		closing.Go(process.close)
	}
	closing.Wait()
}

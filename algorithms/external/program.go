package external

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/param"
)

// A Program is a command that serves as an algorithm. Methods parsed from it
// share its processes, whatever their parameters.
type Program struct {
	pool     *pool
	info     algorithms.Info
	settings any
}

// Open starts a command in dir, or in the current folder if dir is empty, and
// reads its greeting. The first word is looked up on PATH unless it holds a
// slash. Close the program after use.
//
// The algorithm's revision is a hash of the greeting and of the contents of the
// executable, of each argument that names a file or folder, and of the sources
// that the program declares. So stored trials are not reused after an edit.
func Open(ctx context.Context, name string, command []string, dir string) (*Program, error) {
	p, err := open(ctx, name, command, dir)
	if err != nil {
		return nil, fmt.Errorf("program %s: %w", name, err)
	}
	return p, nil
}

func open(ctx context.Context, name string, words []string, dir string) (*Program, error) {
	c, err := resolve(words, dir)
	if err != nil {
		return nil, err
	}
	pool := &pool{command: c, patience: patience{
		greeting: time.Minute, silence: 30 * time.Minute, finish: 10 * time.Second, windDown: 2 * time.Second,
	}}
	first, hello, revision, err := pool.start(ctx)
	if err != nil {
		return nil, err
	}
	pool.revision, pool.idle = revision, []*process{first}
	info := hello.info
	info.Name, info.Revision = name, revision
	return &Program{pool, info, hello.settings}, nil
}

// A command has an absolute path and folder.
type command struct {
	path, dir string
	args      []string
}

func resolve(words []string, dir string) (c command, err error) {
	if len(words) == 0 {
		return c, errors.New("the command is empty")
	}
	if c.dir, err = filepath.Abs(dir); err != nil {
		return c, err
	}
	if c.path, c.args = words[0], slices.Clone(words[1:]); filepath.Base(c.path) != c.path {
		c.path = c.locate(c.path)
	}
	if c.path, err = exec.LookPath(c.path); err != nil {
		return c, fmt.Errorf("%w; begin with an interpreter on PATH or the path of an executable, each argument a word of its own", err)
	}
	if ext := strings.ToLower(filepath.Ext(c.path)); ext == ".bat" || ext == ".cmd" {
		return c, fmt.Errorf("%s would be run by a shell; name the interpreter itself", c.path)
	}
	return c, nil
}

func (c command) locate(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.dir, path)
}

// Info is what the program declared.
func (p *Program) Info() algorithms.Info { return p.info }

// Settings returns the declared parameters, as a struct with tagged fields.
func (p *Program) Settings() any { return p.settings }

// With returns the program with other values of its Settings.
func (p *Program) With(settings any) algorithms.Algorithm { return &Program{p.pool, p.info, settings} }

// Prepare takes a process for one trial, and gives it the data and parameters.
func (p *Program) Prepare(ctx context.Context, data *algorithms.Data, k int) (ready algorithms.Algorithm, release func(), err error) {
	params := param.List(p.settings)
	for _, setting := range params {
		if strings.ContainsAny(setting.Value, "\r\n") {
			return nil, nil, fmt.Errorf("the value of %s must be one line", setting.Name)
		}
	}
	for {
		process, reused, err := p.pool.take(ctx, data)
		if err != nil {
			return nil, nil, err
		}
		t := &trial{process: process, info: p.info, pool: p.pool}
		// What a process did after its last trial is not this trial's fault.
		if err = t.begin(ctx, data, k, params); err == nil {
			return t, func() { t.end(ctx) }, nil
		} else if !reused || ctx.Err() != nil {
			return nil, nil, err
		}
	}
}

// Run is never called by algorithms.Solve, which runs what Prepare returns.
func (p *Program) Run(*algorithms.Problem) error {
	return errors.New("a program runs only through the algorithm that its Prepare returns")
}

// Close ends the processes that are between trials; one in a trial ends with
// that trial's context, or else when the trial does. It may be called again.
func (p *Program) Close() error {
	p.pool.close()
	return nil
}

// patience is how long a program gets where no budget applies.
type patience struct {
	greeting time.Duration // to start
	silence  time.Duration // to take its turn, if the trial has no limit of time
	finish   time.Duration // to say done once its passes are spent
	windDown time.Duration // to say done after its trial, before it is replaced
}

// A pool holds the processes of one command that are between trials.
type pool struct {
	command  command
	patience patience
	revision int

	mu     sync.Mutex
	idle   []*process
	closed bool
}

func (p *pool) start(ctx context.Context) (*process, greeting, int, error) {
	process, err := startProcess(p.command)
	if err != nil {
		return nil, greeting{}, 0, err
	}
	hello, err := process.greet(ctx, p.patience.greeting)
	if err != nil {
		return nil, greeting{}, 0, process.fail(err)
	}
	revision, err := revisionOf(p.command, hello)
	if err != nil {
		return nil, greeting{}, 0, process.fail(err)
	}
	return process, hello, revision, nil
}

// take prefers a process that has the data already.
func (p *pool) take(ctx context.Context, data *algorithms.Data) (taken *process, reused bool, err error) {
	p.mu.Lock()
	if len(p.idle) > 0 {
		i := max(0, slices.IndexFunc(p.idle, func(idle *process) bool { return idle.data == data }))
		taken = p.idle[i]
		p.idle = slices.Delete(p.idle, i, i+1)
	}
	p.mu.Unlock()
	if taken != nil {
		return taken, true, nil
	}
	taken, _, revision, err := p.start(ctx)
	if err == nil && revision != p.revision {
		return nil, false, taken.fail(errors.New("the program's files or greeting changed during the run; start the run again"))
	}
	return taken, false, err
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

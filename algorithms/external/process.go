package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/external/internal/tether"
)

// How long a process gets to exit by itself.
const (
	exitTime  = 300 * time.Millisecond // once we have closed its input
	crashTime = 2 * time.Second        // once it has closed its output
)

const forever = 100 * 365 * 24 * time.Hour

var errLate = errors.New("late")

// A process is one running copy of a program. One trial uses it at a time.
type process struct {
	*tether.Process
	stdin, stdout *os.File
	stderr        tail
	data          *algorithms.Data // that it was last sent
	dead          bool

	// A goroutine does the talking, so that a trial can leave while the program
	// computes, on systems whose pipes have no deadlines too.
	jobs    chan func(*wire) error
	results chan error
	alarm   *time.Timer
	waiting bool    // for a job's result
	heard   message // by the last job
}

func startProcess(c command) (*process, error) {
	theirStdin, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirStdin.Close()
	stdout, theirStdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close())
	}
	defer theirStdout.Close()

	p := &process{
		stdin:   stdin,
		stdout:  stdout,
		jobs:    make(chan func(*wire) error, 1),
		results: make(chan error, 1),
		alarm:   time.NewTimer(forever),
	}
	cmd := exec.Command(c.path, c.args...) //nolint:gosec,noctx // it is the user's command, and outlives any one trial
	cmd.Dir = c.dir
	cmd.Stdin, cmd.Stdout, cmd.Stderr = theirStdin, theirStdout, &p.stderr
	cmd.WaitDelay = exitTime
	cmd.Env = withOneThread(cmd.Environ())
	p.Process, err = tether.Start(cmd)
	if err != nil {
		return nil, errors.Join(err, stdin.Close(), stdout.Close())
	}
	go func() {
		w := newWire(stdout, stdin)
		for job := range p.jobs {
			p.results <- job(w)
		}
	}()
	return p, nil
}

// withOneThread gives a trial one core, like those of the built-in methods.
func withOneThread(environment []string) []string {
	for _, library := range []string{"OMP", "OPENBLAS", "MKL", "BLIS", "NUMBA", "JULIA"} {
		environment = append(environment, library+"_NUM_THREADS=1")
	}
	return append(environment, "VECLIB_MAXIMUM_THREADS=1")
}

// declarations takes the program's first turn.
func (p *process) declarations(ctx context.Context, limit time.Duration) (*declarations, error) {
	var declared *declarations
	p.jobs <- func(w *wire) (err error) {
		declared, err = readDeclarations(w)
		return err
	}
	err := p.await(ctx, limit)
	if errors.Is(err, errLate) {
		return nil, fmt.Errorf(`it did not start within %v; it must write "swarmbench %d" and "ready", and flush: %w`,
			limit, Version, context.DeadlineExceeded)
	}
	if err != nil {
		return nil, err
	}
	return declared, nil
}

// say takes our turn. After await, heard is the program's answer, of at most limit numbers.
func (p *process) say(limit int, write func(*wire)) {
	p.waiting = true
	p.jobs <- func(w *wire) (err error) {
		write(w)
		_ = w.out.Flush() // a program that has stopped reading says why, or nothing
		p.heard, err = w.read(limit)
		return err
	}
}

// await may be called again after it has given up.
func (p *process) await(ctx context.Context, limit time.Duration) error {
	if limit <= 0 {
		return errLate
	}
	p.alarm.Reset(limit)
	select {
	case err := <-p.results:
		p.waiting = false
		return err
	case <-p.alarm.C:
		return errLate
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// fail kills the process, and adds to the error all that it left to go by.
func (p *process) fail(err error) error {
	if errors.Is(err, io.EOF) {
		status, byItself := p.end(crashTime)
		if byItself {
			err = fmt.Errorf("the program ended (%s)", status)
		} else {
			err = errors.New("the program closed its standard output")
		}
	}
	p.end(0)
	if last := p.stderr.String(); last != "" {
		return fmt.Errorf("%w; its last error lines:\n%s", err, last)
	}
	return err
}

// close lets the program see the end of its input, and tidy up.
func (p *process) close() {
	_ = p.stdin.Close()
	p.end(exitTime)
}

func (p *process) end(grace time.Duration) (status string, byItself bool) {
	select {
	case <-p.Ended():
		byItself = true
	case <-time.After(grace):
	}
	status = p.Kill()
	if !p.dead {
		p.dead = true
		close(p.jobs)
		_, _ = p.stdin.Close(), p.stdout.Close()
	}
	return status, byItself
}

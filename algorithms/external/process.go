package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/algorithms/external/internal/tether"
)

// How long a process gets to exit by itself.
const (
	exitTime  = 300 * time.Millisecond // once we have closed its input
	crashTime = 2 * time.Second        // once it has closed its output
)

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

	p := &process{stdin: stdin, stdout: stdout, jobs: make(chan func(*wire) error, 1), results: make(chan error, 1)}
	cmd := exec.Command(c.path, c.args...) //nolint:gosec,noctx // it is the user's command, and outlives any one trial
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = c.dir, theirStdin, theirStdout, &p.stderr, exitTime
	// A trial gets one core, like those of the built-in methods.
	cmd.Env = cmd.Environ()
	for _, library := range []string{"OMP", "OPENBLAS", "MKL", "BLIS", "NUMBA", "JULIA"} {
		cmd.Env = append(cmd.Env, library+"_NUM_THREADS=1")
	}
	cmd.Env = append(cmd.Env, "VECLIB_MAXIMUM_THREADS=1")
	if p.Process, err = tether.Start(cmd); err != nil {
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

func (p *process) greet(ctx context.Context, limit time.Duration) (greeting, error) {
	var hello greeting
	p.jobs <- func(w *wire) (err error) {
		hello, err = readGreeting(w)
		return err
	}
	if err := p.await(ctx, time.After(limit)); errors.Is(err, errLate) {
		return greeting{}, fmt.Errorf(`no greeting within %v; it must write "swarmbench %d" and "ready", and flush: %w`, limit, Version, context.DeadlineExceeded)
	} else if err != nil {
		return greeting{}, err
	}
	return hello, nil
}

// say takes our turn. After await, heard is the program's answer.
func (p *process) say(write func(*wire), limit int) {
	p.waiting = true
	p.jobs <- func(w *wire) (err error) {
		write(w)
		_ = w.out.Flush() // a program that has stopped reading says why, or nothing
		p.heard, err = w.read(limit)
		return err
	}
}

// await may be called again after it has given up.
func (p *process) await(ctx context.Context, late <-chan time.Time) error {
	select {
	case err := <-p.results:
		p.waiting = false
		return err
	case <-late:
		return errLate
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// fail kills the process, and adds to the error all that it left to go by.
func (p *process) fail(err error) error {
	if errors.Is(err, io.EOF) {
		if status, byItself := p.end(crashTime); byItself {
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

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	last []byte
}

func (t *tail) Write(b []byte) (int, error) {
	const mostBytes = 2000
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = append(t.last, b[max(0, len(b)-mostBytes):]...)
	t.last = t.last[max(0, len(t.last)-mostBytes):]
	return len(b), nil
}

func (t *tail) reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = nil
}

// String drops control characters, since the lines end up on terminals.
func (t *tail) String() string {
	const mostLines = 12
	t.mu.Lock()
	defer t.mu.Unlock()
	text := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, string(t.last))
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-mostLines):], "\n")
}

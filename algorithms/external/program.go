package external

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/internal/param"
)

// A Program is a command that serves as a method. Methods parsed from it share
// its processes, whatever their parameters.
type Program struct {
	pool     *pool
	info     algorithms.Info
	settings any
}

// An Option changes how [Open] treats a command.
type Option func(*command)

// Ignore names files or folders that the caller writes, such as the folder of
// results. They do not count as part of the program, even if its arguments name them.
func Ignore(paths ...string) Option {
	return func(c *command) {
		for _, path := range paths {
			absolute, err := filepath.Abs(path)
			if err == nil && path != "" {
				c.outputs = append(c.outputs, absolute)
			}
		}
	}
}

// Open starts a command in dir, or in the current folder if dir is empty, and
// reads its declarations. The first word is looked up on PATH unless it holds a
// slash. Close the program after use.
//
// The program's Revision is its fingerprint: a hash of the declarations and of the
// contents of the executable, of each argument that names a file or folder, and of
// the sources that it declares. So stored trials are not reused after an edit.
func Open(ctx context.Context, name string, command []string, dir string, options ...Option) (*Program, error) {
	c, err := resolve(command, dir)
	if err != nil {
		return nil, fmt.Errorf("program %s: %w", name, err)
	}
	for _, option := range options {
		option(&c)
	}
	pool, err := newPool(ctx, c)
	if err != nil {
		return nil, fmt.Errorf("program %s: %w", name, err)
	}
	info := pool.declared.info
	info.Name = name
	info.Revision = pool.fingerprint.value
	return &Program{pool: pool, info: info, settings: pool.declared.settings}, nil
}

// Info is what the program declared.
func (p *Program) Info() algorithms.Info { return p.info }

// Files returns the absolute paths of the files that the program's fingerprint
// covers. The executable is among them only if it is a script of the user's.
func (p *Program) Files() []string {
	files := slices.Sorted(maps.Keys(p.pool.fingerprint.files))
	c := p.pool.command
	if !c.onPath && isScript(c.path) {
		return files
	}
	return slices.DeleteFunc(files, func(path string) bool { return path == c.path })
}

// Digest returns the SHA-256, in hexadecimal, that one of its Files had when the program was opened.
func (p *Program) Digest(path string) string { return p.pool.fingerprint.files[path] }

func isScript(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var start [2]byte
	_, err = file.Read(start[:])
	return err == nil && string(start[:]) == "#!"
}

// Settings returns the declared parameters, as a struct with tagged fields.
func (p *Program) Settings() any { return p.settings }

// With returns the program with other values of its Settings.
func (p *Program) With(settings any) algorithms.Algorithm {
	return &Program{pool: p.pool, info: p.info, settings: settings}
}

// Prepare takes a process for one trial, and gives it the data and parameters.
func (p *Program) Prepare(
	ctx context.Context, data *algorithms.Data, k int,
) (ready algorithms.Algorithm, release func(), err error) {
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
		err = t.begin(ctx, data, k, params)
		if err == nil {
			return t, func() { t.end(ctx) }, nil
		}
		// What a process did after its last trial is not this trial's fault, so another is tried.
		if !reused || ctx.Err() != nil {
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

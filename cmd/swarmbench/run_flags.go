package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench/algorithms"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/study"
)

// studyFlags choose a study and change it, for run and submit.
//
//nolint:lll // a struct tag cannot be wrapped
type studyFlags struct {
	Study     string   `arg:"" optional:"" help:"A built-in study (see \"list studies\"), a TOML file, or a folder of results to finish or extend. The default is \"default\"."`
	Alg       []string `placeholder:"A,B" help:"The methods, with any options: pso-km:swarm=20. A range makes a grid: c1=0..2/0.5."`
	Data      []string `placeholder:"X,Y" help:"The data sets or files, with any options: plants.csv:k=4:scale=zscore."`
	Objective []string `placeholder:"O" help:"What the contest minimises: sse, distance, khm:p=3, fcm or quantization. Several make a contest each."`
	Runs      *int     `placeholder:"N" help:"Runs of each method on each data set."`
	Seed      *uint64  `placeholder:"S" help:"The seed from which each trial's derives."`
	Budget    *budget  `placeholder:"PASSES|own" help:"Passes (function evaluations) for each trial, or each method's own stopping rule."`
	Time      *span    `placeholder:"2s" help:"Time for each trial, in place of passes unless --budget is given too."`
	UntilHit  *bool    `help:"Also end a trial once it has the best-known value for good."`
	Timeout   *span    `placeholder:"10m" help:"Fail a trial whose search has not ended by then."`

	Measure    *string  `placeholder:"M" help:"The measure that the report leads with, if not the cost."`
	Measures   []string `placeholder:"M,N" help:"Slow measures to score too, such as dunn. Stored trials get them with no new search."`
	Silhouette *bool    `help:"The same as --measures silhouette."`
	KHMPower   *float64 `name:"khm-p" placeholder:"P" help:"The p at which every answer is scored by the KHM objective."`
	Control    *string  `placeholder:"A" help:"Compare the other methods only with this one."`
	Rename     []string `placeholder:"FROM=TO" help:"Names for print, of methods or data sets: pso-km=PSO-KM."`
	programFlags
	Out           string `short:"o" placeholder:"DIR" help:"The folder for the results (default: results/STUDY)."`
	AllowPrograms bool   `help:"When STUDY is a folder, start the external programs that it names."`
}

// A budget is a number of passes, or 0 for "own".
type budget int

func (b *budget) UnmarshalText(text []byte) error {
	passes, err := study.ParseBudget(string(text))
	*b = budget(passes)
	return err
}

func (b *budget) String() string {
	if *b == 0 {
		return "own"
	}
	return strconv.Itoa(int(*b))
}

// A span is a positive length of time.
type span time.Duration

func (s *span) UnmarshalText(text []byte) error {
	d, err := study.ParseTime(string(text))
	if err != nil && strings.Contains(string(text), ":") {
		err = fmt.Errorf("%w; the limit of a Slurm job is --time-limit", err)
	}
	*s = span(d)
	return err
}

func (s *span) String() string { return time.Duration(*s).String() }

// check refuses flags that are wrong whatever the study.
func (f *studyFlags) check() error {
	if f.Runs != nil && *f.Runs < 1 {
		return usageErrorf("--runs is %d; give 1 or more", *f.Runs)
	}
	if f.Budget != nil && *f.Budget == 0 && f.Time != nil {
		return usageError{study.ErrOwnRuleWithTime}
	}
	if f.KHMPower != nil {
		if _, err := algorithms.ParseObjective(fmt.Sprint("khm:p=", *f.KHMPower)); err != nil {
			return usageErrorf("--khm-p: %w", err)
		}
	}
	for _, spec := range f.Objective {
		specs, _, err := study.Entry{Spec: spec}.Expand()
		if err == nil {
			_, err = algorithms.ParseObjective(specs[0])
		}
		if err != nil {
			return usageErrorf("--objective: %w", err)
		}
	}
	return nil
}

// overrides returns the changes that the flags make to a study.
func (f *studyFlags) overrides() (study.Overrides, error) {
	programs, programsErr := f.programs()
	names, namesErr := parseRenaming(f.Rename)
	return study.Overrides{
		Algorithms: f.Alg, Data: f.Data, Objectives: f.Objective, Runs: f.Runs, Seed: f.Seed,
		Passes: (*int)(f.Budget), Time: (*time.Duration)(f.Time),
		UntilHit: f.UntilHit, Timeout: (*time.Duration)(f.Timeout),
		Measure: f.Measure, Measures: f.Measures, Silhouette: f.Silhouette, KHMPower: f.KHMPower,
		Control: f.Control, Rename: names, Programs: programs,
	}, cmp.Or(f.check(), programsErr, namesErr)
}

func parseRenaming(pairs []string) (map[string]string, error) {
	names, err := study.ParseNames(pairs)
	if err != nil {
		return nil, usageErrorf("--rename: %w", err)
	}
	return names, nil
}

// load returns the study with the flags applied.
func (f *studyFlags) load(c *console) (*study.Study, error) {
	o, err := f.overrides()
	if err != nil {
		return nil, err
	}
	s, err := study.Load(f.studyName(c))
	if err != nil {
		return nil, err
	}
	s = s.With(o)
	s.Command = []string{"swarmbench", "run"}
	if f.Study != "" {
		s.Command = append(s.Command, f.Study)
	}
	s.Command = append(s.Command, f.changes()...)
	return s, nil
}

// studyName returns the study that is named, or else the usual one for the task
// of the methods.
func (f *studyFlags) studyName(c *console) string {
	if f.Study != "" || len(f.Alg) == 0 {
		return cmp.Or(f.Study, study.Default)
	}
	tasks := bench.TasksOf(f.Alg...)
	for _, other := range tasks[1:] {
		c.noticef("This is a study of %s. For the %s method of that name: swarmbench run %[2]s --alg %s",
			tasks[0], other, shellquote.Join(kong.JoinEscaped(f.Alg, ',')))
	}
	if tasks[0] == study.Clustering {
		return study.Default
	}
	return tasks[0] // each other task has a built-in study of its name
}

// changes returns the flags that change the study, in one spelling and order.
func (f *studyFlags) changes() []string {
	words := appendList(nil, "--alg", f.Alg)
	words = appendList(words, "--data", f.Data)
	words = appendList(words, "--objective", f.Objective)
	words = appendFlag(words, "--runs", f.Runs)
	words = appendFlag(words, "--seed", f.Seed)
	words = appendFlag(words, "--budget", f.Budget)
	words = appendFlag(words, "--time", f.Time)
	words = appendFlag(words, "--until-hit", f.UntilHit)
	words = appendFlag(words, "--timeout", f.Timeout)
	words = appendFlag(words, "--measure", f.Measure)
	words = appendList(words, "--measures", f.Measures)
	words = appendFlag(words, "--khm-p", f.KHMPower)
	words = appendFlag(words, "--silhouette", f.Silhouette)
	words = appendFlag(words, "--control", f.Control)
	words = appendList(words, "--rename", f.Rename)
	for _, program := range f.Program {
		words = append(words, "--program", program)
	}
	return words
}

// extension returns what the flags add to a stored study. It refuses those that
// would change what the study has.
func (f *studyFlags) extension() (bench.Extension, error) {
	others := *f
	others.Alg, others.Program, others.Runs = nil, nil, nil
	others.Measures, others.Silhouette, others.Rename = nil, nil, nil
	if changes := others.changes(); len(changes) > 0 {
		return bench.Extension{}, usageErrorf(
			"%s cannot change the study stored in %s; name the study itself, with --out %[2]s", changes[0], f.Study)
	}
	o, err := f.overrides()
	e := bench.Extension{Algorithms: o.Algorithms, Programs: o.Programs, Measures: o.Measures, Rename: o.Rename}
	if f.Runs != nil {
		e.Runs = *f.Runs
	}
	if f.Silhouette != nil && *f.Silhouette {
		e.Measures = append(e.Measures, "silhouette")
	}
	return e, err
}

func appendList(words []string, flag string, items []string) []string {
	if len(items) == 0 {
		return words
	}
	return append(words, flag, kong.JoinEscaped(items, ','))
}

func appendFlag[T any](words []string, flag string, value *T) []string {
	if value == nil {
		return words
	}
	switch v := any(value).(type) {
	case *bool:
		if !*v {
			flag += "=false"
		}
		return append(words, flag)
	case fmt.Stringer:
		return append(words, flag, v.String())
	}
	return append(words, flag, fmt.Sprint(*value))
}

// programFlags name external methods.
//
//nolint:lll // a struct tag cannot be wrapped
type programFlags struct {
	Program []string `sep:"none" placeholder:"NAME=COMMAND" help:"Make a command a method that --alg can name: 'mine=python3 mine.py'. No shell is involved."`
}

func (f *programFlags) programs() ([]study.Program, error) {
	var programs []study.Program
	for _, text := range f.Program {
		name, command, _ := strings.Cut(text, "=")
		if runtime.GOOS == "windows" { // where a backslash is part of a path
			command = strings.ReplaceAll(command, `\`, "/")
		}
		args, err := shellquote.Split(command)
		if err == nil && (len(args) == 0 || strings.TrimSpace(name) == "") {
			err = errors.New("it needs a name and a command")
		}
		if err != nil {
			return nil, usageErrorf("--program %q: %w; write it as 'mine=python3 mine.py'", text, err)
		}
		programs = append(programs, study.Program{Name: strings.TrimSpace(name), Args: args})
	}
	return programs, nil
}

// workerFlags say how many trials run at once.
//
//nolint:lll // a struct tag cannot be wrapped
type workerFlags struct {
	Workers workerCount `placeholder:"N" help:"Trials to run at once (default: one for each processor). It changes no result, unless trials are limited by time."`
}

// A workerCount is 0 only if the flag is absent.
type workerCount int

func (w *workerCount) UnmarshalText(text []byte) error {
	const most = 4096
	n, err := strconv.Atoi(string(text))
	if err != nil || n < 1 || n > most {
		return fmt.Errorf("%q is not a number of workers; give one from 1 to %d", text, most)
	}
	*w = workerCount(n)
	return nil
}

func (f *workerFlags) workers() int { return int(f.Workers) }

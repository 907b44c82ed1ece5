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

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/study"
)

// studyFlags choose a study and change it, for run and submit.
type studyFlags struct {
	Study      string   `arg:"" optional:"" help:"A built-in study (see \"list studies\"), a TOML file, or a folder of results to finish. The default is \"default\"."`
	Alg        []string `placeholder:"A,B" help:"The algorithms, with any options: pso-km:swarm=20. A range makes a grid: c1=0..2/0.5."`
	Data       []string `placeholder:"X,Y" help:"The data sets or files, with any options: plants.csv:k=4:scale=zscore."`
	Runs       *int     `placeholder:"N" help:"Runs of each algorithm on each data set."`
	Seed       *uint64  `placeholder:"S" help:"The seed from which each trial's derives."`
	Budget     *budget  `placeholder:"PASSES|own" help:"Passes for each trial, or each method's own stopping rule."`
	Time       *span    `placeholder:"2s" help:"Time for each trial, in place of passes unless --budget is given too."`
	UntilHit   *bool    `help:"Also end a trial when it reaches the best-known value."`
	Timeout    *span    `placeholder:"10m" help:"Fail a trial that has not ended by then."`
	KHMPower   *float64 `name:"khm-p" placeholder:"P" help:"The p at which every answer is scored by the KHM objective."`
	Silhouette *bool    `help:"Also score the silhouette, which is slow."`
	Control    *string  `placeholder:"A" help:"Compare the other methods only with this one."`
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

// load returns the study with the flags applied.
func (f *studyFlags) load() (*study.Study, error) {
	name := cmp.Or(f.Study, study.Default)
	if f.Study == "" && len(f.Alg) > 0 && bench.TaskOf(f.Alg[0]) != study.Clustering {
		name = bench.TaskOf(f.Alg[0]) // each other task has a built-in study of its name
	}
	s, err := study.Load(name)
	if err != nil {
		return nil, err
	}
	programs, err := f.programs()
	if err != nil {
		return nil, err
	}
	if f.Runs != nil && *f.Runs < 1 {
		return nil, usageErrorf("--runs is %d; give 1 or more", *f.Runs)
	}
	if f.Budget != nil && *f.Budget == 0 && f.Time != nil {
		return nil, usageError{study.ErrOwnRuleWithTime}
	}
	if f.KHMPower != nil {
		if err := study.CheckKHMPower(*f.KHMPower); err != nil {
			return nil, usageErrorf("--khm-p: %w", err)
		}
	}
	s = s.With(study.Overrides{
		Algorithms: f.Alg, Data: f.Data, Runs: f.Runs, Seed: f.Seed,
		Passes: (*int)(f.Budget), Time: (*time.Duration)(f.Time), UntilHit: f.UntilHit, Timeout: (*time.Duration)(f.Timeout),
		KHMPower: f.KHMPower, Silhouette: f.Silhouette, Control: f.Control, Programs: programs,
	})
	s.Command = []string{"swarmbench", "run"}
	if f.Study != "" {
		s.Command = append(s.Command, f.Study)
	}
	s.Command = append(s.Command, f.changes()...)
	return s, nil
}

// changes returns the flags that change the study, in one spelling and order.
func (f *studyFlags) changes() []string {
	var words []string
	for _, list := range []struct {
		flag  string
		items []string
	}{{"--alg", f.Alg}, {"--data", f.Data}} {
		if len(list.items) > 0 {
			words = append(words, list.flag, kong.JoinEscaped(list.items, ','))
		}
	}
	words = appendFlag(words, "--runs", f.Runs)
	words = appendFlag(words, "--seed", f.Seed)
	words = appendFlag(words, "--budget", f.Budget)
	words = appendFlag(words, "--time", f.Time)
	words = appendFlag(words, "--until-hit", f.UntilHit)
	words = appendFlag(words, "--timeout", f.Timeout)
	words = appendFlag(words, "--khm-p", f.KHMPower)
	words = appendFlag(words, "--silhouette", f.Silhouette)
	words = appendFlag(words, "--control", f.Control)
	for _, program := range f.Program {
		words = append(words, "--program", program)
	}
	return words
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

// programFlags name external algorithms.
type programFlags struct {
	Program []string `sep:"none" placeholder:"NAME=COMMAND" help:"Make a command an algorithm that --alg can name: 'mine=python3 mine.py'. No shell is involved."`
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

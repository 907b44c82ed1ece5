package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"
	"github.com/swarmbench/swarmbench/internal/contest"
	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/race"
	"github.com/swarmbench/swarmbench/internal/table"
)

type tuneCmd struct {
	Alg       string   `arg:"" help:"The method. An option fixes a parameter, or gives the range to search."`
	Data      []string `required:"" placeholder:"X,Y" help:"The data sets or files to tune on."`
	Test      []string `placeholder:"X,Y" help:"Those to test on (default: the last third of --data is held out)."`
	Objective string   `placeholder:"O" help:"What to minimise (default: sse)."`
	Budget    *budget  `placeholder:"PASSES|own" help:"Passes for each trial, or the method's own stopping rule."`
	Time      *span    `placeholder:"2s" help:"Time for each trial, in place of passes unless --budget is given too."`
	Timeout   *span    `placeholder:"10m" help:"Fail a trial that has not ended by then."`
	Trials    int      `default:"1000" placeholder:"N" help:"Trials of the race (default: 1000)."`
	Runs      int      `default:"30" placeholder:"N" help:"Runs of the test on each instance (default: 30)."`
	Seed      uint64   `default:"1" placeholder:"S" help:"The seed of the race and of its trials."`
	programFlags
	workerFlags
	Out  string `short:"o" placeholder:"DIR" help:"The folder for the results (default: results/tune-ALG)."`
	JSON bool   `help:"Print the result as JSON."`
}

func (*tuneCmd) Help() string {
	return `Races settings of a method's parameters, prints the best for --alg, and tests it against the defaults ` +
		`on instances and seeds that the race never saw. The same command resumes a race that was stopped.

Examples:

    swarmbench tune pso --data iris,wine,glass
    swarmbench tune de --data iris,wine --test glass,cancer --objective distance --budget 10000
    swarmbench tune pso:inertia=0.4..0.9:swarm=10..100,log:c1=1.49 --data iris,wine,glass
    swarmbench tune mine:steps=1..20 --program 'mine=python3 mine.py' --data iris,wine,glass`
}

func (cmd *tuneCmd) Run(ctx context.Context, c *console) error {
	s, err := cmd.study()
	if err != nil {
		return err
	}
	dir := cmp.Or(cmd.Out, swarmbench.DefaultDir(s))
	err = store.CheckOwnership(dir)
	if err != nil {
		return err
	}
	plan, err := bench.NewPlan(ctx, s, bench.Environment{Stdin: c.stdin, Notify: c.notice, Output: dir})
	if err != nil {
		return err
	}
	if cmd.Out == "" {
		dir = folderBeside(dir, plan)
	}
	err = cmd.race(ctx, c, plan, dir)
	err = errors.Join(err, plan.Close())
	if err != nil {
		return err
	}
	outcome, err := swarmbench.ReportWith(dir, c.notice)
	if err != nil {
		return fmt.Errorf("the trials are saved in %s, but there is no report: %w", dir, err)
	}
	c.notices(firstFailures(outcome.Results))
	gain := contest.Gains(outcome.Results, 0)[0]
	if cmd.JSON {
		return writeTuningJSON(c.stdout, gain, outcome.Path)
	}
	text := outcome.Report.Summary() + "\n"
	if outcome.Path != "" {
		text += "Report: " + outcome.Path + "\n"
	}
	text += "Best: " + shellquote.Join("--alg", gain.Best()) + "\n"
	_, err = io.WriteString(c.stdout, table.Printable(text))
	return err
}

func (cmd *tuneCmd) race(ctx context.Context, c *console, plan *bench.Plan, dir string) error {
	bar := newProgress(c.stderr)
	start := time.Now()
	_, err := plan.Run(ctx, dir, bench.RunOptions{Workers: cmd.workers(), Progress: bar.update})
	bar.clear()
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("stopped with the finished trials saved in %s. To go on, run the same command again", dir)
	}
	if err == nil {
		c.noticef("Tuned and tested in %s.", roughly(time.Since(start).Seconds()))
	}
	return err
}

func (cmd *tuneCmd) study() (*study.Study, error) {
	err := race.CheckTrials(cmd.Trials)
	switch {
	case err != nil:
		return nil, usageError{err}
	case cmd.Runs < 1:
		return nil, usageErrorf("--runs is %d; give 1 or more", cmd.Runs)
	case cmd.Budget != nil && *cmd.Budget == 0 && cmd.Time != nil:
		return nil, usageError{study.ErrOwnRuleWithTime}
	}
	programs, err := cmd.programs()
	if err != nil {
		return nil, err
	}
	method, _ := param.Split(cmd.Alg)
	s, err := study.NewTuning("tune-"+filepath.Base(strings.ToLower(method)), cmd.Alg, cmd.Data, cmd.Test)
	if err != nil {
		return nil, usageError{err}
	}
	s.Tune.Trials = cmd.Trials
	s = s.With(study.Overrides{
		Runs: &cmd.Runs, Seed: &cmd.Seed, Programs: programs,
		Passes: (*int)(cmd.Budget), Time: (*time.Duration)(cmd.Time), Timeout: (*time.Duration)(cmd.Timeout),
	})
	if cmd.Objective != "" {
		s.Groups[0].Objectives = study.Entries(cmd.Objective)
	}
	s.Command = cmd.command()
	return s, nil
}

// command returns the command line that repeats the tuning, in one spelling and order.
func (cmd *tuneCmd) command() []string {
	words := []string{"swarmbench", "tune", cmd.Alg, "--data", kong.JoinEscaped(cmd.Data, ',')}
	if len(cmd.Test) > 0 {
		words = append(words, "--test", kong.JoinEscaped(cmd.Test, ','))
	}
	if cmd.Objective != "" {
		words = append(words, "--objective", cmd.Objective)
	}
	words = appendFlag(words, "--budget", cmd.Budget)
	words = appendFlag(words, "--time", cmd.Time)
	words = appendFlag(words, "--timeout", cmd.Timeout)
	words = appendFlag(words, "--trials", &cmd.Trials)
	words = appendFlag(words, "--runs", &cmd.Runs)
	words = appendFlag(words, "--seed", &cmd.Seed)
	for _, program := range cmd.Program {
		words = append(words, "--program", program)
	}
	return words
}

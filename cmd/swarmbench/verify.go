package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/table"
)

type verifyCmd struct {
	Dir           string `arg:"" help:"A folder of results."`
	Sample        int    `default:"50" placeholder:"N" help:"Replay this many trials, spread evenly (default: 50)."`
	All           bool   `help:"Replay every trial."`
	Seed          uint64 `default:"1" placeholder:"S" help:"Another seed picks another sample."`
	AllowPrograms bool   `help:"Start the external programs that the folder names. Only if you trust it."`
	workerFlags
}

func (*verifyCmd) Help() string {
	return `Runs stored trials again and compares everything but their seconds, bit for bit. It writes nothing.
It fails if a trial differs, if the data or a method has changed, or if no trial can be replayed.

Examples:

    swarmbench verify results/default
    swarmbench verify results/default --all`
}

func (cmd *verifyCmd) Run(ctx context.Context, c *console) error {
	if cmd.Sample < 1 {
		return usageErrorf("--sample is %d; give 1 or more, or --all", cmd.Sample)
	}
	err := cmd.verify(ctx, c, cmd.Dir)
	races := filepath.Join(cmd.Dir, store.TuningDir)
	_, absent := os.Stat(races)
	if err != nil || absent != nil {
		return err
	}
	fmt.Fprintln(c.stdout, "The trials of tuning:")
	return cmd.verify(ctx, c, races)
}

func (cmd *verifyCmd) verify(ctx context.Context, c *console, dir string) error {
	bar := newProgress(c.stderr)
	o := bench.VerifyOptions{Sample: cmd.Sample, Seed: cmd.Seed, Workers: cmd.workers(), Progress: bar.update}
	if cmd.All {
		o.Sample = 0
	}
	env := bench.Environment{Stdin: c.stdin, Notify: c.notice, TrustFolder: cmd.AllowPrograms}
	v, err := bench.Verify(ctx, dir, env, o)
	bar.clear()
	if err != nil {
		return err
	}

	printCount(c.stdout, v.Stored, "stored", nil)
	printCount(c.stdout, v.Replayed-len(v.Mismatches), "replayed, the same to the bit", nil)
	var mismatches []string
	for _, m := range v.Mismatches {
		mismatches = append(mismatches, fmt.Sprintf("run %d of %s differs in its %s", m.Run, m.Cell, m.Part))
	}
	printCount(c.stdout, len(mismatches), "replayed, different", mismatches)
	if v.Timed > 0 {
		printCount(c.stdout, v.Timed, "limited by time, which no replay can match", nil)
	}
	changed := false
	for _, obstacle := range v.Obstacles {
		fmt.Fprintln(c.stdout, "Not replayed:", table.Printable(obstacle.Error()))
		changed = changed || !errors.Is(obstacle, bench.ErrUntrusted)
	}

	switch {
	case len(mismatches) > 0:
		return fmt.Errorf("%s %s from what %s holds",
			plural.Count(len(mismatches), "trial"), plural.Pick(len(mismatches), "differs", "differ"), dir)
	case changed:
		return errors.New("part of the study could not be replayed")
	case v.Replayed == 0:
		return errors.New("no trial could be replayed, so nothing is verified")
	}
	return nil
}

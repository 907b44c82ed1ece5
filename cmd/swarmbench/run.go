package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/model"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/table"
)

type runCmd struct {
	studyFlags
	workerFlags
	Shard  string `placeholder:"I/N" help:"Run only part I of N, counting from 1. Shards may share a folder."`
	DryRun bool   `help:"Count the trials and estimate their time. Nothing is written."`
}

func (*runCmd) Help() string {
	return `Runs the trials of a study, writes DIR/report.md and prints the ranking. Flags override the study.
Trials that the folder already has are not run again, so the same command resumes a study that was stopped.
Given a folder, it finishes the study there, and adds the methods, runs or measures that flags name.

Examples:

    swarmbench run
    swarmbench run --alg pso-km:swarm=20,kmeanspp --data iris,wine --runs 30
    swarmbench run --alg gwo,de,kmeans:budget=own --data iris,wine --objective distance
    swarmbench run --data plants.csv:k=4:scale=zscore --time 200ms --out results/plants
    swarmbench run --alg pso-km:c2=0..2.5/0.5 --data glass --budget own
    swarmbench run --program 'mine=python3 mine.py' --alg mine,kmeanspp --data iris
    swarmbench run results/plants --alg hg-means --measures dunn
    swarmbench run mine.toml --dry-run
    swarmbench run mine.toml --shard 2/8`
}

func (cmd *runCmd) Run(ctx context.Context, c *console) (err error) {
	o := bench.RunOptions{Workers: cmd.workers()}
	if cmd.Shard != "" {
		o.Shard, err = bench.ParseShard(cmd.Shard)
		if err != nil {
			return usageError{err}
		}
	}
	plan, dir, err := cmd.plan(ctx, c)
	if err != nil {
		return err
	}
	if cmd.DryRun {
		return errors.Join(dryRun(ctx, c.stdout, plan, dir, o), plan.Close())
	}

	bar := newProgress(c.stderr)
	start := time.Now()
	o.Progress = bar.update
	tally, err := plan.Run(ctx, dir, o)
	bar.clear()
	if errors.Is(err, context.Canceled) && tally.Planned > 0 {
		err = fmt.Errorf("stopped with %d of %d trials saved in %s. To go on, run the same command again:\n  %s",
			tally.Reused+tally.Ran, tally.Planned, dir, shellquote.Join(append([]string{"swarmbench"}, c.args...)...))
	}
	if err := errors.Join(err, plan.Close()); err != nil {
		return err
	}
	c.notice(describeTally(tally, time.Since(start)))
	if o.Shard.Count > 0 {
		next := shellquote.Join("swarmbench", "report", dir)
		fmt.Fprintf(c.stdout, "Shard %s is done. When all are, run: %s\n", o.Shard, table.Printable(next))
		return nil
	}
	return conclude(c, dir)
}

func describeTally(t bench.Tally, took time.Duration) string {
	text := fmt.Sprintf("Ran %s in %s", plural.Count(t.Ran, "trial"), roughly(took.Seconds()))
	if t.Reused > 0 {
		text += fmt.Sprintf("; the folder had the other %d", t.Reused)
	}
	if t.Scored > 0 {
		text += fmt.Sprintf(". Added measures to %s, from the stored answers", plural.Count(t.Scored, "trial"))
	}
	return text + "."
}

// roughly writes a time to about two digits.
func roughly(seconds float64) string {
	switch {
	case seconds < 10:
		return fmt.Sprintf("%.2g s", max(seconds, 0.001))
	case seconds < 120:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 2*3600:
		return fmt.Sprintf("%.0f min", seconds/60)
	}
	return fmt.Sprintf("%.1f h", seconds/3600)
}

// conclude writes the report on a folder, and prints its gist.
func conclude(c *console, dir string) error {
	defer debug.SetGCPercent(debug.SetGCPercent(40)) // as for report
	outcome, err := swarmbench.ReportWith(dir, c.notice)
	if err != nil {
		return fmt.Errorf("the trials are saved in %s, but there is no report: %w", dir, err)
	}
	for _, notice := range outcome.Report.Notices {
		c.notice(notice.String())
	}
	c.notices(firstFailures(outcome.Results))
	gist := outcome.Report.Summary() + "\n"
	if outcome.Path != "" {
		gist += "Report: " + outcome.Path + "\n"
	}
	_, err = io.WriteString(c.stdout, table.Printable(gist))
	return err
}

// firstFailures gives the cause of each method's first failed trial.
func firstFailures(res *model.Results) []string {
	var causes []string
	told := map[string]bool{}
	for _, cell := range res.Cells() {
		i := slices.IndexFunc(cell.Records, func(r model.Record) bool { return !r.OK() })
		if i >= 0 && !told[cell.Method.Name] {
			told[cell.Method.Name] = true
			r := cell.Records[i]
			causes = append(causes, fmt.Sprintf("Run %d of %s failed (%s): %s", r.Run, cell, r.Status(), r.Failure.Message))
		}
	}
	return causes
}

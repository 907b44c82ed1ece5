package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/swarmbench/swarmbench"
	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/bench/store"
	"github.com/swarmbench/swarmbench/bench/study"

	"github.com/swarmbench/swarmbench/bench/model"
)

type runCmd struct {
	studyFlags
	workerFlags
	Shard  string `placeholder:"I/N" help:"Run only part I of N, counting from 1. Shards may share a folder."`
	DryRun bool   `help:"Count the trials and estimate their time. Nothing is written."`
}

func (*runCmd) Help() string {
	return `Runs the trials of a study, writes DIR/report.md and prints the ranking. Flags override the study. Trials that the folder already has are not run again, so the same command resumes a study that was stopped.

Examples:

    swarmbench run
    swarmbench run --alg pso-km:swarm=20,kmeanspp --data iris,wine --runs 30
    swarmbench run --data plants.csv:k=4:scale=zscore --time 200ms --out results/plants
    swarmbench run --alg pso-km:c2=0..2.5/0.5 --data glass --budget own
    swarmbench run --program 'mine=python3 mine.py' --alg mine,kmeanspp --data iris
    swarmbench run mine.toml --dry-run
    swarmbench run mine.toml --shard 2/8`
}

func (cmd *runCmd) Run(ctx context.Context, c *console) (err error) {
	o := bench.RunOptions{Workers: cmd.workers()}
	if cmd.Shard != "" {
		if o.Shard, err = bench.ParseShard(cmd.Shard); err != nil {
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

	bar, start := newProgress(c.stderr), time.Now()
	o.Progress = bar.update
	tally, err := plan.Run(ctx, dir, o)
	bar.clear()
	if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("stopped with %d of %d trials saved in %s. To go on, run the same command again:\n  %s",
			tally.Reused+tally.Ran, tally.Planned, dir, shellquote.Join(append([]string{"swarmbench"}, c.args...)...))
	}
	if err = errors.Join(err, plan.Close()); err != nil {
		return err
	}
	c.notice(describeTally(tally, time.Since(start)))
	if o.Shard.Count > 0 {
		fmt.Fprintf(c.stdout, "Shard %s is done. When all are, run: %s\n", o.Shard, shellquote.Join("swarmbench", "report", dir))
		return nil
	}
	return conclude(c, dir)
}

// plan returns the plan that the flags ask for, and the folder for its results.
func (f *studyFlags) plan(ctx context.Context, c *console) (plan *bench.Plan, dir string, err error) {
	env := bench.Environment{Stdin: c.stdin, Notify: c.notice, TrustFolder: f.AllowPrograms}
	if f.namesFolder() {
		if changes := f.changes(); len(changes) > 0 {
			return nil, "", usageErrorf("%s cannot change the study stored in %s; name the study itself, with --out %[2]s", changes[0], f.Study)
		}
		plan, err = bench.Reopen(ctx, f.Study, env)
		return plan, cmp.Or(f.Out, f.Study), err
	}
	s, err := f.load()
	if err != nil {
		return nil, "", err
	}
	dir = cmp.Or(f.Out, swarmbench.DefaultDir(s))
	if err := store.CheckOwnership(dir); err != nil { // before any download
		return nil, "", err
	}
	plan, err = bench.NewPlan(ctx, s, env)
	return plan, dir, err
}

func (f *studyFlags) namesFolder() bool {
	info, err := os.Stat(f.Study)
	return err == nil && info.IsDir() && !slices.Contains(study.Builtins(), strings.ToLower(f.Study))
}

func describeTally(t bench.Tally, took time.Duration) string {
	ran := fmt.Sprintf("Ran %s in %s", model.Count(t.Ran, "trial", "trials"), roughly(took.Seconds()))
	if t.Reused > 0 {
		return fmt.Sprintf("%s; the folder had the other %d.", ran, t.Reused)
	}
	return ran + "."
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
	outcome, err := swarmbench.Report(dir)
	if err != nil {
		return fmt.Errorf("the trials are saved in %s, but there is no report: %w", dir, err)
	}
	for _, notice := range outcome.Report.Notices {
		c.notice(notice.String())
	}
	c.notices(firstFailures(outcome.Results))
	_, err = fmt.Fprintf(c.stdout, "%s\nReport: %s\n", outcome.Report.Summary(), outcome.Path)
	return err
}

// firstFailures gives the cause of each algorithm's first failed trial.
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

// timingLimit is how long a dry run spends on timing trials.
const timingLimit = 4 * time.Second

func dryRun(ctx context.Context, w io.Writer, plan *bench.Plan, dir string, o bench.RunOptions) error {
	e, err := plan.Estimate(ctx, dir, o, timingLimit)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "group\tbudget\tmethods\tinstances\ttrials")
	for _, g := range plan.Groups {
		trials := 0
		for _, cell := range g.Cells {
			trials += cell.Runs
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\n", cmp.Or(g.Name, plan.Name), g.Settings.Budget(), len(g.Methods()), len(g.Instances()), trials)
	}
	fmt.Fprintf(table, "\n%s to run; %s has %d already.\n", model.Count(e.Left(), "trial", "trials"), dir, e.Reused)
	switch {
	case e.Left() == 0:
	case e.Untimed == e.Left():
		fmt.Fprintln(table, "No estimate of the time: the trials are too slow to time here, or start external programs.")
	case e.Untimed > 0:
		fmt.Fprintf(table, "Estimated time: more than %s, since %d trials are too slow to time here, or start external programs.\n", roughly(e.Seconds), e.Untimed)
	default:
		fmt.Fprintf(table, "Estimated time: about %s.\n", roughly(e.Seconds))
	}
	return table.Flush()
}

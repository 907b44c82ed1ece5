package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/internal/plural"
	"github.com/swarmbench/swarmbench/internal/slurm"
)

type submitCmd struct {
	studyFlags
	Shards     int      `required:"" placeholder:"N" group:"Slurm" help:"The number of tasks in the job array."`
	CPUs       int      `name:"cpus" aliases:"cpus-per-task,workers" default:"1" placeholder:"N" group:"Slurm" help:"Processors, and so trials at once, for each task (default: 1)."` //nolint:lll // a tag cannot be wrapped
	MaxRunning int      `placeholder:"N" group:"Slurm" help:"Run at most this many tasks at once."`
	Partition  string   `placeholder:"NAME" group:"Slurm" help:"As for sbatch."`
	Account    string   `placeholder:"NAME" group:"Slurm" help:"As for sbatch."`
	TimeLimit  string   `placeholder:"HH:MM:SS" group:"Slurm" help:"Each task's limit: sbatch's --time."`
	Mem        string   `aliases:"memory" placeholder:"SIZE" group:"Slurm" help:"Each task's memory, such as 4G."`
	Sbatch     []string `sep:"none" placeholder:"OPTION" group:"Slurm" help:"Any other option: --sbatch=--qos=long."`
	Print      bool     `group:"Slurm" help:"Print a script that submits the jobs, and submit nothing."`
	Task       int      `hidden:"" help:"Be this task of the array. The job's script passes it."`
}

func (*submitCmd) Help() string {
	return "Fetches the study's data, saves its plan in the folder, and submits a Slurm job array with a job " +
		"after it that writes the report. The compute nodes need no network, but must see this program, the " +
		"folder and the data. A task that nears its time limit is requeued. Submitting again runs only what " +
		`is missing.

Examples:

    swarmbench submit pso-km-paper --shards 50 --partition short --time-limit 30:00 --mem 1G
    swarmbench submit mine.toml --shards 8 --cpus 16 --account lab --sbatch=--constraint=epyc
    swarmbench submit mine.toml --shards 8 --print > submit.sh`
}

func (cmd *submitCmd) Run(ctx context.Context, c *console) error {
	if cmd.Shards < 1 || cmd.Shards > bench.MaxShards || cmd.CPUs < 1 || cmd.MaxRunning < 0 {
		return usageErrorf("--shards, --cpus and --max-running take positive numbers, and --shards at most %d",
			bench.MaxShards)
	}
	if cmd.Task != 0 {
		return cmd.runTask(ctx, c)
	}
	plan, dir, err := cmd.plan(ctx, c)
	if err != nil {
		return err
	}
	s, err := cmd.tunedSubmission(ctx, plan, dir)
	if err == nil {
		err = plan.Save(dir)
	}
	err = errors.Join(err, plan.Close())
	if err != nil {
		return err
	}
	if len(s.Unfinished) == 0 {
		c.noticef("%s has every trial, so there is nothing to submit.", dir)
		if cmd.Print {
			return nil
		}
		return conclude(c, dir)
	}
	if cmd.Print {
		_, err = fmt.Fprint(c.stdout, s.Script())
		return err
	}
	array, report, err := s.Submit(ctx)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.stdout, "Job array %s runs %d of %s.\nJob %s then writes %s.\nLogs: %s\n",
		array, len(s.Unfinished), plural.Count(s.Shards, "shard"), report, filepath.Join(dir, "report.md"), s.LogDir())
	return err
}

// runTask runs one shard on a compute node.
func (cmd *submitCmd) runTask(ctx context.Context, c *console) error {
	shard, err := bench.ParseShard(fmt.Sprintf("%d/%d", cmd.Task, cmd.Shards))
	if err != nil {
		return usageError{err}
	}
	work, limit := slurm.WatchTimeLimit(ctx)
	defer limit.Close()
	plan, dir, err := cmd.plan(ctx, c)
	if err != nil {
		return err
	}
	tally, err := plan.Run(work, dir, bench.RunOptions{Workers: cmd.CPUs, Shard: shard, Progress: limit.Progress})
	c.noticef("Shard %s ran %s; the folder had %d more, of %d in all.",
		shard, plural.Count(tally.Ran, "trial"), tally.Reused, tally.Planned)
	closeErr := plan.Close()
	switch {
	case !errors.Is(err, context.Canceled):
		return errors.Join(err, closeErr)
	case limit.Reached() && ctx.Err() == nil:
		c.noticef("The time limit is near, so the task goes back in the queue.")
		return slurm.Requeue(ctx)
	}
	return errors.New("stopped by Slurm, with the finished trials saved; unless the task is requeued, submit again")
}

// tunedSubmission does any tuning here, since the shards need its winners.
func (cmd *submitCmd) tunedSubmission(ctx context.Context, plan *bench.Plan, dir string) (*slurm.Submission, error) {
	if err := plan.Tune(ctx, dir, bench.RunOptions{}); err != nil {
		return nil, err
	}
	return cmd.submission(plan, dir)
}

func (cmd *submitCmd) submission(plan *bench.Plan, dir string) (*slurm.Submission, error) {
	for _, in := range plan.Instances {
		if in.Spec == "-" || strings.HasPrefix(in.Spec, "-:") {
			return nil, errors.New("compute nodes cannot read this standard input; save the data in a file")
		}
	}
	s := &slurm.Submission{Shards: cmd.Shards, CPUs: cmd.CPUs, MaxRunning: cmd.MaxRunning, Options: cmd.sbatchOptions()}
	for _, method := range plan.Methods {
		s.Programs = s.Programs || method.Program != nil
	}
	var errs [4]error
	s.Binary, errs[0] = os.Executable()
	s.WorkDir, errs[1] = os.Getwd()
	s.Dir, errs[2] = filepath.Abs(dir)
	s.Unfinished, errs[3] = plan.UnfinishedShards(dir, cmd.Shards)
	if strings.Contains(filepath.ToSlash(s.Binary), "/go-build") {
		return nil, errors.New("go run removes this program before the jobs start; " +
			"install it with go install, and submit with that")
	}
	return s, errors.Join(errors.Join(errs[:]...), s.Check())
}

func (cmd *submitCmd) sbatchOptions() []string {
	var options []string
	add := func(name, value string) {
		if value != "" {
			options = append(options, "--"+name+"="+value)
		}
	}
	add("partition", cmd.Partition)
	add("account", cmd.Account)
	add("time", cmd.TimeLimit)
	add("mem", cmd.Mem)
	return append(options, cmd.Sbatch...)
}

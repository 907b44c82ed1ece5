package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/swarmbench/swarmbench/bench"
	"github.com/swarmbench/swarmbench/internal/slurm"

	"github.com/swarmbench/swarmbench/bench/model"
)

type submitCmd struct {
	studyFlags
	Shards     int      `required:"" placeholder:"N" group:"Slurm" help:"The number of tasks in the job array."`
	CPUs       int      `name:"cpus" aliases:"cpus-per-task,workers" default:"1" placeholder:"N" group:"Slurm" help:"Processors, and so trials at once, for each task (default: 1)."`
	MaxRunning int      `placeholder:"N" group:"Slurm" help:"Run at most this many tasks at once."`
	Partition  string   `placeholder:"NAME" group:"Slurm" help:"As for sbatch."`
	Account    string   `placeholder:"NAME" group:"Slurm" help:"As for sbatch."`
	TimeLimit  string   `placeholder:"HH:MM:SS" group:"Slurm" help:"Each task's limit: sbatch's --time."`
	Mem        string   `aliases:"memory" placeholder:"SIZE" group:"Slurm" help:"Each task's memory, such as 4G."`
	Sbatch     []string `sep:"none" placeholder:"OPTION" group:"Slurm" help:"Any other option of sbatch: --sbatch=--qos=long."`
	Print      bool     `group:"Slurm" help:"Print a script that submits the jobs, and submit nothing."`
}

func (*submitCmd) Help() string {
	return `Fetches the study's data, saves its plan in the folder, and submits a Slurm job array with a job after it that writes the report. The compute nodes need no network, but must see this program, the folder and the data. Submitting again runs only what is missing.

Examples:

    swarmbench submit pso-km-paper --shards 50 --partition short --time-limit 30:00 --mem 1G
    swarmbench submit mine.toml --shards 8 --cpus 16 --account lab --sbatch=--constraint=epyc
    swarmbench submit mine.toml --shards 8 --print > submit.sh`
}

func (cmd *submitCmd) Run(ctx context.Context, c *console) error {
	if cmd.Shards < 1 || cmd.Shards > bench.MaxShards || cmd.CPUs < 1 || cmd.MaxRunning < 0 {
		return usageErrorf("--shards, --cpus and --max-running take positive numbers, and --shards at most %d", bench.MaxShards)
	}
	plan, dir, err := cmd.plan(ctx, c)
	if err != nil {
		return err
	}
	s, err := cmd.submission(plan, dir)
	if err == nil {
		err = plan.Save(dir)
	}
	if err = errors.Join(err, plan.Close()); err != nil {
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
		array, len(s.Unfinished), model.Count(s.Shards, "shard", "shards"), report, filepath.Join(dir, "report.md"), s.LogDir())
	return err
}

func (cmd *submitCmd) submission(plan *bench.Plan, dir string) (*slurm.Submission, error) {
	if slices.ContainsFunc(plan.Instances, func(in *model.Instance) bool { return in.Spec == "-" || strings.HasPrefix(in.Spec, "-:") }) {
		return nil, errors.New("compute nodes cannot read this standard input; save the data in a file")
	}
	s := &slurm.Submission{
		Shards: cmd.Shards, CPUs: cmd.CPUs, MaxRunning: cmd.MaxRunning,
		Programs: slices.ContainsFunc(plan.Methods, func(m *model.Method) bool { return m.Program != nil }),
	}
	for _, option := range [][2]string{{"partition", cmd.Partition}, {"account", cmd.Account}, {"time", cmd.TimeLimit}, {"mem", cmd.Mem}} {
		if option[1] != "" {
			s.Options = append(s.Options, "--"+option[0]+"="+option[1])
		}
	}
	s.Options = append(s.Options, cmd.Sbatch...)

	var errs [4]error
	s.Binary, errs[0] = os.Executable()
	s.WorkDir, errs[1] = os.Getwd()
	s.Dir, errs[2] = filepath.Abs(dir)
	s.Unfinished, errs[3] = plan.UnfinishedShards(dir, cmd.Shards)
	if strings.Contains(filepath.ToSlash(s.Binary), "/go-build") {
		return nil, errors.New("go run removes this program before the jobs start; install it with go install, and submit with that")
	}
	return s, errors.Join(errors.Join(errs[:]...), s.Check())
}

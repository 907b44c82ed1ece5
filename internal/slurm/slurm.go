// Package slurm runs a saved study on a Slurm cluster, as a job array with a
// task for each shard and a job after it that writes the report.
//
// A task that is stopped, at its time limit or by pre-emption, has saved all its
// finished trials. When it is requeued or submitted again it goes on from there.
package slurm

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"
)

// A Submission describes the two jobs. Its paths are absolute, and the compute
// nodes must see them too.
type Submission struct {
	// Binary is swarmbench itself, Dir the folder of the saved study, and
	// WorkDir the folder that the study's relative paths start from.
	Binary, Dir, WorkDir string
	// Shards is the number of parts. Unfinished lists those to run, in order.
	Shards     int
	Unfinished []int
	// CPUs is the number of processors, and of workers, of each task.
	CPUs int
	// MaxRunning, if positive, limits the tasks that run at once.
	MaxRunning int
	// Programs lets the tasks start the study's external programs.
	Programs bool
	// Options go to sbatch for both jobs, such as "--partition=short".
	Options []string
}

// LogDir returns the folder to which the jobs write their output.
func (s *Submission) LogDir() string { return filepath.Join(s.Dir, "slurm") }

// name is the same for every submission to one folder.
func (s *Submission) name() string {
	return fmt.Sprintf("swarmbench-%.4x", sha256.Sum256([]byte(s.Dir)))
}

// A job is a call of sbatch, with the script for its standard input.
type job struct {
	args   []string
	script string
}

// job passes options as arguments, because SBATCH_* variables would override
// #SBATCH lines.
func (s *Submission) job(command, log string, args ...string) job {
	return job{
		args: slices.Concat([]string{
			"--parsable", "--export=ALL", "--nodes=1", "--ntasks=1", "--requeue", "--open-mode=append",
			"--output=" + filepath.Join(strings.ReplaceAll(s.LogDir(), "%", "%%"), log),
		}, args, s.Options),
		// With exec, Slurm's SIGTERM reaches swarmbench itself.
		script: fmt.Sprintf("#!/bin/sh\ncd %s || exit\nexec %s %s\n", shellquote.Join(s.WorkDir), shellquote.Join(s.Binary), command),
	}
}

func (s *Submission) array() job {
	command := fmt.Sprintf(`run %s --shard "$SLURM_ARRAY_TASK_ID/%d" --workers %d`, shellquote.Join(s.Dir), s.Shards, s.CPUs)
	if s.Programs {
		command += " --allow-programs"
	}
	indexes := ranges(s.Unfinished)
	if s.MaxRunning > 0 {
		indexes += "%" + strconv.Itoa(s.MaxRunning)
	}
	return s.job(command, "shard-%a.log", "--job-name="+s.name(), "--array="+indexes, "--cpus-per-task="+strconv.Itoa(s.CPUs))
}

func (s *Submission) report() job {
	return s.job("report "+shellquote.Join(s.Dir), "report.log", "--job-name="+s.name()+"-report")
}

// after waits for jobs however they end, so that a study with a failed task
// still gets a report, which then says that it is unfinished.
const after = "--dependency=afterany:"

// ranges writes sorted numbers as sbatch takes them: "1-3,7".
func ranges(numbers []int) string {
	var parts []string
	for start := 0; start < len(numbers); {
		end := start
		for end+1 < len(numbers) && numbers[end+1] == numbers[end]+1 {
			end++
		}
		part := strconv.Itoa(numbers[start])
		if end > start {
			part += "-" + strconv.Itoa(numbers[end])
		}
		parts, start = append(parts, part), end+1
	}
	return strings.Join(parts, ",")
}

// Check reports what would keep the jobs from being written as scripts.
func (s *Submission) Check() error {
	for _, text := range append([]string{s.Binary, s.Dir, s.WorkDir}, s.Options...) {
		if strings.ContainsFunc(text, unicode.IsControl) {
			return fmt.Errorf("%q holds a control character, which a batch script cannot; rename it", text)
		}
	}
	if strings.Contains(s.Dir, `\`) {
		return fmt.Errorf("slurm drops the backslash from the path of a log in %s; choose another folder with --out", s.Dir)
	}
	for _, option := range s.Options {
		if !strings.HasPrefix(option, "-") { // sbatch would take it for the script
			return fmt.Errorf("%q is not an option of sbatch; write each as one word, such as --qos=long", option)
		}
	}
	return nil
}

// Script returns a shell script that submits both jobs. Call Check first.
func (s *Submission) Script() string {
	array, report := s.array(), s.report()
	return fmt.Sprintf(`#!/bin/sh
# Run this script with sh. It submits the shards, and then the report.
set -eu
mkdir -p %s

shards() {
	sbatch %s <<'EOF'
%sEOF
}
array=$(shards)

sbatch %s "%s${array%%%%;*}" <<'EOF'
%sEOF
`, shellquote.Join(s.LogDir()), shellquote.Join(array.args...), array.script, shellquote.Join(report.args...), after, report.script)
}

// Submit queues both jobs and returns their ids. If tasks of an earlier
// submission to the folder are still queued or running, the array waits for them.
func (s *Submission) Submit(ctx context.Context) (arrayID, reportID string, err error) {
	if err := s.Check(); err != nil {
		return "", "", err
	}
	if err := os.MkdirAll(s.LogDir(), 0o777); err != nil {
		return "", "", err
	}
	queued, err := call(ctx, "", "squeue", "--noheader", "--me", "--name="+s.name(), "--format=%F")
	if err != nil {
		return "", "", err
	}
	array, report := s.array(), s.report()
	if earlier := slices.Compact(slices.Sorted(strings.FieldsSeq(queued))); len(earlier) > 0 {
		array.args = append(array.args, after+strings.Join(earlier, ":"))
	}
	if arrayID, err = array.submit(ctx); err != nil {
		if strings.Contains(err.Error(), "job array specification") {
			err = fmt.Errorf("%w; --shards must be below the MaxArraySize that scontrol show config gives", err)
		}
		return "", "", err
	}
	report.args = append(report.args, after+arrayID)
	if reportID, err = report.submit(ctx); err != nil {
		err = fmt.Errorf("array %s is queued, but the report's job is not: %w; run swarmbench report when the array ends", arrayID, err)
	}
	return arrayID, reportID, err
}

// sbatch --parsable prints the id, and ";cluster" after it if there are several.
var parsableID = regexp.MustCompile(`(?m)^(\d+)(;.*)?$`)

func (j job) submit(ctx context.Context) (id string, err error) {
	out, err := call(ctx, j.script, "sbatch", j.args...)
	if err != nil {
		return "", err
	}
	match := parsableID.FindStringSubmatch(out)
	if match == nil {
		return "", fmt.Errorf("sbatch printed %q, and no job id; look in squeue for whether the job is queued", out)
	}
	return match[1], nil
}

func call(ctx context.Context, stdin, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", fmt.Errorf("%s is not on PATH; submit from a Slurm login node, or get the script with --print", program)
	} else if err != nil {
		return "", fmt.Errorf("%s failed (%w): %s", program, err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// Submit queues both jobs and returns their ids. If tasks of an earlier
// submission to the folder are still queued or running, the array waits for them.
func (s *Submission) Submit(ctx context.Context) (arrayID, reportID string, err error) {
	if err := s.Check(); err != nil {
		return "", "", err
	}
	if err := os.MkdirAll(s.LogDir(), 0o777); err != nil {
		return "", "", err
	}
	arrayID, err = s.submitArray(ctx)
	if err != nil {
		return "", "", err
	}
	report := s.report()
	report.args = append(report.args, after+arrayID)
	reportID, err = report.submit(ctx)
	if err != nil {
		err = fmt.Errorf("array %s is queued, but the report's job is not: %w; "+
			"run swarmbench report when the array ends", arrayID, err)
	}
	return arrayID, reportID, err
}

func (s *Submission) submitArray(ctx context.Context) (id string, err error) {
	queued, err := call(ctx, "", "squeue", "--noheader", "--me", "--name="+s.name(), "--format=%F")
	if err != nil {
		return "", err
	}
	array := s.array()
	earlier := slices.Compact(slices.Sorted(strings.FieldsSeq(queued)))
	if len(earlier) > 0 {
		array.args = append(array.args, after+strings.Join(earlier, ":"))
	}
	id, err = array.submit(ctx)
	if err != nil && strings.Contains(err.Error(), "job array specification") {
		err = fmt.Errorf("%w; --shards must be below the MaxArraySize that scontrol show config gives", err)
	}
	return id, err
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
		return "", fmt.Errorf("%s is not on PATH; submit from a Slurm login node, or get the script with --print",
			program)
	}
	if err != nil {
		return "", fmt.Errorf("%s failed (%w): %s", program, err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

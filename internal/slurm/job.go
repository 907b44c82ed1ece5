package slurm

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
)

// A job is a call of sbatch, with the script for its standard input.
type job struct {
	args   []string
	script string
}

// job passes options as arguments, because SBATCH_* variables would override #SBATCH lines.
func (s *Submission) job(command, log string, args ...string) job {
	logPattern := filepath.Join(strings.ReplaceAll(s.LogDir(), "%", "%%"), log)
	common := []string{
		"--parsable", "--export=ALL", "--nodes=1", "--ntasks=1", "--requeue", "--open-mode=append",
		"--output=" + logPattern,
	}
	// With exec, Slurm's signals reach swarmbench itself.
	const script = "#!/bin/sh\ncd %s || exit\nexec %s %s\n"
	return job{
		args:   slices.Concat(common, args, s.Options),
		script: fmt.Sprintf(script, shellquote.Join(s.WorkDir), shellquote.Join(s.Binary), command),
	}
}

func (s *Submission) array() job {
	command := fmt.Sprintf(`submit %s --shards %d --cpus %d --task "$SLURM_ARRAY_TASK_ID"`,
		shellquote.Join(s.Dir), s.Shards, s.CPUs)
	if s.Programs {
		command += " --allow-programs"
	}
	indexes := ranges(s.Unfinished)
	if s.MaxRunning > 0 {
		indexes += "%" + strconv.Itoa(s.MaxRunning)
	}
	return s.job(command, "shard-%a.log",
		"--job-name="+s.name(), "--array="+indexes, "--cpus-per-task="+strconv.Itoa(s.CPUs), warningOption)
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
		parts = append(parts, part)
		start = end + 1
	}
	return strings.Join(parts, ",")
}

// Script returns a shell script that submits both jobs. Call Check first.
func (s *Submission) Script() string {
	const script = `#!/bin/sh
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
`
	array, report := s.array(), s.report()
	return fmt.Sprintf(script, shellquote.Join(s.LogDir()),
		shellquote.Join(array.args...), array.script,
		shellquote.Join(report.args...), after, report.script)
}

//go:build unix

package slurm

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantParts(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("want %q in:\n%s", part, got)
		}
	}
}

// fakeSlurm puts scripts on PATH in place of Slurm's commands, and returns a function that reads their calls. Unless
// bodies says otherwise, sbatch runs its script at once, as task 3.
func fakeSlurm(t *testing.T, bodies map[string]string) (s *Submission, calls func() string) {
	t.Helper()
	bin := t.TempDir()
	log := filepath.Join(bin, "calls")
	usual := map[string]string{"sbatch": `SLURM_ARRAY_TASK_ID=3 sh; echo "41;cluster"`}
	for _, name := range []string{"sbatch", "squeue", "scontrol", "swarmbench"} {
		body, given := bodies[name]
		if !given {
			body = usual[name]
		}
		script := "#!/bin/sh\n{ printf '[%s]' " + name + ` "$@"; echo; } >>"$CALLS"` + "\n" + body
		check(t, os.WriteFile(filepath.Join(bin, name), []byte(script), 0o700)) //nolint:gosec // it must run
	}
	t.Setenv("CALLS", log)
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	work := t.TempDir()
	s = &Submission{
		Binary: filepath.Join(bin, "swarmbench"), WorkDir: work, Dir: filepath.Join(work, `it's "$HOME" 100%j`),
		Shards: 9, Unfinished: []int{1, 2, 3, 5, 8, 9}, CPUs: 2, MaxRunning: 4, Programs: true,
		Options: []string{"--comment=two words"},
	}
	return s, func() string {
		text, err := os.ReadFile(log)
		check(t, err)
		check(t, os.Remove(log))
		return string(text)
	}
}

func TestSubmitAndScriptMakeTheSameCalls(t *testing.T) {
	s, calls := fakeSlurm(t, nil)
	array, _, err := s.Submit(t.Context())
	check(t, err)
	submitted := calls()
	wantParts(t, submitted,
		"[--array=1-3,5,8-9%4]", "100%%j/slurm/shard-%a.log]", "[--comment=two words][--dependency=afterany:41]",
		"[swarmbench][submit]["+s.Dir+"][--shards][9][--cpus][2][--task][3][--allow-programs]",
		"[swarmbench][report]["+s.Dir+"]")
	check(t, exec.CommandContext(t.Context(), "sh", "-c", s.Script()).Run())
	_, afterSqueue, _ := strings.Cut(submitted, "\n")
	if scripted := calls(); scripted != afterSqueue || array != "41" {
		t.Errorf("Submit gave array %s by\n%s\nand the script called\n%s", array, afterSqueue, scripted)
	}
}

func TestWaitsForAnEarlierSubmission(t *testing.T) {
	s, calls := fakeSlurm(t, map[string]string{"squeue": `printf '7\n5\n7\n'`})
	_, _, err := s.Submit(t.Context())
	check(t, err)
	wantParts(t, calls(), "[--dependency=afterany:5:7]")
}

func TestFailuresSayWhatToDo(t *testing.T) {
	for sbatch, want := range map[string]string{
		"echo Invalid job array specification >&2; exit 1": "MaxArraySize",
		"echo welcome": "no job id",
		`case "$*" in *-report*) exit 1;; esac; echo 41`: "array 41 is queued, but",
	} {
		s, _ := fakeSlurm(t, map[string]string{"sbatch": sbatch})
		_, _, err := s.Submit(t.Context())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCheck(t *testing.T) {
	for want, s := range map[string]Submission{
		"control character": {Dir: "/a\nEOF"},
		"backslash":         {Dir: `/a\b`},
		"not an option":     {Options: []string{"--qos", "long"}},
	} {
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTimeLimitStopsOnlyATaskThatGetsOn(t *testing.T) {
	ctx, limit := WatchTimeLimit(t.Context())
	defer limit.Close()
	limit.Progress(0, 9)
	check(t, syscall.Kill(os.Getpid(), warningSignal))
	for len(limit.warned) == 0 {
		time.Sleep(time.Millisecond)
	}
	limit.Progress(0, 9)
	if ctx.Err() != nil || limit.Reached() {
		t.Fatal("a task that had finished no trial was stopped")
	}
	limit.Progress(1, 9)
	if ctx.Err() == nil || !limit.Reached() {
		t.Error("the task went on after the warning")
	}
}

func TestRequeueNamesOneTask(t *testing.T) {
	_, calls := fakeSlurm(t, nil)
	t.Setenv("SLURM_ARRAY_JOB_ID", "41")
	t.Setenv("SLURM_ARRAY_TASK_ID", "3")
	check(t, Requeue(t.Context()))
	wantParts(t, calls(), "[scontrol][requeue][41_3]")
}

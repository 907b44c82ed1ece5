//go:build full && linux

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestSlurmSurvivesACancelledAndARequeuedTask(t *testing.T) {
	startSlurm(t)
	work := filepath.Join(t.TempDir(), `it's a "lab" $HOME 100%j`)
	if err := os.Mkdir(work, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(work)
	if err := os.WriteFile("my 'dots'.csv", []byte("x\n0\n1\n10\n11\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	const dir = `out a|b_<i>$x&%#;`
	study := []string{"--alg", "kmeans,pso-km", "--data", "t525,my 'dots'.csv:k=2", "--runs", "60", "--budget", "6000"}
	submit := append(strings.Fields("submit --shards 3 --partition short --time-limit 10 --mem 100M --out"), dir)
	submit = slices.Concat(submit, study)
	queue := func() string { // returns the array's id
		return regexp.MustCompile(`Job array (\d+)`).FindStringSubmatch(output(t, "swarmbench", submit...))[1]
	}
	begun := func(shard string) func() bool {
		return func() bool {
			return slices.ContainsFunc(savedTrials(dir), func(text []byte) bool {
				return bytes.Contains(text, []byte(`"shard":"`+shard))
			})
		}
	}

	array := queue()
	job := output(t, "scontrol", "show", "job", array+"_3")
	if !strings.Contains(job, "TimeLimit=00:10:00") || !strings.Contains(job, "MinMemoryNode=100M") {
		t.Errorf("the options did not reach Slurm:\n%s", job)
	}
	eventually(t, "shard 1 has begun", begun("1/3"))
	output(t, "scancel", array+"_1")
	eventually(t, "shard 2 has begun", begun("2/3"))
	output(t, "scancel", "--batch", "--signal=HUP", array+"_2") // the warning of the time limit, without the wait
	eventually(t, "shard 3 has begun", begun("3/3"))
	output(t, "scontrol", "requeue", array+"_3")
	drain(t)
	for log, want := range map[string]string{
		"slurm/shard-1.log": "stopped by Slurm", "slurm/shard-2.log": "back in the queue", "report.md": "unfinished",
	} {
		if text := string(check(os.ReadFile(filepath.Join(dir, log)))(t)); !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%.500s", log, want, text)
		}
	}

	script := output(t, "swarmbench", append(submit, "--print")...)
	if !strings.Contains(script, "--array=1 ") {
		t.Errorf("the script is not for shard 1 alone:\n%s", script)
	}
	output(t, "sh", "-c", script)
	queue() // while that is at work
	drain(t)
	if report := string(check(os.ReadFile(filepath.Join(dir, "report.md")))(t)); strings.Contains(report, "unfinished") {
		t.Error("the report is still unfinished")
	}
	succeed(t, append([]string{"run", "--out", "single"}, study...)...)
	wantSameTrials(t, storedTrials(t, dir), storedTrials(t, "single"))
	if said := output(t, "swarmbench", submit...); strings.Contains(said, "Job array") {
		t.Errorf("a finished study was submitted: %s", said)
	}

	tooMany := startProcess(t, "swarmbench", append(strings.Fields("submit --shards 10 --out many"), study...)...)
	<-tooMany.ended
	if !strings.Contains(tooMany.stderr.String(), "MaxArraySize") {
		t.Errorf("too many shards: %s", &tooMany.stderr)
	}
}

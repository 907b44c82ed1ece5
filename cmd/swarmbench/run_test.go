//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/swarmbench/swarmbench/internal/repro"
)

// succeed runs a command in this process, and returns its standard output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if code := run(args, nil, &stdout, &stderr); code != exitOK {
		t.Fatalf("%q: exit %d\n%s", args, code, &stderr)
	}
	return stdout.String()
}

var clockAndProvenance = regexp.MustCompile(`"seconds":[^,]*,|"provenance":.*`)

// storedTrials returns all that two runs of a study must have in common.
func storedTrials(t *testing.T, dir string) []string {
	t.Helper()
	text := succeed(t, "export", dir, "--format", "json")
	if !json.Valid([]byte(text)) {
		t.Fatalf("the export of %s is not JSON", dir)
	}
	return strings.Split(clockAndProvenance.ReplaceAllString(text, ""), "\n")
}

func wantSameTrials(t *testing.T, got, want []string) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%d lines of trials, want %d", len(got), len(want))
	}
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("a trial differs:\n got %s\nwant %s", got[i], want[i])
		}
	}
}

// savedTrials returns the contents of a folder's files of trials.
func savedTrials(dir string) (files [][]byte) {
	paths, _ := filepath.Glob(filepath.Join(dir, "trials", "*.jsonl"))
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		files = append(files, text)
	}
	return files
}

func savedBytes(dir string) (size int64) {
	entries, _ := os.ReadDir(filepath.Join(dir, "trials"))
	for _, e := range entries {
		if info, err := e.Info(); err == nil {
			size += info.Size()
		}
	}
	return size
}

// A process is a real swarmbench, running.
type process struct {
	*exec.Cmd
	stderr bytes.Buffer
	ended  chan struct{}
}

func startProcess(t *testing.T, program string, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), program, args...), ended: make(chan struct{})}
	p.Stdout, p.Stderr = io.Discard, &p.stderr
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.Wait() // tests look at ProcessState
		close(p.ended)
	}()
	return p
}

// signalWhen sends a signal once a condition holds, and waits for the end.
func (p *process) signalWhen(signal os.Signal, condition func() bool) {
	for !condition() {
		select {
		case <-p.ended:
			return
		case <-time.After(200 * time.Microsecond):
		}
	}
	_ = p.Process.Signal(signal) // it may just have ended
	<-p.ended
}

func smallStudy(dir string) []string {
	return []string{"run", "--alg", "kmeans,pso-km,khm", "--data", "iris,ruspini", "--runs", "150", "--budget", "100",
		"--workers", "2", "--out", dir}
}

func TestAStudyKilledAtAHundredPointsEndsAsIfUndisturbed(t *testing.T) {
	calm := t.TempDir()
	succeed(t, append(smallStudy(calm), "--shard", "1/1")...)
	want, size := storedTrials(t, calm), savedBytes(calm)

	rng := repro.NewRand(8)
	for kills := 0; kills < 100; {
		dir := filepath.Join(t.TempDir(), "out")
		// Deaths come in the first milliseconds, among the trials, and in the report.
		for inReport := 0; inReport < 3; {
			start, delay := time.Now(), time.Duration(rng.IntN(int(15*time.Millisecond)))
			goal := savedBytes(dir) + int64(rng.IntN(int(size/20)))
			if rng.IntN(2) == 0 && goal < size*99/100 {
				goal = 0
			} else if delay = 0; goal >= size*99/100 {
				goal, delay = 0, time.Duration(rng.IntN(int(150*time.Millisecond)))
				inReport++
			}
			p := startProcess(t, "swarmbench", smallStudy(dir)...)
			p.signalWhen(os.Kill, func() bool { return time.Since(start) >= delay && savedBytes(dir) >= goal })
			switch p.ProcessState.ExitCode() {
			case -1:
				kills++
			case exitOK:
			default:
				t.Fatalf("after %d kills: %s", kills, &p.stderr)
			}
		}
		succeed(t, smallStudy(dir)...)
		wantSameTrials(t, storedTrials(t, dir), want)
		if stored := len(regexp.MustCompile(`"status":"ok".*,"crc":"\w{8}"}\n`).FindAll(slices.Concat(savedTrials(dir)...),
			-1)); stored != 900 {
			t.Fatalf("%d records for 900 trials", stored)
		}
	}
}

func TestASignalStopsAStudyAndSaysHowToGoOn(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		dir := t.TempDir()
		// The first trial is quick, and the second would take days.
		file := filepath.Join(t.TempDir(), "s.toml")
		text := "algorithms='kmeans'\ndata='iris'\nruns=1\n[[group]]\nbudget=5\n[[group]]\nbudget=1e12"
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		p := startProcess(t, "swarmbench", "run", file, "--out", dir)
		p.signalWhen(signal, func() bool { return savedBytes(dir) > 0 })
		said := p.stderr.String()
		if p.ProcessState.ExitCode() != exitFailure || !strings.Contains(said, "stopped with 1 of 2 trials saved") ||
			!strings.Contains(said, "swarmbench run "+file) {
			t.Errorf("%v: %v\n%s", signal, p.ProcessState, said)
		}
		if rows := strings.Count(succeed(t, "export", dir), "\n"); rows != 2 {
			t.Errorf("%v: %d rows, want the header and the one finished trial", signal, rows)
		}
	}
}

func TestASignalStopsACommandThatIsWaitingForInput(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "study.toml")
	if err := unix.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	p := startProcess(t, "swarmbench", "run", pipe)
	silent, err := os.OpenFile(pipe, os.O_WRONLY, 0) // returns once the command has opened it
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	p.signalWhen(os.Interrupt, func() bool { return true })
	if p.ProcessState.ExitCode() != exitFailure || !strings.Contains(p.stderr.String(), "interrupted") {
		t.Errorf("%v: %s", p.ProcessState, &p.stderr)
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	calm, dir := t.TempDir(), t.TempDir()
	succeed(t, append(smallStudy(calm), "--shard", "1/1")...)
	// A limit on the size of files fails a write half way, as a full disk does.
	for _, blocks := range []string{"1", "100"} {
		p := startProcess(t, "sh", append([]string{"-c", `ulimit -f "$0" && exec swarmbench "$@"`, blocks},
			smallStudy(dir)...)...)
		<-p.ended
		if said := p.stderr.String(); p.ProcessState.ExitCode() != exitFailure ||
			!strings.Contains(said, "cannot save the results") || !strings.Contains(said, "run the same command again") {
			t.Fatalf("with %s blocks: %v\n%s", blocks, p.ProcessState, said)
		}
	}
	if files := savedTrials(dir); len(files) != 1 || len(files[0]) < 100*512 {
		t.Fatalf("%d files of trials, want one that filled the disk", len(files))
	}
	succeed(t, append(smallStudy(dir), "--shard", "1/1")...)
	wantSameTrials(t, storedTrials(t, dir), storedTrials(t, calm))
}

func TestShardsAtOnceInOneFolderMakeTheWholeStudy(t *testing.T) {
	whole, dir := t.TempDir(), filepath.Join(t.TempDir(), "new")
	succeed(t, append(smallStudy(whole), "--shard", "1/1")...)
	var shards []*process
	for _, shard := range []string{"1/4", "2/4", "3/4", "4/4"} {
		shards = append(shards, startProcess(t, "swarmbench", append(smallStudy(dir), "--shard", shard)...))
	}
	for _, p := range shards {
		if <-p.ended; !p.ProcessState.Success() {
			t.Fatalf("%v: %s", p.Args, &p.stderr)
		}
	}
	wantSameTrials(t, storedTrials(t, dir), storedTrials(t, whole))
}

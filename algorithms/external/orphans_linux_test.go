package external_test

import (
	"bufio"
	"os/exec"
	"regexp"
	"syscall"
	"testing"
	"time"
)

func detach(cmd *exec.Cmd, apart bool) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: apart} }

// family returns the ids of a living program, its child and its daemon.
func family(t *testing.T, notes string) (pids []int) {
	t.Helper()
	for _, word := range regexp.MustCompile(`\d+`).FindAllString(notes, -1) {
		if pid := number(word); syscall.Kill(pid, 0) == nil {
			pids = append(pids, pid)
		}
	}
	if len(pids) != 3 {
		t.Fatalf("of %q only %v are alive", notes, pids)
	}
	return pids
}

func awaitDeath(t *testing.T, pids []int, limit time.Duration) {
	t.Helper()
	deadline := time.Now().Add(limit)
	for _, pid := range pids {
		for syscall.Kill(pid, 0) == nil {
			if time.Now().After(deadline) {
				t.Fatalf("process %d of %v lives on", pid, pids)
			}
			time.Sleep(5 * time.Millisecond)
		}
	}
}

func TestCloseLeavesNoDescendant(t *testing.T) {
	t.Parallel()
	p := open(t, "family")
	pids := family(t, p.Info().Notes)
	check(p.Close())
	awaitDeath(t, pids, 0)
}

func TestNothingOutlivesAKilledHarness(t *testing.T) {
	t.Parallel()
	harness := exec.CommandContext(t.Context(), helper()[0], "harness")
	harness.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	out, err := harness.StdoutPipe()
	check(err)
	check(harness.Start())
	notes, _ := bufio.NewReader(out).ReadString('\n')
	pids := family(t, notes)
	check(syscall.Kill(-harness.Process.Pid, syscall.SIGKILL))
	_ = harness.Wait() // it was killed
	awaitDeath(t, pids, 20*time.Second)
}

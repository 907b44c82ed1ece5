//go:build full && linux

package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// slurmConfig is a cluster of one node, whose daemons listen only on loopback.
// Its arguments are a folder, the host's name, a user, two ports and an address.
const slurmConfig = `ClusterName=swarmbench
SlurmctldHost=%[2]s(%[6]s)
SlurmctldPort=%[4]d
SlurmdPort=%[5]d
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=%[3]s
SlurmdUser=%[3]s
AuthType=auth/munge
AuthInfo=socket=%[1]s/munge.sock,cred_expire=5

StateSaveLocation=%[1]s/state
SlurmdSpoolDir=%[1]s/spool
SlurmctldPidFile=%[1]s/slurmctld.pid
SlurmdPidFile=%[1]s/slurmd.pid

# Nothing that needs cgroups or a database, and no pause between jobs.
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MaxArraySize=10

SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=%[2]s NodeAddr=%[6]s CPUs=2 RealMemory=1000 State=UNKNOWN
PartitionName=other Nodes=ALL Default=YES State=DOWN
PartitionName=short Nodes=ALL State=UP
`

func output(t *testing.T, program string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !condition(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until", what)
		}
	}
}

func check[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func freePort(t *testing.T, address netip.Addr) int {
	t.Helper()
	listener := check(net.ListenTCP("tcp", &net.TCPAddr{IP: address.AsSlice()}))(t)
	defer listener.Close()
	return int(check(netip.ParseAddrPort(listener.Addr().String()))(t).Port())
}

// daemon runs a program until the test ends.
func daemon(t *testing.T, program string, args ...string) {
	t.Helper()
	log := check(os.Create(filepath.Join(t.TempDir(), "log")))(t)
	cmd := exec.Command(program, args...) //nolint:noctx // it must outlive the test's context, for the clean-up
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
		_ = log.Close()
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("%s:\n%s", program, text)
		}
	})
}

// loopback returns this machine's short name and its address, on which Slurm's
// daemons listen whatever their configuration says. It asks no name server.
func loopback(t *testing.T) (host string, address netip.Addr) {
	t.Helper()
	hostsFile := net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		return nil, errors.New("the name is not in /etc/hosts")
	}}
	full := check(os.Hostname())(t)
	host, _, _ = strings.Cut(full, ".")
	for _, name := range []string{host, full} {
		found, err := hostsFile.LookupNetIP(t.Context(), "ip4", name)
		if err != nil || slices.ContainsFunc(found, func(a netip.Addr) bool { return !a.IsLoopback() }) {
			t.Fatalf("Slurm would listen on the address of %s, which /etc/hosts gives as %v; "+
				"map that name to 127.0.0.1 there, and to nothing else", name, found)
		}
		address = found[0].Unmap() // Debian's is 127.0.1.1
	}
	return host, address
}

func startSlurm(t *testing.T) {
	t.Helper()
	for _, program := range []string{"munged", "slurmctld", "slurmd", "sbatch"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Fatalf("%v; install munge, slurmctld, slurmd and slurm-client, and put /usr/sbin on PATH", err)
		}
	}
	// Such as SLURM_CLUSTERS or SLURM_CONF_SERVER, which would lead to a real cluster.
	ofSlurm := regexp.MustCompile(`^(SLURM|SBATCH|SQUEUE|SINFO|SCANCEL|SCONTROL)\w*`)
	for _, variable := range os.Environ() {
		if name := ofSlurm.FindString(variable); name != "" {
			t.Setenv(name, "") // to have it restored
			_ = os.Unsetenv(name)
		}
	}
	host, address := loopback(t)
	dir := check(os.MkdirTemp("", "slurm"))(t) //nolint:usetesting // the path of a socket must be short
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	in := func(name string) string { return filepath.Join(dir, name) }
	account := check(user.Current())(t).Username
	config := fmt.Sprintf(slurmConfig, dir, host, account, freePort(t, address), freePort(t, address), address)
	if err := errors.Join(
		os.Chmod(dir, 0o755), os.Mkdir(in("state"), 0o700), os.Mkdir(in("spool"), 0o700),
		os.WriteFile(in("slurm.conf"), []byte(config), 0o600),
		os.WriteFile(in("munge.key"), []byte(rand.Text()+rand.Text()), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SLURM_CONF", in("slurm.conf"))

	daemon(t, "munged", "--foreground", "--key-file="+in("munge.key"), "--socket="+in("munge.sock"),
		"--pid-file="+in("munge.pid"), "--seed-file="+in("munge.seed"))
	eventually(t, "munged listens", func() bool {
		_, err := os.Stat(in("munge.sock"))
		return err == nil
	})
	daemon(t, "slurmctld", "-D")
	daemon(t, "slurmd", "-D")
	t.Cleanup(func() { _ = exec.Command("scancel", "--me").Run() }) //nolint:noctx // the test's context has ended
	eventually(t, "the node is idle", func() bool {
		return output(t, "sinfo", "--noheader", "--partition=short", "--format=%T") == "idle"
	})
}

func drain(t *testing.T) {
	t.Helper()
	eventually(t, "the queue is empty", func() bool { return output(t, "squeue", "--noheader") == "" })
}

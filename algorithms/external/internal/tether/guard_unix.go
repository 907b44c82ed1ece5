//go:build unix

package tether

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// guardName, as the first word of the command line, makes this executable a guard.
const guardName = "tether-guard"

// The guard's descriptors beyond the standard three.
const (
	lifelineFD = 3 // closes when the program must end
	statusFD   = 4 // takes a phrase that says how it ended
)

//nolint:gochecknoinits // any executable that imports this package must be able to guard, tests too
func init() {
	if len(os.Args) > 1 && os.Args[0] == guardName {
		syscall.CloseOnExec(lifelineFD)
		syscall.CloseOnExec(statusFD)
		_, _ = io.WriteString(os.NewFile(statusFD, "status"), guard(os.Args[1], os.Args[2:]))
		syscall.Exit(0) // without the exit hooks of a program that never ran
	}
}

func start(cmd *exec.Cmd) (kill func(), wait func() string, err error) {
	self, err := executable()
	if err != nil {
		return nil, nil, err
	}
	theirLifeline, lifeline, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer theirLifeline.Close()
	status, theirStatus, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, lifeline.Close())
	}
	defer theirStatus.Close()

	cmd.Path, cmd.Args = self, append([]string{guardName, cmd.Path}, cmd.Args[1:]...)
	cmd.ExtraFiles = []*os.File{theirLifeline, theirStatus}
	// In a group of its own, the guard survives a signal to ours.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, nil, errors.Join(err, lifeline.Close(), status.Close())
	}
	wait = func() string {
		defer status.Close()
		phrase, _ := io.ReadAll(status)
		_ = cmd.Wait() // ProcessState has it
		return cmp.Or(string(phrase), cmd.ProcessState.String())
	}
	return func() { _ = lifeline.Close() }, wait, nil
}

// guard runs the program until it exits or must end, and leaves nothing of it.
func guard(path string, args []string) (status string) {
	end := make(chan os.Signal, 1)
	signal.Notify(end, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifelineFD, "lifeline"))
		end <- syscall.SIGHUP
	}()

	program := exec.Command(path, args...) //nolint:gosec,noctx // it is the user's command, and ended below
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	program.SysProcAttr = adopt()
	if err := program.Start(); err != nil {
		return fmt.Sprintf("could not start: %v", err)
	}
	_, _ = os.Stdin.Close(), os.Stdout.Close() // so that the harness sees when the program closes them
	go func() {
		<-end
		_ = program.Process.Kill()
	}()
	_ = program.Wait()
	_ = syscall.Kill(-program.Process.Pid, syscall.SIGKILL)
	killAdopted()
	return program.ProcessState.String()
}

// Package tether starts a program so that neither it nor anything it starts
// outlives this process, however this process ends.
//
// On Windows a job object does that. On Unix a guard does: a second copy of our
// own executable, which is the program's parent, and which kills the program's
// process group when a pipe from us closes. On Linux the guard also adopts and
// kills descendants that left the group.
package tether

import (
	"os/exec"
	"sync"
)

// A Process is a running program with its descendants.
type Process struct {
	kill   func()
	ended  chan struct{}
	status string
}

// Start starts cmd, which must have no ExtraFiles or SysProcAttr. The caller
// must not wait for cmd itself.
func Start(cmd *exec.Cmd) (*Process, error) {
	kill, wait, err := start(cmd)
	if err != nil {
		return nil, err
	}
	p := &Process{kill: sync.OnceFunc(kill), ended: make(chan struct{})}
	go func() {
		p.status = wait()
		p.kill()
		close(p.ended)
	}()
	return p, nil
}

// Ended is closed once the program has exited and its descendants are killed.
func (p *Process) Ended() <-chan struct{} { return p.ended }

// Kill ends the program if it still runs, and says how it ended.
func (p *Process) Kill() (status string) {
	p.kill()
	<-p.ended
	return p.status
}

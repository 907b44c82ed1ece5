//go:build unix && !linux

package tether

import (
	"os"
	"syscall"
)

func executable() (string, error) { return os.Executable() }

func adopt() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killAdopted() {}

//go:build !linux

package external_test

import "os/exec"

func detach(*exec.Cmd, bool) {}

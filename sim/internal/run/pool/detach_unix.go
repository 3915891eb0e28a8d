//go:build unix

package pool

import (
	"os/exec"
	"syscall"
)

// detach keeps a terminal's Ctrl-C from a worker, whose death would pass for a finding.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

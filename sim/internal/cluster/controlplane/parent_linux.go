package controlplane

import (
	"os/exec"
	"syscall"
)

// dieWithParent leaves no server behind when this process is killed or crashes.
func dieWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}

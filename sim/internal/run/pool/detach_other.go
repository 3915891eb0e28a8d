//go:build !unix

package pool

import "os/exec"

func detach(*exec.Cmd) {}

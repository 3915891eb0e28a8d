//go:build !linux

package agent

import "github.com/reconsim/reconsim/sim/internal/engine/guest/wire"

func noteFiles() {}

func forkAs(*wire.Fork) (pid int) { return -1 }

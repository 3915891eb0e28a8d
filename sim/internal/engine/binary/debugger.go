package binary

import (
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// Breakpoint is the function of the guest's on which a debugger stops, just before each write of
// the reconcile that it was attached for.
const Breakpoint = "reconsim/agent.Breakpoint"

// debugger is set for a whole OS process, which then plays one run for a person to watch.
var debugger struct {
	at     time.Duration
	attach func(pid int)
}

// PauseAt has the first reconcile of a binary under test that starts at that time or later call
// attach, which returns once a debugger is ready.
func PauseAt(at time.Duration, attach func(pid int)) { debugger.at, debugger.attach = at, attach }

func (d *driver) pauseForDebugger() bool {
	// A story gives its times to the millisecond.
	if debugger.attach == nil || d.instance.Source.Role != trace.RoleController || d.kernel.Now() < debugger.at-time.Millisecond/2 {
		return false
	}
	debugger.attach(d.session.child.process.Pid)
	debugger.attach = nil
	return true
}

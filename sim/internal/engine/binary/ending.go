package binary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/stacks"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// An ending is what a guest said of its own end, in its last turn.
type ending struct {
	panic *wire.Panic
	exit  *wire.Exit
}

func (d *driver) recovered(m *wire.Panic) {
	d.emit(trace.Record{Panic: &trace.Panic{Source: d.instance.Source, Pass: d.reconciles[m.Reconcile].record(), Value: m.Value, Recovered: true, Stack: recorded(stacks.Parse(m.Stack))}})
}

// ended accounts for a guest that has gone.
func (d *driver) ended(end ending) {
	child := d.session.child
	printed := child.wait()
	crash, crashed := stacks.ReadCrash(printed)
	switch state := child.state; {
	case child.interrupted.Load():
		d.stalled(printed)
	case crashed && strings.Contains(crash.Value, "out of memory"):
		d.giveUp("", "used all the memory")
	case crashed && end.panic != nil:
		d.crashed(d.reconciles[end.panic.Reconcile], crash.Value, crash.Stack)
	case crashed:
		d.crashed(d.resumed, crash.Value, crash.Stack)
	case end.exit != nil:
		d.exited(end.exit)
	case state.Exited():
		d.exited(&wire.Exit{Code: state.ExitCode()})
	default:
		d.giveUp("", fmt.Sprintf("was ended from outside (%s), as when memory runs out", state))
	}
}

func (d *driver) crashed(r *reconcile, value string, stack []trace.Frame) {
	if r != nil && d.reconciles[r.id] == nil {
		r = nil
	}
	d.emit(trace.Record{Panic: &trace.Panic{Source: d.instance.Source, Pass: r.record(), Value: value, Stack: recorded(stack)}})
	if r != nil {
		r.queue.End(r.key, &trace.PassEnd{Outcome: trace.Panicked, Error: "panic: " + value})
	}
	d.instance.End(trace.Crashed, value)
}

// exited tells an exit that is a fault from one that is a process's proper answer to being asked
// to stop, to a lost Lease, or to a server that fails it as it starts. That one only restarts,
// and is a finding if it goes on.
func (d *driver) exited(m *wire.Exit) {
	r, why := d.reconciles[m.Reconcile], cmp.Or(d.lastError, d.lastLine)
	if r != nil {
		why = cmp.Or(r.lastError, r.lastLine)
	}
	value := strings.TrimSuffix(fmt.Sprintf("fatal exit with status %d: %s", m.Code, why), ": ")
	switch {
	case d.stopping:
		d.instance.End(trace.Exited, "")
	case r == nil && (m.Code == 0 || d.host.Troubled()):
		d.instance.End(trace.Exited, value)
	default:
		d.crashed(r, value, stacks.Own(stacks.Parse(m.Stack)))
	}
}

// stalled finds the goroutine that kept a guest from ever waiting.
func (d *driver) stalled(dump string) {
	for _, g := range stacks.InBubbles(dump) {
		switch stack := stacks.Parse(g.Text); {
		case g.State == "syscall" || g.State == "IO wait":
			d.giveUp(stacks.Place(stack), "waits on a pipe or a device, which stops the clock\n\n"+g.Text)
			return
		case g.State != "runnable":
		case d.stopping:
			d.instance.End(trace.Killed, "it outlasted its grace period")
			return
		default:
			// Where in its loop it was stopped is chance, so the stack starts at the loop's own code.
			stack = slices.DeleteFunc(stack, func(f trace.Frame) bool { return cover.Reports(f.Function) })
			d.crashed(d.resumed, "a spin: it computes without ever waiting (if it is only slow, raise "+kernel.WatchdogVariable+")", stacks.Own(stack))
			return
		}
	}
	if d.session.copied {
		// The copying may be to blame, which a process that starts afresh will tell.
		remembered.distrust(d.session.executable)
	}
	d.giveUp("", "stopped answering, and could not say where")
}

// recorded gives the part of a panic's stack that the trace keeps.
func recorded(stack []trace.Frame) []trace.Frame {
	const most = 32
	stack = stacks.BelowRuntime(stack)
	return stack[:min(len(stack), most)]
}

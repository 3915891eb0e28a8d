package process

import (
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
)

// An operator that polls every few seconds does little else in a run. Where the world allows it, a
// key is polled only once between two checks, which come further apart the longer nothing happens.
// To the operator its timer is late, and never when there is anything new to see.

// firstCheck is how long polls go on as asked.
const firstCheck = 10 * time.Second

// checksAround gives the last check by now, and the next, in a world that has been still since some time.
func checksAround(still, now time.Duration) (last, next time.Duration) {
	for wait := firstCheck; ; wait += wait / 2 {
		if last, next = next, still+wait; next > now {
			return last, next
		}
	}
}

// A heldPoll is a reconcile that a worker is ready to begin.
type heldPoll struct {
	begin func()
	alarm *kernel.Event
}

// holds keeps a reconcile back if it is only one more poll, and calls begin when its time has come.
func (c *Controller) holds(state *keyState, begin func()) bool {
	i := c.instance
	still, allowed := i.host.StillSince()
	if !allowed || state.due || state.deferred != nil || state.failure != "" || state.timerAt == 0 || c.due > 0 {
		return false
	}
	now := i.kernel.Now()
	last, next := checksAround(still, now)
	if last == 0 || state.tickedAt < last {
		return false
	}
	i.heldUntil, i.held = next, append(i.held, heldPoll{begin, i.kernel.After(next-now, state.hash, i.ReleasePolls)})
	return true
}

// ReleasePolls lets the polls that were kept back begin.
func (i *Instance) ReleasePolls() {
	held := i.held
	i.held = nil
	for _, poll := range held {
		if i.kernel.Cancel(poll.alarm); !i.Dead() {
			poll.begin()
		}
	}
}

package process

import (
	"slices"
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

// looping reports whether the key is due for nothing but another lap of a loop.
func (s *keyState) looping() bool { return s.due && s.lineage.Looping }

// holds keeps a reconcile back if it is only one more poll, and calls begin when its time has come.
func (c *Controller) holds(state *keyState, begin func()) bool {
	i := c.instance
	still, allowed := i.host.StillSince()
	if !state.looping() && (!allowed || state.due || state.timerAt == 0) || state.deferred != nil || state.failure != "" ||
		c.due > 0 && slices.ContainsFunc(c.order, func(other *keyState) bool { return other.due && !other.looping() }) {
		return false
	}
	now := i.kernel.Now()
	last, next := checksAround(still, now)
	if state.looping() {
		// A loop has no pause of its own, so it gets one lap after a change, and one at each check.
		if state.beganAt <= still || state.beganAt < last {
			return false
		}
	} else if last == 0 || state.tickedAt < last {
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

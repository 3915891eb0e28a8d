package process

import (
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// maxCauses bounds the deliveries that a reconcile lists. The latest are kept.
const maxCauses = 16

// reason says what made a key due in this instant.
func (c *Controller) reason(resync bool) Stimulus {
	i := c.instance
	switch s := i.stimulus; {
	case !c.listening.Load():
		return Stimulus{Trigger: trace.ByList}
	case s.at != i.kernel.Now() && resync:
		return Stimulus{Trigger: trace.ByResync, Lineage: Lineage{Timed: true}}
	case s.at != i.kernel.Now():
	case s.Trigger != "":
		return s
	case s.reconciling != nil:
		// A reconcile queued it, through a channel source.
		return Stimulus{Trigger: trace.ByTimer, Lineage: s.reconciling.Lineage}
	case i.lastEvent.Trigger != "":
		// A handler had asked the server something first.
		return i.lastEvent
	}
	return Stimulus{Trigger: trace.ByTimer, Lineage: Lineage{Timed: true}}
}

var precedence = []trace.Trigger{trace.ByEvent, trace.ByForce, trace.ByList, trace.ByRetry, trace.ByTimer, trace.ByResync}

func (c *Controller) markDue(state *keyState, why Stimulus) {
	if !why.Lineage.Looping {
		c.instance.ReleasePolls()
	}
	if !state.due {
		state.due, state.dueAt = true, c.instance.kernel.Now()
		state.trigger, state.lineage = why.Trigger, why.Lineage
		c.due++
	}
	state.lineage = state.lineage.Join(why.Lineage)
	if slices.Index(precedence, why.Trigger) < slices.Index(precedence, state.trigger) {
		state.trigger = why.Trigger
	}
	if why.Trigger == trace.ByEvent && !slices.Contains(state.causes, why.Delivery) {
		if len(state.causes) == maxCauses {
			state.causes = slices.Delete(state.causes, 0, 1)
		}
		state.causes = append(state.causes, why.Delivery)
	}
}

// markDelayed notes a timer or a back-off.
func (c *Controller) markDelayed(state *keyState, after time.Duration, backoff bool) {
	switch now := c.instance.kernel.Now(); {
	case backoff:
		state.retrying = true
	case state.timerAt <= now || now+after < state.timerAt:
		state.timerAt = now + after
	}
}

func (c *Controller) force() {
	if c.closed || !c.started.Load() && !c.listening.Load() {
		return
	}
	for _, state := range c.order {
		if state.key.Once {
			continue
		}
		why := Stimulus{Trigger: trace.ByForce}
		if state.deferred != nil {
			// A handler has queued it with a delay, so this only brings that reconcile forward.
			why, state.deferred = *state.deferred, nil
		}
		c.markDue(state, why)
		c.requeue(state.key)
	}
}

package process

import (
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// delays tells a reconcile that an event began, and that slept or was queued with a delay, from one
// that a timer began. Latencies vary, so only the first keeps the very same distance from its event.
type delays struct {
	// began is when the last reconcile of each subject did, and idle the last reply to each goroutine.
	began map[trace.Ref]time.Duration
	idle  map[uint64]lastReply
	// periods holds, for each distance from an event, how long before that the subject was last
	// reconciled. It is proven once the distance has stayed while the period changed.
	periods map[time.Duration]time.Duration
	// backlog is the sleep of the last few reconciles that each followed one of another subject.
	backlog     time.Duration
	backlogRuns int
	// awaited is the subject whose next delayed reconcile may come until awaitedUntil.
	awaited      trace.Ref
	awaitedUntil time.Duration
}

type lastReply struct {
	at      time.Duration
	subject trace.Ref
}

const (
	proven = -1
	// ownLife is the depth at which a delayed chain no longer counts as the work of the timer that began it.
	ownLife = 3
)

// delayedEvent finds the delivery that woke a goroutine some time before it set out, at began,
// and that came after the subject's last reconcile.
func (n *inference) delayedEvent(subject trace.Ref, last, began time.Duration) (cause Stimulus, found bool) {
	d := &n.delays
	for _, s := range slices.Backward(n.recent) {
		if s.at <= last {
			break
		}
		if s.Trigger != trace.ByEvent || s.at > began || !s.concerns(subject) {
			continue
		}
		distance, period := began-s.at, began-last
		if earlier, seen := d.periods[distance]; seen && earlier != period {
			period = proven
		}
		d.periods[distance] = period
		if !found && (period == proven || d.backlogRuns >= 2 || distance < pause && s.Writer == subject) {
			cause, found = s, true
			if cause.Lineage.Timed = s.Lineage.Timed && s.Lineage.Depth < ownLife; !cause.Lineage.Timed {
				d.awaited, d.awaitedUntil = subject, began+2*distance
			}
		}
	}
	return cause, found
}

// begin notes a reconcile, and gives the time of the subject's last.
// All is forgotten now and then, since names and goroutines may never recur.
func (d *delays) begin(goroutine uint64, subject trace.Ref, began time.Duration) (last time.Duration, seen bool) {
	if d.began == nil || len(d.began)+len(d.idle)+len(d.periods) > 4*memory {
		d.began, d.idle, d.periods = map[trace.Ref]time.Duration{}, map[uint64]lastReply{}, map[time.Duration]time.Duration{}
	}
	if before := d.idle[goroutine]; before.subject != subject && began-before.at == d.backlog {
		d.backlogRuns++
	} else {
		d.backlog, d.backlogRuns = began-before.at, 0
	}
	last, seen = d.began[subject]
	d.began[subject] = began
	return last, seen
}

package world

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

const (
	defaultTimeout = time.Hour
	// quiet is how long nothing must happen. A poller may be waiting for the outside world,
	// and a plain program's timers cannot be seen, so with timers about it is longer.
	quiet           = 30 * time.Second
	quietWithTimers = 5 * time.Minute
	// Timers that have changed things for this long, in this many rounds, are periodic.
	periodicAfter  = 10 * time.Minute
	periodicRounds = 3
	// reflectorBackoff is the longest that an informer waits before it tries again.
	reflectorBackoff = time.Minute
	// A wait for rest gives up on a chain of writes this deep, or on this many writes that
	// are each deep in a chain. Both grow with a timeout above the default.
	runawayDepth  = 2000
	runawayVolume = 20000
	deepInAChain  = 100
)

// unrest follows what disturbs the world.
type unrest struct {
	// stirred is the last thing that may lead to changes; awaited, when one is still to come.
	stirred, awaited time.Duration
	// changed is the last change, and disturbed the last that no timer began.
	changed, disturbed time.Duration
	changes            int
	// rounds counts the bursts of changes by timers since then, at most longestGap apart.
	rounds     int
	longestGap time.Duration
	// depth and volume describe the chains since the present wait began.
	depth, volume int
	// timedDepth is that of the last change which a timer's chain made.
	timedDepth int
	// wake is called at each stir and change.
	wake func()
}

func (r *unrest) stir(now time.Duration) {
	r.stirred = now
	r.wake()
}

func (r *unrest) await(at time.Duration) { r.awaited = max(r.awaited, at) }

func (r *unrest) change(now time.Duration, lineage process.Lineage) {
	gap := now - r.changed
	r.changed = now
	r.changes++
	r.wake()
	if lineage.Timed {
		if r.rounds == 0 || gap >= r.longestGap/4 && gap >= 50*time.Millisecond {
			r.rounds++
		}
		r.longestGap, r.timedDepth = max(r.longestGap, gap), lineage.Depth
		return
	}
	r.disturbed, r.rounds, r.longestGap = now, 0, 0
	r.depth = max(r.depth, lineage.Depth)
	if lineage.Depth >= deepInAChain {
		r.volume++
	}
}

// ticking reports whether timers have changed things more than once, and show no sign of stopping.
func (r *unrest) ticking(now time.Duration) bool {
	return r.rounds > 1 && now-r.changed <= 2*r.longestGap
}

func (r *unrest) periodic(now time.Duration) bool {
	return r.ticking(now) && r.rounds >= periodicRounds && r.changed-r.disturbed >= periodicAfter
}

func (p *replica) StillSince() (time.Duration, bool) {
	return max(p.world.rest.changed, p.world.rest.stirred), p.world.sparePolls
}

func (w *World) releasePolls() {
	for _, p := range w.replicas {
		p.ReleasePolls()
	}
}

// motion sums up what the world still has to do. See process.Instance.Motion.
func (w *World) motion(since, limit time.Duration) (sum process.Motion) {
	for _, s := range w.processes {
		if sum.Busy = s.busy(); sum.Busy != "" {
			return sum
		}
		for _, p := range s.live {
			m := p.Motion(since, limit)
			if sum.Busy = cmp.Or(m.Busy, p.undelivered(&m)); sum.Busy != "" {
				return sum
			}
			sum.Ticking, sum.Timers = sum.Ticking || m.Ticking, sum.Timers || m.Timers
			sum.WaitUntil = max(sum.WaitUntil, m.WaitUntil)
		}
	}
	for _, c := range w.clusters {
		// Once timers are changing things, the actors' work is taken to follow from those timers.
		if what := c.actors.Busy(); what != "" && w.rest.rounds > 0 {
			sum.Ticking = true
		} else if what != "" {
			sum.Busy = what
			break
		}
	}
	return sum
}

func (p *replica) undelivered(m *process.Motion) string {
	if p.partitions > 0 {
		return ""
	}
	for _, l := range p.links {
		for _, s := range l.watches {
			for _, f := range s.pending {
				if f.Object == nil || l.cluster.ref(f.Object).Chatter() {
					continue
				}
				if !f.origin.lineage.Timed {
					return fmt.Sprintf("a change to %s is on its way to %s", l.cluster.ref(f.Object), p.Source.Process)
				}
				m.Ticking = true
			}
		}
	}
	return ""
}

// restAt is when the world will be at rest if nothing more happens, or when to look again.
func (w *World) restAt(deadline time.Duration) time.Duration {
	r, now := &w.rest, w.Now()
	periodic, since := r.periodic(now), r.changed
	if periodic {
		since = r.disturbed
	}
	m := w.motion(since, deadline)
	if m.Busy != "" || m.Ticking && !periodic {
		return now + time.Second
	}
	window := quiet
	if m.Timers {
		window = quietWithTimers
	}
	at := max(max(since, r.stirred)+window, max(r.awaited, w.lastTurn(deadline))+quiet, m.WaitUntil+time.Second)
	if at <= now && m.Timers && !w.goalsMet() {
		return now + time.Minute // A timer may yet get there.
	}
	if r.ticking(now) {
		return min(at, now+time.Minute) // It may prove periodic first.
	}
	return at
}

// Settle lets time pass until the world is at rest, and reports whether it got there. It gives
// up after timeout, or an hour if that is 0, and sooner on a chain of writes with no end in sight.
func (w *World) Settle(timeout time.Duration) bool {
	if w.kernel.Halted() {
		return false
	}
	timeout = cmp.Or(timeout, defaultTimeout)
	deadline, runaway := w.Now()+timeout, w.watchForRunaway(timeout)
	w.kernel.RunUntil(w.Now(), nil)
	for next := w.restAt(deadline); next > w.Now() && w.Now() < deadline; next = w.restAt(deadline) {
		if w.kernel.RunUntil(min(next, deadline), runaway) || w.kernel.Halted() {
			break
		}
	}
	rested := !runaway() && w.endOfRest().AtRest
	w.emit(&trace.Record{Step: &trace.Step{Action: "settle", Rested: rested}})
	w.waited = true
	return rested
}

func (w *World) watchForRunaway(timeout time.Duration) func() bool {
	patience := int(max(timeout/defaultTimeout, 1))
	if w.rest.depth, w.rest.volume = 0, 0; w.share {
		w.circle = &circle{seen: map[uint64]bool{}}
	}
	return func() bool {
		return w.rest.depth >= patience*runawayDepth || w.rest.volume >= patience*runawayVolume || w.circles()
	}
}

// AwaitLull lets the work that a timer has begun come to its end. A world whose timers keep changing things counts as at rest in the midst of that.
func (w *World) AwaitLull() {
	ticking := func(p *replica) bool {
		m := p.Motion(w.Now(), w.Now())
		p.undelivered(&m)
		return m.Ticking
	}
	w.kernel.RunUntil(w.Now()+quiet, func() bool {
		return !slices.ContainsFunc(w.processes, func(s *supervisor) bool { return slices.ContainsFunc(s.live, ticking) })
	})
}

// Run lets time pass.
func (w *World) Run(d time.Duration) {
	if w.kernel.Halted() {
		return
	}
	w.emit(&trace.Record{Step: &trace.Step{Action: "run", Detail: d.String()}})
	w.kernel.RunUntil(w.Now()+d, nil)
	w.waited = true
}

// followChain outlasts a chain of writes that a timer began and that is still growing, since
// nothing yet tells it from the start of a loop.
func (w *World) followChain() {
	// A slow loop takes long over each lap.
	began, patience := w.Now(), quiet
	if w.rest.timedDepth > periodicRounds {
		patience = max(quiet, 2*w.rest.longestGap)
	}
	for depth, grew := 1, began; w.Now() < grew+patience && !w.kernel.Halted(); w.kernel.RunUntil(w.Now()+time.Second, nil) {
		if w.rest.timedDepth > depth {
			depth, grew = w.rest.timedDepth, w.Now()
		}
		m := w.motion(w.Now(), w.Now())
		if m.Busy != "" && w.Now() > began {
			w.Settle(0)
		}
		if depth == 1 || !m.Ticking || m.Busy != "" {
			return
		}
	}
}

func (w *World) endOfRest() *trace.End {
	r, now := &w.rest, w.Now()
	end := &trace.End{RestSince: r.changed, Restless: w.motion(now, now).Busy}
	if end.Restless == "" && w.kernel.Halted() && now == r.disturbed {
		end.Restless = "the run was cut short"
	}
	end.AtRest = end.Restless == ""
	// Two rounds may be the last two steps of the work, and no schedule.
	if end.Periodic = r.ticking(now); end.Periodic && r.rounds >= periodicRounds {
		end.RestSince = r.disturbed
	}
	return end
}

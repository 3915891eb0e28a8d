package world

import (
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// schedule has a fault begin and end by the clock.
func (w *World) schedule(f *armed) {
	start := func() {
		w.resumeRenewals()
		if begin := f.definition.Begin; begin != nil {
			f.undo = begin(faultWorld{w, f}, w.settings(f))
		} else {
			// It is in force, and each reconcile looks it up as it starts.
			f.undo = func() {}
		}
		w.rest.stir(w.Now())
	}
	if f.Until != 0 {
		f.timers = append(f.timers, w.kernel.After(f.Until, 0, func() { w.lift(f) }))
	}
	if f.From == 0 {
		start()
		return
	}
	f.timers = append(f.timers, w.kernel.After(f.From, 0, start))
}

func (w *World) lift(f *armed) {
	if undo := f.undo; undo != nil {
		f.undo = nil
		undo()
		w.rest.stir(w.Now())
	}
}

// lastTurn is when the last fault that goes by the clock will have begun and ended, leaving
// out what lies past limit.
func (w *World) lastTurn(limit time.Duration) (last time.Duration) {
	for _, f := range w.faults {
		for _, turn := range []time.Duration{f.From, f.Until} {
			if at := f.injected + turn; len(f.timers) > 0 && !f.healed && at <= limit {
				last = max(last, at)
			}
		}
	}
	return last
}

func (p *replica) Hindrances() (slower time.Duration, shuffleLists bool) {
	for _, f := range p.world.faults {
		if f.undo == nil || f.definition.OnReconcile == nil || !f.aimsAt(p) {
			continue
		}
		h := f.definition.OnReconcile(p.world.settings(f))
		slower, shuffleLists, f.shuffling = slower+h.Delay, shuffleLists || h.Shuffle, h.Shuffle
		if h.Delay > 0 {
			p.world.hindered(f)
		}
	}
	return slower, shuffleLists
}

// listed follows a reconcile's list from a cache. Only one of several items can have been shuffled.
func (p *replica) listed(items int) {
	for _, f := range p.world.faults {
		if f.shuffling && items > 1 && f.undo != nil && f.aimsAt(p) {
			p.world.hindered(f)
		}
	}
}

// hindered records the first time that a fault makes a difference to a reconcile, for all the time that it has left.
func (w *World) hindered(f *armed) {
	if f.strikes == 0 {
		w.fired(f, &trace.Fault{Process: f.Process, For: max(f.injected+f.Until-w.Now(), 0)})
	}
}

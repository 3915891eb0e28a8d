package world

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// A Condition is something that the script expects. Holds says why when it does not; it
// only reads the world.
type Condition struct {
	Name  string
	Holds func() (bool, string)
}

// Goal adds a condition that must hold at the end.
func (w *World) Goal(c Condition) { w.goals = append(w.goals, c) }

// Always adds a condition that must hold after every change from now on.
func (w *World) Always(c Condition) { w.always = append(w.always, c) }

// Expect checks a condition now.
func (w *World) Expect(c Condition) {
	if !w.kernel.Halted() {
		met, why, read := w.watching(c)
		w.conclude("expect", c.Name, met, why, read...)
	}
}

// WaitFor lets time pass until a condition holds, and reports whether it did within
// timeout, or an hour if that is 0.
func (w *World) WaitFor(c Condition, timeout time.Duration) bool {
	if !w.step("waitFor", c.Name) {
		return false
	}
	timeout = cmp.Or(timeout, defaultTimeout)
	deadline, runaway := w.Now()+timeout, w.watchForRunaway(timeout)
	met, why, read := w.watching(c)
	for !met && w.Now() < deadline && !runaway() && !w.kernel.Halted() {
		// A service's state may change with the clock alone, so changes are not the only cue.
		changes := w.rest.changes
		w.kernel.RunUntil(min(w.Now()+max(time.Second, timeout/1000), deadline), func() bool { return w.rest.changes != changes })
		met, why, read = w.watching(c)
	}
	if met || !w.kernel.Halted() {
		w.conclude("expect", c.Name, met, strings.TrimSuffix("not met within "+timeout.String()+": "+why, ": "), read...)
	}
	return met
}

// watching evaluates a condition, and gives the first few objects and kinds that it asked the world for.
func (w *World) watching(c Condition) (met bool, why string, read []trace.Ref) {
	const most = 12
	w.onResolve = func(ref trace.Ref) {
		if ref.Name == "" {
			ref.Namespace = ""
		}
		if len(read) < most && !slices.Contains(read, ref) {
			read = append(read, ref)
		}
	}
	defer func() { w.onResolve = nil }()
	met, why = c.Holds()
	return met, why, read
}

func (w *World) conclude(kind, name string, met bool, why string, read ...trace.Ref) {
	if met {
		why, read = "", nil
	}
	w.emit(&trace.Record{Condition: &trace.Condition{Kind: kind, Name: name, Met: met, Detail: why, Read: read}})
}

// CheckAlways follows every change. It reports each condition once, when it first fails.
func (w *World) CheckAlways() {
	w.always = slices.DeleteFunc(w.always, func(c Condition) bool {
		met, why := c.Holds()
		if !met {
			w.conclude("always", c.Name, false, why)
		}
		return !met
	})
}

func (w *World) goalsMet() bool {
	return !slices.ContainsFunc(w.goals, func(c Condition) bool {
		met, _ := c.Holds()
		return !met
	})
}

func (w *World) judgeGoals() bool {
	all := true
	for _, c := range w.goals {
		met, why := c.Holds()
		w.conclude("goal", c.Name, met, why)
		all = all && met
	}
	return all
}

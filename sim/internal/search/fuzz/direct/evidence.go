package direct

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/internal/analysis/evidence"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/trace"
)

// An effort is what one controller did with the samples.
type effort struct {
	// looked is set once it has made a call, and got once it has changed something or a reconcile has succeeded.
	looked, got bool
	failure     string
}

// watchEffort begins to follow a reconcile. The function that it gives takes the reconcile's error.
func (r *run) watchEffort(u reconciler, ref trace.Ref) func(error) {
	if r.efforts == nil {
		return func(error) {}
	}
	counts := func() (calls, changes int) {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.calls + int(r.outsideCalls.Load()), r.tracker.changes
	}
	if r.efforts[u.name] == nil {
		r.efforts[u.name] = new(effort)
	}
	calls, changes := counts()
	return func(err error) {
		e := r.efforts[u.name]
		callsNow, changesNow := counts()
		e.looked, e.got = e.looked || callsNow > calls, e.got || changesNow > changes || err == nil
		if err != nil {
			e.failure = fmt.Sprintf("%s: %v", ref, err)
		}
	}
}

// evidence says whether the samples take the controllers far enough for inputs to reach their code.
func (r *run) evidence() *evidence.Evidence {
	found := new(evidence.Evidence)
	gap := func(format string, args ...any) {
		found.Gaps = append(found.Gaps, phrase.Cut(r.secrets.Hide(fmt.Sprintf(format, args...)), 1000))
	}
	if r.calls > r.lastCall {
		gap("%s is stopped at the limit of %d client calls in a reconcile, or %d in all, on the samples alone. Does it loop? Fuzz can tell",
			r.doing.Controller, mostCallsInReconcile, mostCallsInRun)
		return found
	}
	for _, u := range r.manager.reconcilers {
		switch e := r.efforts[u.name]; {
		case e == nil || u.name == plainFunction:
			// A function is handed its object, and its errors are no failures.
		case !e.got:
			gap("%s fails on every sample and changes nothing, so inputs reach little of it. Supply what it lacks. It fails on %s", u.name, e.failure)
		case !e.looked:
			gap("%s never reads a sample, so no input can reach it", u.name)
		}
	}
	return found
}

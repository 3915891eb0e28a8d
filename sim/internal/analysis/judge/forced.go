package judge

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:        check.LostWakeup,
		Finds:       "a change that needed a reconcile and got none",
		Fix:         "watch what you read and write, put each predicate only on the watch that it is meant for, and return each error",
		start:       func(j *Judge) fold { return &forcedReconciles{history: j.history} },
		identity:    byAuthor | byKind,
		survives:    Vandalised,
		explainedBy: loopOnSameObject,
	})
	define(Definition{
		Name:        check.NotIdempotent,
		Finds:       "a forced reconcile that changes a world at rest",
		Fix:         "make times and random values once, and sort what comes from a map or a cache",
		identity:    byAuthor | byKind,
		explainedBy: loopOnSameObject,
	})
}

// forcedReconciles judges what forced reconciles do to a settled world. One that repairs something
// which changed without getting a reconcile shows a lost wake-up. Any other that changes
// something is not idempotent.
type forcedReconciles struct {
	*history
	rested bool
	// round is the step that forced the reconciles now running; 0 once anything else has disturbed the world.
	round trace.ID
	// before holds each running forced reconcile's forerunner.
	before map[*reconcile]*reconcile
	// changed is the last step that changed the outside world.
	changed trace.ID
	effects []*effect
}

// An effect is the first write of a forced reconcile.
type effect struct {
	*write
	before *reconcile
	// missed is the change that it catches up with, if any. direct is set when it undoes that change.
	missed *write
	direct bool
	// again is the same write in a later round.
	again *write
	// retried is set once a later round has been forced.
	retried bool
	// carriedOn is set when the reconcile before met a failure, and went on to write something else.
	carriedOn bool
	// outside is set when the script had changed a service since the reconcile before.
	outside bool
}

func (c *forcedReconciles) observe(e event) {
	switch {
	case e.Step != nil:
		c.step(e)
	case e.Fault != nil && fault.Type(e.Fault.Type).Definition().Disturbs():
		c.rested, c.round = false, 0
	case e.Call != nil && e.Call.Role == trace.RoleScenario && e.Call.Mutating:
		c.changed = e.ID
	case e.Pass != nil && e.Pass.Trigger == trace.ByForce && e.Pass.Role == trace.RoleController && c.round != 0:
		c.before[e.reconcile] = e.reconcile.worker.last
	case e.write != nil && c.round != 0:
		if before, judged := c.before[e.reconcile]; judged {
			c.judge(e.write, before)
		}
	case e.PassEnd != nil:
		delete(c.before, e.reconcile)
	}
}

func (c *forcedReconciles) step(e event) {
	switch e.Step.Action {
	case "settle":
		c.rested = e.Step.Rested
	case "forcePasses":
		if c.round = 0; c.rested {
			c.round, c.before = e.ID, map[*reconcile]*reconcile{}
			for _, earlier := range c.effects {
				earlier.retried = true
			}
		}
		c.rested = false
	case "call":
		c.changed = e.ID
		fallthrough
	default:
		if e.Step.Disturbs() {
			c.rested, c.round = false, 0
		}
	}
}

func (c *forcedReconciles) judge(w *write, before *reconcile) {
	p, alike := w.reconcile, 0
	for _, earlier := range c.effects {
		if earlier.reconcile.worker == p.worker && earlier.id < c.round && earlier.repeatedBy(w) {
			earlier.again = w
			return
		}
		if earlier.Process == w.Process && earlier.controller() == w.controller() && earlier.object.Kind == w.object.Kind {
			alike++
		}
	}
	const effectsOfAKind = 50
	// The later writes of a reconcile may only report on its first.
	if w != p.writes[0] || alike >= effectsOfAKind || before != nil && before.id > c.round {
		return
	}
	e := &effect{write: w, before: before, outside: p.called && (before == nil || c.changed > before.id)}
	unseen := c.unseen(p, before)
	// What changed once the round had begun may have had its event on the way.
	if slices.ContainsFunc(unseen, func(u *write) bool { return u.id > c.round && (u.object == w.object || u.Role != trace.RoleActor) }) {
		return
	}
	if e.missed, e.direct = likeliestCause(w, unseen); e.missed != nil && e.missed.id > c.round {
		return
	}
	// A reconcile's own writes need not wake it. If it also met a failure, that is what it left undone.
	if e.missed != nil && e.missed.reconcile == before && before != nil && before.failed != nil && !routine(before.failed) {
		e.missed, e.direct, e.carriedOn = nil, false, true
	}
	c.effects = append(c.effects, e)
}

func (w *write) repeatedBy(later *write) bool {
	if w.typ != later.typ || w.object.Kind != later.object.Kind {
		return false
	}
	return w.typ != trace.Modified || w.object == later.object && len(shared(w.fields, later.fields)) > 0
}

// unseen gives the writes, to what p looked at, that came before p's own and that its forerunner did not see.
func (c *forcedReconciles) unseen(p, before *reconcile) []*write {
	scopes := []trace.Ref{p.Key}
	for _, r := range p.reads {
		scopes = append(scopes, r.object)
	}
	for _, w := range p.writes {
		scopes = append(scopes, w.object)
	}
	var unseen []*write
	for _, o := range c.objectsWhere(func(o *object) bool {
		return slices.ContainsFunc(scopes, func(scope trace.Ref) bool { return holds(scope, o.ref) })
	}) {
		for _, w := range o.recent {
			if w.id < p.writes[0].id && !before.knew(w) {
				unseen = append(unseen, w)
			}
		}
	}
	return unseen
}

// knew reports whether the reconcile could have acted on w.
func (p *reconcile) knew(w *write) bool {
	if p == nil {
		return false
	}
	for _, r := range slices.Backward(p.reads) {
		if holds(r.object, w.object) {
			return w.id < r.id && (!r.stale || w.version <= r.version)
		}
	}
	return w.id < p.id
}

// likeliestCause picks the unseen change that w catches up with.
func likeliestCause(w *write, unseen []*write) (cause *write, direct bool) {
	best, redoes := 0, false
	for _, u := range unseen {
		rank := 0
		own := sameWriter(u.writer(), w.writer())
		switch {
		case own && u.repeatedBy(w), own && u.typ != trace.Modified && u.object == w.object:
			redoes = true
		case !own && u.object == w.object && (u.typ != w.typ && w.typ != trace.Modified || len(shared(w.fields, u.fields)) > 0):
			rank = 5
		case w.typ == trace.Modified && all(w.fields, func(f trace.Field) bool { return restamped(f) || f.Reordered }):
		case copies(w, u):
			rank = 4
		case u.Role == trace.RoleScenario || u.Role == trace.RoleFault:
			rank = 3
		case !own:
			rank = 2
		default:
			rank = 1
		}
		if rank > best || rank == best && rank > 0 && u.id > cause.id {
			cause, best = u, rank
		}
	}
	// Doing again, or undoing, what it did itself is not catching up with its own writes.
	if redoes && best == 1 {
		return nil, false
	}
	return cause, best == 5
}

// copies reports whether w carries a value that u brought.
func copies(w, u *write) bool {
	return slices.ContainsFunc(u.fields, func(from trace.Field) bool {
		text := strings.Trim(from.New, `"`)
		return len(text) > 2 && slices.ContainsFunc(w.fields, func(to trace.Field) bool { return strings.Contains(to.New, text) })
	})
}

func (c *forcedReconciles) candidates() []*candidate {
	var found ledger
	for _, e := range c.effects {
		f := candidate{involves: []trace.Ref{e.object, e.reconcile.Key}, Finding: check.Finding{
			Check: e.verdict(), Process: e.Process, Controller: e.controller(),
			Object: e.object, Fields: paths(e.fields), AtSeconds: e.at.Seconds(),
		}}
		switch f.Check {
		case check.NotIdempotent:
			found.add(f, e.tellNotIdempotent)
		case check.LostWakeup:
			if f.Subject = "a failure"; e.missed != nil {
				f.Subject = "a change"
				f.Object, f.Fields, f.AtSeconds = e.missed.object, paths(e.missed.fields), e.missed.at.Seconds()
			}
			found.add(f, e.tellLostWakeup)
		}
	}
	return found.candidates
}

// verdict names the check that the effect fails, or is "" if a timer would have done the same.
func (e *effect) verdict() string {
	polls := e.before != nil && e.before.polls() || e.before == nil && e.reconcile.polls() || e.before.paced() && e.before.Inferred
	statusOnly := all(e.reconcile.writes, func(w *write) bool { return w.typ == trace.Modified && all(w.fields, inStatus) })
	heartbeat := statusOnly && (e.reconcile.called || all(e.fields, func(f trace.Field) bool { return restamped(f) || step(f) > 0 }))
	timed := e.before != nil && e.before.polls() && e.before.end.Outcome == trace.RequeueAfter
	switch {
	case polls && heartbeat:
		return ""
	case e.again != nil:
		return check.NotIdempotent
	case timed && (e.retried || e.before.end.After > 0 && e.before.at+e.before.end.After < e.reconcile.at+time.Second):
		// Its own timer was due at that very moment. Or it was still to come, and the next round shows that this was work whose time had come.
		return ""
	case e.before != nil && e.before.end != nil && e.before.end.Down != "" && e.before.end.Error != "" && !e.before.end.Terminal:
		// Its retry was still to come. The world counts as at rest while a controller waits for what is down.
		return ""
	case e.outside && !e.direct, polls && (e.missed != nil || e.reconcile.called):
		return ""
	case e.missed != nil, e.gaveUp():
		return check.LostWakeup
	}
	return check.NotIdempotent
}

// gaveUp reports whether the reconcile before met a failure and asked for no retry.
func (e *effect) gaveUp() bool {
	if e.before == nil || e.before.failed == nil || routine(e.before.failed) {
		return false
	}
	failed := e.before.failed
	return e.carriedOn || failed == e.before.lastAsked || failed.Request != nil && failed.Request.Object == e.object
}

func (e *effect) tellNotIdempotent(f *candidate) {
	f.Message = fmt.Sprintf("in a forced reconcile over a settled world, %s", e.write)
	var s explanation
	s.chain(e.write, 1)
	if e.again != nil {
		f.Message += ", and does so again in the next"
		s.chain(e.again, 1)
	}
	f.Story = s
}

func (e *effect) tellLostWakeup(f *candidate) {
	var s explanation
	author := who(f.Process, f.Controller)
	if e.missed == nil {
		f.Message = fmt.Sprintf("%s does not retry %s after a failure (%s: %s); only in a forced reconcile %s",
			author, e.reconcile.Key, question(e.before.failed), answer(e.before.failed), e.write)
		s.reconcile(e.before)
		s.asked(e.before.failed)
	} else {
		f.Message = fmt.Sprintf("%s, and that does not wake %s; only in a forced reconcile, %s later, %s",
			e.missed, author, span(e.at-e.missed.at), e.write)
		s.write(e.missed)
		s.add(e.missed.id, e.missed.at, "%s does not reconcile %s: a watch is missing, or a predicate or handler drops the event", author, e.reconcile.Key)
		s[len(s)-1].Suspicion = true
	}
	s.chain(e.write, 1)
	f.Story = s
}

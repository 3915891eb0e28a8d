package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:  check.Diverged,
		Finds: "another end than without the faults, or than a fresh install has",
		Fix:   "give things names that follow from their owner, look before you create, and update what exists",
		start: func(j *Judge) fold { return &divergences{history: j.history, terms: &j.terms} },
		explainedBy: func(effect, cause *candidate) bool {
			return cause.Waived == "" && (cause.lasting || cause.is(check.LostUpdate, check.LostWakeup, check.NotIdempotent, check.Disruption) && cause.concerns(effect.Object))
		},
	})
}

// divergences finds the writes behind each of [Terms.Differences].
type divergences struct {
	*history
	terms *Terms
	// suspects are the first writes of each kind that rest on a stale read or follow a fault.
	suspects []*write
	// calls are the mutating calls just before the first fault, and the first ones after it.
	calls      []event
	callsAfter int
}

func (c *divergences) observe(e event) {
	switch {
	case e.write != nil && e.write.Role == trace.RoleController && (c.faults.total > 0 || e.write.stale()):
		c.suspect(e.write)
	case e.Call != nil && e.Call.Mutating && e.Call.Role == trace.RoleController:
		const before, after = 2, 6
		if c.faults.total == 0 {
			c.calls = keepLast(c.calls, e, before)
		} else if c.callsAfter++; c.callsAfter <= after {
			c.calls = append(c.calls, e)
		}
	}
}

func (w *write) stale() bool { return w.reconcile != nil && w.reconcile.stale }

func (c *divergences) suspect(w *write) {
	const limit = 64
	if len(c.suspects) < limit && !slices.ContainsFunc(c.suspects, func(s *write) bool {
		return s.object.Kind == w.object.Kind && s.typ == w.typ && s.stale() == w.stale()
	}) {
		c.suspects = append(c.suspects, w)
	}
}

func (c *divergences) candidates() []*candidate {
	var found ledger
	for _, k := range c.terms.Differences {
		found.add(candidate{Finding: c.finding(&k)}, nil)
	}
	return found.candidates
}

func (c *divergences) finding(k *trace.Condition) check.Finding {
	where := "the world"
	if k.Service != "" {
		where = fmt.Sprintf("the service %q", k.Service)
	} else if k.Object.Kind != "" {
		where = "the kind " + k.Object.Kind
	}
	f := check.Finding{Check: check.Diverged, Subject: where + way(k), Object: k.Object, Fields: paths(k.Fields), AtSeconds: c.now.Seconds(),
		Message: "the run diverges in " + where + detail(cmp.Or(k.Detail, k.Name))}
	var s explanation
	if harm := c.harm(k); harm != nil {
		f.Process, f.Controller = harm.Process, harm.controller()
		s.chain(harm, 2)
	}
	if k.Service != "" {
		c.tellCalls(&f, &s, k.Service)
	}
	s.faults(c.history)
	if f.Story = s.inOrder(); len(f.Story) == 0 {
		f.Story = []check.Beat{{AtSeconds: f.AtSeconds, Text: "the run ends", Fields: k.Fields}}
	}
	return f
}

// way tells two differences in one kind apart: one is in the objects that there are, another in a field.
func way(k *trace.Condition) string {
	if len(k.Fields) == 0 {
		return ""
	}
	return ", at " + k.Fields[0].Path
}

// harm picks the write that likeliest made the difference.
func (c *divergences) harm(k *trace.Condition) *write {
	if o := c.objects[k.Object]; o != nil {
		for _, w := range slices.Backward(o.recent) {
			if len(shared(w.fields, k.Fields)) > 0 || w.typ != trace.Modified {
				return w
			}
		}
		return o.created
	}
	var harm *write
	best := 0
	for _, w := range c.suspects {
		if w.object.Kind != k.Object.Kind {
			continue
		}
		rank := 1
		if w.typ == trace.Added {
			rank += 2
		}
		if w.stale() {
			rank++
		}
		if rank > best {
			harm, best = w, rank
		}
	}
	return harm
}

func (c *divergences) tellCalls(f *check.Finding, s *explanation, service string) {
	for _, e := range c.calls {
		if e.Call.Service != service {
			continue
		}
		s.reconcile(e.reconcile)
		s.asked(e.Record)
		if f.Process = e.Call.Process; e.reconcile != nil {
			f.Controller, f.Object = e.reconcile.Controller, e.reconcile.Key
		}
	}
}

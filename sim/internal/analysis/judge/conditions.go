package judge

import (
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

// conditions reports the story's own conditions that failed, and a run that diverged from
// another. The verdicts are in the trace; this finds the writes behind them.
type conditions struct {
	*history
	found ledger
	// refused is the story's last request, if it failed.
	refused *trace.Record
	// suspects are the first writes of each kind that rest on a stale read or follow a fault.
	suspects []*write
	// calls are the mutating calls just before the first fault, and the first ones after it.
	calls      []event
	callsAfter int
}

func (c *conditions) observe(e event) {
	switch {
	case e.Request != nil && e.Request.Role == trace.RoleScenario:
		if c.refused = nil; !succeeded(e.Request) {
			c.refused = e.Record
		}
	case e.Step != nil && e.Step.Action != "upgrade":
		c.refused = nil
	case e.write != nil && e.write.Role == trace.RoleController && (c.faults.total > 0 || e.write.stale()):
		c.suspect(e.write)
	case e.Call != nil && e.Call.Mutating && e.Call.Role == trace.RoleController:
		const before, after = 2, 6
		if c.faults.total == 0 {
			c.calls = keepLast(c.calls, e, before)
		} else if c.callsAfter++; c.callsAfter <= after {
			c.calls = append(c.calls, e)
		}
	case e.Condition != nil && !e.Condition.Met && e.Condition.Kind != "goal":
		c.fail(e)
	}
}

func (w *write) stale() bool { return w.pass != nil && w.pass.stale }

func (c *conditions) suspect(w *write) {
	const limit = 64
	if len(c.suspects) < limit && !slices.ContainsFunc(c.suspects, func(s *write) bool {
		return s.object.Kind == w.object.Kind && s.typ == w.typ && s.stale() == w.stale()
	}) {
		c.suspects = append(c.suspects, w)
	}
}

func (c *conditions) fail(e event) {
	k := e.Condition
	f := check.Finding{Check: k.Kind, AtSeconds: e.At.Seconds()}
	var s story
	var harm *write
	switch k.Kind {
	case check.Always:
		f.Message = fmt.Sprintf("%q stops holding%s", k.Name, detail(k.Detail))
		if harm = c.lastWrite; harm != nil {
			f.Message += "; just before, " + harm.String()
			f.Object, f.Fields = harm.object, paths(harm.fields)
		}
	case check.Diverged:
		f.Object, f.Fields = k.Object, paths(k.Fields)
		f.Message = divergence(k)
		harm = c.harm(k)
	default:
		f.Check, f.Message = check.Expect, fmt.Sprintf("%q does not hold%s", k.Name, detail(k.Detail))
		if c.refused != nil {
			f.Object, f.Fields = c.refused.Request.Object, invalidFields(c.refused.Request)
			s.asked(c.refused)
		} else if failing := c.failingWorkers(); len(failing) > 0 {
			s.failedPass(failing[0].last)
		} else {
			s.chain(c.lastWrite, 1)
		}
	}
	if harm != nil {
		f.Process, f.Controller = harm.Process, harm.controller()
		s.chain(harm, 2)
	}
	if k.Service != "" {
		c.tellCalls(&f, &s, k.Service)
	}
	s.faults(c.history)
	if f.Story = s.inOrder(); len(f.Story) == 0 && k.Kind == check.Diverged {
		f.Story = []check.Beat{{Record: e.ID, AtSeconds: c.now.Seconds(), Text: "the run ends", Fields: k.Fields}}
	}
	c.found.add(candidate{Finding: f}, nil)
}

// divergence begins with where the run differs, in words that other runs with that difference share.
func divergence(k *trace.Condition) string {
	where := "the world"
	if k.Service != "" {
		where = fmt.Sprintf("the service %q", k.Service)
	} else if k.Object.Kind != "" {
		where = "the kind " + k.Object.Kind
	}
	text := k.Detail
	if text == "" {
		text = k.Name
	}
	return "the run diverges in " + where + detail(text)
}

// harm picks the write that likeliest made the difference.
func (c *conditions) harm(k *trace.Condition) *write {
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

func (c *conditions) tellCalls(f *check.Finding, s *story, service string) {
	for _, e := range c.calls {
		if e.Call.Service != service {
			continue
		}
		s.pass(e.pass)
		s.asked(e.Record)
		if f.Process = e.Call.Process; e.pass != nil {
			f.Controller, f.Object = e.pass.Controller, e.pass.Key
		}
	}
}

func (c *conditions) candidates() []*candidate { return c.found.candidates }

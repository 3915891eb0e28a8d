package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:        check.WastedWrites,
		Finds:       "writes to a child that change nothing",
		Fix:         "set only your own fields, and write only when one of them differs",
		start:       func(j *Judge) fold { return &wastedWrites{history: j.history} },
		identity:    byAuthor | byKind,
		explainedBy: loopOnSameObject,
	})
}

// A write is wasted when this many reconciles in a row make it, of which so many change nothing at all.
const (
	wastedReconciles     = 3
	wastedIdleReconciles = 2
)

// wastedWrites finds writes to children that change nothing, reconcile after reconcile. A status is
// often rewritten by design, and server-side apply is meant to be sent regardless.
type wastedWrites struct {
	*history
	habits map[*worker]map[trace.Ref]*habit
}

// A habit is one key's run of empty writes to one child.
type habit struct {
	reconciles, idle         int
	firstAt                  *trace.Record
	last                     *trace.Record
	lastReconcile, countedIn *reconcile
}

func (c *wastedWrites) observe(e event) {
	p := e.reconcile
	if p == nil || p.Role != trace.RoleController {
		return
	}
	if q := e.Request; q != nil && c.isChild(q) && q.Subresource == "" && (q.Verb == "update" || q.Verb == "patch") && !q.DryRun {
		c.request(e)
	}
	if e.PassEnd == nil || len(c.habits) == 0 || e.PassEnd.Outcome == trace.Interrupted || p.failure() != "" {
		return
	}
	for child, h := range c.habits[p.worker] {
		switch {
		case h.lastReconcile != p:
			delete(c.habits[p.worker], child)
		case h.countedIn == p && len(p.writes) == 0:
			h.reconciles, h.idle = h.reconciles+1, h.idle+1
		case h.countedIn == p:
			h.reconciles++
		}
	}
	if len(c.habits[p.worker]) == 0 {
		delete(c.habits, p.worker)
	}
}

// isChild covers what cannot have an owner, such as the ClusterRole of a namespaced resource.
func (c *wastedWrites) isChild(q *trace.Request) bool {
	o := c.objects[q.Object]
	return q.Child || o != nil && o.created.Process == q.Process
}

func (c *wastedWrites) request(e event) {
	q, p := e.Request, e.reconcile
	h := c.habits[p.worker][q.Object]
	if h != nil {
		h.lastReconcile = p
	}
	// Working from a stale copy, any controller repeats a write that it has already made.
	stale := p.stale || c.objects[q.Object].lagsAt(q.Source) || c.objects[p.Key].lagsAt(q.Source)
	if !q.Noop || !succeeded(q) || stale || q.Object.Chatter() || p.Key.Kind != "" && names(p.Key, q.Object) && !p.Inferred {
		return
	}
	if h == nil {
		h = &habit{firstAt: e.Record}
		if c.habits == nil {
			c.habits = map[*worker]map[trace.Ref]*habit{}
		}
		if c.habits[p.worker] == nil {
			c.habits[p.worker] = map[trace.Ref]*habit{}
		}
		c.habits[p.worker][q.Object] = h
	}
	h.last, h.lastReconcile, h.countedIn = e.Record, p, p
}

func (c *wastedWrites) candidates() []*candidate {
	var habits []*habit
	for _, byChild := range c.habits {
		habits = slices.AppendSeq(habits, maps.Values(byChild))
	}
	slices.SortFunc(habits, func(a, b *habit) int { return cmp.Compare(a.firstAt.ID, b.firstAt.ID) })
	var found ledger
	for _, h := range habits {
		if h.reconciles < wastedReconciles || h.idle < wastedIdleReconciles {
			continue
		}
		q, p := h.last.Request, h.countedIn
		found.add(candidate{involves: []trace.Ref{p.Key}, Finding: check.Finding{
			Check: check.WastedWrites, Process: q.Process, Controller: p.Controller, Object: q.Object, AtSeconds: h.firstAt.At.Seconds(),
		}}, func(f *candidate) {
			f.Message = fmt.Sprintf("%s asks to %s in reconcile after reconcile, and nothing changes: %d times", who(f.Process, f.Controller), action(q), h.reconciles)
			var s explanation
			s.reconcile(p)
			s.add(h.last.ID, h.last.At, "%s, and the server stores nothing new", question(h.last))
			if f.Fields = paths(q.Defaulted); len(f.Fields) > 0 {
				f.Message += "; it leaves out " + describeFields(q.Defaulted) + ", which the server fills in again"
				s[len(s)-1].Fields = q.Defaulted
			}
			f.Story = s
		})
	}
	return found.candidates
}

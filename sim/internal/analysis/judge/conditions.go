package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:  check.Always,
		Finds: "a condition of the script's that stops holding",
		Fix:   "order the writes so that the condition holds between any two of them",
		start: func(j *Judge) fold { return &conditions{history: j.history} },
	})
	define(Definition{
		Name:  check.Expect,
		Finds: "a condition of the script's that does not hold when it should",
		Fix:   "see what the last reconcile of the objects that it read left undone, and why",
		// A script's timing holds only where nothing upsets it.
		voidedBy: Disturbed,
	})
}

// BrokenByEdit is the detail of an Always that is judged at the end, because an edit itself broke it.
const BrokenByEdit = "an edit breaks it, and it never holds again"

// conditions reports the script's own conditions that failed. The verdicts are in the trace;
// this finds the writes behind them.
type conditions struct {
	*history
	found ledger
	// refused is the script's last request, if it failed.
	refused *trace.Record
	// asked are the script's own reads since its last step, as a condition in Go makes them.
	asked []trace.Ref
	// edit is its last write.
	edit *write
}

func (c *conditions) observe(e event) {
	switch {
	case e.Request != nil && e.Request.Role == trace.RoleScenario:
		if c.refused = nil; !succeeded(e.Request) {
			c.refused = e.Record
		}
		if !e.Request.Mutating() && !slices.Contains(c.asked, e.Request.Object) {
			c.asked = keepLast(c.asked, e.Request.Object, 12)
		}
	case e.write != nil && e.write.Role == trace.RoleScenario:
		c.edit = e.write
	case e.Step != nil && e.Step.Action != "upgrade":
		c.refused, c.asked = nil, nil
	case e.Condition != nil && !e.Condition.Met && (e.Condition.Kind == check.Always || e.Condition.Kind == check.Expect):
		c.fail(e)
	}
}

func (c *conditions) fail(e event) {
	k := e.Condition
	f := check.Finding{Check: k.Kind, Subject: k.Name, AtSeconds: e.At.Seconds()}
	var s explanation
	if k.Kind == check.Always {
		f.Message = fmt.Sprintf("%q stops holding%s", k.Name, detail(k.Detail))
		w, when := c.lastWrite, "; just before, "
		if k.Detail == BrokenByEdit {
			w, when = c.edit, " after "
		}
		if w != nil {
			f.Message += when + w.String()
			f.Process, f.Controller, f.Object, f.Fields = w.Process, w.controller(), w.object, paths(w.fields)
			s.chain(w, 2)
		}
	} else {
		f.Message = fmt.Sprintf("%q does not hold%s", k.Name, detail(k.Detail))
		if c.refused != nil {
			f.Object, f.Fields = c.refused.Request.Object, invalidFields(c.refused.Request)
			s.asked(c.refused)
		} else if f.Read = slices.Concat(k.Read, c.asked); len(f.Read) > 0 {
			c.tellRead(&s, e, f.Read)
		} else if failing := c.failingWorkers(); len(failing) > 0 {
			s.failedReconcile(failing[0].last)
		} else {
			s.chain(c.lastWrite, 1)
		}
	}
	s.faults(c.history)
	f.Story = s.inOrder()
	c.found.add(candidate{Finding: f}, nil)
}

// tellRead tells the last write and the last reconcile of the objects that a condition read. Among
// many, it picks those that the condition's verdict names, and then the latest to change.
func (c *conditions) tellRead(s *explanation, e event, read []trace.Ref) {
	const told = 3
	objects := c.objectsWhere(func(o *object) bool {
		return slices.ContainsFunc(read, func(scope trace.Ref) bool { return holds(scope, o.ref) })
	})
	unnamed := func(o *object) int { return 1 - min(strings.Count(e.Condition.Detail, o.ref.Name), 1) }
	slices.SortStableFunc(objects, func(a, b *object) int {
		return cmp.Or(unnamed(a)-unnamed(b), cmp.Compare(b.latest().id, a.latest().id))
	})
	workers := slices.DeleteFunc(c.sortedWorkers(), func(w *worker) bool { return w.last.Role == trace.RoleActor })
	for _, o := range objects[:min(len(objects), told)] {
		s.chain(o.latest(), 1)
		for _, w := range workers {
			switch p := w.last; {
			case !names(w.key, o.ref) || p.id < o.latest().id:
			case w.failures > 0:
				s.failedReconcile(p)
			case p.Role == trace.RoleController:
				s.reconcile(p)
				s.add(p.id, p.at+p.end.Took, "that is its last reconcile of %s, and leaves it as it is", o.ref)
			}
		}
	}
	for _, scope := range read {
		if slices.ContainsFunc(objects, func(o *object) bool { return holds(scope, o.ref) }) {
			continue
		}
		s.add(e.ID, e.At, "the condition finds no %s", strings.TrimSuffix(scope.String(), "/"))
		// Nothing leads from an object that was never made to its maker, so any failure may be the reason.
		if failing := c.failingWorkers(); len(failing) > 0 {
			s.failedReconcile(failing[0].last)
		}
	}
}

func (c *conditions) candidates() []*candidate { return c.found.candidates }

package judge

import (
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:      check.LateChild,
		Finds:     "a child made for a resource that the same reconcile has just let go",
		Fix:       "return once the finalizer is removed",
		Momentary: true,
		Explores:  true,
		start:     func(j *Judge) fold { return &lateChildren{history: j.history} },
		identity:  byAuthor,
	})
}

// lateChildren finds a reconcile that goes on with its usual work after its clean-up. Any controller may make
// a child for an owner whose end it has not heard of, but this one has ended that owner itself.
type lateChildren struct {
	*history
	found ledger
}

func (c *lateChildren) observe(e event) {
	w := e.write
	if w == nil || w.typ != trace.Added || w.Role != trace.RoleController || w.reconcile == nil || w.reconcile.Inferred {
		return
	}
	owner := c.ownerOf(c.objects[w.object])
	if owner == nil || !owner.gone || !owner.deleting || !slices.Contains(w.reconcile.writes, owner.latest()) {
		return
	}
	c.found.add(candidate{Finding: check.Finding{
		Check: check.LateChild, Process: w.Process, Controller: w.controller(), Object: w.object, AtSeconds: w.at.Seconds(),
	}}, func(f *candidate) {
		f.Message = fmt.Sprintf("%s removes the last finalizer of %s, and in the same reconcile creates %s for it", w.author(), owner.ref, w.object)
		var s explanation
		s.reconcile(w.reconcile)
		s.write(owner.latest())
		s.write(w)
		f.Story = s.inOrder()
	})
}

func (c *lateChildren) candidates() []*candidate { return c.found.candidates }

package judge

import (
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:      check.ErasedField,
		Finds:     "a write that erases another writer's field, which that one has to put back",
		Fix:       "change the object that you read, and only your own fields of it, or use server-side apply",
		Momentary: true,
		Explores:  true,
		start:     func(j *Judge) fold { return &erasures{course: j.course, kept: map[trace.Ref][]*keptField{}} },
		identity:  byAuthor | byKind,
		explainedBy: func(effect, cause *candidate) bool {
			return cause.is(check.Fight, check.HotLoop, check.LostUpdate, check.NotIdempotent) && cause.concerns(effect.Object)
		},
	})
}

// erasures finds a field that other software keeps, and that is missing or wrong for a while. That
// its writer puts the same value back shows that it is needed.
type erasures struct {
	*course
	kept  map[trace.Ref][]*keptField
	found ledger
}

type keptField struct {
	trace.Field
	by, erased *write
}

func (c *erasures) observe(e event) {
	switch w := e.write; {
	case w == nil:
	case w.typ == trace.Deleted:
		delete(c.kept, w.object)
	case w.Role == trace.RoleController:
		for _, k := range c.kept[w.object] {
			if i := slices.IndexFunc(w.fields, func(f trace.Field) bool { return overlap(f.Path, k.Path) }); i >= 0 && k.erased == nil && erases(w, w.fields[i]) {
				k.erased = w
			}
		}
	default:
		for _, f := range w.fields {
			c.keep(w, f)
		}
	}
}

// erases leaves out what a controller is meant to overwrite, and what does no harm.
func erases(w *write, f trace.Field) bool {
	switch {
	case f.Reordered:
		return false
	case inStatus(f):
		// Two controllers may hand a phase back and forth.
		return f.New == ""
	case inTemplate(f) && diff.Under(f.Path, "spec.template.metadata"):
		// A mark that only asks for new pods has done its work if they are replaced anyway.
		return !slices.ContainsFunc(w.fields, func(g trace.Field) bool { return inTemplate(g) && g.New != "" })
	}
	// A mark on the resource itself is a request, which is cleared once it has been met.
	return w.reconcile == nil || w.reconcile.Key != w.object || !diff.Under(f.Path, "metadata")
}

func (c *erasures) keep(w *write, f trace.Field) {
	// The cluster's actors keep their own books in the metadata and the status.
	theirs := w.Role == trace.RoleNeighbour || w.Role == trace.RoleActor && !inStatus(f) && !diff.Under(f.Path, "metadata")
	fields := c.kept[w.object]
	if i := slices.IndexFunc(fields, func(k *keptField) bool { return k.Path == f.Path }); i >= 0 {
		if k := fields[i]; k.erased != nil && k.erased.id > c.input && k.by.Process == w.Process && k.New == f.New {
			c.report(k, w)
		}
		fields = slices.Delete(fields, i, i+1)
		c.kept[w.object] = fields
	}
	if theirs && f.New != "" && !f.Reordered {
		c.kept[w.object] = keepLast(fields, &keptField{Field: f, by: w}, fieldsPerObject)
	}
}

func (c *erasures) report(k *keptField, restored *write) {
	w := k.erased
	c.found.add(candidate{Finding: check.Finding{
		Check: check.ErasedField, Process: w.Process, Controller: w.controller(), Object: w.object, Fields: []string{k.Path}, AtSeconds: w.at.Seconds(),
	}}, func(f *candidate) {
		f.Message = fmt.Sprintf("%s erases %s of %s, which %s had set, and has to put back %s later", w.author(), k.Path, w.object, k.by.author(), span(restored.at-w.at))
		var s explanation
		s.write(k.by)
		s.chain(w, 1)
		s.write(restored)
		s.faults(c.history)
		f.Story = s.inOrder()
	})
}

func (c *erasures) candidates() []*candidate { return c.found.candidates }

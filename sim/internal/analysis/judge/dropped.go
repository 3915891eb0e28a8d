package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:      check.DroppedWrite,
		Finds:     "a value that the server accepted and never stored",
		Fix:       "write the status through Status() and all else without it, and generate the CRD again after changing the Go types",
		Momentary: true,
		start: func(j *Judge) fold {
			return &droppedWrites{history: j.history, waiting: map[trace.Ref]map[string]*drop{}, edited: map[trace.Ref]bool{}, inMemory: map[[2]string]bool{}}
		},
		identity: byAuthor | byKind,
		voidedBy: CutShort,
	})
}

// droppedWrites finds what a controller sent and the server left out, if no later write stores it.
type droppedWrites struct {
	*history
	waiting map[trace.Ref]map[string]*drop
	// Controllers default and normalise a spec in memory, and then send it along with the status.
	// inMemory holds each kind and path that came with a real change of status, and edited the
	// objects whose spec may be new since the status last changed.
	inMemory map[[2]string]bool
	edited   map[trace.Ref]bool
}

// A drop is the last request that sent a field in vain.
type drop struct {
	event
	field trace.Field
}

func (d *drop) unknown() bool { return slices.Contains(d.Request.Unknown, d.field.Path) }

func (d *drop) inSpec() bool {
	return !d.unknown() && !inStatus(d.field) && !diff.Under(d.field.Path, "metadata")
}

func (c *droppedWrites) observe(e event) {
	switch w := e.write; {
	case e.Request != nil && e.Request.Role == trace.RoleController && succeeded(e.Request):
		c.request(e)
	case w == nil:
	case w.typ == trace.Deleted || e.Change.Deleting:
		delete(c.waiting, w.object)
		delete(c.edited, w.object)
	default:
		if w.typ == trace.Modified && (w.Role == trace.RoleScenario || w.Role == trace.RoleFault) {
			c.edited[w.object] = true
		}
		maps.DeleteFunc(c.waiting[w.object], func(_ string, d *drop) bool {
			return w.request != d.Request && len(shared(w.fields, []trace.Field{d.field})) > 0
		})
	}
}

func (c *droppedWrites) request(e event) {
	q := e.Request
	if q.Subresource == "status" && q.Mutating() {
		// The controller has had its say on the status, so a value that it sent on the way was provisional.
		maps.DeleteFunc(c.waiting[q.Object], func(_ string, d *drop) bool { return inStatus(d.field) && d.field.Old != "" })
	}
	if o := c.objects[q.Object]; len(q.Dropped) == 0 || o != nil && o.deleting && !o.gone {
		return
	}
	for _, f := range q.Dropped {
		d := &drop{e, f}
		if d.inSpec() && !q.Noop {
			c.inMemory[[2]string{q.Object.Kind, f.Path}] = true
		}
		if d.inSpec() && c.edited[q.Object] {
			continue
		}
		if c.waiting[q.Object] == nil {
			c.waiting[q.Object] = map[string]*drop{}
		}
		if len(c.waiting[q.Object]) < fieldsPerObject {
			c.waiting[q.Object][f.Path] = d
		}
	}
}

func (c *droppedWrites) candidates() []*candidate {
	if c.end == nil || !c.end.AtRest && !c.end.Periodic {
		return nil
	}
	byRequest := map[event][]trace.Field{}
	for object, drops := range c.waiting {
		for _, path := range slices.Sorted(maps.Keys(drops)) {
			if d := drops[path]; !d.inSpec() || !c.inMemory[[2]string{object.Kind, path}] {
				byRequest[d.event] = append(byRequest[d.event], d.field)
			}
		}
	}
	var found ledger
	for _, e := range slices.SortedFunc(maps.Keys(byRequest), func(a, b event) int { return cmp.Compare(a.ID, b.ID) }) {
		q, fields := e.Request, byRequest[e]
		why := "a write to the object itself leaves its status as it is"
		if slices.Contains(q.Unknown, fields[0].Path) {
			why = "the kind's schema has no such field"
		} else if q.Subresource != "" {
			why = "a write to the status changes nothing else"
		}
		f := check.Finding{Check: check.DroppedWrite, Subject: why, Process: q.Process, Object: q.Object, Fields: paths(fields), AtSeconds: e.At.Seconds()}
		if e.reconcile != nil {
			f.Controller = e.reconcile.controller()
		}
		found.add(candidate{Finding: f}, func(f *candidate) {
			f.Message = fmt.Sprintf("%s sends %s of %s, and the server never stores it: %s", who(f.Process, f.Controller), describeFields(fields), q.Object, why)
			var s explanation
			s.reconcile(e.reconcile)
			s.add(e.ID, e.At, "%s, and the server accepts that, but leaves out:", question(e.Record))
			s[len(s)-1].Fields = fields
			f.Story = s
		})
	}
	return found.candidates
}

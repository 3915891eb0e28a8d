package judge

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

const (
	writesPerObject = 8
	deletedObjects  = 512
)

// An object is what is remembered of one name in a cluster, which outlives a deletion.
type object struct {
	ref        trace.Ref
	uid        string
	owners     []trace.Owner
	finalizers []string
	deleting   bool
	gone       bool
	// content is the object at its last new generation. It is not kept for Secrets and ConfigMaps.
	content json.RawMessage
	created *write
	// recent are the last writes, oldest first. It is never empty.
	recent    []*write
	delivered []delivered
	// standing is followed only in an exploration.
	standing
}

// delivered is the newest version of an object that has reached an instance.
type delivered struct {
	to      trace.Source
	version uint64
}

// A write is a change to an object, placed in its causal chain.
type write struct {
	trace.Source
	id        trace.ID
	at        time.Duration
	typ       trace.ChangeType
	object    trace.Ref
	version   uint64
	fields    []trace.Field
	request   *trace.Request // may be nil
	reconcile *reconcile     // nil for a write made outside any reconcile
	// depth counts the writes in the chain that ends here, back to a timer or an outside cause.
	// Those of the cluster's actors do not count.
	depth int
	// laps counts how often that chain has come round to the same work, since lapsBegan.
	laps      int
	lapsBegan time.Duration
}

// A writer tells apart the authors of writes: two keys of one controller are two writers,
// and two instances of one process are not.
type writer struct {
	process, controller string
	key                 trace.Ref
}

func (w *write) writer() writer {
	// An inferred key is a guess, which would make one author look like several.
	if w.reconcile == nil || w.reconcile.Inferred || w.Role == trace.RoleActor {
		return writer{process: w.Process}
	}
	return w.reconcile.worker.writer
}

// sameWriter gives the benefit of the doubt to a write that is known only by its process.
func sameWriter(a, b writer) bool {
	return a == b || a.process == b.process && (a.controller == "" || b.controller == "")
}

func (w *write) controller() string {
	if w.reconcile == nil {
		return ""
	}
	return w.reconcile.controller()
}

// cause is the write that woke this one's reconcile, while it is remembered.
func (w *write) cause() *write {
	if w.reconcile == nil {
		return nil
	}
	return w.reconcile.cause
}

func (o *object) latest() *write { return o.recent[len(o.recent)-1] }

// seenBy gives the newest version that has reached an instance, or 0.
func (o *object) seenBy(instance trace.Source) uint64 {
	for _, d := range o.delivered {
		if d.to == instance {
			return d.version
		}
	}
	return 0
}

// lagsAt reports whether an instance watches the object and has yet to hear of its last write.
func (o *object) lagsAt(instance trace.Source) bool {
	if o == nil {
		return false
	}
	seen := o.seenBy(instance)
	return seen != 0 && seen < o.latest().version
}

func (h *history) deliver(d *trace.Delivery) {
	o := h.objects[d.Object]
	if o == nil {
		return
	}
	for i := range o.delivered {
		if o.delivered[i].to == d.Source {
			o.delivered[i].version = max(o.delivered[i].version, d.Version)
			return
		}
	}
	const instances = 16
	o.delivered = keepLast(o.delivered, delivered{d.Source, d.Version}, instances)
}

func (h *history) store(r *trace.Record, p *reconcile) *write {
	c := r.Change
	w := &write{Source: c.Source, id: r.ID, at: r.At, typ: c.Type, object: c.Object, version: c.Version,
		fields: c.Fields, request: h.link(c.Request).request, reconcile: p, depth: 1, lapsBegan: r.At}
	if p != nil {
		if w.depth = p.depth; w.Role != trace.RoleActor {
			w.depth++
		}
		p.wrote(w)
		if earlier := w.previousLap(); earlier != nil {
			w.laps, w.lapsBegan = earlier.laps, earlier.lapsBegan
			if !p.aided {
				w.laps++
			}
		}
	}
	h.lastWrite = w

	o := h.objects[c.Object]
	if o == nil {
		o = &object{ref: c.Object, created: w}
		h.objects[c.Object] = o
	}
	if c.Type == trace.Added {
		o.created, o.content = w, nil
	}
	if c.Content != nil && c.Object.Kind != "Secret" && c.Object.Kind != "ConfigMap" {
		o.content = c.Content
	}
	o.uid, o.owners, o.finalizers, o.deleting, o.gone = c.UID, c.Owners, c.Finalizers, c.Deleting, c.Type == trace.Deleted
	o.recent = keepLast(o.recent, w, writesPerObject)
	if o.gone {
		h.bury(o)
	}
	return w
}

func (h *history) bury(o *object) {
	o.content = nil
	if h.deleted = append(h.deleted, o); len(h.deleted) <= deletedObjects {
		return
	}
	oldest := h.deleted[0]
	h.deleted[0], h.deleted = nil, h.deleted[1:]
	if oldest.gone && h.objects[oldest.ref] == oldest && !slices.Contains(h.deleted, oldest) {
		delete(h.objects, oldest.ref)
	}
}

// previousLap finds the nearest write in w's chain that did the same work.
func (w *write) previousLap() *write {
	const longestLap = 32
	earlier := w.cause()
	for range longestLap {
		if earlier == nil {
			break
		}
		if earlier.reconcile != nil && earlier.Process == w.Process && earlier.controller() == w.controller() &&
			(earlier.reconcile.worker == w.reconcile.worker || earlier.object == w.object ||
				earlier.typ == trace.Added && w.typ == trace.Added && earlier.object.Kind == w.object.Kind) {
			return earlier
		}
		earlier = earlier.cause()
	}
	return nil
}

// objectsWhere gives the matching objects, deleted ones too, in the order of their creation.
func (h *history) objectsWhere(match func(*object) bool) []*object {
	var found []*object
	for _, o := range h.objects {
		if match(o) {
			found = append(found, o)
		}
	}
	slices.SortFunc(found, func(a, b *object) int { return cmp.Compare(a.created.id, b.created.id) })
	return found
}

// names reports whether a reconcile's key, whose kind and cluster may be unknown, stands for ref.
func names(key, ref trace.Ref) bool {
	return key.Name == ref.Name && key.Namespace == ref.Namespace &&
		(key.Kind == "" || key.Kind == ref.Kind && key.Group == ref.Group) &&
		(key.Cluster == "" || key.Cluster == ref.Cluster)
}

// holds reports whether ref is the object, or a member of the collection, that scope names.
func holds(scope, ref trace.Ref) bool {
	if scope.Name != "" {
		return scope == ref
	}
	return scope.Cluster == ref.Cluster && scope.Group == ref.Group && scope.Kind == ref.Kind &&
		(scope.Namespace == "" || scope.Namespace == ref.Namespace)
}

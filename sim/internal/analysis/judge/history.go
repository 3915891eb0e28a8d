package judge

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// window is how many records back a causal link can be followed.
const window = 1 << 15

// A history is the part of a trace that the checks share: the recent causal links, and
// the last few things that happened to each object and each key. Its size follows that
// of the world, not the length of the run.
type history struct {
	now time.Duration
	end *trace.End

	links   []link // indexed by record ID, modulo window
	open    map[trace.ID]*reconcile
	workers map[writer]*worker
	objects map[trace.Ref]*object
	deleted []*object // oldest first
	// lastWrite leaves out Events and Leases, as all writes here do.
	lastWrite *write
	faults    ends[*trace.Record]
}

// A link is what a later record can point back at. A delivery's link holds its write.
type link struct {
	id        trace.ID
	write     *write
	reconcile *reconcile
	request   *trace.Request
}

// An event is a record, with the reconcile that it belongs to and the write that it is.
type event struct {
	*trace.Record
	reconcile *reconcile
	write     *write
}

func newHistory() *history {
	return &history{
		open:    map[trace.ID]*reconcile{},
		workers: map[writer]*worker{},
		objects: map[trace.Ref]*object{},
	}
}

func (h *history) observe(r *trace.Record) event {
	h.now = max(h.now, r.At)
	e, l := event{Record: r}, link{id: r.ID}
	switch {
	case r.Delivery != nil:
		l.write = h.link(r.Delivery.Change).write
		h.deliver(r.Delivery)
	case r.Pass != nil:
		e.reconcile = h.beginReconcile(r)
		l.reconcile = e.reconcile
	case r.PassEnd != nil:
		e.reconcile = h.endReconcile(r.PassEnd)
	case r.Read != nil:
		e.reconcile = h.reconcile(r.Read.Pass)
		e.reconcile.read(r)
	case r.Request != nil:
		e.reconcile, l.request = h.reconcile(r.Request.Pass), r.Request
		e.reconcile.send(r)
	case r.Change != nil && !r.Change.Object.Chatter():
		e.reconcile = h.reconcile(r.Change.Pass)
		e.write = h.store(r, e.reconcile)
		l.write = e.write
	case r.Change != nil:
		e.reconcile = h.reconcile(r.Change.Pass)
	case r.Call != nil:
		e.reconcile = h.reconcile(r.Call.Pass)
		e.reconcile.call(r)
	case r.Log != nil:
		e.reconcile = h.reconcile(r.Log.Pass)
		e.reconcile.log(r.Log)
	case r.Panic != nil:
		e.reconcile = h.reconcile(r.Panic.Pass)
	case r.Process != nil && ended(r.Process.Event):
		h.forgetRetries(r.Process.Source)
	case r.Fault != nil:
		h.faults.add(r)
	case r.End != nil:
		h.end = r.End
	}
	h.remember(l)
	return e
}

func ended(e trace.ProcessEvent) bool {
	return e == trace.Exited || e == trace.Killed || e == trace.Crashed
}

func (h *history) link(id trace.ID) link {
	if i := int(id % window); id != 0 && i < len(h.links) && h.links[i].id == id {
		return h.links[i]
	}
	return link{}
}

func (h *history) remember(l link) {
	i := int(l.id % window)
	for len(h.links) <= i {
		h.links = append(h.links, link{})
	}
	// Without this cut, the newest write of a loop would keep all the earlier ones alive.
	if old := h.links[i].reconcile; old != nil {
		old.cause = nil
	}
	h.links[i] = l
	if i == 0 {
		h.forgetIdleWorkers(l.id)
	}
}

func (h *history) reconcile(id trace.ID) *reconcile {
	if p := h.link(id).reconcile; p != nil {
		return p
	}
	return h.open[id]
}

// sortedWorkers gives the workers that have ended a reconcile, in the order of their last one.
func (h *history) sortedWorkers() []*worker {
	workers := slices.DeleteFunc(slices.Collect(maps.Values(h.workers)), func(w *worker) bool { return w.last == nil })
	slices.SortFunc(workers, func(a, b *worker) int { return cmp.Compare(a.last.id, b.last.id) })
	return workers
}

// A pulse times something that recurs.
type pulse struct {
	count       int
	first, last time.Duration
	longestGap  time.Duration
}

func (p *pulse) beat(at time.Duration) {
	if p.count == 0 {
		p.first = at
	} else {
		p.longestGap = max(p.longestGap, at-p.last)
	}
	p.count++
	p.last = at
}

// lasts reports whether the next beat could still be due. A back-off doubles each gap.
func (p *pulse) lasts(now time.Duration) bool {
	return p.count > 1 && now-p.last <= p.longestGap*5/2
}

// ends keeps the first and the last few items of a sequence.
type ends[T any] struct {
	items []T
	total int
}

func (e *ends[T]) add(item T) {
	const each = 3
	if e.total++; len(e.items) == 2*each {
		e.items = slices.Delete(e.items, each, each+1)
	}
	e.items = append(e.items, item)
}

// keepLast appends item, and drops the oldest one when there are more than limit.
func keepLast[T any](items []T, item T, limit int) []T {
	if len(items) >= limit {
		items = slices.Delete(items, 0, 1)
	}
	return append(items, item)
}

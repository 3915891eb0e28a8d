package judge

import (
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// These bound what is kept of one reconcile.
const (
	readsPerReconcile  = 64
	writesPerReconcile = 32
	logsPerReconcile   = 8
)

// A worker is one controller's work on one key, over all its reconciles and instances.
type worker struct {
	writer
	// last is the last reconcile that ran to its end.
	last *reconcile
	// tip is the last write made for the key.
	tip *write
	// failures are the reconciles that have failed since the last one that did not, or since
	// their instance ended. firstFailure is the first of them.
	failures     int
	firstFailure *reconcile
	// sameError times those failures that ended in the last one's error by no injected fault.
	sameError pulse
}

// A reconcile is one reconcile. Its recording methods do nothing on a nil reconcile.
type reconcile struct {
	*trace.Pass
	id     trace.ID
	at     time.Duration
	worker *worker
	// cause is the write at the end of the longest chain that woke the reconcile, and depth that chain's length.
	cause *write
	depth int
	// aided is set when something new from outside the chain woke the reconcile as well.
	aided bool
	// origin is the trigger of the first reconcile in the chain.
	origin trace.Trigger

	reads  []read
	writes []*write
	logs   []string
	// failed is the last request or call that failed, and lastAsked the last of all.
	failed, lastAsked *trace.Record
	stale             bool // it read something that was out of date
	injected          bool // an injected fault made one of its requests or calls fail
	called, acted     bool // it called an outside service; it asked one for a change
	loggedError       string
	end               *trace.PassEnd
}

// A read is a version that a reconcile saw, in its cache or in a reply. Version 0 is "not found".
type read struct {
	id      trace.ID
	at      time.Duration
	object  trace.Ref
	version uint64
	stale   bool
}

func (h *history) beginReconcile(r *trace.Record) *reconcile {
	id := writer{r.Pass.Process, r.Pass.Controller, r.Pass.Key}
	w := h.workers[id]
	if w == nil {
		w = &worker{writer: id}
		h.workers[id] = w
	}
	p := &reconcile{Pass: r.Pass, id: r.ID, at: r.At, worker: w, origin: r.Pass.Trigger}
	h.open[r.ID] = p
	if p.Trigger == trace.ByEvent {
		h.findCause(p)
	}
	// A prompt retry carries on the failed reconcile's work, so that one conflict does not hide a loop.
	const promptRetries = 3
	if last := w.last; last != nil && w.failures > 0 && w.failures <= promptRetries && len(last.writes) == 0 &&
		(p.Trigger == trace.ByEvent || p.Trigger == trace.ByRetry) && last.depth > p.depth {
		p.cause, p.depth, p.aided, p.origin = last.cause, last.depth, last.aided, last.origin
	}
	return p
}

func (h *history) findCause(p *reconcile) {
	shallowest := 0
	for _, id := range p.Causes {
		cause := h.link(id).write
		if cause == nil {
			continue
		}
		// The cluster's actors pass a cause on. Their own rounds would otherwise outgrow the controller's.
		if p.Role == trace.RoleActor && cause.Role == trace.RoleActor && cause.cause() != nil {
			cause = cause.cause()
		}
		if p.cause == nil || cause.depth < shallowest {
			shallowest = cause.depth
		}
		if p.cause == nil || cause.depth >= p.cause.depth {
			p.cause = cause
		}
	}
	// In a large world a key can wait in the queue for longer than links are remembered.
	if o := h.objects[p.Key]; p.cause == nil && o != nil && len(p.Causes) > 0 && p.Causes[0]+window <= p.id {
		p.cause, shallowest = o.latest(), o.latest().depth
	}
	if p.cause == nil {
		return
	}
	p.depth, p.aided = p.cause.depth, shallowest < p.cause.depth && shallowest <= p.cause.depth/4
	if p.cause.reconcile != nil {
		p.origin = p.cause.reconcile.origin
	}
}

func (h *history) endReconcile(end *trace.PassEnd) *reconcile {
	p := h.open[end.Pass]
	if p == nil {
		return nil
	}
	delete(h.open, end.Pass)
	w := p.worker
	// The end of an inferred reconcile may be recorded after that of a later one.
	if p.end = end; end.Outcome == trace.Interrupted || w.last != nil && w.last.id > p.id {
		return p
	}
	if p.Role == trace.RoleActor || p.failure() == "" {
		w.failures, w.firstFailure, w.sameError = 0, nil, pulse{}
	} else {
		if w.failures++; w.failures == 1 {
			w.firstFailure = p
		}
		if w.failures > 1 && shape(w.last.failure()) != shape(p.failure()) {
			w.sameError = pulse{}
		}
		if !p.injected {
			w.sameError.beat(p.at)
		}
	}
	w.last = p
	return p
}

// forgetRetries drops the back-offs that ended with an instance.
func (h *history) forgetRetries(instance trace.Source) {
	for _, w := range h.workers {
		if w.last != nil && w.last.Source == instance {
			w.failures, w.firstFailure, w.sameError = 0, nil, pulse{}
		}
	}
}

// forgetIdleWorkers drops the keys whose objects are gone, which would pile up under generated names.
func (h *history) forgetIdleWorkers(now trace.ID) {
	live := map[[2]string]bool{}
	for ref, o := range h.objects {
		live[[2]string{ref.Namespace, ref.Name}] = live[[2]string{ref.Namespace, ref.Name}] || !o.gone
	}
	busy := map[*worker]bool{}
	for _, p := range h.open {
		busy[p.worker] = true
	}
	for id, w := range h.workers {
		idle := w.last == nil || w.last.id+window/2 < now && w.failures == 0
		if idle && !busy[w] && !live[[2]string{id.key.Namespace, id.key.Name}] {
			delete(h.workers, id)
		}
	}
}

// controller leaves out a neighbour's name that is only a guess.
func (p *reconcile) controller() string {
	if p.Inferred && p.Role == trace.RoleNeighbour {
		return ""
	}
	return p.Controller
}

// failure is the error that an ended reconcile will be retried for, or "".
func (p *reconcile) failure() string {
	switch {
	case p.end.Outcome != trace.Error && p.end.Outcome != trace.Panicked:
		return ""
	case p.Inferred && p.loggedError == "" && p.failed != nil && routine(p.failed):
		return ""
	case p.end.Error != "":
		return p.end.Error
	case p.loggedError != "":
		return p.loggedError
	case p.failed != nil:
		return answer(p.failed)
	}
	return "an error"
}

// polls reports whether an ended reconcile asked for another by a timer.
func (p *reconcile) polls() bool {
	return p.end != nil && (p.end.Outcome == trace.RequeueAfter || p.end.Outcome == trace.Requeue)
}

// paced reports whether a timer began the reconcile's chain.
func (p *reconcile) paced() bool {
	return p != nil && (p.origin == trace.ByTimer || p.origin == trace.ByResync)
}

// routine reports whether a failure is how controllers commonly find out what exists.
func routine(r *trace.Record) bool {
	if q := r.Request; q != nil {
		return q.Code == 404 && q.Verb != "create" && q.Verb != "list" || q.Reason == "AlreadyExists"
	}
	return r.Call.Code == 404 || r.Call.Code == 409
}

func succeeded(q *trace.Request) bool { return q.Code > 0 && q.Code < 400 }

func (p *reconcile) saw(r read) {
	p.stale = p.stale || r.stale
	if n := len(p.reads); n > 0 && p.reads[n-1].object == r.object && p.reads[n-1].version == r.version {
		return
	}
	// The first reads are kept because the key's object is among them.
	if len(p.reads) == readsPerReconcile {
		p.reads = append(p.reads[:readsPerReconcile/2], p.reads[readsPerReconcile/2+1:]...)
	}
	p.reads = append(p.reads, r)
}

func (p *reconcile) read(r *trace.Record) {
	if p != nil {
		p.saw(read{r.ID, r.At, r.Read.Object, r.Read.Version, r.Read.Stale})
	}
}

func (p *reconcile) send(r *trace.Record) {
	q := r.Request
	if p == nil || q.Object.Chatter() || q.Verb == "watch" {
		return
	}
	p.lastAsked = r
	if !succeeded(q) {
		p.failed, p.injected = r, p.injected || q.Fault != 0 || q.Code == 0
	}
	if !q.Mutating() && (succeeded(q) || q.Code == 404) {
		p.saw(read{id: r.ID, at: r.At, object: q.Object, version: q.Version})
	}
}

func (p *reconcile) call(r *trace.Record) {
	if p == nil {
		return
	}
	p.lastAsked, p.called, p.acted = r, true, p.acted || r.Call.Mutating
	if r.Call.Error != "" || r.Call.Code >= 400 {
		p.failed, p.injected = r, p.injected || r.Call.Fault != 0
	}
}

func (p *reconcile) log(l *trace.Log) {
	if p == nil {
		return
	}
	if l.IsError {
		p.loggedError = l.Text
	}
	p.logs = keepLast(p.logs, l.Text, logsPerReconcile)
}

func (p *reconcile) wrote(w *write) {
	p.worker.tip = w
	if len(p.writes) < writesPerReconcile {
		p.writes = append(p.writes, w)
	}
}

package world

import (
	"context"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// A stream is an open watch. Each frame is an event of its own, and they keep their order.
type stream struct {
	*link
	kind  schema.GroupKind
	watch *apiserver.Watch
	to    process.Receiver
	key   uint64

	pending  []flight
	lastDue  time.Duration
	next     *kernel.Event
	silenced bool
	ended    bool
	// version is that of the last frame delivered, or the one that the watch began at.
	version uint64
}

// A flight is a frame on its way.
type flight struct {
	apiserver.Frame
	origin *origin
	due    time.Duration
	// weighed is set once the faults have had their chance at it.
	weighed bool
}

// addsStandard reports whether the frame only tells of a standard object, of which the trace knows nothing.
func (f *flight) addsStandard() bool { return f.Object.Standard && f.Type == watch.Added }

func (x *exchange) openWatch(ctx context.Context, answer *reply, back time.Duration) *stream {
	w := x.replica.world
	s := &stream{link: x.link, kind: groupKind(x.record.Object), key: x.draw, to: x.to, lastDue: w.Now() + back}
	query := x.request.URL.Query()
	s.version, _ = strconv.ParseUint(query.Get("resourceVersion"), 10, 64)
	if stale, _ := x.staleServer(); stale != nil && s.version == stale.version {
		s.lastDue = max(s.lastDue, stale.catchesUp)
	}
	if !slices.Contains(x.replica.watched, s.kind) {
		x.replica.watched = append(x.replica.watched, s.kind)
	}
	s.watch = x.cluster.server.OpenWatch(answer, x.request.WithContext(ctx), s.send)
	answer.WriteHeader(200)
	if s.watch == nil && len(s.pending) == 0 {
		return nil
	}
	x.watches = append(x.watches, s)
	// An informer would resume where it was, so its watch is left open.
	if s.watch != nil && !x.caller.FillsCache() {
		w.kernel.After(s.watch.Lifetime(), s.key, s.cut)
	}
	return s
}

// send is called by the server as it commits.
func (s *stream) send(frame apiserver.Frame) {
	if s.silenced || s.ended {
		return
	}
	w := s.replica.world
	f := flight{Frame: frame, origin: forgotten}
	delay := w.latency.Watch
	if frame.Object != nil && !frame.Initial {
		f.origin = s.cluster.origin(frame.Object.ResourceVersion)
		delay = kernel.Jitter(delay, w.latency.Jitter, w.kernel.Draw(kernel.Key(s.replica.Source.Process, "deliver", s.cluster.name, s.kind.Kind)))
	}
	// A nanosecond apart, deliveries have an instant each, by which their effects are told apart.
	f.due = max(s.lastDue+1, w.Now()+delay)
	s.lastDue = f.due
	s.pending = append(s.pending, f)
	s.schedule()
}

func (s *stream) schedule() {
	if k := s.replica.world.kernel; s.next == nil && len(s.pending) > 0 && s.replica.partitions == 0 {
		s.next = k.After(max(s.pending[0].due-k.Now(), 1), s.key, s.deliver)
	}
}

func (s *stream) deliver() {
	s.next = nil
	if s.replica.partitions > 0 {
		return
	}
	defer s.schedule()
	if s.struck(&s.pending[0]) {
		return
	}
	// The frames that open a watch come together, as a list's items do.
	for more := true; more; {
		f := s.pending[0]
		s.pending[0] = flight{}
		s.pending = s.pending[1:]
		s.hand(f)
		more = f.Initial && len(s.pending) > 0 && s.pending[0].Initial
	}
}

func (s *stream) hand(f flight) {
	stimulus := process.Stimulus{Trigger: trace.ByList}
	if f.Object != nil {
		s.version = max(s.version, f.Object.ResourceVersion)
	}
	if o := f.Object; o != nil && !f.addsStandard() {
		delivery := &trace.Delivery{Source: s.replica.Source, Change: f.origin.record, Type: trace.ChangeType(f.Type), Object: s.cluster.ref(o), Version: o.ResourceVersion}
		id := s.replica.world.emit(&trace.Record{Delivery: delivery})
		if !f.Initial {
			stimulus = process.Stimulus{Trigger: trace.ByEvent, Delivery: id, Object: delivery.Object, Owners: f.origin.owners, Lineage: f.origin.lineage, Writer: f.origin.writer, ByScenario: f.origin.byScenario}
		}
	}
	s.replica.Stimulate(stimulus)
	s.to.Chunk(f.Data)
	if f.Last {
		s.cut()
	}
}

// struck gives the faults their chance at a frame, and reports whether one held it back.
func (s *stream) struck(f *flight) bool {
	w := s.replica.world
	if f.weighed || f.Initial || f.Object == nil || f.addsStandard() || len(w.faults) == 0 {
		return false
	}
	f.weighed = true
	at, held := aim{replica: s.replica, verb: string(f.Type), object: s.cluster.ref(f.Object)}, false
	for struck := range w.striking(at, func(d *faultdef.Definition) bool { return d.OnDelivery != nil }) {
		if s.ended || s.silenced {
			continue
		}
		w.strike(struck, at)
		held = true
		struck.definition.OnDelivery(faultWatch{s, f}, w.settings(struck))
	}
	return held
}

// cut ends the watch, and drops what has not been delivered.
func (s *stream) cut() {
	if s.ended {
		return
	}
	w := s.replica.world
	s.ended, s.pending = true, nil
	w.kernel.Cancel(s.next)
	if s.watch != nil {
		s.watch.Stop()
	}
	s.to.End()
	s.watches = slices.DeleteFunc(s.watches, func(other *stream) bool { return other == s })
	if !s.replica.Dead() {
		w.rest.stir(w.Now())
	}
}

// cutWatches ends the replica's watches of one cluster, or with nil, of all.
func (p *replica) cutWatches(of *cluster) {
	for _, l := range p.links {
		for len(l.watches) > 0 && (of == nil || of == l.cluster) {
			l.watches[0].cut()
		}
	}
}

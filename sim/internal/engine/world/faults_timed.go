package world

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/trace"
)

// timedFaults begin by the clock. Each calls fired if it finds something to strike, and
// sets undo if it lasts.
var timedFaults = map[fault.Type]func(*World, *armed){
	fault.Outage:       (*World).outage,
	fault.Partition:    (*World).partition,
	fault.LoseLease:    (*World).loseLease,
	fault.Kill:         (*World).killLeader,
	fault.Edit:         (*World).meddle,
	fault.Delete:       (*World).meddle,
	fault.ShuffleLists: (*World).hinder,
	fault.SlowPasses:   (*World).hinder,
}

func (w *World) schedule(f *armed, begin func(*World, *armed)) {
	start := func() {
		begin(w, f)
		w.rest.stir(w.Now())
	}
	if f.Until != 0 {
		f.timers = append(f.timers, w.kernel.After(f.Until, 0, func() { w.lift(f) }))
	}
	if f.From == 0 {
		start()
		return
	}
	f.timers = append(f.timers, w.kernel.After(f.From, 0, start))
}

func (w *World) lift(f *armed) {
	if undo := f.undo; undo != nil {
		f.undo = nil
		undo()
		w.rest.stir(w.Now())
	}
}

// lastTurn is when the last fault that goes by the clock will have begun and ended, leaving
// out what lies past limit.
func (w *World) lastTurn(limit time.Duration) (last time.Duration) {
	for _, f := range w.faults {
		for _, turn := range []time.Duration{f.From, f.Until} {
			if at := f.injected + turn; len(f.timers) > 0 && !f.healed && at <= limit {
				last = max(last, at)
			}
		}
	}
	return last
}

func (f *armed) lasts() time.Duration { return max(f.Until-f.From, 0) }

func (w *World) outage(f *armed) {
	if f.Service != "" {
		w.serviceOutage(f)
		return
	}
	c, _ := w.cluster(f.Cluster) // Inject checked it.
	w.fired(f, &trace.Fault{Object: trace.Ref{Cluster: c.name}, Detail: "the API server of " + c.name, For: f.lasts()})
	c.outages++
	for _, p := range w.pods {
		p.cutWatches(c)
	}
	f.undo = func() {
		c.outages--
		w.rest.await(w.Now() + reflectorBackoff)
	}
}

func (w *World) serviceOutage(f *armed) {
	if _, err := w.service(f.Service); err != nil && f.Service != "*" {
		return
	}
	down := slices.DeleteFunc(slices.Clone(w.services), func(s *service) bool { return f.Service != "*" && f.Service != s.Name })
	for _, s := range down {
		w.fired(f, &trace.Fault{Detail: s.Name, For: f.lasts()})
		s.outages++
	}
	f.undo = func() {
		for _, s := range down {
			s.outages--
		}
	}
}

// victim is the leader of the first process that f aims at, preferring one with a Lease.
func (w *World) victim(f *armed) (chosen *pod) {
	for _, s := range w.processes {
		if p := s.leader(); p != nil && f.aimsAt(p) && (chosen == nil || len(chosen.leases) == 0 && len(p.leases) > 0) {
			chosen = p
		}
	}
	return chosen
}

func (w *World) partition(f *armed) {
	p := w.victim(f)
	if p == nil {
		return
	}
	w.fired(f, &trace.Fault{Process: p.Source.Process, Detail: p.Env.Identity, For: f.lasts()})
	p.partitions++
	f.undo = func() {
		p.partitions--
		w.rest.await(w.Now() + dialTimeout + reflectorBackoff)
		for _, l := range p.links {
			for _, s := range l.watches {
				s.schedule()
			}
		}
	}
}

func (w *World) killLeader(f *armed) {
	if p := w.victim(f); p != nil {
		w.fired(f, &trace.Fault{Process: p.Source.Process, Detail: p.Env.Identity})
		p.End(trace.Killed, "")
	}
}

// loseLease hands the Leases to a rival that never renews them.
func (w *World) loseLease(f *armed) {
	p := w.victim(f)
	if p == nil {
		return
	}
	now := time.Now().UTC().Format(metav1.RFC3339Micro)
	patch := fmt.Appendf(nil, `{"spec":{"holderIdentity":"someone-else","acquireTime":%q,"renewTime":%q}}`, now, now)
	for _, lease := range p.leases {
		c, _ := w.cluster(lease.Cluster)
		w.fired(f, &trace.Fault{Process: p.Source.Process, Object: lease})
		_ = c.patch(byFault, lease, "", patch) // It may be gone, which the trace shows.
	}
	p.leases = nil
}

// meddle edits or deletes the matching objects. What the server refuses shows in the trace.
func (w *World) meddle(f *armed) {
	c, kind, err := w.resolve(Target{Cluster: f.Cluster, Kind: f.Kind})
	if err != nil {
		return
	}
	for _, o := range c.server.List(groupKind(kind), f.Namespace) {
		if !nameMatches(f.Name, o.Name) || f.spent() {
			continue
		}
		w.fired(f, &trace.Fault{Object: c.ref(o)})
		if f.Type == fault.Delete {
			_ = c.delete(byFault, c.ref(o), metav1.DeletePropagationBackground)
		} else {
			_ = c.patch(byFault, c.ref(o), f.Subresource, f.patch(w))
		}
	}
}

// hinder puts a fault in force that each pass looks up as it starts.
func (w *World) hinder(f *armed) {
	w.fired(f, &trace.Fault{Process: f.Process, For: f.lasts()})
	f.undo = func() {}
}

package world

import (
	"iter"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/trace"
)

// faultWorld is the [faultdef.World] of one fault.
type faultWorld struct {
	world *World
	fault *armed
}

func (x faultWorld) Fire(record trace.Fault) { x.world.fired(x.fault, &record) }

func (x faultWorld) Servers() (servers []faultdef.Server) {
	w, f := x.world, x.fault
	if f.Service == "" {
		c, _ := w.cluster(f.Cluster) // Inject checked it.
		return []faultdef.Server{{Name: "the API server of " + c.name, Cluster: c.name, Refuse: c.refuse}}
	}
	for _, s := range w.services {
		if f.Service == "*" || f.Service == s.Name {
			servers = append(servers, faultdef.Server{Name: s.Name, Refuse: func() func() {
				s.outages++
				return func() { s.outages-- }
			}})
		}
	}
	return servers
}

func (c *cluster) refuse() (end func()) {
	w := c.world
	c.outages++
	for _, p := range w.replicas {
		p.cutWatches(c)
	}
	return func() {
		c.outages--
		w.rest.await(w.Now() + reflectorBackoff)
	}
}

// Leader takes the first process that the fault aims at, and prefers one with a Lease.
func (x faultWorld) Leader() *faultdef.Instance {
	var chosen *replica
	for _, s := range x.world.processes {
		if p := s.leader(); p != nil && x.fault.aimsAt(p) && (chosen == nil || len(chosen.leases) == 0 && len(p.leases) > 0) {
			chosen = p
		}
	}
	if chosen == nil {
		return nil
	}
	return &faultdef.Instance{
		Process: chosen.Source.Process, Identity: chosen.Env.Identity, CutOff: chosen.cutOff,
		Kill: func() { chosen.End(trace.Killed, "") },
		TakeLeases: func() (held []trace.Ref) {
			held, chosen.leases = chosen.leases, nil
			return held
		},
	}
}

func (p *replica) cutOff() (end func()) {
	p.partitions++
	return func() {
		p.partitions--
		p.world.rest.await(p.world.Now() + dialTimeout + reflectorBackoff)
		for _, l := range p.links {
			for _, s := range l.watches {
				s.schedule()
			}
		}
	}
}

func (x faultWorld) Objects() iter.Seq[trace.Ref] {
	return func(yield func(trace.Ref) bool) {
		f := x.fault
		c, kind, err := x.world.resolve(Target{Cluster: f.Cluster, Kind: f.Kind})
		if err != nil {
			return
		}
		for _, o := range c.server.List(groupKind(kind), f.Namespace) {
			if nameMatches(f.Name, o.Name) && (f.spent() || !yield(c.ref(o))) {
				return
			}
		}
	}
}

func (x faultWorld) Patch(object trace.Ref, subresource string, patch []byte) {
	if c, err := x.world.cluster(object.Cluster); err == nil {
		_ = c.patch(byFault, object, subresource, patch)
	}
}

func (x faultWorld) Delete(object trace.Ref) {
	if c, err := x.world.cluster(object.Cluster); err == nil {
		_ = c.delete(byFault, object, metav1.DeletePropagationBackground)
	}
}

// faultWatch is the [faultdef.Watch] of one delivery.
type faultWatch struct {
	stream   *stream
	delivery *flight
}

func (x faultWatch) Hold(d time.Duration) { x.delivery.due += d }

func (x faultWatch) Cut() { x.stream.cut() }

func (x faultWatch) Expire(after time.Duration) {
	s, w := x.stream, x.stream.replica.world
	s.silenced, s.pending = true, nil
	w.rest.await(w.Now() + after)
	w.kernel.After(after, s.key, func() {
		s.cluster.server.Compact()
		s.cut()
	})
}

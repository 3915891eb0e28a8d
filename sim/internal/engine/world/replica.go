package world

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// A replica is one instance of a process, with its connections. It is the instance's host.
type replica struct {
	*process.Instance
	world      *World
	supervisor *supervisor
	spec       Process
	index      int
	// rollout counts the times that all the replicas were started anew.
	rollout int
	started time.Duration
	// crashes counts the starts in a row, before this one, that ended unasked.
	crashes int
	// retired is set once the replica is meant to end, and so will not be restarted.
	retired bool

	// token is the bearer token that it is given. It never expires, since a kubelet would renew it.
	token       string
	links       []*link
	linksByHost map[string]*link
	watched     []schema.GroupKind
	leases      []trace.Ref // those that it was the last to hold
	led         bool        // set once it has held one
	courted     []trace.Ref // the Leases that it has asked about
	spares      bool        // set while it leaves out its renewals
	partitions  int
	troubled    bool // see Troubled
	// object is the Pod that the cluster has for it, if any.
	object trace.Ref
}

func (p *replica) author(reconciling *process.Reconcile) author {
	by := author{Source: p.Source, replica: p}
	if reconciling != nil {
		by.reconciling, by.lineage, by.subject = reconciling.ID, reconciling.Lineage, reconciling.Subject
	}
	return by
}

func (p *replica) Emit(r *trace.Record) trace.ID { return p.world.emit(r) }

func (p *replica) GiveUp(why string) {
	p.world.Note(why, true)
	p.world.gaveUp = true
	p.world.kernel.Halt()
}

func (p *replica) Ended(how trace.ProcessEvent, detail string) {
	p.cutWatches(nil)
	p.announce(how, detail)
	if p.retired {
		p.removePod()
	}
	p.supervisor.replace(p, how, detail)
}

func (p *replica) announce(event trace.ProcessEvent, detail string) {
	record := &trace.Process{Source: p.Source, Event: event, Replica: p.index, Version: p.spec.Version, Detail: detail}
	record.Restart = event == trace.Started && p.crashes > 0
	p.world.emit(&trace.Record{Process: record})
	p.world.rest.stir(p.world.Now())
}

func (p *replica) Date(read *trace.Read, list bool) {
	if list {
		p.listed(read.Items)
	}
	l, kind := p.links[0], groupKind(read.Object)
	behind := true
	for _, s := range l.watches {
		if s.kind == kind {
			behind = s.silenced || len(s.pending) > 0
			if list {
				read.Version = s.version
			}
		}
	}
	if !behind {
		return // The cache has all that its selectors let in.
	}
	if list {
		read.Stale = read.Version != 0
		return
	}
	var latest uint64
	if o := l.cluster.server.Get(kind, read.Object.Namespace, read.Object.Name); o != nil {
		latest = o.ResourceVersion
	}
	read.Stale = latest != read.Version
}

// noteLease follows the replica's write to a Lease.
func (p *replica) noteLease(ref trace.Ref, lease *store.Object) {
	holder, _, _ := unstructured.NestedString(lease.Content, "spec", "holderIdentity")
	if holder != "" && slices.Contains(p.leases, ref) {
		return
	}
	for _, other := range p.world.replicas {
		other.leases = slices.DeleteFunc(other.leases, func(held trace.Ref) bool { return held == ref })
	}
	if holder != "" {
		p.leases, p.led = append(p.leases, ref), true
		p.world.rest.stir(p.world.Now())
	}
}

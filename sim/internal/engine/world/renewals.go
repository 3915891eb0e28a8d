package world

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/trace"
)

// A leader renews its Lease every two seconds, which would be most of the cost of a run. A binary
// leaves its renewals out while nobody could tell and nothing could make one fail. Whatever might
// change that has it renew at once, and the question is asked again when that renewal has worked.

var leaseKind = schema.GroupKind{Group: "coordination.k8s.io", Kind: "Lease"}

// courts follows a request about a Lease, as it is sent.
func (p *replica) courts(lease trace.Ref) {
	if lease.Name != "" && !slices.Contains(p.courted, lease) {
		p.courted = append(p.courted, lease)
	}
	for _, other := range p.world.replicas {
		if other.spares && (lease.Name == "" || slices.Contains(other.leases, lease)) {
			other.resumeRenewals()
		}
	}
}

// renewed follows a write to a Lease that has worked, as its reply arrives.
func (p *replica) renewed() {
	if p.Driver() != nil && !p.spares && p.uncontested() {
		p.spares = true
		p.Driver().SpareRenewals(true)
	}
}

func (p *replica) uncontested() bool {
	w := p.world
	rival := func(other *replica) bool {
		holds := func(lease trace.Ref) bool { return slices.Contains(p.leases, lease) }
		return !other.Dead() && (slices.Contains(other.watched, leaseKind) || other != p && slices.ContainsFunc(other.courted, holds))
	}
	threat := func(f *armed) bool {
		return !f.healed && (f.Kind == leaseKind.Kind || f.Kind == leaseKind.String())
	}
	return len(p.leases) > 0 && !p.retired && p.partitions == 0 && len(w.upstreams) == 0 &&
		!slices.ContainsFunc(w.replicas, rival) && !slices.ContainsFunc(w.faults, threat) &&
		!slices.ContainsFunc(w.clusters, func(c *cluster) bool { return c.outages > 0 })
}

func (p *replica) resumeRenewals() {
	if !p.spares || p.Dead() {
		return
	}
	p.spares = false
	p.world.emit(&trace.Record{Renewals: &trace.Renewals{Source: p.Source}})
	p.Driver().SpareRenewals(false)
}

func (w *World) resumeRenewals() {
	for _, p := range w.replicas {
		p.resumeRenewals()
	}
}

// bearsOnLeases reports whether a change to an object may decide if a renewal is let through.
func bearsOnLeases(o trace.Ref) bool {
	switch o.Group {
	case leaseKind.Group, "rbac.authorization.k8s.io", "admissionregistration.k8s.io":
		return true
	}
	return o.Group == "" && (o.Kind == "Namespace" || o.Kind == "ServiceAccount")
}

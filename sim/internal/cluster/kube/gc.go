package kube

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

var garbageCollectorRole = role{name: "garbage-collector", manager: controllerManager, watch: watchOwnership, sync: collect}

func watchOwnership(w waker, ch change) {
	dependents := ownedBy(types.UID(ch.UID))
	ownersChanged := ch.old == nil || ch.new == nil || !sameOwners(ch.old.owners, ch.new.owners)
	switch {
	case ch.new == nil:
		if len(w.sets[dependents]) > 0 {
			w.goneOwners[ch.UID] = ch.key.groupKind()
			w.wake(w.keys(dependents)...)
		}
	case awaitsDependents(ch.new):
		w.wake(ch.key)
		if ch.old == nil || !awaitsDependents(ch.old) {
			w.wake(w.keys(dependents)...)
		}
	case ch.deleting && ch.hasFinalizer(metav1.FinalizerOrphanDependents):
		w.wake(ch.key)
	case ownersChanged:
		for _, ref := range ch.owners {
			if owner := w.owner(ch.Namespace, ref); owner == nil || owner.deleting {
				w.wake(ch.key)
			}
		}
	}
	if ch.old != nil && ownersChanged {
		for _, ref := range ch.old.owners {
			w.wake(w.keys(inForeground(ref.UID))...)
			if len(w.sets[ownedBy(ref.UID)]) == 0 {
				delete(w.goneOwners, string(ref.UID))
			}
		}
	}
}

func sameOwners(a, b []metav1.OwnerReference) bool {
	return slices.EqualFunc(a, b, func(a, b metav1.OwnerReference) bool {
		return a.UID == b.UID && a.Name == b.Name && a.Kind == b.Kind && a.APIVersion == b.APIVersion && isTrue(a.BlockOwnerDeletion) == isTrue(b.BlockOwnerDeletion)
	})
}

// awaitsDependents reports whether o is being deleted in the foreground.
func awaitsDependents(o *object) bool {
	return o.deleting && o.hasFinalizer(metav1.FinalizerDeleteDependents)
}

func collect(p *reconcile, key Key) error {
	switch o := p.objects[key]; {
	case o == nil:
		return nil
	case !o.deleting:
		return p.collectIfUnowned(o)
	case o.hasFinalizer(metav1.FinalizerOrphanDependents):
		return p.orphanDependents(o)
	case awaitsDependents(o) && !p.blocked(o):
		return p.dropFinalizer(key, metav1.FinalizerDeleteDependents)
	}
	return nil
}

func (p *reconcile) orphanDependents(owner *object) error {
	uid := types.UID(owner.UID)
	for _, key := range p.keys(ownedBy(uid)) {
		if dependent := p.objects[key]; dependent != nil {
			rest := filter(dependent.owners, func(ref metav1.OwnerReference) bool { return ref.UID != uid })
			if err := p.patchMetadata(dependent, metadataPatch{Owners: &rest}); err != nil {
				return err
			}
		}
	}
	return p.dropFinalizer(owner.key, metav1.FinalizerOrphanDependents)
}

func (c *Cluster) blocked(owner *object) bool {
	for key := range c.sets[ownedBy(types.UID(owner.UID))] {
		for _, ref := range c.objects[key].owners {
			if string(ref.UID) == owner.UID && isTrue(ref.BlockOwnerDeletion) {
				return true
			}
		}
	}
	return false
}

func (p *reconcile) collectIfUnowned(o *object) error {
	var solid []metav1.OwnerReference
	awaited := false
	for _, ref := range o.owners {
		switch owner := p.owner(o.Namespace, ref); {
		case p.assumedOwners[string(ref.UID)]:
			solid = append(solid, ref)
		case !p.canLookUp(o, ref):
			return nil
		case owner == nil:
			if p.ownerElsewhere(o, ref) {
				p.warnOfNamespace(o, ref)
			}
		case awaitsDependents(owner):
			awaited = true
		default:
			solid = append(solid, ref)
		}
	}
	if len(solid) == len(o.owners) {
		return nil
	}
	if len(solid) > 0 {
		return p.patchMetadata(o, metadataPatch{Owners: &solid})
	}

	dependents := p.keys(ownedBy(types.UID(o.UID)))
	policy := metav1.DeletePropagationBackground
	switch {
	case awaited && len(dependents) > 0:
		policy = metav1.DeletePropagationForeground
		// A dependent that already waits for its own may be part of a cycle, in which
		// each would wait for the next for ever.
		if slices.ContainsFunc(dependents, func(key Key) bool { return awaitsDependents(p.objects[key]) }) {
			if err := p.unblockOwners(o); err != nil {
				return err
			}
		}
	case o.hasFinalizer(metav1.FinalizerOrphanDependents):
		policy = metav1.DeletePropagationOrphan
	case o.hasFinalizer(metav1.FinalizerDeleteDependents):
		policy = metav1.DeletePropagationForeground
	}
	return p.delete(o.key, types.UID(o.UID), propagate(policy))
}

// canLookUp reports whether a real collector could tell if an owner is there. It cannot for a kind or a version that
// is not served, unless it saw the owner go, nor for a namespaced owner of a cluster-scoped object.
func (p *reconcile) canLookUp(dependent *object, ref metav1.OwnerReference) bool {
	gk := refKind(ref)
	info, ok := p.server.Resolve(gk.String())
	switch {
	case !ok || info.GVK.GroupKind() != gk:
		return p.goneOwners[string(ref.UID)] == gk
	case dependent.Namespace == "" && info.Namespaced:
		p.warnOfNamespace(dependent, ref)
		return false
	}
	return p.server.Serves(schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind))
}

// ownerElsewhere reports whether a missing owner lives in another namespace.
func (c *Cluster) ownerElsewhere(dependent *object, ref metav1.OwnerReference) bool {
	if _, gone := c.goneOwners[string(ref.UID)]; gone {
		return false
	}
	for key := range c.sets[ofKind(refKind(ref), "")] {
		if key.Namespace != dependent.Namespace && c.objects[key].UID == string(ref.UID) {
			return true
		}
	}
	return false
}

func (p *reconcile) warnOfNamespace(dependent *object, ref metav1.OwnerReference) {
	p.warn(dependent.key, "OwnerRefInvalidNamespace", fmt.Sprintf("ownerRef [%s/%s, namespace: %s, name: %s, uid: %s] does not exist in namespace %[3]q",
		ref.APIVersion, ref.Kind, dependent.Namespace, ref.Name, ref.UID))
}

func (p *reconcile) unblockOwners(o *object) error {
	owners := slices.Clone(o.owners)
	for i, ref := range owners {
		if isTrue(ref.BlockOwnerDeletion) {
			owners[i].BlockOwnerDeletion = new(false)
		}
	}
	if sameOwners(owners, o.owners) {
		return nil
	}
	return p.patchMetadata(o, metadataPatch{Owners: &owners})
}

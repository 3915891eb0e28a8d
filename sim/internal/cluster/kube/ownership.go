package kube

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// watchWith gives the watch of a workload controller: it queues an object of this kind when
// it changes, when a child does, and when there is an orphan that it could adopt.
func (k kind[T]) watchWith(children ...schema.GroupKind) func(waker, change) {
	return func(w waker, ch change) {
		if k.is(ch.key) {
			w.wake(ch.key)
			return
		}
		if !slices.Contains(children, ch.key.groupKind()) {
			return
		}
		for _, version := range ch.versions() {
			if ref := version.controller(); k.refersTo(ref) {
				w.wake(k.key(ch.Namespace, ref.Name))
			}
		}
		if orphan, ok := ch.Typed().(metav1.Object); ok && ch.controller() == nil {
			w.wake(w.selecting(scope{k.Kind, ch.Namespace}, orphan.GetLabels())...)
		}
	}
}

// claim gives the children of owner, having adopted the orphans that selector and belongs
// accept, and released the children that they no longer do. belongs may be nil.
func (k kind[T]) claim(p *reconcile, owner metav1.Object, ref []metav1.OwnerReference, s *metav1.LabelSelector, belongs func(T) bool) ([]T, error) {
	selector := selectorOf(s)
	accepts := func(obj T) bool {
		return selector.Matches(labels.Set(obj.GetLabels())) && (belongs == nil || belongs(obj))
	}
	if owner.GetDeletionTimestamp() != nil {
		return filter(k.controlledBy(p.Cluster, owner), accepts), nil
	}
	setOwners := func(obj T, added []metav1.OwnerReference) error {
		o := p.objects[k.keyOf(obj)]
		if o == nil {
			return nil
		}
		owners := append(filter(o.owners, func(r metav1.OwnerReference) bool { return r.UID != owner.GetUID() }), added...)
		return p.patchMetadata(o, metadataPatch{Owners: &owners})
	}
	children, changed := k.controlledBy(p.Cluster, owner), false
	for _, child := range children {
		if !accepts(child) {
			if err := setOwners(child, nil); err != nil {
				return nil, err
			}
			changed = true
		}
	}
	if len(p.sets[orphans(k.GroupKind, owner.GetNamespace())]) > 0 {
		for _, obj := range k.matching(p.Cluster, owner.GetNamespace(), selector) {
			if metav1.GetControllerOfNoCopy(obj) == nil && obj.GetDeletionTimestamp() == nil && accepts(obj) {
				if err := setOwners(obj, ref); err != nil {
					return nil, err
				}
				changed = true
			}
		}
	}
	if changed {
		children = k.controlledBy(p.Cluster, owner)
	}
	return children, nil
}

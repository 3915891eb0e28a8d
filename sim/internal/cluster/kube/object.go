package kube

import (
	"cmp"
	"hash/fnv"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// An object is a stored version of any kind, with the metadata that actors go by.
type object struct {
	*store.Object
	key        Key
	owners     []metav1.OwnerReference
	finalizers []string
	deleting   bool
	// tags and selectors are its entries in the index.
	tags      []tag
	selectors []selection
	// template is what a ControllerRevision holds, once it has been decoded.
	template *corev1.PodTemplateSpec
}

func newObject(stored *store.Object) *object {
	meta := stored.Meta()
	return &object{
		Object: stored, key: Key{stored.Group, stored.Kind, stored.Namespace, stored.Name},
		owners: meta.OwnerReferences, finalizers: meta.Finalizers, deleting: meta.DeletionTimestamp != nil,
	}
}

func (o *object) hasFinalizer(name string) bool { return slices.Contains(o.finalizers, name) }

// controller gives the reference to the owner that manages o, or nil.
func (o *object) controller() *metav1.OwnerReference {
	for i, ref := range o.owners {
		if isTrue(ref.Controller) {
			return &o.owners[i]
		}
	}
	return nil
}

// versions gives the old and the new version, whichever exist.
func (ch change) versions() []*object {
	if ch.old == nil {
		return []*object{ch.object}
	}
	return []*object{ch.old, ch.object}
}

func compareKeys(a, b Key) int {
	if a.Kind == b.Kind && a.Group == b.Group && a.Namespace == b.Namespace {
		return cmp.Compare(a.Name, b.Name)
	}
	return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace))
}

// olderFirst orders by creation time, then by name.
func olderFirst[T metav1.Object](a, b T) int {
	return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time), cmp.Compare(a.GetName(), b.GetName()))
}

// falseFirst orders false before true.
func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// filter gives a new, non-nil slice of the items that keep accepts.
func filter[T any](items []T, keep func(T) bool) []T {
	kept := []T{}
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func count[T any](items []T, match func(T) bool) (n int32) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

func isTrue(b *bool) bool { return b != nil && *b }

// seconds converts a field of the API, which may be too large for a Duration.
func seconds[N int32 | int64](n N) time.Duration {
	const century = 100 * 365 * 24 * 3600
	return time.Duration(min(int64(n), century)) * time.Second
}

func hash(parts ...string) uint64 {
	h := fnv.New64a()
	for _, part := range parts {
		h.Write([]byte(part))
		h.Write([]byte{0})
	}
	// FNV leaves inputs that differ only at the end close together.
	sum := h.Sum64()
	sum = (sum ^ sum>>32) * 0x9e3779b97f4a7c15
	return sum ^ sum>>32
}

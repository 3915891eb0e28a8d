package direct

import (
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The commonest calls take a shortcut past the fake client, which passes each object through
// JSON several times. What is at all unusual, each refusal included, is left to it.

// get reads a typed object as a manager's cache does.
func (r *Runner) get(key client.ObjectKey, o client.Object) (done bool) {
	k := r.kinds.of(o)
	if k == nil {
		return false
	}
	stored := r.tracker.stored(k.gvr, key.Namespace, key.Name)
	if stored != nil {
		overwrite(o, stored)
	}
	return stored != nil
}

// update writes a typed object that is current and is not being deleted, or only its status.
func (r *Runner) update(o client.Object, subresource string, options int) (done bool) {
	k := r.kinds.of(o)
	if k == nil || options > 0 || subresource != "" && (subresource != "status" || !k.hasStatus) {
		return false
	}
	old := r.tracker.stored(k.gvr, o.GetNamespace(), o.GetName())
	if old == nil || old.GetResourceVersion() != o.GetResourceVersion() || old.GetDeletionTimestamp() != nil || o.GetDeletionTimestamp() != nil ||
		k.hasStatus && !statusOf(o).CanSet() {
		return false
	}
	next, status := o, old
	if subresource != "" {
		next, status = old, o
	}
	if next = next.DeepCopyObject().(client.Object); k.hasStatus {
		statusOf(next).Set(statusOf(status))
	}
	// One trip through JSON stays: it turns what is empty into what is absent, as a server does.
	next, err := k.decode(fieldsOf(next, k.gvk))
	if err != nil {
		return false
	}
	next.SetResourceVersion(nextVersion(old))
	if r.tracker.Update(k.gvr, next, o.GetNamespace()) != nil {
		return false
	}
	reflect.ValueOf(o).Elem().Set(reflect.ValueOf(next).Elem())
	return true
}

func statusOf(o client.Object) reflect.Value { return reflect.ValueOf(o).Elem().FieldByName("Status") }

func overwrite(o, with client.Object) {
	reflect.ValueOf(o).Elem().Set(reflect.ValueOf(with.DeepCopyObject()).Elem())
}

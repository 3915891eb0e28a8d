package direct

import (
	"reflect"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// The commonest calls take a shortcut past the fake client, which passes each object through
// JSON up to ten times. What is at all unusual, each refusal included, is left to it.
// Over whole runs (BenchmarkDirect, in package fuzz) the reads save 17% of the CPU time, the
// writes 15%, and the two together 28%.

// get reads a typed object as a manager's cache does.
func (r *Runner) get(key client.ObjectKey, o client.Object) (done bool) {
	k := r.kinds.of(o)
	if k == nil {
		return false
	}
	stored := r.tracker.stored(k.gvr, key.Namespace, key.Name)
	if stored != nil {
		overwrite(o, stored.DeepCopyObject().(client.Object))
	}
	return stored != nil
}

// write updates a typed object that is current and is not being deleted, or its status. With
// a patch, which must be a merge patch, o only names the object.
func (r *Runner) write(o client.Object, subresource string, patch client.Patch, options int) (done bool) {
	k := r.kinds.of(o)
	if k == nil || options > 0 || subresource != "" && (subresource != "status" || !k.hasStatus) || k.hasStatus && !statusOf(o).CanSet() {
		return false
	}
	old := r.tracker.stored(k.gvr, o.GetNamespace(), o.GetName())
	if old == nil || old.GetDeletionTimestamp() != nil {
		return false
	}
	// One trip through JSON stays: it turns what is empty into what is absent, as a server does.
	fields, ok := sent(k, o, old, patch)
	if !ok {
		return false
	}
	next, err := k.decode(fields)
	if err != nil || next.GetResourceVersion() != old.GetResourceVersion() || next.GetDeletionTimestamp() != nil ||
		client.ObjectKeyFromObject(next) != client.ObjectKeyFromObject(old) {
		return false
	}
	if k.hasStatus {
		status := old.DeepCopyObject().(client.Object)
		if subresource != "" {
			next, status = status, next
		}
		statusOf(next).Set(statusOf(status))
	}
	next.SetResourceVersion(nextVersion(old))
	if r.tracker.Update(k.gvr, next, o.GetNamespace()) != nil {
		return false
	}
	overwrite(o, next)
	return true
}

// sent gives the whole object that a write asks for.
func sent(k *kind, o, old client.Object, patch client.Patch) (_ map[string]any, ok bool) {
	if patch == nil {
		return fieldsOf(o, k.gvk), true
	}
	if patch.Type() != types.MergePatchType {
		return nil, false
	}
	data, err := patch.Data(o)
	changes, ok := content.ParseMap(data)
	fields := fieldsOf(old, k.gvk)
	content.Merge(fields, changes)
	return fields, ok && err == nil
}

func statusOf(o client.Object) reflect.Value { return reflect.ValueOf(o).Elem().FieldByName("Status") }

func overwrite(o, with client.Object) { reflect.ValueOf(o).Elem().Set(reflect.ValueOf(with).Elem()) }

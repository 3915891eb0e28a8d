package apiserver

import (
	"bytes"
	"maps"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A draft is an object on its way to the store. Its top level and its metadata may be
// modified; what lies deeper may be shared, and is replaced instead.
type draft struct {
	resource *resource
	// meta points into typed, if there is one. Its ManagedFields are in managed once meet has run.
	meta    *metav1.ObjectMeta
	managed []any
	// A draft has typed, or else body: the JSON shape, less the metadata.
	typed runtime.Object
	body  map[string]any
	// like is an earlier JSON shape of the object, with which the next can share.
	like map[string]any
}

func (r *resource) typedDraft(typed runtime.Object) *draft {
	typed.GetObjectKind().SetGroupVersionKind(r.gvk)
	return &draft{resource: r, typed: typed, meta: store.MetaOf(typed)}
}

// draftOf returns a draft of the next version of o, which is a view under r.
func (r *resource) draftOf(o *store.Object) *draft {
	d := &draft{resource: r, managed: managed.Entries(o.Content), like: o.Content, meta: &metav1.ObjectMeta{}}
	if o.Typed() != nil {
		d.typed, d.meta = store.ShallowCopy(o.Typed())
	} else {
		d.body = maps.Clone(o.Content)
		delete(d.body, "metadata")
	}
	withoutManagedFields(o.Meta()).DeepCopyInto(d.meta)
	return d
}

// meet makes a freshly decoded draft share what it can with the object that it replaces, if any.
func (d *draft) meet(old *store.Object) {
	var stored []any
	var storedTyped []metav1.ManagedFieldsEntry
	if old != nil {
		d.like, stored, storedTyped = old.Content, managed.Entries(old.Content), old.Meta().ManagedFields
		for key, value := range d.body {
			d.body[key], _ = content.Share(value, old.Content[key])
		}
	}
	sent := d.meta.ManagedFields
	switch {
	case len(sent) > 0 && slices.EqualFunc(sent, storedTyped, sameEntry), len(stored) > 0 && content.Equal(d.managed, stored):
		d.managed = stored
	case sent != nil:
		d.managed = []any{}
		for i := range sent {
			d.managed = append(d.managed, content.FromTyped(&sent[i], nil))
		}
	}
	d.meta.ManagedFields = nil
}

func sameEntry(a, b metav1.ManagedFieldsEntry) bool {
	return a.Manager == b.Manager && a.Operation == b.Operation && a.APIVersion == b.APIVersion &&
		a.Subresource == b.Subresource && a.FieldsType == b.FieldsType && a.Time.Equal(b.Time) &&
		a.FieldsV1 != nil && b.FieldsV1 != nil && bytes.Equal(a.FieldsV1.Raw, b.FieldsV1.Raw)
}

// content returns the draft's JSON shape as it now stands. It must not be modified.
func (d *draft) content() map[string]any {
	var out map[string]any
	switch typed := d.typed.(type) {
	case nil:
		out = maps.Clone(d.body)
		out["metadata"] = content.FromTyped(d.meta, content.Map(d.like, "metadata"))
	case *apiextensionsv1.CustomResourceDefinition:
		out = definitionContent(typed, d.like)
	default:
		out = content.FromTyped(typed, d.like)
	}
	if d.managed != nil {
		out = content.With(out, d.managed, "metadata", "managedFields")
	}
	if d.like == nil {
		d.like = out
	}
	return out
}

// object returns the draft as a version of an object, which shares the draft's memory:
// the draft must not be modified afterwards. old is the version before, or nil.
func (d *draft) object(old *store.Object) *store.Object {
	if len(d.managed) == 0 {
		d.managed = nil
	}
	body := d.content()
	if old != nil && managed.OnlyTimesDiffer(d.managed, managed.Entries(old.Content)) && equalButManagedFields(body, old.Content) {
		return old
	}
	if d.typed != nil {
		d.meta.ManagedFields = typedEntries(d.managed, old)
	}
	return store.NewObject(d.resource.gvk, d.resource, body, d.meta, d.typed)
}

func equalButManagedFields(a, b map[string]any) bool {
	return equalBut(a, b, "metadata") && equalBut(content.Map(a, "metadata"), content.Map(b, "metadata"), "managedFields")
}

func equalBut(a, b map[string]any, except string) bool {
	for key, x := range a {
		if y, found := b[key]; !found || key != except && !content.Equal(x, y) {
			return false
		}
	}
	return len(a) == len(b)
}

// typedEntries returns managedFields as their Go type, reusing the encoded sets of old.
func typedEntries(entries []any, old *store.Object) []metav1.ManagedFieldsEntry {
	if len(entries) == 0 {
		return nil
	}
	var before []any
	if old != nil && old.Typed() != nil {
		before = managed.Entries(old.Content)
	}
	out := make([]metav1.ManagedFieldsEntry, len(entries))
	for i, item := range entries {
		entry, _ := item.(map[string]any)
		set := entry["fieldsV1"]
		j := slices.IndexFunc(before, func(e any) bool { return set != nil && content.Same(set, e.(map[string]any)["fieldsV1"]) })
		if j >= 0 && content.Same(item, before[j]) {
			out[i] = old.Meta().ManagedFields[j]
			continue
		}
		content.ToTyped(content.With(entry, nil, "fieldsV1"), &out[i])
		if j >= 0 {
			out[i].FieldsV1 = old.Meta().ManagedFields[j].FieldsV1
		} else if set != nil {
			out[i].FieldsV1 = &metav1.FieldsV1{Raw: content.Marshal(set)}
		}
	}
	return out
}

// fullMeta returns an object's metadata with its managedFields.
func fullMeta(o *store.Object) *metav1.ObjectMeta {
	if o.Typed() != nil {
		return o.Meta()
	}
	meta := *o.Meta()
	meta.ManagedFields = typedEntries(managed.Entries(o.Content), nil)
	return &meta
}

// wrap returns a typed object that is never stored, ready to be sent.
func (r *resource) wrap(typed runtime.Object) *store.Object {
	typed.GetObjectKind().SetGroupVersionKind(r.gvk)
	return store.NewObject(r.gvk, r, content.FromTyped(typed, nil), store.MetaOf(typed), typed)
}

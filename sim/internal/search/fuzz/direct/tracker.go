package direct

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/secret"
)

// A tracker is the store under the fake client. It is emptied for each input, since a new
// client costs as much as fifty inputs. Unlike client-go's it lists in order, and sets
// defaults, UIDs and generations, whose lack would give panics that no cluster can.
// The client's interceptor serialises the calls.
type tracker struct {
	// The embedded tracker stays empty, and serves watches that never fire.
	clienttesting.ObjectTracker
	kinds *kinds
	// objects are in order of namespace and name, and are replaced rather than modified.
	objects map[schema.GroupVersionResource][]client.Object
	// changes counts the writes that changed something.
	changes int
	// secrets learns each Secret that is stored.
	secrets *secret.Set
}

func (t *tracker) find(gvr schema.GroupVersionResource, namespace, name string) (int, bool) {
	return slices.BinarySearchFunc(t.objects[gvr], name, func(o client.Object, name string) int {
		return cmp.Or(cmp.Compare(o.GetNamespace(), namespace), cmp.Compare(o.GetName(), name))
	})
}

// stored gives the object itself, or nil.
func (t *tracker) stored(gvr schema.GroupVersionResource, namespace, name string) client.Object {
	if i, found := t.find(gvr, namespace, name); found {
		return t.objects[gvr][i]
	}
	return nil
}

// put keeps o, which nothing may modify afterwards.
func (t *tracker) put(gvr schema.GroupVersionResource, o client.Object) {
	if gvr.Resource == "secrets" && gvr.Group == "" {
		t.secrets.LearnSecret(fieldsOf(o, gvr.GroupVersion().WithKind("Secret")))
	}
	if i, found := t.find(gvr, o.GetNamespace(), o.GetName()); found {
		t.objects[gvr][i] = o
	} else {
		t.objects[gvr] = slices.Insert(t.objects[gvr], i, o)
	}
}

func (t *tracker) Get(gvr schema.GroupVersionResource, namespace, name string, _ ...metav1.GetOptions) (runtime.Object, error) {
	if o := t.stored(gvr, namespace, name); o != nil {
		return o.DeepCopyObject(), nil
	}
	return nil, apierrors.NewNotFound(gvr.GroupResource(), name)
}

func (t *tracker) List(gvr schema.GroupVersionResource, gvk schema.GroupVersionKind, namespace string, _ ...metav1.ListOptions) (runtime.Object, error) {
	gvk.Kind += "List"
	list, err := t.kinds.scheme.New(gvk)
	if err != nil {
		return nil, err
	}
	var items []runtime.Object
	for _, o := range t.objects[gvr] {
		if namespace == "" || o.GetNamespace() == namespace {
			items = append(items, o.DeepCopyObject())
		}
	}
	return list, meta.SetList(list, items)
}

func (t *tracker) Create(gvr schema.GroupVersionResource, object runtime.Object, namespace string, _ ...metav1.CreateOptions) error {
	o := object.(client.Object)
	if t.stored(gvr, namespace, o.GetName()) != nil {
		return apierrors.NewAlreadyExists(gvr.GroupResource(), o.GetName())
	}
	t.changes++
	o.SetUID(types.UID(fmt.Sprintf("00000000-0000-4000-8000-%012d", t.changes)))
	o.SetCreationTimestamp(metav1.Now().Rfc3339Copy())
	o.SetGeneration(1)
	t.put(gvr, t.defaulted(o))
	return nil
}

// defaulted sets o's defaults, as a server's reply would, and gives a copy to keep.
func (t *tracker) defaulted(o client.Object) client.Object {
	k := t.kinds.of(o)
	if k != nil && k.setDefaults != nil {
		k.setDefaults(o)
	}
	kept := o.DeepCopyObject().(client.Object)
	if k != nil {
		kept.GetObjectKind().SetGroupVersionKind(k.gvk)
	}
	return kept
}

func (t *tracker) Update(gvr schema.GroupVersionResource, object runtime.Object, namespace string, _ ...metav1.UpdateOptions) error {
	o := object.(client.Object)
	old := t.stored(gvr, namespace, o.GetName())
	if old == nil {
		return apierrors.NewNotFound(gvr.GroupResource(), o.GetName())
	}
	o.SetUID(old.GetUID())
	o.SetCreationTimestamp(old.GetCreationTimestamp())
	o.SetGeneration(old.GetGeneration())
	kept := t.defaulted(o)
	if kept.SetResourceVersion(old.GetResourceVersion()); reflect.DeepEqual(kept, old) {
		o.SetResourceVersion(old.GetResourceVersion())
		return nil
	}
	if !reflect.DeepEqual(specOf(kept), specOf(old)) {
		o.SetGeneration(old.GetGeneration() + 1)
	}
	kept.SetGeneration(o.GetGeneration())
	kept.SetResourceVersion(o.GetResourceVersion())
	t.changes++
	t.put(gvr, kept)
	return nil
}

func specOf(o client.Object) any {
	if u, ok := o.(*unstructured.Unstructured); ok {
		return u.Object["spec"]
	}
	if spec := reflect.ValueOf(o).Elem().FieldByName("Spec"); spec.IsValid() {
		return spec.Addr().Interface()
	}
	return nil
}

func (t *tracker) Patch(gvr schema.GroupVersionResource, object runtime.Object, namespace string, _ ...metav1.PatchOptions) error {
	return t.Update(gvr, object, namespace)
}

// Apply merges, and keeps no account of who owns which field.
func (t *tracker) Apply(gvr schema.GroupVersionResource, applied runtime.Object, namespace string, _ ...metav1.PatchOptions) error {
	gvk := applied.GetObjectKind().GroupVersionKind()
	if k := t.kinds.of(applied); k != nil {
		gvk = k.gvk
	}
	merged, old := map[string]any{}, t.stored(gvr, namespace, applied.(client.Object).GetName())
	if old != nil {
		merged = fieldsOf(old, gvk)
	}
	content.Merge(merged, fieldsOf(applied, gvk))
	o, err := t.kinds.named(gvk).decode(merged)
	if err != nil {
		return apierrors.NewBadRequest(err.Error())
	}
	if o.SetNamespace(namespace); old != nil {
		o.SetResourceVersion(nextVersion(old))
		return t.Update(gvr, o, namespace)
	}
	o.SetResourceVersion("1")
	return t.Create(gvr, o, namespace)
}

func (t *tracker) Delete(gvr schema.GroupVersionResource, namespace, name string, _ ...metav1.DeleteOptions) error {
	if !t.forget(gvr, namespace, name) {
		return apierrors.NewNotFound(gvr.GroupResource(), name)
	}
	t.changes++
	return nil
}

// forget removes an object, and reports whether it was there.
func (t *tracker) forget(gvr schema.GroupVersionResource, namespace, name string) bool {
	i, found := t.find(gvr, namespace, name)
	if found {
		t.objects[gvr] = slices.Delete(t.objects[gvr], i, i+1)
	}
	return found
}

package direct

import (
	"encoding/json"
	"reflect"
	"strconv"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
)

// kinds remembers what the scheme and the server say of each kind.
type kinds struct {
	scheme *runtime.Scheme
	server *apiserver.Server
	byName map[schema.GroupVersionKind]*kind
	byType map[reflect.Type]*kind
}

type kind struct {
	gvk schema.GroupVersionKind
	// gvr is the fake client's guess.
	gvr schema.GroupVersionResource
	// goType is nil if the scheme has none, and setDefaults if there are no defaults or no type.
	goType      reflect.Type
	setDefaults func(runtime.Object)
	hasStatus   bool
}

func (k *kinds) named(gvk schema.GroupVersionKind) *kind {
	if known := k.byName[gvk]; known != nil {
		return known
	}
	info, _ := k.server.Resolve(gvk.GroupKind().String())
	named := &kind{gvk: gvk, hasStatus: info.Status}
	named.gvr, _ = meta.UnsafeGuessKindToResource(gvk)
	if o, err := k.scheme.New(gvk); err == nil && isTyped(o) {
		named.goType, named.setDefaults = reflect.TypeOf(o).Elem(), k.server.Defaulter(gvk)
	}
	k.byName[gvk] = named
	return named
}

// of gives the kind of a typed object, and nil for any other.
func (k *kinds) of(o runtime.Object) *kind {
	t := reflect.TypeOf(o)
	known, seen := k.byType[t]
	if !seen {
		if gvk, err := apiutil.GVKForObject(o, k.scheme); err == nil && isTyped(o) {
			known = k.named(gvk)
		}
		k.byType[t] = known
	}
	return known
}

func isTyped(o runtime.Object) bool {
	switch o.(type) {
	case runtime.Unstructured, *metav1.PartialObjectMetadata, *metav1.PartialObjectMetadataList:
		return false
	}
	return true
}

// decode gives an object that shares nothing with fields.
func (k *kind) decode(fields map[string]any) (client.Object, error) {
	if k.goType == nil {
		return &unstructured.Unstructured{Object: content.CloneMap(fields)}, nil
	}
	o := reflect.New(k.goType).Interface().(client.Object)
	return o, kjson.Unmarshal(content.Marshal(fields), o)
}

// withStatusOf undoes what a mutating webhook did to the status, where a server would. A Go
// defaulter adds a status of zeros, which the schema need not allow.
func (k *kind) withStatusOf(original, mutated map[string]any) map[string]any {
	if !k.hasStatus {
		return mutated
	}
	return content.With(mutated, original["status"], "status")
}

// fieldsOf gives an object's JSON shape.
func fieldsOf(o runtime.Object, gvk schema.GroupVersionKind) map[string]any {
	// What cannot be encoded has no fields, and the server refuses that.
	encoded, _ := json.Marshal(o)
	fields, _ := content.ParseMap(encoded)
	fields = content.With(fields, gvk.Kind, "kind")
	fields["apiVersion"] = gvk.GroupVersion().String()
	return fields
}

func nextVersion(o client.Object) string {
	version, _ := strconv.Atoi(o.GetResourceVersion())
	return strconv.Itoa(version + 1)
}

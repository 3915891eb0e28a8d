// Package builtin describes the kinds that a Kubernetes 1.34 API server serves by itself: their names, and
// what the server does to their objects on a write. Everything here is a pure function of typed objects.
//
// A write runs Default, mutating admission, Prepare…, and then Validate…. The caller owns what is the same for
// every kind: UIDs, resource versions, timestamps, and the validation of metadata (with Kind.ValidateName).
// An "old" argument is never modified, but the new object may afterwards share memory with it.
package builtin

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

// Kind is one served version of a built-in kind.
type Kind struct {
	schema.GroupVersionKind
	Resource   string
	ShortNames []string
	Categories []string
	Namespaced bool
	// Verbs are those of discovery. A kind that can only be created is a review, and is never stored.
	Verbs        []string
	Subresources []string
	// Columns are what kubectl get prints. The default is the name and the time of creation.
	Columns []table.Column
	// Deprecation is the warning that each request gets.
	Deprecation string

	// CreateOnUpdate means that a PUT to a missing name creates the object.
	CreateOnUpdate bool
	// NeedsVersion means that a PUT with no resourceVersion is refused.
	NeedsVersion bool
	// ReturnsDeleted means that a finished DELETE answers with the object rather than with a Status.
	ReturnsDeleted bool
	// OrphansByDefault means that a DELETE with no propagation policy orphans the dependents.
	OrphansByDefault bool
	// MetadataLast means that a new object's metadata is checked only if the rest of it is valid.
	MetadataLast bool
	// ValidateName is the rule for metadata.name and metadata.generateName.
	ValidateName apivalidation.ValidateNameFunc

	generation generationRule
	rules      rules
}

// generationRule says when metadata.generation rises. A kind with no rule has no generation.
type generationRule int

const (
	noGeneration generationRule = iota
	onSpec
	onSpecAsSent // an empty list, which is not stored, is a change each time
	onSpecOrAnnotations
	onBody // any field but the metadata and the status
	onBodyOrLabels
)

// Has reports whether the kind serves the subresource.
func (k *Kind) Has(subresource string) bool {
	return slices.Contains(k.Subresources, subresource)
}

// Default fills in the fields that the real server defaults when it decodes an object.
func (k *Kind) Default(obj runtime.Object) {
	if k.rules.defaults != nil {
		k.rules.defaults(obj)
	}
}

// PrepareCreate drops what a client may not set on a new object, and sets the first generation.
func (k *Kind) PrepareCreate(obj runtime.Object) {
	if k.Has("status") && !k.rules.keepsStatusOnCreate {
		part(obj, "Status").SetZero()
	}
	if k.generation != noGeneration {
		obj.(metav1.Object).SetGeneration(1)
	}
	if k.rules.prepareCreate != nil {
		k.rules.prepareCreate(obj)
	}
}

// PrepareUpdate keeps the old status, and sets the generation from the old one.
func (k *Kind) PrepareUpdate(obj, old runtime.Object) {
	if k.Has("status") {
		part(obj, "Status").Set(part(old, "Status"))
	}
	if k.rules.prepareUpdate != nil {
		k.rules.prepareUpdate(obj, old)
	}
	generation := old.(metav1.Object).GetGeneration()
	if k.startsGeneration(obj, old) {
		generation++
	}
	obj.(metav1.Object).SetGeneration(generation)
}

// PrepareStatus keeps the old spec and generation, and whatever metadata the kind protects from status writes.
func (k *Kind) PrepareStatus(obj, old runtime.Object) {
	part(obj, "Spec").Set(part(old, "Spec"))
	obj.(metav1.Object).SetGeneration(old.(metav1.Object).GetGeneration())
	if k.rules.prepareStatus != nil {
		k.rules.prepareStatus(obj, old)
	}
}

// ValidateCreate checks a new object, apart from its metadata.
func (k *Kind) ValidateCreate(obj runtime.Object) field.ErrorList {
	if k.rules.validate == nil {
		return nil
	}
	return collect(func(root place) { k.rules.validate(root, obj) })
}

// ValidateUpdate checks a changed object, apart from its metadata. It includes the checks of ValidateCreate.
func (k *Kind) ValidateUpdate(obj, old runtime.Object) field.ErrorList {
	if k.rules.validateUpdate == nil {
		return k.ValidateCreate(obj)
	}
	return collect(func(root place) { k.rules.validateUpdate(root, obj, old) })
}

// ValidateStatus checks a write to the status subresource.
func (k *Kind) ValidateStatus(obj, old runtime.Object) field.ErrorList {
	if k.rules.validateStatus == nil {
		return nil
	}
	return collect(func(root place) { k.rules.validateStatus(root, obj, old) })
}

// Fields returns what a field selector can match, apart from metadata.name and metadata.namespace. Its keys are
// the same for every object of the kind, so those of an empty object are the labels that a selector may use.
func (k *Kind) Fields(obj runtime.Object) fields.Set {
	if k.rules.fields == nil {
		return nil
	}
	return k.rules.fields(obj)
}

// ResetFields returns the paths that a write to the subresource ("" or "status") ignores, and so cannot own.
func (k *Kind) ResetFields(subresource string) [][]string {
	switch {
	case !k.Has("status"):
		return nil
	case k.Has("approval") && subresource != "status":
		return [][]string{{"spec"}, {"status"}}
	case subresource == "status":
		return append([][]string{{"spec"}}, k.rules.statusIgnores...)
	}
	return [][]string{{"status"}}
}

// Warnings returns the texts of the Warning headers for a write. On a create, old is nil.
func (k *Kind) Warnings(obj, old runtime.Object) []string {
	if k.rules.warnings == nil || old != nil && k.generation != noGeneration && !k.startsGeneration(obj, old) {
		return nil
	}
	texts := k.rules.warnings(obj)
	if old != nil || k.rules.nameUse == "" {
		return texts
	}
	if problems := validation.IsDNS1123Label(obj.(metav1.Object).GetName()); len(problems) > 0 {
		texts = append(texts, fmt.Sprintf("metadata.name: this is used in %s, which can result in surprising behavior; a DNS label is recommended: %v",
			k.rules.nameUse, problems))
	}
	return texts
}

func (k *Kind) startsGeneration(obj, old runtime.Object) bool {
	switch k.generation {
	case onSpec:
		return partChanged(obj, old, "Spec")
	case onSpecAsSent:
		return partChanged(obj, old, "Spec") || holdsEmpty(part(obj, "Spec"))
	case onSpecOrAnnotations:
		return partChanged(obj, old, "Spec") ||
			!same(obj.(metav1.Object).GetAnnotations(), old.(metav1.Object).GetAnnotations())
	case onBody, onBodyOrLabels:
		if k.generation == onBodyOrLabels && !same(obj.(metav1.Object).GetLabels(), old.(metav1.Object).GetLabels()) {
			return true
		}
		for f := range reflect.TypeOf(obj).Elem().Fields() {
			if !f.Anonymous && f.Name != "Status" && partChanged(obj, old, f.Name) {
				return true
			}
		}
	}
	return false
}

// holdsEmpty reports whether there is a list or a map in v that is empty, but not nil.
func holdsEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer:
		return !v.IsNil() && holdsEmpty(v.Elem())
	case reflect.Struct:
		for _, value := range v.Fields() {
			if holdsEmpty(value) {
				return true
			}
		}
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			if holdsEmpty(item) {
				return true
			}
		}
		return !v.IsNil() && v.Len() == 0
	}
	return false
}

func part(obj runtime.Object, name string) reflect.Value {
	return reflect.ValueOf(obj).Elem().FieldByName(name)
}

func partChanged(obj, old runtime.Object, name string) bool {
	return !equality.Semantic.DeepEqual(part(obj, name).Addr().Interface(), part(old, name).Addr().Interface())
}

// same compares as the real server does: 1000m equals 1, and an empty list equals none.
func same[T any](a, b T) bool { return equality.Semantic.DeepEqual(a, b) }

package apiserver

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

type crd = apiextensionsv1.CustomResourceDefinition

func definitionResource() *resource {
	r := typedResource(definitionKind.WithVersion("v1"), "customresourcedefinitions", definitionStrategy{})
	r.goType, r.verbs, r.subresources, r.needsVersion = reflect.TypeFor[crd](), allVerbs, []string{"status"}, true
	r.shortNames, r.categories = []string{"crd", "crds"}, []string{"api-extensions"}
	r.validateName = apivalidation.NameIsDNSSubdomain
	r.mergeType = sync.OnceValues(func() (managed.Type, error) {
		// With no schema, a map merges by key and a list is replaced whole. Only the conditions need another rule.
		list := *spec.ArrayProperty(openObject(nil, false))
		conditions := *spec.ArrayProperty(openObject(nil, false))
		conditions.AddExtension("x-kubernetes-list-type", "map")
		conditions.AddExtension("x-kubernetes-list-map-keys", []any{"type"})
		open := *openObject(nil, false)
		conversion := open
		for _, name := range []string{"service", "clientConfig", "webhook"} {
			conversion = *openObject(map[string]spec.Schema{name: conversion}, false)
		}
		return managed.FromOpenAPI(openObject(map[string]spec.Schema{
			"spec":   *openObject(map[string]spec.Schema{"versions": list, "names": open, "conversion": conversion}, false),
			"status": *openObject(map[string]spec.Schema{"conditions": conditions, "storedVersions": *spec.ArrayProperty(spec.StringProperty())}, false),
		}, true))
	})
	return r
}

// openObject returns the model of an object that may have any fields besides these.
func openObject(properties map[string]spec.Schema, hasMetadata bool) *spec.Schema {
	model := &spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{"object"}, Properties: properties}}
	model.AddExtension("x-kubernetes-preserve-unknown-fields", true)
	if hasMetadata {
		model.SetProperty("metadata", *spec.RefSchema(metadataRef))
	}
	return model
}

// definitionStrategy is that of CustomResourceDefinitions themselves.
type definitionStrategy struct{}

func (definitionStrategy) setDefaults(typed runtime.Object) {
	c := typed.(*crd)
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(c)
	c.Spec = definitionOf(&c.Spec).spec
}

func (definitionStrategy) prepare(q *request, d *draft, old *store.Object) {
	c := d.typed.(*crd)
	switch {
	case old == nil:
		c.Status, c.Generation = apiextensionsv1.CustomResourceDefinitionStatus{}, 1
	case q.Subresource == "status":
		c.Spec = old.Typed().(*crd).Spec
		return
	default:
		before := old.Typed().(*crd)
		if c.Status = before.Status; !reflect.DeepEqual(c.Spec, before.Spec) {
			c.Generation++
		}
	}
	i := slices.IndexFunc(c.Spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Storage })
	if i >= 0 && !slices.Contains(c.Status.StoredVersions, c.Spec.Versions[i].Name) {
		c.Status.StoredVersions = append(slices.Clone(c.Status.StoredVersions), c.Spec.Versions[i].Name)
	}
}

func internalDefinition(c *crd) (*apiextensions.CustomResourceDefinition, field.ErrorList) {
	out := &apiextensions.CustomResourceDefinition{}
	if err := apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(c.DeepCopy(), out, nil); err != nil {
		return nil, field.ErrorList{field.InternalError(nil, err)}
	}
	return out, nil
}

func (definitionStrategy) validate(q *request, next, old *store.Object, metadata field.ErrorList) field.ErrorList {
	c := next.Typed().(*crd)
	if q.Subresource == "status" {
		var status apiextensions.CustomResourceDefinitionStatus
		_ = apiextensionsv1.Convert_v1_CustomResourceDefinitionStatus_To_apiextensions_CustomResourceDefinitionStatus(&c.Status, &status, nil) // a plain copy
		return append(metadata, validation.ValidateCustomResourceDefinitionStatus(&status, field.NewPath("status"))...)
	}
	// Validation depends on these and the spec alone, so its success is remembered.
	d, as := definitionOf(&c.Spec), [2]string{c.Name, c.Annotations[apiextensionsv1.KubeAPIApprovedAnnotation]}
	if _, ok := d.accepted.Load(as); ok && len(metadata) == 0 && (old == nil || next == old) {
		return nil
	}
	internal, errs := internalDefinition(c)
	if errs != nil {
		return errs
	}
	if old == nil {
		if errs = validation.ValidateCustomResourceDefinition(context.Background(), internal); len(errs) == 0 {
			d.accepted.Store(as, true)
		}
		return inSchemaOrder(errs)
	}
	before, errs := internalDefinition(old.Typed().(*crd))
	if errs != nil {
		return errs
	}
	return inSchemaOrder(validation.ValidateCustomResourceDefinitionUpdate(context.Background(), internal, before))
}

// inSchemaOrder sorts the errors that lie inside a schema, which are found by ranging over its properties.
func inSchemaOrder(errs field.ErrorList) field.ErrorList {
	var places []int
	var inside field.ErrorList
	for i, err := range errs {
		if strings.Contains(err.Field, "openAPIV3Schema.") {
			places, inside = append(places, i), append(inside, err)
		}
	}
	slices.SortStableFunc(inside, func(a, b *field.Error) int { return strings.Compare(a.Field, b.Field) })
	for n, i := range places {
		errs[i] = inside[n]
	}
	return inFixedOrder(errs)
}

func (definitionStrategy) ignored(subresource string) [][]string {
	if subresource == "status" {
		return [][]string{{"metadata"}, {"spec"}}
	}
	return statusPath
}

func (definitionStrategy) fields(*store.Object) fields.Set { return nil }

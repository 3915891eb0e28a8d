// Package openapi describes the kinds of one API version in OpenAPI 3, as far as kubectl reads it:
// the models with their descriptions and patch strategies, and what each PATCH accepts.
package openapi

import (
	"encoding/json"
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/spec3"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// RefPrefix comes before a model's name in a reference to it.
const RefPrefix = "#/components/schemas/"

const kindExtension = "x-kubernetes-group-version-kind"

// A Resource is a kind to be described, by its Go type or else by its Model.
type Resource struct {
	Kind       schema.GroupVersionKind
	Plural     string
	Namespaced bool
	PatchTypes []string
	GoType     reflect.Type
	Model      *spec.Schema
}

// ModelName returns the name by which Kubernetes knows a Go type, such as io.k8s.api.core.v1.Pod.
func ModelName(t reflect.Type) string { return util.ToRESTFriendlyName(t.PkgPath() + "." + t.Name()) }

// Document describes the resources that are served under root, such as /apis/apps/v1.
func Document(root, version string, resources []Resource) ([]byte, error) {
	all, paths := models{}, map[string]*spec3.Path{}
	all.of(reflect.TypeFor[metav1.ObjectMeta]())
	for _, r := range resources {
		name := util.ToRESTFriendlyName(r.Kind.Group + "/" + r.Kind.Version + "/" + r.Kind.Kind)
		if r.GoType != nil {
			all.of(r.GoType)
			name = ModelName(r.GoType)
		} else {
			all[name] = r.Model
		}
		kind := map[string]any{"group": r.Kind.Group, "version": r.Kind.Version, "kind": r.Kind.Kind}
		all[name].AddExtension(kindExtension, []any{kind})

		path := root + "/" + r.Plural
		if r.Namespaced {
			path = root + "/namespaces/{namespace}/" + r.Plural
		}
		paths[path] = &spec3.Path{PathProps: spec3.PathProps{Post: operation("post", kind, name, []string{"*/*"})}}
		paths[path+"/{name}"] = &spec3.Path{PathProps: spec3.PathProps{Patch: operation("patch", kind, name, r.PatchTypes)}}
	}
	return json.Marshal(&spec3.OpenAPI{
		Version: "3.0.0", Info: &spec.Info{InfoProps: spec.InfoProps{Title: "Kubernetes", Version: version}},
		Paths: &spec3.Paths{Paths: paths}, Components: &spec3.Components{Schemas: all},
	})
}

func operation(action string, kind map[string]any, model string, mediaTypes []string) *spec3.Operation {
	bodies := func(schema *spec.Schema, mediaTypes ...string) map[string]*spec3.MediaType {
		out := map[string]*spec3.MediaType{}
		for _, t := range mediaTypes {
			out[t] = &spec3.MediaType{MediaTypeProps: spec3.MediaTypeProps{Schema: schema}}
		}
		return out
	}
	op := &spec3.Operation{}
	op.RequestBody = &spec3.RequestBody{RequestBodyProps: spec3.RequestBodyProps{Required: true, Content: bodies(&spec.Schema{}, mediaTypes...)}}
	op.Responses = &spec3.Responses{ResponsesProps: spec3.ResponsesProps{StatusCodeResponses: map[int]*spec3.Response{
		200: {ResponseProps: spec3.ResponseProps{Description: "OK", Content: bodies(spec.RefSchema(RefPrefix+model), "application/json")}},
	}}}
	for _, name := range []string{"dryRun", "fieldManager", "fieldValidation"} {
		op.Parameters = append(op.Parameters, &spec3.Parameter{ParameterProps: spec3.ParameterProps{Name: name, In: "query", Schema: spec.StringProperty()}})
	}
	op.AddExtension("x-kubernetes-action", action)
	op.AddExtension(kindExtension, kind)
	return op
}

// models holds the named schemas, which are read off the Go types.
type models map[string]*spec.Schema

// of returns the schema of a value of type t. For a struct that is a reference to a model, which it adds.
func (m models) of(t reflect.Type) *spec.Schema {
	switch t.Kind() {
	case reflect.Pointer:
		return m.of(t.Elem())
	case reflect.String:
		return spec.StringProperty()
	case reflect.Bool:
		return spec.BoolProperty()
	case reflect.Int32:
		return spec.Int32Property()
	case reflect.Int, reflect.Int64:
		return spec.Int64Property()
	case reflect.Float64:
		return spec.Float64Property()
	case reflect.Map:
		return spec.MapProperty(m.of(t.Elem()))
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return spec.StrFmtProperty("byte")
		}
		return spec.ArrayProperty(m.of(t.Elem()))
	}
	name := ModelName(t)
	if m[name] == nil {
		model := &spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{"object"}, Description: docsOf(t)[""]}}
		m[name] = model
		switch value := reflect.New(t).Interface().(type) {
		case interface {
			OpenAPISchemaType() []string
			OpenAPISchemaFormat() string
		}:
			model.Type, model.Format = value.OpenAPISchemaType(), value.OpenAPISchemaFormat()
			if either, ok := value.(interface{ OpenAPIV3OneOfTypes() []string }); ok {
				model.Type = nil
				for _, name := range either.OpenAPIV3OneOfTypes() {
					model.OneOf = append(model.OneOf, *new(spec.Schema).Typed(name, ""))
				}
			}
		case json.Marshaler: // its fields are not what it shows
		default:
			m.addFields(model, t)
		}
	}
	// OpenAPI 3 ignores whatever stands beside a reference, so it is wrapped.
	return &spec.Schema{SchemaProps: spec.SchemaProps{AllOf: []spec.Schema{*spec.RefSchema(RefPrefix + name)}}}
}

func docsOf(t reflect.Type) map[string]string {
	if documented, ok := reflect.Zero(t).Interface().(interface{ SwaggerDoc() map[string]string }); ok {
		return documented.SwaggerDoc()
	}
	return nil
}

func (m models) addFields(model *spec.Schema, t reflect.Type) {
	for f := range t.Fields() {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" && f.Anonymous {
			m.addFields(model, f.Type)
		}
		if name == "" || name == "-" {
			continue
		}
		property := m.of(f.Type).WithDescription(docsOf(t)[name])
		if strategy := f.Tag.Get("patchStrategy"); strategy != "" {
			property.AddExtension("x-kubernetes-patch-strategy", strategy)
		}
		if key := f.Tag.Get("patchMergeKey"); key != "" {
			property.AddExtension("x-kubernetes-patch-merge-key", key)
		}
		model.SetProperty(name, *property)
	}
}

package removed

import (
	"cmp"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

func definitionUp(object map[string]any) error {
	var (
		old      apiextensionsv1beta1.CustomResourceDefinition
		internal apiextensions.CustomResourceDefinition
		current  apiextensionsv1.CustomResourceDefinition
	)
	delete(object, "status")
	dropBlankCABundle(content.Map(object, "spec", "conversion", "webhookClientConfig"))
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object, &old); err != nil {
		return err
	}
	apiextensionsv1beta1.SetObjectDefaults_CustomResourceDefinition(&old)
	if err := cmp.Or(
		apiextensionsv1beta1.Convert_v1beta1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&old, &internal, nil),
		apiextensionsv1.Convert_apiextensions_CustomResourceDefinition_To_v1_CustomResourceDefinition(&internal, &current, nil),
	); err != nil {
		return err
	}
	keepsUnknown := current.Spec.PreserveUnknownFields
	current.Spec.PreserveUnknownFields = false
	spec, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&current.Spec)
	if err != nil {
		return err
	}
	object["spec"] = spec
	for _, version := range content.Maps(spec, "versions") {
		content.SetDefault(version, "schema", map[string]any{"openAPIV3Schema": map[string]any{}})
		root := content.Map(version, "schema", "openAPIV3Schema")
		if root == nil || !keepsUnknown {
			continue
		}
		root["type"] = "object"
		makeStructural(root)
		// Today a schema may say no more of the metadata than this.
		if properties := content.Map(root, "properties"); properties["metadata"] != nil {
			properties["metadata"] = map[string]any{"type": "object"}
		}
	}
	return nil
}

// makeStructural gives each part of a schema a type, and has it keep unknown fields as it used to.
func makeStructural(schema map[string]any) {
	children := []any{schema["items"], schema["additionalProperties"]}
	for _, property := range content.Map(schema, "properties") {
		children = append(children, property)
	}
	for _, child := range children {
		if child, ok := child.(map[string]any); ok {
			makeStructural(child)
		}
	}
	switch {
	case schema["type"] != nil || schema["x-kubernetes-int-or-string"] == true:
	case schema["properties"] != nil:
		schema["type"] = "object"
	case schema["items"] != nil:
		schema["type"] = "array"
	default:
		// Alternatives of different types cannot be expressed any more.
		delete(schema, "anyOf")
		delete(schema, "oneOf")
		schema["x-kubernetes-preserve-unknown-fields"] = true
	}
	switch {
	case schema["type"] == "array":
		content.SetDefault(schema, "items", map[string]any{"x-kubernetes-preserve-unknown-fields": true})
	case schema["type"] == "object" && schema["additionalProperties"] == nil:
		schema["x-kubernetes-preserve-unknown-fields"] = true
	}
}

func definitionDown(object map[string]any) error {
	var (
		current  apiextensionsv1.CustomResourceDefinition
		internal apiextensions.CustomResourceDefinition
		old      apiextensionsv1beta1.CustomResourceDefinition
	)
	if err := cmp.Or(
		runtime.DefaultUnstructuredConverter.FromUnstructured(map[string]any{"spec": object["spec"]}, &current),
		apiextensionsv1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(&current, &internal, nil),
		apiextensionsv1beta1.Convert_apiextensions_CustomResourceDefinition_To_v1beta1_CustomResourceDefinition(&internal, &old, nil),
	); err != nil {
		return err
	}
	spec, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&old.Spec)
	object["spec"] = spec
	return err
}

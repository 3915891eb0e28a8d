package source

import (
	"cmp"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// A conversion gives an object of a removed API version its successor.
type conversion struct {
	from, kinds []string
	to          string
	// adjust, if set, changes a copy of the object so that it means the same in the new version.
	adjust func(object map[string]any) error
}

var conversions = []conversion{
	{[]string{"apiextensions.k8s.io/v1beta1"}, []string{"CustomResourceDefinition"}, "apiextensions.k8s.io/v1", convertCRD},
	{[]string{"admissionregistration.k8s.io/v1beta1"}, []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}, "admissionregistration.k8s.io/v1", convertWebhooks},
	{[]string{"extensions/v1beta1", "apps/v1beta1", "apps/v1beta2"}, []string{"Deployment", "StatefulSet", "DaemonSet", "ReplicaSet"}, "apps/v1", convertWorkload},
	{[]string{"rbac.authorization.k8s.io/v1beta1"}, []string{"Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"}, "rbac.authorization.k8s.io/v1", nil},
	{[]string{"policy/v1beta1"}, []string{"PodDisruptionBudget"}, "policy/v1", nil},
	{[]string{"batch/v1beta1"}, []string{"CronJob"}, "batch/v1", nil},
	{[]string{"scheduling.k8s.io/v1beta1"}, []string{"PriorityClass"}, "scheduling.k8s.io/v1", nil},
}

func conversionOf(o manifest.Object) int {
	return slices.IndexFunc(conversions, func(c conversion) bool {
		return slices.Contains(c.from, o.GetAPIVersion()) && slices.Contains(c.kinds, o.GetKind())
	})
}

// Outdated reports whether [Changes.Convert] would change o.
func Outdated(o manifest.Object) bool { return conversionOf(o) >= 0 }

func convert(o manifest.Object) (manifest.Object, error) {
	i := conversionOf(o)
	if i < 0 {
		return o, nil
	}
	object := content.CloneMap(o.Object)
	object["apiVersion"] = conversions[i].to
	if adjust := conversions[i].adjust; adjust != nil {
		if err := adjust(object); err != nil {
			return o, err
		}
	}
	return with(o, object), nil
}

func convertWorkload(object map[string]any) error {
	if spec := content.Map(object, "spec"); spec != nil {
		setDefault(spec, "selector", map[string]any{"matchLabels": content.Get(spec, "template", "metadata", "labels")})
	}
	return nil
}

// convertWebhooks writes out the old version's defaults.
func convertWebhooks(object map[string]any) error {
	for _, hook := range mapsAt(object, "webhooks") {
		setDefault(hook, "admissionReviewVersions", []any{"v1beta1"})
		setDefault(hook, "failurePolicy", "Ignore")
		setDefault(hook, "matchPolicy", "Exact")
		setDefault(hook, "timeoutSeconds", int64(30))
		if hook["sideEffects"] != "None" {
			hook["sideEffects"] = "NoneOnDryRun"
		}
		dropBlankCABundle(content.Map(hook, "clientConfig"))
	}
	return nil
}

// dropBlankCABundle removes the newline that kubebuilder once wrote in place of a certificate.
func dropBlankCABundle(clientConfig map[string]any) {
	if clientConfig["caBundle"] == "Cg==" {
		delete(clientConfig, "caBundle")
	}
}

func convertCRD(object map[string]any) error {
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
	for _, version := range mapsAt(spec, "versions") {
		setDefault(version, "schema", map[string]any{"openAPIV3Schema": map[string]any{}})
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
		setDefault(schema, "items", map[string]any{"x-kubernetes-preserve-unknown-fields": true})
	case schema["type"] == "object" && schema["additionalProperties"] == nil:
		schema["x-kubernetes-preserve-unknown-fields"] = true
	}
}

package managed

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/kube-openapi/pkg/schemaconv"
	"k8s.io/kube-openapi/pkg/validation/spec"
	smd "sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"
)

// A Type says how the fields of one version of a kind merge, and so how they are owned.
type Type = typed.ParseableType

const (
	metaPackage = "io.k8s.apimachinery.pkg.apis.meta.v1."
	// ObjectMeta is the name of the model of an object's metadata.
	ObjectMeta = metaPackage + "ObjectMeta"
)

var builtinSchema = sync.OnceValue(func() *smd.Schema {
	// client-go shows its schema only by way of a value.
	sample := &corev1.ConfigMap{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"}}
	value, err := applyconfigurations.NewTypeConverter(scheme.Scheme).ObjectToTyped(sample)
	if err != nil {
		panic(fmt.Sprintf("client-go cannot describe a ConfigMap: %v", err))
	}
	return value.Schema()
})

// Builtin returns the type of a model that client-go knows, such as io.k8s.api.core.v1.Pod.
func Builtin(model string) (Type, bool) {
	_, ok := builtinSchema().FindNamedType(model)
	return Type{Schema: builtinSchema(), TypeRef: smd.TypeRef{NamedType: &model}}, ok
}

// FromOpenAPI returns the type of a model that refers to no other but [ObjectMeta].
func FromOpenAPI(model *spec.Schema) (Type, error) {
	name := "object"
	converted, err := schemaconv.ToSchemaFromOpenAPI(map[string]*spec.Schema{name: model}, false)
	if err != nil {
		return Type{}, err
	}
	types := slices.Clone(converted.Types)
	for _, t := range builtinSchema().Types {
		if strings.HasPrefix(t.Name, metaPackage) {
			types = append(types, t)
		}
	}
	return Type{Schema: &smd.Schema{Types: types}, TypeRef: smd.TypeRef{NamedType: &name}}, nil
}

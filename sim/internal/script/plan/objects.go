package plan

import (
	"encoding/json"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// Objects are whole manifests, as JSON.
type Objects []json.RawMessage

// Decode gives the objects.
func (list Objects) Decode() ([]manifest.Object, error) {
	var objects []manifest.Object
	for _, encoded := range list {
		fields, _ := content.ParseMap(encoded)
		o := manifest.Object{Unstructured: &unstructured.Unstructured{Object: fields}}
		if o.GetAPIVersion() == "" || o.GetKind() == "" || o.GetName() == "" {
			return nil, errors.New("each of the objects needs an apiVersion, a kind and a name")
		}
		objects = append(objects, o)
	}
	return objects, nil
}

// MarshalYAML writes the objects as YAML rather than as bytes.
func (list Objects) MarshalYAML() (any, error) {
	objects, err := list.Decode()
	var plain []map[string]any
	for _, o := range objects {
		plain = append(plain, o.Object)
	}
	return plain, err
}

// replacing gives the plan's version of one of the script's objects.
func (list Objects) replacing(o manifest.Object) manifest.Object {
	// The plan has been validated.
	objects, _ := list.Decode()
	if i := slices.IndexFunc(objects, func(own manifest.Object) bool { return Title(own) == Title(o) }); i >= 0 {
		return objects[i]
	}
	return o
}

// erasing gives next with a null for each field that only old has, as a merge patch needs.
func erasing(old, next any) any {
	before, _ := old.(map[string]any)
	after, isMap := next.(map[string]any)
	for key := range before {
		if isMap {
			after[key] = erasing(before[key], after[key])
		}
	}
	return next
}

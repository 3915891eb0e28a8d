package apiserver

import (
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	apiextensionsv1beta1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1beta1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/load/removed"
)

// builtins gives the built-in resources that this server serves.
func (s *Server) builtins() *catalog {
	if release := s.options.APIsOf; release > 0 && release < removed.Last {
		return catalogsOf[release]()
	}
	return builtins()
}

// catalogsOf holds, by minor release, today's resources and those that have been removed since.
var catalogsOf [removed.Last]func() *catalog

func init() {
	for release := range catalogsOf {
		catalogsOf[release] = sync.OnceValue(func() *catalog {
			all := slices.Clone(builtins().resources)
			for _, v := range removed.Versions {
				for _, kind := range v.Kinds {
					if v.In > release {
						all = append(all, removedResource(&v, kind))
					}
				}
			}
			return newCatalog(all)
		})
	}
}

// removedResource serves the objects of a kind's successor in the old version, by the successor's rules.
func removedResource(v *removed.Version, kind string) *resource {
	storage := builtins().byKind[schema.FromAPIVersionAndKind(v.Successor, kind).GroupKind()]
	r := typedResource(schema.FromAPIVersionAndKind(v.APIVersion, kind), storage.plural, withoutDefaults{storage.strategy})
	if r.home == definitionKind {
		r.goType, r.mergeType = reflect.TypeFor[apiextensionsv1beta1.CustomResourceDefinition](), storage.mergeType
	}
	r.removed, r.verbs, r.namespaced, r.validateName = v, storage.verbs, storage.namespaced, storage.validateName
	r.createOnUpdate, r.needsVersion, r.returnsDeleted = storage.createOnUpdate, storage.needsVersion, storage.returnsDeleted
	if storage.has("status") {
		r.subresources = []string{"status"}
	}
	r.home, r.storage, r.versions = storage.home, storage, append([]*resource{r}, storage.versions...)
	return r
}

// withoutDefaults leaves the defaults until an object is in its stored version.
type withoutDefaults struct{ strategy }

func (withoutDefaults) setDefaults(runtime.Object) {}

// convertRemoved converts from a removed version or to one, and drops the fields that to lacks.
func convertRemoved(body map[string]any, from, to *resource) (_ runtime.Object, err error) {
	if from.removed != nil {
		body, err = from.removed.Up(body)
	} else {
		body, err = to.removed.Down(body)
	}
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(body)
	if err != nil {
		return nil, err
	}
	typed := to.newTyped()
	return typed, json.Unmarshal(encoded, typed)
}

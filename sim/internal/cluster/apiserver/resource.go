package apiserver

import (
	"reflect"
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/custom"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/internal/load/removed"
)

// A resource is one version of a kind. It is immutable, and shared by the servers of a process.
type resource struct {
	gvk                                         schema.GroupVersionKind
	apiVersion                                  string
	plural, singular, listKind                  string
	shortNames, categories, verbs, subresources []string
	namespaced, served                          bool
	// deprecation is the warning that each request gets.
	deprecation string
	// columns are those of a built-in kind.
	columns []table.Column

	// home names the collection, which all versions share.
	home     schema.GroupKind
	storage  *resource
	versions []*resource
	// removed is set for a version that only an older cluster serves.
	removed *removed.Version

	createOnUpdate, needsVersion, returnsDeleted, orphansByDefault bool
	validateName                                                   apivalidation.ValidateNameFunc
	strategy                                                       strategy
	scale                                                          *scalePaths

	// goType is nil for a kind that is held in JSON shape alone.
	goType reflect.Type
	// definition is set for a custom resource.
	definition *definition
	// schema gives nil for a kind that takes any content. Like the rest it is worked out on first use.
	schema    func() (*custom.Schema, error)
	mergeType func() (managed.Type, error)
	empty     func() map[string]any
}

// A strategy is what one sort of kind does to its objects. old is nil on a create.
type strategy interface {
	// setDefaults runs on each typed object that is decoded.
	setDefaults(runtime.Object)
	// prepare resets what the client may not set, and sets the generation.
	prepare(q *request, d *draft, old *store.Object)
	// validate checks next, and puts the errors of its metadata first.
	validate(q *request, next, old *store.Object, metadata field.ErrorList) field.ErrorList
	// ignored returns the paths that prepare resets.
	ignored(subresource string) [][]string
	// fields returns what a field selector can match, beyond the name and the namespace.
	fields(*store.Object) fields.Set
}

// GroupVersionKind makes a resource a [store.Schema].
func (r *resource) GroupVersionKind() schema.GroupVersionKind { return r.gvk }

func (r *resource) groupResource() schema.GroupResource {
	return schema.GroupResource{Group: r.gvk.Group, Resource: r.plural}
}

func (r *resource) path() schema.GroupVersionResource {
	return r.gvk.GroupVersion().WithResource(r.plural)
}

func (r *resource) has(subresource string) bool { return slices.Contains(r.subresources, subresource) }

// inVersion returns the same kind in another version, or nil.
func (r *resource) inVersion(gv schema.GroupVersion) *resource {
	for _, v := range r.versions {
		if v.gvk.GroupVersion() == gv {
			return v
		}
	}
	return nil
}

func (r *resource) newTyped() runtime.Object {
	typed := reflect.New(r.goType).Interface().(runtime.Object)
	typed.GetObjectKind().SetGroupVersionKind(r.gvk)
	return typed
}

// named sets the names that follow from the kind's, and makes the resource its own only version.
func (r *resource) named(gvk schema.GroupVersionKind, plural string) *resource {
	r.gvk, r.apiVersion, r.home = gvk, gvk.GroupVersion().String(), gvk.GroupKind()
	r.plural, r.singular, r.listKind = plural, strings.ToLower(gvk.Kind), gvk.Kind+"List"
	r.served, r.storage, r.versions = true, r, []*resource{r}
	return r
}

// relate makes versions the versions of one kind.
func relate(storage *resource, versions ...*resource) {
	for _, v := range versions {
		v.home, v.storage, v.versions = storage.gvk.GroupKind(), storage, versions
	}
}

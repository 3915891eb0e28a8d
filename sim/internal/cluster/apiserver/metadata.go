package apiserver

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/api/validation/path"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

var metadataPath = field.NewPath("metadata")

// validateMetadata checks the metadata of next. old is nil on a create.
func (q *request) validateMetadata(r *resource, next, old *store.Object) field.ErrorList {
	meta := next.Meta()
	if old == nil {
		errs := apivalidation.ValidateObjectMetaAccessor(meta, r.namespaced, r.validateName, metadataPath)
		return inFixedOrder(append(errs, q.validateFinalizers(r, meta.Finalizers, nil)...))
	}
	if !touchesMetadata(next, old) {
		return nil
	}
	before := old.Meta()
	changed := onlyChanged(meta, before)
	errs := apivalidation.ValidateObjectMetaAccessor(changed, r.namespaced, path.ValidatePathSegmentName, metadataPath)
	update := apivalidation.ValidateObjectMetaAccessorUpdate(changed, withoutManagedFields(before), metadataPath)
	errs, update = inFixedOrder(errs), inFixedOrder(update)
	// The real server checks an update once for every kind and once more for this one, and reports both.
	return slices.Concat(errs, update, update, q.validateFinalizers(r, meta.Finalizers, before.Finalizers))
}

// touchesMetadata reports whether the metadata differs in more than the server's own bookkeeping.
func touchesMetadata(next, old *store.Object) bool {
	a, b := content.Map(next.Content, "metadata"), content.Map(old.Content, "metadata")
	for key, value := range a {
		if key != "managedFields" && key != "generation" && !content.Equal(value, b[key]) {
			return true
		}
	}
	return false // what is only removed cannot be wrong: the fields that may not change were restored
}

// onlyChanged returns meta without the labels and annotations that were accepted before.
func onlyChanged(meta, old *metav1.ObjectMeta) *metav1.ObjectMeta {
	out := withoutManagedFields(meta)
	if maps.Equal(meta.Labels, old.Labels) {
		out.Labels = nil
	}
	sameKeys := maps.EqualFunc(meta.Annotations, old.Annotations, func(string, string) bool { return true })
	if sameKeys && apivalidation.ValidateAnnotationsSize(meta.Annotations) == nil {
		out.Annotations = nil
	}
	return out
}

func withoutManagedFields(meta *metav1.ObjectMeta) *metav1.ObjectMeta {
	out := *meta
	out.ManagedFields = nil
	return &out
}

func isStandardFinalizer(name string) bool {
	return name == "kubernetes" || name == metav1.FinalizerOrphanDependents || name == metav1.FinalizerDeleteDependents
}

const unqualifiedFinalizer = "name is neither a standard finalizer name nor is it fully qualified"

func validateFinalizer(name string, at *field.Path) field.ErrorList {
	errs := apivalidation.ValidateFinalizerName(name, at)
	if !strings.Contains(name, "/") && !isStandardFinalizer(name) {
		errs = append(errs, field.Invalid(at, name, unqualifiedFinalizer))
	}
	return errs
}

// validateFinalizers refuses a finalizer with no domain on a built-in kind, and warns of one on a custom resource.
func (q *request) validateFinalizers(r *resource, names, old []string) (errs field.ErrorList) {
	for i, name := range names {
		switch {
		case strings.Contains(name, "/") || isStandardFinalizer(name) || slices.Contains(old, name):
		case r.home == definitionKind || r.home == eventKind || r.gvk.Kind == "Lease":
		case r.goType != nil:
			errs = append(errs, field.Invalid(metadataPath.Child("finalizers").Index(i), name, unqualifiedFinalizer))
		case q.Subresource == "":
			advice := ""
			if strings.Contains(name, ".") {
				advice = " including a path (/)"
			}
			q.warn(fmt.Sprintf("metadata.finalizers: %q: prefer a domain-qualified finalizer name%s to avoid accidental conflicts with other finalizer writers", name, advice))
		}
	}
	return errs
}

// inFixedOrder sorts each run of errors about one field, which may have come from ranging over a map.
func inFixedOrder(errs field.ErrorList) field.ErrorList {
	for start, end := 0, 0; start < len(errs); start = end {
		for end < len(errs) && errs[end].Field == errs[start].Field {
			end++
		}
		slices.SortStableFunc(errs[start:end], func(a, b *field.Error) int {
			x, xIsText := a.BadValue.(string)
			y, yIsText := b.BadValue.(string)
			if !xIsText || !yIsText || a.Type != b.Type {
				return 0
			}
			return cmp.Compare(x, y)
		})
	}
	return errs
}

// dropDuplicateOwners removes the owner references that repeat an earlier one exactly.
func (q *request) dropDuplicateOwners(meta *metav1.ObjectMeta, afterAdmission bool) {
	if len(meta.OwnerReferences) < 2 {
		return
	}
	var kept []metav1.OwnerReference
	var dropped []string
	for _, owner := range meta.OwnerReferences {
		if slices.ContainsFunc(kept, func(o metav1.OwnerReference) bool { return o.UID == owner.UID && reflect.DeepEqual(o, owner) }) {
			dropped = append(dropped, string(owner.UID))
		} else {
			kept = append(kept, owner)
		}
	}
	if len(dropped) == 0 {
		return
	}
	when := ""
	if afterAdmission {
		when = " after mutating admission happens"
	}
	meta.OwnerReferences = kept
	q.warn(".metadata.ownerReferences contains duplicate entries" + when + "; API server dedups owner references in 1.20+, " +
		"and may reject such requests as early as 1.24; please fix your requests; duplicate UID(s) observed: " + strings.Join(dropped, ", "))
}

// place puts an object in the request's namespace, and checks its name against the request's.
func (q *request) place(meta *metav1.ObjectMeta) error {
	switch {
	case !q.resource.namespaced:
		meta.Namespace = ""
	case meta.Namespace == "":
		meta.Namespace = q.Namespace
	case meta.Namespace != q.Namespace:
		return badRequest("the namespace of the provided object does not match the namespace sent on the request")
	}
	switch {
	case q.Verb == "create" || meta.Name == q.Name:
		return nil
	case meta.Name == "":
		return badRequest("the name of the object (%s based on URL) was undeterminable: name must be provided", q.Name)
	}
	return badRequest("the name of the object (%s) does not match the name on the URL (%s)", meta.Name, q.Name)
}

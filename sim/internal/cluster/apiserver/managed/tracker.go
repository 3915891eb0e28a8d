// Package managed keeps metadata.managedFields and carries out server-side apply.
//
// Kubernetes' own library does the work, except for the usual plain update: that is
// worked out directly on the JSON form, in time that grows with the change alone, and
// saves 31% of a whole exploration's CPU time. Remembering the results of applies saves 25%.
// docs/performance.md has the method.
package managed

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// A Tracker records ownership for the writes to one endpoint. It never modifies its arguments.
type Tracker struct {
	Kind        schema.GroupVersionKind
	Subresource string
	// Ignored are the fields that the endpoint resets, which its writers cannot own.
	Ignored  [][]string
	Versions Versions
}

// Versions knows the versions of a kind.
type Versions interface {
	Type(schema.GroupVersion) (Type, bool)
	// Empty returns what a new object is compared with.
	Empty() map[string]any
	Convert(object map[string]any, to schema.GroupVersion) (map[string]any, error)
}

// Entries returns an object's managedFields.
func Entries(object map[string]any) []any { return content.List(object, "metadata", "managedFields") }

// Update returns the managedFields that next should have. next holds those that the client sent, if any.
// current says that live's entries were made under the present type, which allows the short way.
func (t Tracker) Update(live, next map[string]any, manager string, current bool) []any {
	if current {
		if entries, ok := t.updateDirectly(live, next, manager); ok {
			return entries
		}
	}
	return t.updateByLibrary(live, next, manager)
}

func (t Tracker) updateByLibrary(live, next map[string]any, manager string) []any {
	library, err := t.library()
	if err != nil {
		return nil
	}
	result, err := library.Update(borrow(live), borrow(next), manager)
	if err != nil {
		return nil // as on the real server: the write goes on, untracked
	}
	entries, _ := content.Share(content.Clone(Entries(result.(*unstructured.Unstructured).Object)), Entries(live))
	list, _ := entries.([]any)
	return list
}

func (t Tracker) applyByLibrary(live, configuration map[string]any, manager string, force bool) (map[string]any, error) {
	library, err := t.library()
	if err != nil {
		return nil, err
	}
	result, err := library.Apply(borrow(live), borrow(configuration), manager, force)
	var status *apierrors.StatusError
	if errors.As(err, &status) && status.ErrStatus.Details != nil {
		// The library lists conflicts in map order.
		slices.SortStableFunc(status.ErrStatus.Details.Causes, func(a, b metav1.StatusCause) int {
			return cmp.Compare(a.Message, b.Message)
		})
	}
	if err != nil {
		return nil, err
	}
	return content.CloneMap(result.(*unstructured.Unstructured).Object), nil
}

// borrow wraps an object for the library, which writes to its metadata.
func borrow(object map[string]any) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: content.With(object, nil, "metadata", "selfLink")}
}

func (t Tracker) library() (*managedfields.FieldManager, error) {
	var filters map[fieldpath.APIVersion]fieldpath.Filter
	if len(t.Ignored) > 0 {
		ignored := fieldpath.NewSet()
		for _, names := range t.Ignored {
			var path fieldpath.Path
			for i := range names {
				path = append(path, fieldpath.PathElement{FieldName: &names[i]})
			}
			ignored.Insert(path)
		}
		filters = map[fieldpath.APIVersion]fieldpath.Filter{
			fieldpath.APIVersion(t.Kind.GroupVersion().String()): fieldpath.NewExcludeSetFilter(ignored),
		}
	}
	a := adapter{t}
	return managedfields.NewDefaultCRDFieldManager(a, a, a, a, t.Kind, t.Kind.GroupVersion(), t.Subresource, filters)
}

// adapter is everything that the library asks of a scheme.
type adapter struct{ Tracker }

func (a adapter) ObjectToTyped(object runtime.Object, options ...typed.ValidationOptions) (*typed.TypedValue, error) {
	u := object.(*unstructured.Unstructured)
	t, ok := a.Versions.Type(u.GroupVersionKind().GroupVersion())
	if !ok {
		return nil, runtime.NewNotRegisteredErrForKind("", u.GroupVersionKind())
	}
	return t.FromUnstructured(u.Object, options...)
}

func (adapter) TypedToObject(value *typed.TypedValue) (runtime.Object, error) {
	object, ok := value.AsValue().Unstructured().(map[string]any)
	if !ok {
		return nil, errors.New("the merged value is not an object")
	}
	return borrow(object), nil
}

func (a adapter) ConvertToVersion(in runtime.Object, target runtime.GroupVersioner) (runtime.Object, error) {
	u, to := in.(*unstructured.Unstructured), target.(schema.GroupVersion)
	if u.GetAPIVersion() == to.String() {
		return in, nil
	}
	if _, ok := a.Versions.Type(to); !ok {
		return nil, runtime.NewNotRegisteredErrForKind("", to.WithKind(a.Kind.Kind))
	}
	converted, err := a.Versions.Convert(u.Object, to)
	return borrow(converted), err
}

func (adapter) Convert(in, _, _ any) error { return fmt.Errorf("cannot convert a %T in place", in) }

func (adapter) ConvertFieldLabel(_ schema.GroupVersionKind, label, value string) (string, string, error) {
	return label, value, nil
}

// Default does nothing: the caller decodes the result, and that sets the defaults.
func (adapter) Default(runtime.Object) {}

func (a adapter) New(schema.GroupVersionKind) (runtime.Object, error) {
	return borrow(a.Versions.Empty()), nil
}

package apiserver

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// Vet gives what a write of object would store, or why it would be refused. It stores
// nothing and keeps no managedFields. old is nil for a create; otherwise it is taken to be
// what is stored, in place of anything that is. Neither is modified.
func (s *Server) Vet(object, old map[string]any, subresource string) (map[string]any, error) {
	verb := "create"
	if old != nil {
		verb, object = "update", content.With(object, "1", "metadata", "resourceVersion")
	}
	q, d, err := s.direct(context.Background(), verb, ownManager, subresource, &unstructured.Unstructured{Object: object})
	if err == nil {
		err = q.place(d.meta)
	}
	if err != nil {
		return nil, err
	}
	q.DryRun = true
	var next *store.Object
	if old == nil {
		next, err = q.insert(d)
	} else if next, err = q.asStored(old); err == nil {
		d.meet(next)
		next, err = q.change(next, next, func(*store.Object) (*draft, error) { return d, nil })
	}
	if err != nil {
		return nil, err
	}
	return next.Content, nil
}

func (q *request) asStored(object map[string]any) (*store.Object, error) {
	r := q.resource
	d, err := q.accept(r.fromContent(r.copyOf(object), nil), nil)
	if err != nil {
		return nil, err
	}
	d.meta.ResourceVersion = "1"
	return d.object(nil), nil
}

// GoType gives the struct type of a built-in kind, and nil for any other.
func (s *Server) GoType(gvk schema.GroupVersionKind) reflect.Type {
	if r := s.inServedVersion(gvk); r != nil {
		return r.goType
	}
	return nil
}

// Defaulter gives a function that sets a kind's defaults in one of its typed objects, or nil
// if the kind has none.
func (s *Server) Defaulter(gvk schema.GroupVersionKind) func(runtime.Object) {
	r := s.inServedVersion(gvk)
	if r == nil {
		return nil
	}
	if r.goType != nil {
		return r.strategy.setDefaults
	}
	rules, err := r.schema()
	if err != nil || rules == nil || !rules.HasDefaults() {
		return nil
	}
	return func(typed runtime.Object) {
		if body, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed); err == nil {
			rules.Default(body)
			// A default that the Go type cannot hold leaves the object as it was.
			_ = runtime.DefaultUnstructuredConverter.FromUnstructured(body, typed)
		}
	}
}

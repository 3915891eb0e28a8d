package apiserver

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/store"
)

const restoreVerb = "restore"

// Restore stores an object as it is, with its UID, generation, status and times, in place
// of any of that name. There is no admission or validation, and only the resourceVersion
// is new. A kind with no CRD is served with no schema; the warning says so, once.
func (s *Server) Restore(ctx context.Context, object *unstructured.Unstructured) (warning string, err error) {
	r, warning, err := s.restorable(object.GroupVersionKind(), object.GetNamespace() != "")
	if err != nil {
		_, err = s.newRequest(ctx, Info{Name: object.GetName()}, nil).finish(nil, err)
		return "", err
	}
	q := s.newRequest(ctx, r.describe(restoreVerb, object.GetNamespace(), object.GetName(), ""), r)
	q.manager = ownManager
	_, err = q.finish(q.restore(object.Object))
	return warning, err
}

func (q *request) restore(object map[string]any) (*store.Object, error) {
	s, r := q.server, q.resource
	if q.Name == "" || len(path.IsValidPathSegmentName(q.Name)) > 0 {
		return nil, badRequest("%q cannot be the name of a %s", q.Name, r.gvk.Kind)
	}
	if r.namespaced && q.Namespace == "" {
		return nil, badRequest("the %s %s has no namespace", r.gvk.Kind, q.Name)
	}
	d, err := q.accept(r.fromContent(r.copyOf(object), nil), nil)
	if err != nil {
		return nil, err
	}
	d.meet(nil)
	if d, err = r.forRules(d); err != nil {
		return nil, err
	}
	m := d.meta
	if m.Namespace = q.Namespace; m.UID == "" {
		subject := subjectOf(r, q.Namespace, q.Name)
		m.UID = s.names.uid(subject, s.names.count(subject))
		// An object that has a UID was served as it is, and an aggregated kind may have no generation.
		if m.Generation == 0 && r.goType == nil {
			m.Generation = 1
		}
	}
	if m.CreationTimestamp.IsZero() {
		m.CreationTimestamp = now()
	}
	o := d.object(nil)
	// It has passed no schema, so it is marked with none.
	o = store.NewObject(d.resource.gvk, nil, o.Content, o.Meta(), o.Typed())
	for {
		old, change := s.Get(r.home, q.Namespace, q.Name), watch.Modified
		if old == nil {
			change = watch.Added
		}
		if restored, err := q.commit(change, old, o); err != errRaced {
			return restored, err
		}
	}
}

// restorable returns the resource for a restored object, which it makes up if there is none.
func (s *Server) restorable(gvk schema.GroupVersionKind, namespaced bool) (r *resource, warning string, err error) {
	if gvk.Kind == "" || gvk.Version == "" {
		return nil, "", badRequest("an object needs an apiVersion and a kind")
	}
	builtin := builtins().byKind[gvk.GroupKind()]
	s.mu.Lock()
	defer s.mu.Unlock()
	known := s.custom.byKind[gvk.GroupKind()]
	if builtin != nil {
		known = builtin
	}
	var versions []*resource
	if known == nil {
		warning = fmt.Sprintf("%s has no CustomResourceDefinition: it is served with no schema", gvk.GroupKind())
	} else if r = known.inVersion(gvk.GroupVersion()); r != nil && slices.Contains(r.verbs, "list") {
		return r, "", nil
	} else if builtin != nil || known.definition != nil {
		return nil, "", noSuchKind(gvk.Kind + " in version " + gvk.GroupVersion().String())
	} else {
		namespaced, versions = known.namespaced, known.versions
	}
	plural, _ := meta.UnsafeGuessKindToResource(gvk)
	var all []*resource
	for _, v := range versions {
		all = append(all, schemalessResource(v.gvk, plural.Resource, namespaced))
	}
	r = schemalessResource(gvk, plural.Resource, namespaced)
	all = append(all, r)
	for _, v := range all {
		v.validateName = path.ValidatePathSegmentName
	}
	relate(all[0], all...)
	s.custom = s.custom.with(r.home, all)
	return r, warning, nil
}

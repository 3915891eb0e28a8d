package apiserver

import (
	"context"
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// The direct calls take the same way as requests do, less the HTTP. Their errors are *apierrors.StatusError.
// They take ownership of a typed object, which must share no memory with a stored one: pass a deep copy.
// An unstructured object is neither kept nor modified.

// Create stores a new object.
func (s *Server) Create(ctx context.Context, manager string, object runtime.Object) (*store.Object, error) {
	q, d, err := s.direct(ctx, "create", manager, "", object)
	if err != nil {
		return q.finish(nil, err)
	}
	if s.options.Upstream != nil {
		return q.finish(q.objectUpstream(http.MethodPost, object))
	}
	return q.finish(q.create(d))
}

// Update replaces an object, or its subresource "status" or "finalize".
func (s *Server) Update(ctx context.Context, manager, subresource string, object runtime.Object) (*store.Object, error) {
	q, d, err := s.direct(ctx, "update", manager, subresource, object)
	if err != nil {
		return q.finish(nil, err)
	}
	if s.options.Upstream != nil {
		return q.finish(q.objectUpstream(http.MethodPut, object))
	}
	o, _, err := q.replace(d)
	return q.finish(o, err)
}

// Patch patches an object in the version that [Server.Resolve] gives. An apply is forced,
// and may be in any served version.
func (s *Server) Patch(ctx context.Context, manager string, kind schema.GroupKind, namespace, name, subresource string, t types.PatchType, patch []byte) (*store.Object, error) {
	r := s.byKind(kind)
	if t == types.ApplyYAMLPatchType && r != nil && len(r.versions) > 1 {
		body, _ := content.ParseMap(patch)
		gv, _ := schema.ParseGroupVersion(content.String(body, "apiVersion"))
		if other := r.inVersion(gv); other != nil && other.served {
			r = other
		}
	}
	q, err := s.named(ctx, patchVerb(t), r, kind, namespace, name, subresource)
	if err == nil && !slices.Contains(r.patchTypes(), string(t)) {
		err = unknownMediaType(r.patchTypes()...)
	}
	if err != nil {
		return q.finish(nil, err)
	}
	if q.manager = manager; s.options.Upstream != nil {
		return q.finish(q.encodedUpstream(http.MethodPatch, string(t), patch))
	}
	o, _, err := q.patch(t, patch, true)
	return q.finish(o, err)
}

// Delete deletes an object, or starts to.
func (s *Server) Delete(ctx context.Context, kind schema.GroupKind, namespace, name string, options metav1.DeleteOptions) error {
	q, err := s.named(ctx, "delete", s.byKind(kind), kind, namespace, name, "")
	if err == nil {
		err = q.useDeleteOptions(&options)
	}
	var result deletion
	if err == nil && s.options.Upstream != nil {
		result.object, err = q.sendUpstream(http.MethodDelete, options)
	} else if err == nil {
		result, err = q.delete(&options)
	}
	_, err = q.finish(result.object, err)
	return err
}

// Bind assigns a pod to a node.
func (s *Server) Bind(ctx context.Context, namespace, pod, node string) error {
	q, err := s.named(ctx, "create", s.byKind(podKind), podKind, namespace, pod, "binding")
	binding := &corev1.Binding{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: pod}, Target: corev1.ObjectReference{Kind: "Node", Name: node}}
	if err == nil && s.options.Upstream != nil {
		_, err = q.sendUpstream(http.MethodPost, binding)
	} else if err == nil {
		_, err = q.act(q.form.typedDraft(binding))
	}
	_, err = q.finish(nil, err)
	return err
}

func noSuchKind(kind string) error {
	err := asStatus(noSuchPath())
	err.ErrStatus.Message = "the server does not serve the kind " + kind
	return err
}

// named starts a direct call. r is nil if the kind is not served. The request can report the error.
func (s *Server) named(ctx context.Context, verb string, r *resource, kind schema.GroupKind, namespace, name, subresource string) (*request, error) {
	if r == nil {
		return s.newRequest(ctx, Info{Name: name}, nil), noSuchKind(kind.String())
	}
	q := s.newRequest(ctx, r.describe(verb, namespace, name, subresource), r)
	if r.namespaced && namespace == "" {
		return q, apierrors.NewBadRequest("the namespace of a " + r.gvk.Kind + " must be given")
	}
	if name == "" && verb != "create" {
		return q, apierrors.NewBadRequest("name must be provided")
	}
	if err := q.authorize(nil); err != nil {
		return q, err
	}
	return q, q.checkEndpoint()
}

// direct starts a direct call that carries an object.
func (s *Server) direct(ctx context.Context, verb, manager, subresource string, object runtime.Object) (*request, *draft, error) {
	u, isUnstructured := object.(*unstructured.Unstructured)
	var r *resource
	var err error
	if !isUnstructured {
		r, err = resourceOf(object)
	} else if r = s.inServedVersion(u.GroupVersionKind()); r == nil {
		err = noSuchKind(u.GetKind() + " in version " + u.GetAPIVersion())
	}
	if err == nil && len(r.verbs) == 1 {
		err = noSuchMethod()
	}
	if err != nil {
		return s.newRequest(ctx, Info{}, nil), nil, err
	}
	meta := object.(metav1.Object)
	name := meta.GetName()
	if verb == "create" {
		name = ""
	}
	q, err := s.named(ctx, verb, r, r.home, meta.GetNamespace(), name, subresource)
	q.manager, q.outcome.Name = manager, meta.GetName()
	switch {
	case err != nil:
		return q, nil, err
	case q.form != r:
		return q, nil, noSuchMethod()
	case isUnstructured:
		d, err := q.accept(r.fromContent(r.copyOf(u.Object), nil), nil)
		return q, d, err
	}
	return q, r.defaulted(object, r.gvk, nil).draft, nil
}

func (s *Server) inServedVersion(gvk schema.GroupVersionKind) *resource {
	if r := s.byKind(gvk.GroupKind()); r != nil {
		if r = r.inVersion(gvk.GroupVersion()); r != nil && r.served {
			return r
		}
	}
	return nil
}

// copyOf copies an object for decoding. A CRD's spec, which is large and is only read, stays shared.
func (r *resource) copyOf(object map[string]any) map[string]any {
	if r.home != definitionKind {
		return content.CloneMap(object)
	}
	out := content.CloneMap(content.With(object, nil, "spec"))
	out["spec"] = object["spec"]
	return out
}

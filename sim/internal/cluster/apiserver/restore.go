package apiserver

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

const restoreVerb = "restore"

// Restore stores an object as it is, with its UID, generation, status and times, in place of any of that name.
// There is no admission or validation, and only the resourceVersion is new. The warnings tell of what could not be
// kept as it was. They name kinds and not objects, so that many objects give the same few.
func (s *Server) Restore(ctx context.Context, object *unstructured.Unstructured) (warnings []string, err error) {
	object, moved := inServedVersion(object)
	if s.options.Upstream != nil {
		return s.restoreUpstream(ctx, object)
	}
	r, undefined, err := s.restorable(object.GroupVersionKind(), object.GetNamespace() != "")
	if err == nil && r.namespaced {
		err = s.restoreNamespace(ctx, object.GetNamespace())
	}
	if err != nil {
		_, err = s.newRequest(ctx, Info{Name: object.GetName()}, nil).finish(nil, err)
		return nil, err
	}
	q := s.newRequest(ctx, r.describe(restoreVerb, object.GetNamespace(), object.GetName(), ""), r)
	q.manager = ownManager
	o, err := q.finish(q.restore(object.Object))
	if err != nil {
		return nil, err
	}
	warnings = []string{moved, undefined, s.noteAbsentWebhooks(o)}
	for _, unknown := range q.warnings {
		warnings = append(warnings, fmt.Sprintf("%s: dropped the %s", r.home, listIndex.ReplaceAllString(unknown, "[*]")))
	}
	return slices.DeleteFunc(warnings, func(text string) bool { return text == "" }), nil
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// inServedVersion relabels a built-in object that an older cluster served in a version which is gone.
func inServedVersion(object *unstructured.Unstructured) (_ *unstructured.Unstructured, warning string) {
	gvk := object.GroupVersionKind()
	r := builtins().byKind[gvk.GroupKind()]
	// A CRD's old version has another shape altogether.
	if r == nil || r.inVersion(gvk.GroupVersion()) != nil || r.home == definitionKind || !strings.Contains(gvk.Version, "beta") {
		return object, ""
	}
	return &unstructured.Unstructured{Object: content.With(object.Object, r.apiVersion, "apiVersion")},
		fmt.Sprintf("%s: %s is no longer served, so it is read as %s", gvk.GroupKind(), gvk.Version, r.gvk.Version)
}

// restoreNamespace makes a namespace that a partial dump has left out.
func (s *Server) restoreNamespace(ctx context.Context, name string) error {
	if name == "" || s.Get(namespaceKind, "", name) != nil {
		return nil
	}
	_, err := s.Restore(ctx, &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "v1", "kind": namespaceKind.Kind, "metadata": map[string]any{"name": name},
		"spec": map[string]any{"finalizers": []any{string(corev1.FinalizerKubernetes)}},
	}})
	return err
}

// noteAbsentWebhooks records the webhooks of a restored object. Their servers did not come with the dump, and a
// failure to reach one would be the simulator's invention.
func (s *Server) noteAbsentWebhooks(o *store.Object) (warning string) {
	switch typed := o.Typed().(type) {
	case *registrationv1.MutatingWebhookConfiguration:
		for _, h := range typed.Webhooks {
			s.absentWebhooks.Store(webhookURL(h.ClientConfig), true)
		}
	case *registrationv1.ValidatingWebhookConfiguration:
		for _, h := range typed.Webhooks {
			s.absentWebhooks.Store(webhookURL(h.ClientConfig), true)
		}
	case *crd:
		if c := typed.Spec.Conversion; c != nil && c.Webhook != nil && c.Webhook.ClientConfig != nil {
			s.absentWebhooks.Store(conversionURL(c.Webhook.ClientConfig), true)
		}
		return ""
	default:
		return ""
	}
	return "each of the dump's admission webhooks is passed over until a process serves it"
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

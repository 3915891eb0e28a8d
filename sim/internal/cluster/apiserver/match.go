package apiserver

import (
	"cmp"
	"context"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/rbac"
)

// An attempt is a write as webhooks and policies see it.
type attempt struct {
	*request
	// next is nil on a delete, and old on a create. Both are objects of the kind form.
	next, old map[string]any
	form      *resource
}

func (a attempt) operation() admissionv1.Operation {
	switch {
	case a.next == nil:
		return admissionv1.Delete
	case a.old == nil:
		return admissionv1.Create
	}
	return admissionv1.Update
}

// exempt reports whether the attempt is on the configuration of admission itself, which no webhook may lock.
func (q *request) exempt() bool { return q.Group == registrationv1.GroupName }

func listed[T ~string](list []T, value T) bool {
	return slices.Contains(list, "*") || slices.Contains(list, value)
}

func (a attempt) fallsUnder(rule registrationv1.RuleWithOperations, r *resource) bool {
	scope := ptr.Deref(rule.Scope, registrationv1.AllScopes)
	return (scope == registrationv1.AllScopes || r.namespaced == (scope == registrationv1.NamespacedScope)) &&
		listed(rule.Operations, registrationv1.OperationType(a.operation())) &&
		listed(rule.APIGroups, r.gvk.Group) && listed(rule.APIVersions, r.gvk.Version) &&
		slices.ContainsFunc(rule.Resources, func(pattern string) bool {
			resource, subresource, _ := strings.Cut(pattern, "/")
			return (resource == "*" || resource == r.plural) && (subresource == "*" || subresource == a.Subresource)
		})
}

// version returns the version in which rules want to see the attempt, or nil if they do not.
func (a attempt) version(rules []registrationv1.RuleWithOperations, policy *registrationv1.MatchPolicyType) *resource {
	candidates := [][]*resource{{a.resource}}
	if ptr.Deref(policy, registrationv1.Equivalent) == registrationv1.Equivalent {
		candidates = append(candidates, a.resource.versions)
	}
	for _, versions := range candidates {
		for _, rule := range rules {
			for _, r := range versions {
				if a.fallsUnder(rule, r) {
					return r
				}
			}
		}
	}
	return nil
}

// selected reports whether the attempt's namespace and its object, old or new, have the labels. A nil selector takes all.
func (a attempt) selected(namespaces, objects *metav1.LabelSelector) (bool, error) {
	var err error
	has := func(wanted *metav1.LabelSelector, object map[string]any) bool {
		selector, bad := metav1.LabelSelectorAsSelector(wanted)
		if bad != nil {
			err = apierrors.NewInternalError(bad)
		}
		set := labels.Set{}
		for key, value := range content.Map(object, "metadata", "labels") {
			set[key], _ = value.(string)
		}
		return wanted == nil || bad == nil && object != nil && selector.Matches(set)
	}
	inNamespace := true
	switch {
	case a.resource.home == namespaceKind && a.next != nil:
		inNamespace = has(namespaces, a.next)
	case a.resource.home == namespaceKind:
		inNamespace = has(namespaces, a.old)
	case a.Namespace != "":
		inNamespace = has(namespaces, a.namespaceObject())
	}
	return inNamespace && (has(objects, a.next) || has(objects, a.old)), err
}

func (a attempt) namespaceObject() map[string]any {
	if o := a.server.Get(namespaceKind, "", a.Namespace); o != nil {
		return o.Content
	}
	return nil
}

// in returns the attempt with its objects in r's version.
func (a attempt) in(r *resource) (attempt, error) {
	to := r.formOf(a.Subresource)
	for _, object := range []*map[string]any{&a.next, &a.old} {
		if *object != nil && to != a.form {
			converted, err := a.server.convert(a.ctx, a.form, to, []map[string]any{*object})
			if err != nil {
				return a, apierrors.NewInternalError(err)
			}
			*object = converted[0]
		}
	}
	a.form = to
	return a, nil
}

// subject gives the name and the namespace by which admission knows the object.
func (a attempt) subject() (name, namespace string) {
	name = cmp.Or(a.Name, content.String(a.next, "metadata", "name"))
	if a.resource.home == namespaceKind {
		return name, name
	}
	return name, a.Namespace
}

// describe returns the attempt as an AdmissionRequest for the version r, with no UID.
func (a attempt) describe(r *resource) map[string]any {
	name, namespace := a.subject()
	path := func(r *resource) metav1.GroupVersionResource { return metav1.GroupVersionResource(r.path()) }
	out := content.FromTyped(&admissionv1.AdmissionRequest{
		Kind: metav1.GroupVersionKind(a.form.gvk), Resource: path(r), SubResource: a.Subresource,
		RequestKind: new(metav1.GroupVersionKind(a.request.form.gvk)), RequestResource: new(path(a.resource)), RequestSubResource: a.Subresource,
		Name: name, Namespace: namespace, Operation: a.operation(), DryRun: &a.DryRun,
		UserInfo: userInfo(a.user),
	}, nil)
	out["object"], out["oldObject"], out["options"] = orNull(a.next), orNull(a.old), a.options()
	return out
}

func orNull(object map[string]any) any {
	if object == nil {
		return nil
	}
	return object
}

func (a attempt) options() map[string]any {
	update := &metav1.UpdateOptions{FieldManager: a.namedManager, FieldValidation: a.fieldValidation}
	if a.DryRun {
		update.DryRun = []string{metav1.DryRunAll}
	}
	options, kind := content.FromTyped(update, nil), "UpdateOptions"
	switch a.operation() {
	case admissionv1.Delete:
		options, kind = content.FromTyped(a.deleteOptions, nil), "DeleteOptions"
	case admissionv1.Create:
		kind = "CreateOptions"
	}
	options["apiVersion"], options["kind"] = metaVersion, kind
	return options
}

// attributes returns the attempt as Kubernetes' admission code takes it.
func (a attempt) attributes() (*admission.VersionedAttributes, error) {
	object := func(content map[string]any) runtime.Object {
		if content == nil {
			return nil
		}
		return &unstructured.Unstructured{Object: content}
	}
	name, namespace := a.subject()
	record := admission.NewAttributesRecord(object(a.next), object(a.old), a.request.form.gvk, namespace, name, a.resource.path(), a.Subresource,
		admission.Operation(a.operation()), object(a.options()), a.DryRun, &user.DefaultInfo{Name: a.user.Name, UID: a.user.UID, Groups: a.user.Groups, Extra: a.user.Extra})
	return admission.NewVersionedAttributes(record, a.form.gvk, nil) // The objects need no conversion.
}

// authorizer answers the questions that an expression asks of RBAC.
func (s *Server) authorizer() authorizer.AuthorizerFunc {
	return func(_ context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
		allowed, reason := s.allows(&rbac.User{Name: a.GetUser().GetName(), Groups: a.GetUser().GetGroups()}, rbac.Action{
			Verb: a.GetVerb(), Group: a.GetAPIGroup(), Resource: a.GetResource(), Subresource: a.GetSubresource(),
			Namespace: a.GetNamespace(), Name: a.GetName(), Path: a.GetPath(),
		})
		if allowed {
			return authorizer.DecisionAllow, reason, nil
		}
		return authorizer.DecisionNoOpinion, reason, nil
	}
}

func registrationKind(name string) schema.GroupKind {
	return schema.GroupKind{Group: registrationv1.GroupName, Kind: name}
}

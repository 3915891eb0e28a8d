package apiserver

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/rbac"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

func (q *request) action(verb string) rbac.Action {
	a := rbac.Action{Verb: verb, Group: q.Group, Resource: q.Resource, Subresource: q.Subresource, Namespace: q.Namespace, Name: q.Name}
	if verb == "apply" {
		a.Verb = "patch"
	}
	if q.Group == "" && q.Resource == "namespaces" {
		a.Namespace = q.Name
	}
	return a
}

// authorize applies RBAC to a request. A list or watch that selects one name is about that name.
func (q *request) authorize(query url.Values) error {
	if q.user.IsMaster() {
		return nil
	}
	a := q.action(q.Verb)
	if q.Name == "" && (q.Verb == "list" || q.Verb == "watch") {
		if selector, err := fields.ParseSelector(query.Get("fieldSelector")); err == nil {
			a.Name, _ = selector.RequiresExactMatch("metadata.name")
		}
	}
	return q.require(a)
}

// authorizePath applies RBAC to a path that names no resource.
func (q *request) authorizePath(path string) error {
	if q.user.IsMaster() || rbac.GrantsOf(q.server, q.user, "").Allow(rbac.Action{Verb: q.Verb, Path: path}) {
		return nil
	}
	return apierrors.NewForbidden(schema.GroupResource{}, "", fmt.Errorf("User %q cannot %s path %q", q.user.Name, q.Verb, path)) //nolint:staticcheck // the real server's words
}

func (q *request) require(a rbac.Action) error {
	if q.user.IsMaster() {
		return nil
	}
	grants := rbac.GrantsOf(q.server, q.user, a.Namespace)
	if grants.Allow(a) {
		return nil
	}
	for _, role := range grants.Missing {
		if strings.HasPrefix(role.Name, "system:") { // it might have allowed this
			return q.server.unsupported("the built-in %s %s", role.Kind, role.Name)
		}
	}
	text := fmt.Sprintf("User %q cannot %s resource %q in API group %q ", q.user.Name, a.Verb, a.FullResource(), a.Group)
	if a.Namespace == "" {
		text += "at the cluster scope"
	} else {
		text += fmt.Sprintf("in the namespace %q", a.Namespace)
	}
	if problems := grants.Problems(); problems != "" {
		text += ": RBAC: " + problems
	}
	return apierrors.NewForbidden(schema.GroupResource{Group: a.Group, Resource: a.Resource}, a.Name, errors.New(text))
}

// preventEscalation keeps a user from granting, by a role or a binding, more than the user holds.
func (q *request) preventEscalation(next, old *store.Object) error {
	if next == nil || q.Group != rbacv1.GroupName || q.user.IsMaster() || old != nil && onlyCollected(next, old) {
		return nil
	}
	var rules []rbacv1.PolicyRule
	var role *rbacv1.RoleRef
	switch typed := next.Typed().(type) {
	case *rbacv1.Role:
		rules = typed.Rules
	case *rbacv1.ClusterRole:
		if rules = typed.Rules; typed.AggregationRule != nil {
			rules = rbac.Everything()
		}
	case *rbacv1.RoleBinding:
		role = &typed.RoleRef
	case *rbacv1.ClusterRoleBinding:
		role = &typed.RoleRef
	}
	grants, licence, found := rbac.GrantsOf(q.server, q.user, q.Namespace), q.action("escalate"), true
	if role != nil {
		licence.Verb, licence.Resource, licence.Name = "bind", strings.ToLower(role.Kind)+"s", role.Name
		rules, found = rbac.RulesOf(q.server, *role, q.Namespace)
	}
	switch lacking := grants.Lacking(rules); {
	case grants.Allow(licence):
	case !found:
		return apierrors.NewNotFound(q.resource.groupResource(), role.Name)
	case len(lacking) > 0:
		return q.forbidden(next.Meta(), "user %q (groups=%q) is attempting to grant RBAC permissions not currently held:\n%s",
			q.user.Name, q.user.Groups, strings.Join(lacking, "\n"))
	}
	return nil
}

// onlyCollected reports whether an update changes nothing but what the garbage collector does.
func onlyCollected(next, old *store.Object) bool {
	a, b := next.Content, old.Content
	for _, name := range []string{"ownerReferences", "finalizers", "managedFields"} {
		a, b = content.With(a, nil, "metadata", name), content.With(b, nil, "metadata", name)
	}
	return content.Equal(a, b)
}

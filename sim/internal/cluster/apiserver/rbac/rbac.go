// Package rbac decides what a user may do, by the roles and bindings in a cluster.
package rbac

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// A Cluster holds the roles and bindings.
type Cluster interface {
	Get(kind schema.GroupKind, namespace, name string) *store.Object
	ListAll(kind schema.GroupKind, namespace string) []*store.Object
}

// A User is someone who has been authenticated.
type User struct {
	Name, UID string
	Groups    []string
	Extra     map[string][]string
	// Trusted is set for the cluster's own controllers, whose roles need no checking.
	Trusted bool
}

// IsMaster reports whether the user may do anything.
func (u *User) IsMaster() bool { return u.Trusted || slices.Contains(u.Groups, "system:masters") }

// An Action is something done to a resource, or to Path if that is set.
type Action struct {
	Verb, Group, Resource, Subresource, Namespace, Name string
	Path                                                string
}

// FullResource returns the resource as a rule names it.
func (a Action) FullResource() string {
	if a.Subresource == "" {
		return a.Resource
	}
	return a.Resource + "/" + a.Subresource
}

func kind(name string) schema.GroupKind { return schema.GroupKind{Group: rbacv1.GroupName, Kind: name} }

// Grants are the rules that apply to a user in one namespace.
type Grants struct {
	Rules []rbacv1.PolicyRule
	// Missing are the roles that the user is bound to and that do not exist.
	Missing  []rbacv1.RoleRef
	bindings []binding
}

// A binding is where some of a user's rules come from.
type binding struct {
	*store.Object
	role    rbacv1.RoleRef
	subject rbacv1.Subject
	rules   []rbacv1.PolicyRule
}

// GrantsOf returns what a user holds in a namespace, or across the cluster if that is "".
func GrantsOf(c Cluster, u *User, namespace string) Grants {
	var g Grants
	add := func(o *store.Object, subjects []rbacv1.Subject, role rbacv1.RoleRef) {
		i := slices.IndexFunc(subjects, func(s rbacv1.Subject) bool { return u.is(s, o.Namespace) })
		if i < 0 {
			return
		}
		rules, found := RulesOf(c, role, o.Namespace)
		g.bindings = append(g.bindings, binding{o, role, subjects[i], rules})
		if g.Rules = append(g.Rules, rules...); !found {
			g.Missing = append(g.Missing, role)
		}
	}
	for _, o := range c.ListAll(kind("ClusterRoleBinding"), "") {
		b := o.Typed().(*rbacv1.ClusterRoleBinding)
		add(o, b.Subjects, b.RoleRef)
	}
	if namespace != "" {
		for _, o := range c.ListAll(kind("RoleBinding"), namespace) {
			b := o.Typed().(*rbacv1.RoleBinding)
			add(o, b.Subjects, b.RoleRef)
		}
	}
	return g
}

func (u *User) is(s rbacv1.Subject, namespace string) bool {
	switch s.Kind {
	case rbacv1.UserKind:
		return s.Name == u.Name
	case rbacv1.GroupKind:
		return slices.Contains(u.Groups, s.Name)
	}
	return s.Kind == rbacv1.ServiceAccountKind && serviceaccount.MatchesUsername(cmp.Or(s.Namespace, namespace), s.Name, u.Name)
}

// RulesOf returns the rules of a role. Those of an aggregated one are gathered on the spot.
func RulesOf(c Cluster, ref rbacv1.RoleRef, namespace string) (rules []rbacv1.PolicyRule, found bool) {
	if ref.Kind != "Role" {
		return clusterRules(c, ref.Name, map[string]bool{})
	}
	if o := c.Get(kind("Role"), namespace, ref.Name); o != nil {
		return o.Typed().(*rbacv1.Role).Rules, true
	}
	return nil, false
}

func clusterRules(c Cluster, name string, seen map[string]bool) (rules []rbacv1.PolicyRule, found bool) {
	o := c.Get(kind("ClusterRole"), "", name)
	if o == nil {
		return nil, false
	}
	role := o.Typed().(*rbacv1.ClusterRole)
	if role.AggregationRule == nil {
		return role.Rules, true
	}
	if seen[name] {
		return nil, true
	}
	seen[name] = true
	for i := range role.AggregationRule.ClusterRoleSelectors {
		selector, err := metav1.LabelSelectorAsSelector(&role.AggregationRule.ClusterRoleSelectors[i])
		for _, other := range c.ListAll(kind("ClusterRole"), "") {
			if err == nil && selector.Matches(labels.Set(other.Meta().Labels)) {
				more, _ := clusterRules(c, other.Name, seen)
				rules = append(rules, more...)
			}
		}
	}
	return rules, true
}

// Everything returns the rules that allow all there is.
func Everything() []rbacv1.PolicyRule {
	all := []string{"*"}
	return []rbacv1.PolicyRule{{Verbs: all, APIGroups: all, Resources: all}, {Verbs: all, NonResourceURLs: all}}
}

// Allow reports whether one of the rules covers an action.
func (g Grants) Allow(a Action) bool {
	has := func(list []string, values ...string) bool {
		return slices.ContainsFunc(list, func(item string) bool { return item == "*" || slices.Contains(values, item) })
	}
	resource := a.FullResource()
	return slices.ContainsFunc(g.Rules, func(r rbacv1.PolicyRule) bool {
		if !has(r.Verbs, a.Verb) {
			return false
		}
		if a.Path != "" {
			return slices.ContainsFunc(r.NonResourceURLs, func(url string) bool {
				return url == a.Path || strings.HasSuffix(url, "*") && strings.HasPrefix(a.Path, strings.TrimRight(url, "*"))
			})
		}
		return has(r.APIGroups, a.Group) && has(r.Resources, resource, "*/"+a.Subresource) &&
			(len(r.ResourceNames) == 0 || slices.Contains(r.ResourceNames, a.Name))
	})
}

// Reason names the binding that allows an action, in the real server's words, or returns "".
func (g Grants) Reason(a Action) string {
	for _, b := range g.bindings {
		if !(Grants{Rules: b.rules}).Allow(a) {
			continue
		}
		subject := b.subject.Name
		if b.subject.Kind == rbacv1.ServiceAccountKind {
			subject += "/" + cmp.Or(b.subject.Namespace, b.Namespace)
		}
		return fmt.Sprintf("RBAC: allowed by %s %q of %s %q to %s %q",
			b.Kind, path.Join(b.Name, b.Namespace), b.role.Kind, b.role.Name, b.subject.Kind, subject)
	}
	return ""
}

// Problems says which roles are missing, in the real server's words, or returns "".
func (g Grants) Problems() string {
	var texts []string
	for _, ref := range g.Missing {
		if text := fmt.Sprintf("%s.%s %q not found", strings.ToLower(ref.Kind), rbacv1.GroupName, ref.Name); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if len(texts) > 1 {
		return "[" + strings.Join(texts, ", ") + "]"
	}
	return strings.Join(texts, "")
}

// Lacking describes the parts of rules that the grants do not cover, one a line.
func (g Grants) Lacking(rules []rbacv1.PolicyRule) (lines []string) {
	_, uncovered := validation.Covers(g.Rules, rules)
	verbs := map[string][]string{}
	for _, r := range uncovered {
		var parts []string
		for i, values := range [][]string{r.APIGroups, r.Resources, r.NonResourceURLs, r.ResourceNames} {
			if len(values) > 0 {
				parts = append(parts, fmt.Sprintf("%s:%q, ", [...]string{"APIGroups", "Resources", "NonResourceURLs", "ResourceNames"}[i], values))
			}
		}
		subject := strings.Join(parts, "")
		verbs[subject] = append(verbs[subject], r.Verbs...)
	}
	for subject, list := range verbs {
		lines = append(lines, fmt.Sprintf("{%sVerbs:%q}", subject, list))
	}
	slices.Sort(lines)
	return lines
}

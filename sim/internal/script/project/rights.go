package project

import (
	"cmp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

var isBinding = isKind("RoleBinding", "ClusterRoleBinding")

// A grant is what one binding allows. Its namespace is empty if that holds everywhere.
type grant struct {
	namespace string
	rules     []rbacv1.PolicyRule
}

// as reads the fields of o that T has. The API server will say what is wrong with them.
func as[T any](o manifest.Object) (typed T) {
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &typed)
	return typed
}

// accountsOf gives the service accounts that a binding names. Their namespace may be empty.
func accountsOf(binding manifest.Object) []account {
	if !isBinding(binding) {
		return nil
	}
	subjects := filter(as[rbacv1.RoleBinding](binding).Subjects, func(s rbacv1.Subject) bool { return s.Kind == rbacv1.ServiceAccountKind })
	return collect(subjects, func(s rbacv1.Subject) account { return account{s.Namespace, s.Name} })
}

func grantsTo(a account, objects []placed) []grant {
	var grants []grant
	for _, binding := range objects {
		if !slices.ContainsFunc(accountsOf(binding.Object), func(b account) bool { return b.name == a.name && cmp.Or(b.namespace, binding.namespace) == a.namespace }) {
			continue
		}
		g := grant{rules: rulesOf(binding, objects)}
		if binding.GetKind() == "RoleBinding" {
			g.namespace = binding.namespace
		}
		grants = append(grants, g)
	}
	return grants
}

// rulesOf gives the rules of the role that a binding names, and of those that it aggregates.
func rulesOf(binding placed, objects []placed) []rbacv1.PolicyRule {
	ref := as[rbacv1.RoleBinding](binding.Object).RoleRef
	i := slices.IndexFunc(objects, func(o placed) bool {
		return o.GetKind() == ref.Kind && o.GetName() == ref.Name && (ref.Kind == "ClusterRole" || o.namespace == binding.namespace)
	})
	if i < 0 && ref.Name == "cluster-admin" {
		return []rbacv1.PolicyRule{{APIGroups: []string{"*"}, Resources: []string{"*"}, Verbs: []string{"*"}}}
	} else if i < 0 {
		return nil
	}
	role := as[rbacv1.ClusterRole](objects[i].Object)
	for _, given := range cmp.Or(role.AggregationRule, &rbacv1.AggregationRule{}).ClusterRoleSelectors {
		selector, err := metav1.LabelSelectorAsSelector(&given)
		for _, o := range objects {
			if err == nil && o.GetKind() == "ClusterRole" && selector.Matches(labels.Set(o.GetLabels())) {
				role.Rules = append(role.Rules, as[rbacv1.ClusterRole](o.Object).Rules...)
			}
		}
	}
	return role.Rules
}

func (p *Project) grants() []grant {
	a, _ := p.account()
	return grantsTo(a, placedIn(p.install...))
}

// allows reports whether the grant says anything of a resource, by name or by "*".
func (g grant) allows(group, resource string) bool {
	return slices.ContainsFunc(g.rules, func(rule rbacv1.PolicyRule) bool {
		return (slices.Contains(rule.APIGroups, group) || slices.Contains(rule.APIGroups, "*")) &&
			(slices.Contains(rule.Resources, resource) || slices.Contains(rule.Resources, "*"))
	})
}

// writesStatus reports whether a container may write the status of some custom resource.
// An operator does, where a webhook or another helper beside it only reads them.
func (p *Project) writesStatus(w *workload) bool {
	objects := placedIn(w.install.step)
	for _, path := range p.companionsOf(w) {
		more, _ := p.tree.load(path)
		objects = append(objects, placedIn(&step{taken: more, namespace: w.namespace})...)
	}
	return slices.ContainsFunc(grantsTo(w.account(), objects), func(g grant) bool {
		return slices.ContainsFunc(g.rules, func(rule rbacv1.PolicyRule) bool {
			return slices.ContainsFunc(rule.APIGroups, func(group string) bool { return group != "*" && !p.server.isBuiltIn(group) }) &&
				slices.ContainsFunc(rule.Resources, func(resource string) bool { return resource == "*" || strings.HasSuffix(resource, "/status") }) &&
				slices.ContainsFunc(rule.Verbs, func(verb string) bool { return verb == "*" || verb == "update" || verb == "patch" })
		})
	})
}

// named gives the resources that the grant names, without "*" and subresources.
func (g grant) named() (names []schema.GroupResource) {
	for _, rule := range g.rules {
		for _, group := range rule.APIGroups {
			for _, resource := range rule.Resources {
				if !strings.ContainsAny(group+resource, "*/") {
					names = append(names, schema.GroupResource{Group: group, Resource: resource})
				}
			}
		}
	}
	return names
}

// watched gives the namespaces in which the operator sees its kinds, or none if it sees them everywhere.
func (p *Project) watched() []string {
	if told := p.toldNamespaces(); len(told) > 0 {
		return told
	}
	grants := p.grants()
	if len(p.own) > 0 {
		grants = filter(grants, func(g grant) bool {
			return slices.ContainsFunc(p.own, func(crd manifest.Object) bool {
				return content.String(crd.Object, "spec", "scope") != "Cluster" && g.allows(crd.Defines().Group, plural(crd))
			})
		})
	}
	namespaces := collect(grants, func(g grant) string { return g.namespace })
	if slices.Contains(namespaces, "") {
		return nil
	}
	return namespaces
}

func plural(crd manifest.Object) string { return content.String(crd.Object, "spec", "names", "plural") }

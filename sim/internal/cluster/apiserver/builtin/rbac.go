package builtin

import (
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var roleKind = define(Kind{
	Resource: "roles", Namespaced: true, CreateOnUpdate: true, ValidateName: pathSegmentName,
}, rulesOf[*rbacv1.Role]{
	validate: func(p place, r *rbacv1.Role) {
		validatePolicyRules(p.at("rules"), r.Rules, true)
	},
})

var clusterRoleKind = define(Kind{
	Resource: "clusterroles", CreateOnUpdate: true, ValidateName: pathSegmentName,
}, rulesOf[*rbacv1.ClusterRole]{
	validate: func(p place, r *rbacv1.ClusterRole) {
		validatePolicyRules(p.at("rules"), r.Rules, false)
		if r.AggregationRule == nil {
			return
		}
		p = p.at("aggregationRule", "clusterRoleSelectors")
		if len(r.AggregationRule.ClusterRoleSelectors) == 0 {
			p.required("at least one clusterRoleSelector required if aggregationRule is non-nil")
		}
		for i, selector := range r.AggregationRule.ClusterRoleSelectors {
			p.index(i).selector(&selector)
			if _, err := metav1.LabelSelectorAsSelector(&selector); err != nil {
				p.index(i).invalid(nil, "invalid label selector.")
			}
		}
	},
})

var roleBindingKind = define(Kind{
	Resource: "rolebindings", Namespaced: true, CreateOnUpdate: true,
	ValidateName: pathSegmentName,
	Columns:      bindingColumns,
}, rulesOf[*rbacv1.RoleBinding]{
	defaults: func(b *rbacv1.RoleBinding) { defaultBinding(&b.RoleRef, b.Subjects) },
	validate: func(p place, b *rbacv1.RoleBinding) {
		validateBinding(p, b.RoleRef, b.RoleRef, b.Subjects, true)
	},
	validateUpdate: func(p place, b, old *rbacv1.RoleBinding) {
		validateBinding(p, b.RoleRef, old.RoleRef, b.Subjects, true)
	},
})

var clusterRoleBindingKind = define(Kind{
	Resource: "clusterrolebindings", CreateOnUpdate: true,
	ValidateName: pathSegmentName,
	Columns:      bindingColumns,
}, rulesOf[*rbacv1.ClusterRoleBinding]{
	defaults: func(b *rbacv1.ClusterRoleBinding) { defaultBinding(&b.RoleRef, b.Subjects) },
	validate: func(p place, b *rbacv1.ClusterRoleBinding) {
		validateBinding(p, b.RoleRef, b.RoleRef, b.Subjects, false)
	},
	validateUpdate: func(p place, b, old *rbacv1.ClusterRoleBinding) {
		validateBinding(p, b.RoleRef, old.RoleRef, b.Subjects, false)
	},
})

func validatePolicyRules(p place, rules []rbacv1.PolicyRule, namespaced bool) {
	for i, rule := range rules {
		p := p.index(i)
		if len(rule.Verbs) == 0 {
			p.at("verbs").required("verbs must contain at least one value")
		}
		if urls := rule.NonResourceURLs; len(urls) > 0 {
			if namespaced {
				p.at("nonResourceURLs").invalid(urls, "namespaced rules cannot apply to non-resource URLs")
			}
			if len(rule.APIGroups)+len(rule.Resources)+len(rule.ResourceNames) > 0 {
				p.at("nonResourceURLs").invalid(urls, "rules cannot apply to both regular resources and non-resource URLs")
			}
			continue
		}
		if len(rule.APIGroups) == 0 {
			p.at("apiGroups").required("resource rules must supply at least one api group")
		}
		if len(rule.Resources) == 0 {
			p.at("resources").required("resource rules must supply at least one resource")
		}
	}
}

func defaultBinding(role *rbacv1.RoleRef, subjects []rbacv1.Subject) {
	fill(&role.APIGroup, rbacv1.GroupName)
	for i, subject := range subjects {
		if subject.Kind == rbacv1.UserKind || subject.Kind == rbacv1.GroupKind {
			fill(&subjects[i].APIGroup, rbacv1.GroupName)
		}
	}
}

func validateBinding(p place, role, oldRole rbacv1.RoleRef, subjects []rbacv1.Subject, namespaced bool) {
	oneOf(p.at("roleRef", "apiGroup"), role.APIGroup, rbacv1.GroupName)
	if namespaced {
		oneOf(p.at("roleRef", "kind"), role.Kind, "Role", "ClusterRole")
	} else {
		oneOf(p.at("roleRef", "kind"), role.Kind, "ClusterRole")
	}
	validateSegment(p.at("roleRef", "name"), role.Name)
	for i, subject := range subjects {
		validateSubject(p.at("subjects").index(i), subject, namespaced)
	}
	if role != oldRole {
		p.at("roleRef").invalid(role, "cannot change roleRef")
	}
}

// validateSegment checks a name that must be usable as one step of a URL's path.
func validateSegment(p place, name string) {
	if p.present(name) {
		p.each(name, pathSegmentName(name, false))
	}
}

func validateSubject(p place, s rbacv1.Subject, namespaced bool) {
	p.at("name").present(s.Name)
	if !oneOf(p.at("kind"), s.Kind, rbacv1.ServiceAccountKind, rbacv1.UserKind, rbacv1.GroupKind) {
		return
	}
	if s.Kind != rbacv1.ServiceAccountKind {
		oneOf(p.at("apiGroup"), s.APIGroup, rbacv1.GroupName)
		return
	}
	if s.Name != "" {
		p.at("name").subdomain(s.Name)
	}
	oneOf(p.at("apiGroup"), s.APIGroup, "")
	if !namespaced {
		p.at("namespace").present(s.Namespace)
	}
}

var bindingColumns = []table.Column{
	table.Name, table.Pair("Role", "roleRef.kind", "roleRef.name"), table.Age,
	table.Subjects("Users", "User"), table.Subjects("Groups", "Group"), table.Subjects("ServiceAccounts", "ServiceAccount"),
}

package kube

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

var clusterRoleAggregationRole = role{
	name: "clusterrole-aggregation", manager: "clusterrole-aggregation-controller", watch: watchClusterRoles, sync: aggregateClusterRole,
}

// allClusterRoles has the standard roles too.
func (c *Cluster) allClusterRoles() (all []*rbacv1.ClusterRole) {
	for _, o := range c.server.ListAll(clusterRoles.GroupKind, "") {
		all = append(all, o.Typed().(*rbacv1.ClusterRole))
	}
	return all
}

func watchClusterRoles(w waker, ch change) {
	if !clusterRoles.is(ch.key) {
		return
	}
	// A standard role has no old version in the index, and may have lost a label.
	affects := func(s metav1.LabelSelector) bool {
		return ch.old == nil && ch.Meta().Labels["kubernetes.io/bootstrapping"] != "" ||
			slices.ContainsFunc(ch.versions(), func(o *object) bool { return selectorOf(&s).Matches(labels.Set(o.Meta().Labels)) })
	}
	for _, role := range w.allClusterRoles() {
		if rule := role.AggregationRule; rule != nil && (role.Name == ch.Name || slices.ContainsFunc(rule.ClusterRoleSelectors, affects)) {
			w.wake(clusterRoles.keyOf(role))
		}
	}
}

func aggregateClusterRole(p *reconcile, key Key) error {
	role := clusterRoles.of(p.lookUp(key))
	if role == nil || role.AggregationRule == nil {
		return nil
	}
	var rules []rbacv1.PolicyRule
	all := p.allClusterRoles()
	for _, s := range role.AggregationRule.ClusterRoleSelectors {
		selector := selectorOf(&s)
		for _, part := range all {
			if part.Name == role.Name || !selector.Matches(labels.Set(part.Labels)) {
				continue
			}
			for _, rule := range part.Rules {
				if !slices.ContainsFunc(rules, func(known rbacv1.PolicyRule) bool { return equal(known, rule) }) {
					rules = append(rules, rule)
				}
			}
		}
	}
	if equal(rules, role.Rules) {
		return nil
	}
	return clusterRoles.apply(p, role.Name, "", "rules", rules)
}

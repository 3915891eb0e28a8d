package kube

import (
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/labels"
)

var clusterRoleAggregationRole = role{
	name: "clusterrole-aggregation", manager: "clusterrole-aggregation-controller", watch: watchClusterRoles, sync: aggregateClusterRole,
}

func watchClusterRoles(w waker, ch change) {
	if !clusterRoles.is(ch.key) {
		return
	}
	if role := clusterRoles.of(ch.new); role != nil && role.AggregationRule != nil {
		w.wake(ch.key)
	}
	for _, version := range ch.versions() {
		if role := clusterRoles.of(version); role != nil {
			w.wake(w.selecting(scope{family: clusterRoles.Kind}, role.Labels)...)
		}
	}
}

func aggregateClusterRole(p *reconcile, key Key) error {
	role := clusterRoles.get(p.Cluster, "", key.Name)
	if role == nil || role.AggregationRule == nil {
		return nil
	}
	var rules []rbacv1.PolicyRule
	all := clusterRoles.all(p.Cluster)
	for _, s := range role.AggregationRule.ClusterRoleSelectors {
		selector := selectorOf(&s)
		for _, part := range all {
			if part.Name == role.Name || !selector.Matches(labels.Set(part.Labels)) {
				continue
			}
			for _, rule := range part.Rules {
				if !slices.ContainsFunc(rules, func(known rbacv1.PolicyRule) bool { return equal(known, rule) }) {
					rules = append(rules, *rule.DeepCopy())
				}
			}
		}
	}
	_, err := clusterRoles.edit(p, "", role, func(role *rbacv1.ClusterRole) { role.Rules = rules })
	return err
}

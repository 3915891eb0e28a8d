package builtin

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var quotaKind = define(Kind{
	Resource: "resourcequotas", Namespaced: true, ShortNames: []string{"quota"},
	Subresources: []string{"status"}, ReturnsDeleted: true,
	Columns: []table.Column{table.Name, quotaUse("Request", false), quotaUse("Limit", true), table.Age},
}, rulesOf[*corev1.ResourceQuota]{
	defaults: func(q *corev1.ResourceQuota) { roundUp(q.Spec.Hard, q.Status.Hard, q.Status.Used) },
	validate: validateQuota,
	validateUpdate: func(p place, q, old *corev1.ResourceQuota) {
		validateQuota(p, q)
		if !slices.Equal(slices.Compact(slices.Sorted(slices.Values(q.Spec.Scopes))), slices.Compact(slices.Sorted(slices.Values(old.Spec.Scopes)))) {
			p.at("spec", "scopes").invalid(q.Spec.Scopes, immutableText)
		}
	},
	validateStatus: func(p place, q, _ *corev1.ResourceQuota) {
		validateAmounts(p.at("status", "hard"), q.Status.Hard)
		validateAmounts(p.at("status", "used"), q.Status.Used)
	},
})

func validateAmounts(p place, amounts corev1.ResourceList) {
	for _, name := range sortedKeys(amounts) {
		p := p.key(string(name))
		before := p.count()
		if validateResourceName(p, name); (p.count() > before || name == corev1.ResourceStorage) && !strings.Contains(string(name), "/") {
			p.invalid(name, "must be a standard resource for quota")
		}
		validateQuantity(p, name, amounts[name])
	}
}

var (
	// plainScopes either hold for a pod or do not, so no value goes with them.
	plainScopes = []corev1.ResourceQuotaScope{"BestEffort", "NotBestEffort", "Terminating", "NotTerminating", "CrossNamespacePodAffinity"}
	quotaScopes = append([]corev1.ResourceQuotaScope{"PriorityClass", "VolumeAttributesClass"}, plainScopes...)
)

func validateQuota(p place, q *corev1.ResourceQuota) {
	s := &q.Spec
	validateAmounts(p.at("spec", "hard"), s.Hard)
	for _, scope := range s.Scopes {
		validateScope(p.at("spec", "scopes"), s.Scopes, scope, s.Hard)
	}
	refuseOpposites(p.at("spec", "scopes"), s.Scopes, s.Scopes)
	if s.ScopeSelector == nil {
		return
	}
	p = p.at("spec", "scopeSelector", "matchExpressions")
	var selected []corev1.ResourceQuotaScope
	for _, e := range s.ScopeSelector.MatchExpressions {
		selected = append(selected, e.ScopeName)
		if !slices.Contains(quotaScopes, e.ScopeName) {
			p.at("scopeName").invalid(e.ScopeName, "unsupported scope")
		}
		validateScoped(p, s.ScopeSelector, e.ScopeName, s.Hard)
		if slices.Contains(plainScopes, e.ScopeName) && e.Operator != corev1.ScopeSelectorOpExists {
			p.at("operator").invalid(e.Operator, "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, "+
				"ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity")
		}
		switch e.Operator {
		case corev1.ScopeSelectorOpIn, corev1.ScopeSelectorOpNotIn:
			if len(e.Values) == 0 {
				p.at("values").required("must be at least one value when `operator` is 'In' or 'NotIn' for scope selector")
			}
		case corev1.ScopeSelectorOpExists, corev1.ScopeSelectorOpDoesNotExist:
			if len(e.Values) > 0 {
				p.at("values").invalid(e.Values, "must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector")
			}
		default:
			p.at("operator").invalid(e.Operator, "not a valid selector operator")
		}
	}
	refuseOpposites(p, s.Scopes, selected)
}

func validateScope(p place, shown []corev1.ResourceQuotaScope, scope corev1.ResourceQuotaScope, hard corev1.ResourceList) {
	if !slices.Contains(quotaScopes, scope) {
		p.invalid(shown, "unsupported scope")
	}
	validateScoped(p, shown, scope, hard)
}

// validateScoped checks that a scope can tell apart the objects that each standard resource counts.
func validateScoped(p place, shown any, scope corev1.ResourceQuotaScope, hard corev1.ResourceList) {
	counts := []corev1.ResourceName{"pods", "cpu", "memory", "limits.cpu", "limits.memory", "requests.cpu", "requests.memory"}
	switch scope {
	case corev1.ResourceQuotaScopeBestEffort:
		counts = counts[:1]
	case corev1.ResourceQuotaScopeVolumeAttributesClass:
		counts = []corev1.ResourceName{"persistentvolumeclaims", "requests.storage"}
	}
	for _, name := range sortedKeys(hard) {
		standard := !strings.Contains(string(name), "/") && len(collect(func(p place) { validateResourceName(p, name) })) == 0
		if standard && slices.Contains(quotaScopes, scope) && !slices.Contains(counts, name) {
			p.invalid(shown, "unsupported scope applied to resource")
		}
	}
}

func refuseOpposites(p place, shown, scopes []corev1.ResourceQuotaScope) {
	for _, scope := range []corev1.ResourceQuotaScope{"BestEffort", "Terminating"} {
		if slices.Contains(scopes, scope) && slices.Contains(scopes, "Not"+scope) {
			p.invalid(shown, "conflicting scopes")
		}
	}
}

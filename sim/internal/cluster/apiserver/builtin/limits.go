package builtin

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var limitRangeKind = define(Kind{
	Resource: "limitranges", Namespaced: true, ShortNames: []string{"limits"},
	CreateOnUpdate: true,
}, rulesOf[*corev1.LimitRange]{
	defaults: func(r *corev1.LimitRange) {
		for i := range r.Spec.Limits {
			if limit := &r.Spec.Limits[i]; limit.Type == corev1.LimitTypeContainer {
				fillQuantities(&limit.Default, limit.Max)
				fillQuantities(&limit.DefaultRequest, limit.Default)
				fillQuantities(&limit.DefaultRequest, limit.Min)
			}
		}
	},
})

var quotaKind = define(Kind{
	Resource: "resourcequotas", Namespaced: true, ShortNames: []string{"quota"},
	Subresources: []string{"status"}, ReturnsDeleted: true,
	Columns: []table.Column{table.Name, quotaUse("Request", false), quotaUse("Limit", true), table.Age},
}, rulesOf[*corev1.ResourceQuota]{
	defaults: func(q *corev1.ResourceQuota) { roundUp(q.Spec.Hard, q.Status.Hard, q.Status.Used) },
	validate: func(p place, q *corev1.ResourceQuota) {
		for _, name := range sortedKeys(q.Spec.Hard) {
			p := p.at("spec", "hard").key(string(name))
			before := p.count()
			if validateResourceName(p, name); p.count() > before && !strings.Contains(string(name), "/") {
				p.invalid(name, "must be a standard resource for quota")
			}
			validateQuantity(p, name, q.Spec.Hard[name])
		}
	},
})

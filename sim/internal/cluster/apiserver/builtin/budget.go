package builtin

import (
	policyv1 "k8s.io/api/policy/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var podDisruptionBudgetKind = define(Kind{
	Resource: "poddisruptionbudgets", Namespaced: true,
	ShortNames: []string{"pdb"}, Subresources: []string{"status"}, NeedsVersion: true, MetadataLast: true,
	ValidateName: pathSegmentName, generation: onSpec,
	Columns: []table.Column{
		table.Name, table.Text("Min Available", "spec.minAvailable", "N/A"), table.Text("Max Unavailable", "spec.maxUnavailable", "N/A"),
		table.Number("Allowed Disruptions", "status.disruptionsAllowed"), table.Age,
	},
}, rulesOf[*policyv1.PodDisruptionBudget]{
	validate: func(p place, b *policyv1.PodDisruptionBudget) {
		p, s := p.at("spec"), &b.Spec
		if s.MinAvailable != nil && s.MaxUnavailable != nil {
			p.invalid(s, "minAvailable and maxUnavailable cannot be both set")
		}
		if s.MinAvailable != nil {
			p.at("minAvailable").countOrPercent(*s.MinAvailable)
			p.at("minAvailable").atMost100Percent(*s.MinAvailable)
		}
		if s.MaxUnavailable != nil {
			p.at("maxUnavailable").countOrPercent(*s.MaxUnavailable)
			p.at("maxUnavailable").atMost100Percent(*s.MaxUnavailable)
		}
		p.at("selector").selector(s.Selector)
		optionalOneOf(p.at("unhealthyPodEvictionPolicy"), s.UnhealthyPodEvictionPolicy, policyv1.AlwaysAllow, policyv1.IfHealthyBudget)
	},
	validateStatus: func(p place, b, _ *policyv1.PodDisruptionBudget) {
		p, s := p.at("status"), &b.Status
		p.add(metavalidation.ValidateConditions(s.Conditions, p.at("conditions").path)...)
		validateCounts(p, count{"disruptionsAllowed", s.DisruptionsAllowed}, count{"currentHealthy", s.CurrentHealthy},
			count{"desiredHealthy", s.DesiredHealthy}, count{"expectedPods", s.ExpectedPods})
	},
})

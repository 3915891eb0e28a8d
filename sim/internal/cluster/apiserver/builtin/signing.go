package builtin

import (
	"slices"

	certificatesv1 "k8s.io/api/certificates/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

// A signing request's life cycle is kept, but the request in it is not parsed.
var certificateSigningRequestKind = define(Kind{
	Resource: "certificatesigningrequests", ShortNames: []string{"csr"},
	Subresources: []string{"approval", "status"}, ValidateName: pathSegmentName,
	Columns: []table.Column{
		table.Name, table.Age, table.Text("SignerName", "spec.signerName", table.None), table.Text("Requestor", "spec.username", ""),
		table.Computed("RequestedDuration", requestedDuration), table.Computed("Condition", signingState),
	},
}, rulesOf[*certificatesv1.CertificateSigningRequest]{
	prepareUpdate: func(r, old *certificatesv1.CertificateSigningRequest) { r.Spec = old.Spec },
	prepareStatus: func(r, old *certificatesv1.CertificateSigningRequest) {
		undecided := func(c certificatesv1.CertificateSigningRequestCondition) bool { return !isDecision(c) }
		r.Status.Conditions = slices.Concat(
			slices.DeleteFunc(slices.Clone(old.Status.Conditions), undecided), slices.DeleteFunc(r.Status.Conditions, isDecision))
		stampConditions(r, old)
	},
	validate: func(p place, r *certificatesv1.CertificateSigningRequest) {
		if len(r.Spec.Usages) == 0 {
			p.at("spec", "usages").required("")
		}
		p.at("spec", "signerName").present(r.Spec.SignerName)
	},
	fields: func(r *certificatesv1.CertificateSigningRequest) fields.Set {
		return fields.Set{"spec.signerName": r.Spec.SignerName}
	},
	statusIgnores: [][]string{{"status", "conditions"}},
})

func isDecision(c certificatesv1.CertificateSigningRequestCondition) bool {
	return c.Type == certificatesv1.CertificateApproved || c.Type == certificatesv1.CertificateDenied
}

// PrepareApproval keeps of a write to the approval subresource only the conditions.
func PrepareApproval(r, old *certificatesv1.CertificateSigningRequest) {
	r.Spec, r.Status.Certificate = old.Spec, old.Status.Certificate
	stampConditions(r, old)
}

func stampConditions(r, old *certificatesv1.CertificateSigningRequest) {
	for i := range r.Status.Conditions {
		c := &r.Status.Conditions[i]
		fill(&c.LastUpdateTime, now())
		for _, was := range old.Status.Conditions {
			if was.Type == c.Type && was.Status == c.Status {
				fill(&c.LastTransitionTime, was.LastTransitionTime)
			}
		}
		fill(&c.LastTransitionTime, now())
	}
}

package builtin

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"strings"

	certificatesv1 "k8s.io/api/certificates/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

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
	validate:       validateSigningRequest,
	validateStatus: validateSigningStatus,
	fields: func(r *certificatesv1.CertificateSigningRequest) fields.Set {
		return fields.Set{"spec.signerName": r.Spec.SignerName}
	},
	statusIgnores: [][]string{{"status", "conditions"}},
})

// ParseSigningRequest reads a request in PEM, and checks its signature.
func ParseSigningRequest(text []byte) (*x509.CertificateRequest, error) {
	block, _ := pem.Decode(text)
	if block == nil || block.Type != "CERTIFICATE REQUEST" {
		return nil, errors.New("PEM block type must be CERTIFICATE REQUEST")
	}
	request, err := x509.ParseCertificateRequest(block.Bytes)
	if err != nil {
		return nil, err
	}
	return request, request.CheckSignature()
}

var keyUsages = []certificatesv1.KeyUsage{
	"any", "cert sign", "client auth", "code signing", "content commitment", "crl sign", "data encipherment", "decipher only", "digital signature",
	"email protection", "encipher only", "ipsec end system", "ipsec tunnel", "ipsec user", "key agreement", "key encipherment", "microsoft sgc",
	"netscape sgc", "ocsp signing", "s/mime", "server auth", "signing", "timestamping",
}

func validateSigningRequest(p place, r *certificatesv1.CertificateSigningRequest) {
	p, s := p.at("spec"), &r.Spec
	if _, err := ParseSigningRequest(s.Request); err != nil {
		p.at("request").invalid(s.Request, err.Error())
	}
	if len(s.Usages) == 0 {
		p.at("usages").required("")
	}
	usages := seen[certificatesv1.KeyUsage]{}
	for i, usage := range s.Usages {
		if oneOf(p.at("usages").index(i), usage, keyUsages...); usages.again(usage) {
			p.at("usages").index(i).duplicate(usage)
		}
	}
	switch p, parts := p.at("signerName"), strings.Split(s.SignerName, "/"); {
	case !p.present(s.SignerName):
	case s.SignerName == "kubernetes.io/legacy-unknown":
		p.invalid(s.SignerName, "the legacy signerName is not allowed via this API version")
	case len(parts) != 2:
		p.invalid(s.SignerName, "must be a fully qualified domain and path of the form 'example.com/signer-name'")
	case !strings.Contains(parts[0], "."):
		p.invalid(parts[0], "should be a domain with at least two segments separated by dots")
	default:
		p.subdomain(parts[0])
		p.subdomain(parts[1])
	}
	if seconds := s.ExpirationSeconds; seconds != nil && *seconds < 600 {
		p.at("expirationSeconds").invalid(*seconds, "may not specify a duration less than 600 seconds (10 minutes)")
	}
}

func validateSigningStatus(p place, r, old *certificatesv1.CertificateSigningRequest) {
	types := seen[certificatesv1.RequestConditionType]{}
	for i, c := range r.Status.Conditions {
		list := p.at("status", "conditions")
		p := list.index(i)
		p.at("type").present(string(c.Type))
		if isDecision(c) || c.Type == certificatesv1.CertificateFailed {
			requiredOneOf(p.at("status"), c.Status, "True")
		} else {
			requiredOneOf(p.at("status"), c.Status, "False", "True", "Unknown")
		}
		if types.again(c.Type) {
			p.at("type").duplicate(c.Type)
		} else if isDecision(c) && types[certificatesv1.CertificateApproved] && types[certificatesv1.CertificateDenied] {
			list.invalid(c.Type, "Approved and Denied conditions are mutually exclusive")
		}
	}
	for _, was := range old.Status.Conditions {
		if (isDecision(was) || was.Type == certificatesv1.CertificateFailed) && !types[was.Type] {
			p.at("status", "conditions").forbidden(fmt.Sprintf("updates may not remove a condition of type %q", was.Type))
		}
	}
	if bytes.Equal(r.Status.Certificate, old.Status.Certificate) {
		return
	}
	if block, _ := pem.Decode(r.Status.Certificate); block == nil && len(r.Status.Certificate) > 0 {
		p.at("status", "certificate").invalid("<certificate data>", "must contain at least one CERTIFICATE PEM block")
	}
	if len(old.Status.Certificate) > 0 {
		p.at("status", "certificate").forbidden("updates may not modify existing certificate content")
	}
}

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

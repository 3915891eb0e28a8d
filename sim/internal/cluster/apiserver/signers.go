package apiserver

import (
	"slices"
	"strings"

	certificatesv1 "k8s.io/api/certificates/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/builtin"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/rbac"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// checkSigner lets a request be approved or signed only by someone who has that right over its signer, and keeps
// anyone from asking to be an administrator.
func checkSigner(q *request, next, old *store.Object) error {
	r := next.Typed().(*certificatesv1.CertificateSigningRequest)
	signer, verb := r.Spec.SignerName, "approve"
	switch {
	case old == nil:
		parsed, err := builtin.ParseSigningRequest(r.Spec.Request)
		if err == nil && signer == certificatesv1.KubeAPIServerClientSignerName && slices.Contains(parsed.Subject.Organization, user.SystemPrivilegedGroup) {
			return q.forbidden(next.Meta(), "use of %s signer with system:masters group is not allowed", signer)
		}
		return nil
	case q.Subresource == "approval":
	case equality.Semantic.DeepEqual(r.Status, old.Typed().(*certificatesv1.CertificateSigningRequest).Status):
		return nil
	default:
		verb = "sign"
	}
	domain, _, _ := strings.Cut(signer, "/")
	for _, name := range []string{signer, domain + "/*"} {
		if allowed, _ := q.server.allows(q.user, rbac.Action{Verb: verb, Group: certificatesv1.GroupName, Resource: "signers", Name: name}); allowed {
			return nil
		}
	}
	return q.forbidden(next.Meta(), "user not permitted to %s requests with signerName %q", verb, signer)
}

package apiserver

import (
	"encoding/hex"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/rbac"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

const tokenAudience = "https://kubernetes.default.svc"

// review answers a question about who someone is or what they may do.
func (q *request) review(typed runtime.Object) (runtime.Object, error) {
	var err error
	switch r := typed.(type) {
	case *authorizationv1.SelfSubjectAccessReview:
		r.Status, err = q.reviewAccess(q.user, r.Spec.ResourceAttributes, r.Spec.NonResourceAttributes)
	case *authorizationv1.SubjectAccessReview:
		r.Status, err = q.reviewAccess(&rbac.User{Name: r.Spec.User, Groups: r.Spec.Groups}, r.Spec.ResourceAttributes, r.Spec.NonResourceAttributes)
	case *authorizationv1.LocalSubjectAccessReview:
		r.Status, err = q.reviewAccess(&rbac.User{Name: r.Spec.User, Groups: r.Spec.Groups}, r.Spec.ResourceAttributes, r.Spec.NonResourceAttributes)
	case *authorizationv1.SelfSubjectRulesReview:
		r.Status = q.reviewRules(r.Spec.Namespace)
	case *authenticationv1.SelfSubjectReview:
		r.Status.UserInfo = authenticationv1.UserInfo{Username: q.user.Name, Groups: q.user.Groups}
	case *authenticationv1.TokenReview:
		r.Status = q.server.reviewToken(r.Spec.Token)
	case *authenticationv1.TokenRequest:
		err = q.issueToken(r)
	default:
		err = q.server.unsupported("creating a %s", q.form.gvk.Kind)
	}
	return typed, err
}

func (q *request) reviewAccess(u *rbac.User, on *authorizationv1.ResourceAttributes, at *authorizationv1.NonResourceAttributes) (status authorizationv1.SubjectAccessReviewStatus, err error) {
	var a rbac.Action
	switch {
	case (on == nil) == (at == nil):
		return status, apierrors.NewInvalid(q.resource.home, "", field.ErrorList{field.Invalid(
			field.NewPath("spec", "resourceAttributes"), at, "exactly one of nonResourceAttributes or resourceAttributes must be specified")})
	case on != nil:
		a = rbac.Action{Verb: on.Verb, Group: on.Group, Resource: on.Resource, Subresource: on.Subresource, Namespace: on.Namespace, Name: on.Name}
	default:
		a = rbac.Action{Verb: at.Verb, Path: at.Path}
	}
	if status.Allowed = u.IsMaster(); !status.Allowed {
		grants := rbac.GrantsOf(q.server, u, a.Namespace)
		status.Allowed, status.Reason = grants.Allow(a), grants.Reason(a)
	}
	return status, nil
}

func (q *request) reviewRules(namespace string) (status authorizationv1.SubjectRulesReviewStatus) {
	grants := rbac.GrantsOf(q.server, q.user, namespace)
	if status.EvaluationError = grants.Problems(); q.user.IsMaster() {
		grants.Rules = append(grants.Rules, rbac.Everything()...)
	}
	for _, r := range grants.Rules {
		if len(r.NonResourceURLs) > 0 {
			status.NonResourceRules = append(status.NonResourceRules, authorizationv1.NonResourceRule{Verbs: r.Verbs, NonResourceURLs: r.NonResourceURLs})
		} else {
			status.ResourceRules = append(status.ResourceRules, authorizationv1.ResourceRule{
				Verbs: r.Verbs, APIGroups: r.APIGroups, Resources: r.Resources, ResourceNames: r.ResourceNames,
			})
		}
	}
	return status
}

// TokenOf returns a ServiceAccount's token. It is opaque, and is good for a TokenReview alone.
func (s *Server) TokenOf(account *store.Object) string {
	signature := s.names.draw("token "+account.UID, 0)
	return account.Namespace + "~" + account.Name + "~" + hex.EncodeToString(signature[:])
}

func (q *request) issueToken(r *authenticationv1.TokenRequest) error {
	account, _, err := q.current()
	if err != nil {
		return err
	}
	if seconds := ptr.Deref(r.Spec.ExpirationSeconds, 3600); seconds < 600 {
		return apierrors.NewInvalid(q.form.home, "", field.ErrorList{
			field.Invalid(field.NewPath("spec", "expirationSeconds"), seconds, "may not specify a duration less than 10 minutes"),
		})
	}
	if len(r.Spec.Audiences) == 0 {
		r.Spec.Audiences = []string{tokenAudience}
	}
	r.Name, r.CreationTimestamp, r.Spec.ExpirationSeconds = q.Name, now(), new(ptr.Deref(r.Spec.ExpirationSeconds, 3600))
	r.Status.Token = q.server.TokenOf(account)
	r.Status.ExpirationTimestamp = metav1.NewTime(now().Add(time.Duration(*r.Spec.ExpirationSeconds) * time.Second))
	return nil
}

func (s *Server) reviewToken(token string) authenticationv1.TokenReviewStatus {
	namespace, rest, _ := strings.Cut(token, "~")
	name, _, _ := strings.Cut(rest, "~")
	account := s.Get(serviceAccountKind, namespace, name)
	if account == nil || token != s.TokenOf(account) {
		return authenticationv1.TokenReviewStatus{Error: "invalid bearer token"}
	}
	u := serviceAccountUser(namespace, name)
	return authenticationv1.TokenReviewStatus{
		Authenticated: true, Audiences: []string{tokenAudience},
		User: authenticationv1.UserInfo{Username: u.Name, UID: account.UID, Groups: u.Groups},
	}
}

package apiserver

import (
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/builtin"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/rbac"
)

// review answers a question about who someone is or what they may do.
func (q *request) review(typed runtime.Object) (runtime.Object, error) {
	var err error
	switch r := typed.(type) {
	case *authorizationv1.SelfSubjectAccessReview:
		r.Status, err = q.reviewAccess(q.user, r.ObjectMeta, r.Spec.ResourceAttributes, r.Spec.NonResourceAttributes)
	case *authorizationv1.SubjectAccessReview:
		r.Status, err = q.reviewAccess(&rbac.User{Name: r.Spec.User, Groups: r.Spec.Groups}, r.ObjectMeta, r.Spec.ResourceAttributes, r.Spec.NonResourceAttributes)
	case *authorizationv1.LocalSubjectAccessReview:
		r.Status, err = q.reviewAccess(&rbac.User{Name: r.Spec.User, Groups: r.Spec.Groups}, r.ObjectMeta, r.Spec.ResourceAttributes, r.Spec.NonResourceAttributes)
	case *authorizationv1.SelfSubjectRulesReview:
		if r.Spec.Namespace == "" {
			return nil, badRequest("no namespace on request")
		}
		r.Status = q.reviewRules(r.Spec.Namespace)
	case *authenticationv1.SelfSubjectReview:
		r.Status.UserInfo = userInfo(q.user)
	case *authenticationv1.TokenReview:
		err = q.server.reviewToken(r)
	case *authenticationv1.TokenRequest:
		err = q.issueToken(r)
	default:
		err = q.server.unsupported("creating a %s", q.form.gvk.Kind)
	}
	return typed, err
}

func (q *request) reviewAccess(u *rbac.User, meta metav1.ObjectMeta, on *authorizationv1.ResourceAttributes, at *authorizationv1.NonResourceAttributes) (status authorizationv1.SubjectAccessReviewStatus, err error) {
	if errs := q.validateAccessReview(u, meta, on, at); len(errs) > 0 {
		return status, apierrors.NewInvalid(schema.GroupKind{Group: q.Group}, "", errs)
	}
	var a rbac.Action
	if on != nil {
		a = rbac.Action{Verb: on.Verb, Group: on.Group, Resource: on.Resource, Subresource: on.Subresource, Namespace: on.Namespace, Name: on.Name}
	} else {
		a = rbac.Action{Verb: at.Verb, Path: at.Path}
	}
	status.Allowed, status.Reason = q.server.allows(u, a)
	return status, nil
}

// allows answers as the real server's authorizer does.
func (s *Server) allows(u *rbac.User, a rbac.Action) (allowed bool, reason string) {
	if u.IsMaster() {
		return true, ""
	}
	grants := rbac.GrantsOf(s, u, a.Namespace)
	if reason = grants.Reason(a); reason != "" || len(grants.Missing) == 0 {
		return reason != "", reason
	}
	return false, "RBAC: " + grants.Problems()
}

func (q *request) validateAccessReview(u *rbac.User, meta metav1.ObjectMeta, on *authorizationv1.ResourceAttributes, at *authorizationv1.NonResourceAttributes) (errs field.ErrorList) {
	spec, local := field.NewPath("spec"), q.resource.namespaced
	refuse := func(broken bool, path *field.Path, value any, problem string) {
		if broken {
			errs = append(errs, field.Invalid(path, builtin.Quoted(value), problem))
		}
	}
	refuse(on != nil && at != nil, spec.Child("nonResourceAttributes"), at, "cannot be specified in combination with resourceAttributes")
	refuse(on == nil && at == nil, spec.Child("resourceAttributes"), at, "exactly one of nonResourceAttributes or resourceAttributes must be specified")
	refuse(u.Name == "" && len(u.Groups) == 0, spec.Child("user"), "", "at least one of user or group must be specified")
	meta.ManagedFields = nil
	rest, problem := meta, "must be empty"
	if local {
		rest.Namespace, problem = "", "must be empty except for namespace"
	}
	refuse(!equality.Semantic.DeepEqual(rest, metav1.ObjectMeta{}), metadataPath, meta, problem)
	if local && on != nil {
		refuse(on.Namespace != q.Namespace, spec.Child("resourceAttributes", "namespace"), on.Namespace, "must match metadata.namespace")
	}
	refuse(local && at != nil, spec.Child("nonResourceAttributes"), at, "disallowed on this kind of request")
	return errs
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

package apiserver

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/expression"
)

var policyKind = registrationKind("ValidatingAdmissionPolicy")

// checkPolicies applies the ValidatingAdmissionPolicies that are bound.
func (a attempt) checkPolicies() error {
	isReview := len(a.resource.verbs) == 1 && a.Kind != "Binding" && a.Kind != "SubjectAccessReview"
	if isReview || a.resource.home == policyKind || a.resource.home == policyBindingKind {
		return nil
	}
	for _, o := range a.server.List(policyBindingKind, "") {
		binding := o.Typed().(*registrationv1.ValidatingAdmissionPolicyBinding)
		if policy := a.server.Get(policyKind, "", binding.Spec.PolicyName); policy != nil {
			if err := a.checkPolicy(policy.Typed().(*registrationv1.ValidatingAdmissionPolicy), binding); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a attempt) denied(reason metav1.StatusReason, message string) error {
	err := apierrors.NewForbidden(a.resource.groupResource(), cmp.Or(a.Name, content.String(a.next, "metadata", "name")), errors.New(message))
	codes := map[metav1.StatusReason]int32{
		metav1.StatusReasonForbidden: http.StatusForbidden, metav1.StatusReasonUnauthorized: http.StatusUnauthorized,
		metav1.StatusReasonRequestEntityTooLarge: http.StatusRequestEntityTooLarge,
	}
	err.ErrStatus.Reason, err.ErrStatus.Code = cmp.Or(reason, metav1.StatusReasonInvalid), cmp.Or(codes[reason], http.StatusUnprocessableEntity)
	err.ErrStatus.Details.Causes = []metav1.StatusCause{{Message: message}}
	return err
}

// within returns the version in which match wants to see the attempt, or nil.
func (a attempt) within(match *registrationv1.MatchResources) (*resource, error) {
	if match == nil {
		return a.resource, nil
	}
	version := func(named []registrationv1.NamedRuleWithOperations) *resource {
		var rules []registrationv1.RuleWithOperations
		for _, rule := range named {
			if len(rule.ResourceNames) == 0 || slices.Contains(rule.ResourceNames, cmp.Or(a.Name, content.String(a.next, "metadata", "name"))) {
				rules = append(rules, rule.RuleWithOperations)
			}
		}
		return a.version(rules, match.MatchPolicy)
	}
	if selected, err := a.selected(match.NamespaceSelector, match.ObjectSelector); !selected || version(match.ExcludeResourceRules) != nil {
		return nil, err
	}
	if len(match.ResourceRules) == 0 {
		return a.resource, nil
	}
	return version(match.ResourceRules), nil
}

func (a attempt) checkPolicy(policy *registrationv1.ValidatingAdmissionPolicy, binding *registrationv1.ValidatingAdmissionPolicyBinding) error {
	spec, who := &policy.Spec, fmt.Sprintf("ValidatingAdmissionPolicy '%s' with binding '%s'", policy.Name, binding.Name)
	misconfigured := func(format string, args ...any) error {
		if ptr.Deref(spec.FailurePolicy, registrationv1.Fail) == registrationv1.Ignore {
			return nil
		}
		return a.denied("", fmt.Sprintf(format, args...))
	}
	r, err := a.within(spec.MatchConstraints)
	if r == nil {
		return err
	}
	var paramKind *resource
	if kind := spec.ParamKind; kind != nil {
		gvk := schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind)
		if paramKind = a.server.inServedVersion(gvk); paramKind == nil {
			return misconfigured("ValidatingAdmissionPolicy '%s' denied request: failed to configure policy: failed to find resource referenced by paramKind: '%v'", policy.Name, gvk)
		}
	}
	if bound, err := a.within(binding.Spec.MatchResources); bound == nil {
		return err
	}
	all, err := a.parameters(paramKind, binding.Spec.ParamRef)
	if err != nil {
		return misconfigured("%s denied request: failed to configure binding: %v", who, err)
	}
	if a, err = a.in(r); err != nil {
		return err
	}
	attributes, err := a.attributes()
	if err != nil {
		return err
	}
	var namespace *corev1.Namespace
	if o := a.server.Get(namespaceKind, "", a.Namespace); o != nil {
		namespace = o.Typed().(*corev1.Namespace)
	}
	for _, params := range all {
		result := expression.Policy(spec).Validate(a.ctx, r.path(), attributes, params, namespace, celconfig.RuntimeCELCostBudget, a.server.authorizer())
		for _, decision := range result.Decisions {
			switch actions := binding.Spec.ValidationActions; {
			case decision.Action != validating.ActionDeny:
			case slices.Contains(actions, registrationv1.Deny):
				return a.denied(decision.Reason, who+" denied request: "+decision.Message)
			case slices.Contains(actions, registrationv1.Warn):
				a.warn("Validation failed for " + who + ": " + decision.Message)
			}
		}
		for _, annotation := range result.AuditAnnotations {
			if annotation.Action == validating.AuditAnnotationActionError {
				return a.denied("", who+" denied request: "+annotation.Error)
			}
		}
	}
	return nil
}

// parameters returns the objects with which a policy is evaluated, once each. r is their resource, if it takes any.
func (a attempt) parameters(r *resource, ref *registrationv1.ParamRef) (all []runtime.Object, err error) {
	if r == nil || ref == nil {
		return []runtime.Object{nil}, nil
	}
	namespace := ""
	if r.namespaced {
		if namespace = cmp.Or(ref.Namespace, a.Namespace); namespace == "" {
			return nil, errors.New("cannot use namespaced paramRef in policy binding that matches cluster-scoped resources")
		}
	} else if ref.Namespace != "" {
		return nil, errors.New("paramRef.namespace must not be provided for a cluster-scoped `paramKind`")
	}
	selector, err := metav1.LabelSelectorAsSelector(ref.Selector)
	for _, o := range a.server.ListAll(r.home, namespace) {
		if err == nil && (o.Name == ref.Name || selector.Matches(labels.Set(o.Meta().Labels))) {
			if o, err = a.server.view(a.ctx, r, o); err == nil {
				all = append(all, &unstructured.Unstructured{Object: o.Content})
			}
		}
	}
	if len(all) == 0 && ptr.Deref(ref.ParameterNotFoundAction, "") == registrationv1.DenyAction {
		err = errors.New("no params found for policy binding with `Deny` parameterNotFoundAction")
	}
	return all, err
}

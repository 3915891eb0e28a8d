package apiserver

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

var policyKind = registrationKind("ValidatingAdmissionPolicy")

// An objection is a policy's reason to refuse a write.
type objection struct {
	reason  metav1.StatusReason
	message string
}

// checkPolicies applies the ValidatingAdmissionPolicies that are bound.
func (a attempt) checkPolicies() error {
	if len(a.resource.verbs) == 1 && a.Kind != "Binding" { // reviews are exempt
		return nil
	}
	for _, o := range a.server.List(policyBindingKind, "") {
		binding := &o.Typed().(*registrationv1.ValidatingAdmissionPolicyBinding).Spec
		policy := a.server.Get(policyKind, "", binding.PolicyName)
		if policy == nil {
			continue
		}
		objections, err := a.objections(&policy.Typed().(*registrationv1.ValidatingAdmissionPolicy).Spec, binding)
		if err != nil {
			return err
		}
		who := fmt.Sprintf("ValidatingAdmissionPolicy '%s' with binding '%s'", policy.Name, o.Name)
		for _, objection := range objections {
			if slices.Contains(binding.ValidationActions, registrationv1.Deny) {
				return a.denied(objection.reason, who+" denied request: "+objection.message)
			}
			if slices.Contains(binding.ValidationActions, registrationv1.Warn) {
				a.warn("Validation failed for " + who + ": " + objection.message)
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

func (a attempt) objections(policy *registrationv1.ValidatingAdmissionPolicySpec, binding *registrationv1.ValidatingAdmissionPolicyBindingSpec) (found []objection, err error) {
	r, err := a.within(policy.MatchConstraints)
	if r == nil {
		return nil, err
	}
	if bound, err := a.within(binding.MatchResources); bound == nil {
		return nil, err
	}
	if a, err = a.in(r); err != nil {
		return nil, err
	}
	fail := func(fault error) {
		if fault != nil && ptr.Deref(policy.FailurePolicy, registrationv1.Fail) == registrationv1.Fail {
			found = append(found, objection{message: fault.Error()})
		}
	}
	all, fault := a.parameters(policy.ParamKind, binding.ParamRef)
	fail(fault)
	for _, params := range all {
		variables, named := a.variables(a.describe(r)), map[string]any{}
		variables["params"], variables["variables"] = params, named
		for _, v := range policy.Variables {
			if named[v.Name], fault, err = a.server.evaluate(v.Expression, variables); err != nil {
				return nil, err
			} else if fault != nil { // it matters only where the variable is used
				named[v.Name] = types.NewErr("composited variable %q fails to evaluate: %v", v.Name, errors.Unwrap(fault))
			}
		}
		met, fault, err := a.server.meets(policy.MatchConditions, variables)
		fail(fault)
		for i := 0; met && err == nil && i < len(policy.Validations); i++ {
			var broken *objection
			broken, fault, err = a.server.validateBy(policy.Validations[i], variables)
			if fail(fault); broken != nil {
				found = append(found, *broken)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (s *Server) validateBy(v registrationv1.Validation, variables map[string]any) (broken *objection, fault, err error) {
	value, fault, err := s.evaluate(v.Expression, variables)
	if value == nil || value == types.True {
		return nil, fault, err
	}
	var computed types.String
	if v.MessageExpression != "" {
		value, _, err = s.evaluate(v.MessageExpression, variables)
		computed, _ = value.(types.String)
	}
	message := cmp.Or(strings.TrimSpace(string(computed)), strings.TrimSpace(v.Message), "failed expression: "+strings.TrimSpace(v.Expression))
	return &objection{ptr.Deref(v.Reason, ""), message}, nil, err
}

// parameters returns the objects with which a policy is evaluated, once each.
func (a attempt) parameters(kind *registrationv1.ParamKind, ref *registrationv1.ParamRef) (all []any, fault error) {
	if kind == nil || ref == nil {
		return []any{nil}, nil
	}
	gvk := schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind)
	r := a.server.inServedVersion(gvk)
	if r == nil {
		return nil, fmt.Errorf("failed to configure policy: failed to find resource referenced by paramKind: '%v'", gvk)
	}
	namespace := ""
	if r.namespaced {
		namespace = cmp.Or(ref.Namespace, a.Namespace)
	}
	selector, fault := metav1.LabelSelectorAsSelector(ref.Selector)
	for _, o := range a.server.ListAll(r.home, namespace) {
		if fault == nil && (o.Name == ref.Name || selector.Matches(labels.Set(o.Meta().Labels))) {
			if o, fault = a.server.view(a.ctx, r, o); fault == nil {
				all = append(all, o.Content)
			}
		}
	}
	if len(all) == 0 && ptr.Deref(ref.ParameterNotFoundAction, "") == registrationv1.DenyAction {
		fault = errors.New("failed to configure binding: no params found for policy binding with `Deny` parameterNotFoundAction")
	}
	return all, fault
}

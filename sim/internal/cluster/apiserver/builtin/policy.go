package builtin

import (
	"regexp"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/expression"
)

var validatingAdmissionPolicyKind = define(Kind{
	Resource:   "validatingadmissionpolicies",
	Categories: []string{"api-extensions"}, Subresources: []string{"status"}, NeedsVersion: true,
	generation: onSpec,
}, rulesOf[*admissionv1.ValidatingAdmissionPolicy]{
	defaults: func(p *admissionv1.ValidatingAdmissionPolicy) {
		fillPointer(&p.Spec.FailurePolicy, admissionv1.Fail)
		defaultMatchResources(p.Spec.MatchConstraints)
	},
	validate: func(p place, policy *admissionv1.ValidatingAdmissionPolicy) {
		p, s := p.at("spec"), &policy.Spec
		optionalOneOf(p.at("failurePolicy"), s.FailurePolicy, admissionv1.Fail, admissionv1.Ignore)
		if s.ParamKind != nil {
			validateParamKind(p.at("paramKind"), s.ParamKind)
		}
		if validateMatchResources(p.at("matchConstraints"), s.MatchConstraints); s.MatchConstraints == nil {
			p.at("matchConstraints").required("")
		} else if len(s.MatchConstraints.ResourceRules) == 0 {
			p.at("matchConstraints", "resourceRules").required("")
		}
		program := expression.Policy(s)
		validateMatchConditions(p.at("matchConditions"), s.MatchConditions, program)
		validateVariables(p.at("variables"), s.Variables, program)
		if len(s.Validations)+len(s.AuditAnnotations) == 0 {
			p.at("validations").required("validations or auditAnnotations must contain at least one item")
			p.at("auditAnnotations").required("validations or auditAnnotations must contain at least one item")
		}
		for i := range s.Validations {
			validateValidation(p.at("validations").index(i), &s.Validations[i], program)
		}
		keys := seen[string]{}
		for i, a := range s.AuditAnnotations {
			p := p.at("auditAnnotations").index(i)
			p.at("key").qualifiedName(policy.Name + "/" + a.Key)
			validateExpression(p.at("valueExpression"), program, "auditAnnotations", a.ValueExpression, "valueExpression is not specified")
			if keys.again(a.Key) {
				p.at("key").duplicate(a.Key)
			}
		}
	},
})

func validateParamKind(p place, k *admissionv1.ParamKind) {
	group, version, grouped := strings.Cut(k.APIVersion, "/")
	if !grouped {
		group, version = "", group
	}
	switch p := p.at("apiVersion"); {
	case !p.present(k.APIVersion):
	case strings.Contains(version, "/"):
		p.invalid(k.APIVersion, "unexpected GroupVersion string: "+k.APIVersion)
	default:
		if problems := validation.IsDNS1123Subdomain(group); group != "" && len(problems) > 0 {
			p.invalid(group, strings.Join(problems, ","))
		}
		if problems := validation.IsDNS1035Label(version); version == "" {
			p.invalid(k.APIVersion, "version must be specified")
		} else if len(problems) > 0 {
			p.invalid(version, strings.Join(problems, ","))
		}
	}
	if problems := validation.IsDNS1035Label(strings.ToLower(k.Kind)); p.at("kind").present(k.Kind) && len(problems) > 0 {
		p.at("kind").invalid(k.Kind, "may have mixed case, but should otherwise match: "+strings.Join(problems, ","))
	}
}

// validateExpression reports one that is blank as missing. use is the field under which it was compiled.
func validateExpression(p place, program *expression.Program, use, text, missing string) {
	text = strings.TrimSpace(text)
	if problem, bad := program.Errors[expression.Source{Field: use, Text: text}]; text == "" {
		p.required(missing)
	} else if bad {
		p.invalid(text, problem)
	}
}

func validateMatchConditions(p place, conditions []admissionv1.MatchCondition, program *expression.Program) {
	p.atMost(len(conditions), 64)
	names := seen[string]{}
	for i, c := range conditions {
		p := p.index(i)
		validateExpression(p.at("expression"), program, "matchConditions", c.Expression, "")
		if p.at("name").named(c.Name, validation.IsQualifiedName); c.Name != "" && names.again(c.Name) {
			p.at("name").duplicate(c.Name)
		}
	}
}

var (
	celIdentifier = regexp.MustCompile(`^[_a-zA-Z][_a-zA-Z0-9]*$`)
	celKeywords   = strings.Fields("true false null in as break const continue else for function if import let loop package namespace return var void while")
)

func validateVariables(p place, variables []admissionv1.Variable, program *expression.Program) {
	for i, v := range variables {
		p := p.index(i)
		if strings.TrimSpace(v.Name) == "" {
			p.at("name").required("name is not specified")
		} else if !celIdentifier.MatchString(v.Name) || slices.Contains(celKeywords, v.Name) {
			p.at("name").invalid(v.Name, "must be a valid CEL identifier")
		}
		validateExpression(p.at("expression"), program, "variables", v.Expression, "expression is not specified")
	}
}

func validateValidation(p place, v *admissionv1.Validation, program *expression.Program) {
	validateExpression(p.at("expression"), program, "validations", v.Expression, "expression is not specified")
	if strings.TrimSpace(v.MessageExpression) != "" {
		validateExpression(p.at("messageExpression"), program, "messages", v.MessageExpression, "")
	} else if v.MessageExpression != "" {
		p.at("messageExpression").invalid(v.MessageExpression, "must be non-empty if specified")
	}
	if message := strings.TrimSpace(v.Message); message == "" && v.Message != "" {
		p.at("message").invalid(v.Message, "must be non-empty if specified")
	} else if strings.ContainsAny(message, "\r\n") {
		p.at("message").invalid(v.Message, "must not contain line breaks")
	}
	optionalOneOf(p.at("reason"), v.Reason, metav1.StatusReasonForbidden, metav1.StatusReasonInvalid, metav1.StatusReasonRequestEntityTooLarge)
}

var validatingAdmissionPolicyBindingKind = define(Kind{
	Resource:   "validatingadmissionpolicybindings",
	Categories: []string{"api-extensions"}, NeedsVersion: true, generation: onSpec,
}, rulesOf[*admissionv1.ValidatingAdmissionPolicyBinding]{
	defaults: func(b *admissionv1.ValidatingAdmissionPolicyBinding) { defaultMatchResources(b.Spec.MatchResources) },
	validate: func(p place, b *admissionv1.ValidatingAdmissionPolicyBinding) {
		p, s := p.at("spec"), &b.Spec
		p.at("policyName").named(s.PolicyName, validation.IsDNS1123Subdomain)
		if s.ParamRef != nil {
			validateParamRef(p.at("paramRef"), s.ParamRef)
		}
		validateMatchResources(p.at("matchResources"), s.MatchResources)
		p, actions := p.at("validationActions"), seen[admissionv1.ValidationAction]{}
		for i, action := range s.ValidationActions {
			if oneOf(p.index(i), action, admissionv1.Audit, admissionv1.Deny, admissionv1.Warn); actions.again(action) {
				p.index(i).duplicate(action)
			}
		}
		if actions[admissionv1.Deny] && actions[admissionv1.Warn] {
			p.invalid(s.ValidationActions, "must not contain both Deny and Warn (repeating the same validation failure information in the API response and headers serves no purpose)")
		}
		if len(actions) == 0 {
			p.required("at least one validation action is required")
		}
	},
})

func validateParamRef(p place, r *admissionv1.ParamRef) {
	p.at("name").each(r.Name, pathSegmentName(r.Name, false))
	p.at("selector").selector(r.Selector)
	switch {
	case r.Name != "" && r.Selector != nil:
		p.at("name").forbidden("name and selector are mutually exclusive")
		p.at("selector").forbidden("name and selector are mutually exclusive")
	case r.Name == "" && r.Selector == nil:
		p.required("one of name or selector must be specified")
	}
	requiredOneOf(p.at("parameterNotFoundAction"), ptr.Deref(r.ParameterNotFoundAction, ""), admissionv1.DenyAction, admissionv1.AllowAction)
}

func defaultMatchResources(m *admissionv1.MatchResources) {
	if m == nil {
		return
	}
	fillPointer(&m.MatchPolicy, admissionv1.Equivalent)
	fillPointer(&m.NamespaceSelector, metav1.LabelSelector{})
	fillPointer(&m.ObjectSelector, metav1.LabelSelector{})
	for _, rules := range [][]admissionv1.NamedRuleWithOperations{m.ResourceRules, m.ExcludeResourceRules} {
		for i := range rules {
			fillPointer(&rules[i].Scope, admissionv1.AllScopes)
		}
	}
}

func validateMatchResources(p place, m *admissionv1.MatchResources) {
	if m == nil {
		return
	}
	optionalOneOf(p.at("matchPolicy"), m.MatchPolicy, admissionv1.Equivalent, admissionv1.Exact)
	p.at("namespaceSelector").selector(m.NamespaceSelector)
	p.at("objectSelector").selector(m.ObjectSelector)
	check := func(p place, rules []admissionv1.NamedRuleWithOperations) {
		for i, rule := range rules {
			names := seen[string]{}
			for j, name := range rule.ResourceNames {
				p := p.index(i).at("resourceNames").index(j)
				if p.each(name, pathSegmentName(name, false)); names.again(name) {
					p.duplicate(name)
				}
			}
			validateWebhookRule(p.index(i), rule.RuleWithOperations)
		}
	}
	check(p.at("resourceRules"), m.ResourceRules)
	check(p.at("excludeResourceRules"), m.ExcludeResourceRules)
}

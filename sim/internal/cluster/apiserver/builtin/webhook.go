package builtin

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apiserver/pkg/util/webhook"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/expression"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var validatingWebhookConfigurationKind = define(Kind{
	Resource:   "validatingwebhookconfigurations",
	Categories: []string{"api-extensions"}, NeedsVersion: true, generation: onBody,
	Columns: webhookColumns,
}, rulesOf[*admissionv1.ValidatingWebhookConfiguration]{
	defaults: func(c *admissionv1.ValidatingWebhookConfiguration) {
		for i := range c.Webhooks {
			w := &c.Webhooks[i]
			fillPointer(&w.FailurePolicy, admissionv1.Fail)
			fillPointer(&w.MatchPolicy, admissionv1.Equivalent)
			fillPointer(&w.NamespaceSelector, metav1.LabelSelector{})
			fillPointer(&w.ObjectSelector, metav1.LabelSelector{})
			fillPointer(&w.TimeoutSeconds, 10)
			defaultWebhookTarget(w.ClientConfig.Service, w.Rules)
		}
	},
	validate: func(p place, c *admissionv1.ValidatingWebhookConfiguration) {
		hooks := make([]admissionv1.MutatingWebhook, len(c.Webhooks))
		for i := range hooks {
			hooks[i] = AsMutating(&c.Webhooks[i])
		}
		validateWebhooks(p, hooks)
	},
})

var mutatingWebhookConfigurationKind = define(Kind{
	Resource:   "mutatingwebhookconfigurations",
	Categories: []string{"api-extensions"}, NeedsVersion: true, generation: onBody,
	Columns: webhookColumns,
}, rulesOf[*admissionv1.MutatingWebhookConfiguration]{
	defaults: func(c *admissionv1.MutatingWebhookConfiguration) {
		for i := range c.Webhooks {
			w := &c.Webhooks[i]
			fillPointer(&w.FailurePolicy, admissionv1.Fail)
			fillPointer(&w.MatchPolicy, admissionv1.Equivalent)
			fillPointer(&w.NamespaceSelector, metav1.LabelSelector{})
			fillPointer(&w.ObjectSelector, metav1.LabelSelector{})
			fillPointer(&w.TimeoutSeconds, 10)
			fillPointer(&w.ReinvocationPolicy, admissionv1.NeverReinvocationPolicy)
			defaultWebhookTarget(w.ClientConfig.Service, w.Rules)
		}
	},
	validate: func(p place, c *admissionv1.MutatingWebhookConfiguration) { validateWebhooks(p, c.Webhooks) },
})

// AsMutating lets one piece of code serve both sorts of webhook: a validating one has a subset of the fields.
func AsMutating(v *admissionv1.ValidatingWebhook) admissionv1.MutatingWebhook {
	return admissionv1.MutatingWebhook{
		Name: v.Name, ClientConfig: v.ClientConfig, Rules: v.Rules, FailurePolicy: v.FailurePolicy, MatchPolicy: v.MatchPolicy,
		NamespaceSelector: v.NamespaceSelector, ObjectSelector: v.ObjectSelector, SideEffects: v.SideEffects,
		TimeoutSeconds: v.TimeoutSeconds, AdmissionReviewVersions: v.AdmissionReviewVersions, MatchConditions: v.MatchConditions,
	}
}

func defaultWebhookTarget(service *admissionv1.ServiceReference, rules []admissionv1.RuleWithOperations) {
	if service != nil {
		fillPointer(&service.Port, 443)
	}
	for i := range rules {
		fillPointer(&rules[i].Scope, admissionv1.AllScopes)
	}
}

func validateWebhooks(p place, hooks []admissionv1.MutatingWebhook) {
	names := seen[string]{}
	for i := range hooks {
		p, w := p.at("webhooks").index(i), &hooks[i]
		validateWebhook(p, w)
		if w.Name != "" && names.again(w.Name) {
			p.at("name").duplicate(w.Name)
		}
	}
}

func validateWebhook(p place, w *admissionv1.MutatingWebhook) {
	p.add(validation.IsFullyQualifiedName(p.at("name").path, w.Name)...)
	for i, rule := range w.Rules {
		validateWebhookRule(p.at("rules").index(i), rule)
	}
	optionalOneOf(p.at("failurePolicy"), w.FailurePolicy, admissionv1.Fail, admissionv1.Ignore)
	optionalOneOf(p.at("matchPolicy"), w.MatchPolicy, admissionv1.Equivalent, admissionv1.Exact)
	if w.SideEffects == nil {
		p.at("sideEffects").required("must specify one of None, NoneOnDryRun")
	}
	optionalOneOf(p.at("sideEffects"), w.SideEffects, admissionv1.SideEffectClassNone, admissionv1.SideEffectClassNoneOnDryRun)
	if seconds := *w.TimeoutSeconds; seconds < 1 || seconds > 30 {
		p.at("timeoutSeconds").invalid(seconds, "the timeout value must be between 1 and 30 seconds")
	}
	p.at("namespaceSelector").selector(w.NamespaceSelector)
	p.at("objectSelector").selector(w.ObjectSelector)
	optionalOneOf(p.at("reinvocationPolicy"), w.ReinvocationPolicy, admissionv1.IfNeededReinvocationPolicy, admissionv1.NeverReinvocationPolicy)
	switch p, c := p.at("clientConfig"), w.ClientConfig; {
	case (c.URL == nil) == (c.Service == nil):
		p.required("exactly one of url or service is required")
	case c.URL != nil:
		p.add(webhook.ValidateWebhookURL(p.at("url").path, *c.URL, true)...)
	default:
		// The real server has the name and the namespace the wrong way round.
		p.add(webhook.ValidateWebhookService(p.at("service").path, c.Service.Name, c.Service.Namespace, c.Service.Path, *c.Service.Port)...)
	}
	offered := seen[string]{}
	for i, version := range w.AdmissionReviewVersions {
		if p := p.at("admissionReviewVersions").index(i); offered.again(version) {
			p.invalid(version, "duplicate version")
		} else {
			p.each(version, validation.IsDNS1035Label(version))
		}
	}
	if len(w.MatchConditions) > 0 {
		validateMatchConditions(p.at("matchConditions"), w.MatchConditions, expression.Conditions(w.MatchConditions, w.FailurePolicy))
	}
	if versions := w.AdmissionReviewVersions; len(versions) == 0 {
		p.at("admissionReviewVersions").required("must specify one of v1, v1beta1")
	} else if !slices.Contains(versions, "v1") && !slices.Contains(versions, "v1beta1") {
		p.at("admissionReviewVersions").invalid(versions, "must include at least one of v1, v1beta1")
	}
}

func validateWebhookRule(p place, rule admissionv1.RuleWithOperations) {
	validateWildcard(p.at("operations"), rule.Operations, "operations")
	for i, operation := range rule.Operations {
		oneOf(p.at("operations").index(i), operation, "*", "CONNECT", "CREATE", "DELETE", "UPDATE")
	}
	validateWildcard(p.at("apiGroups"), rule.APIGroups, "API groups")
	validateWildcard(p.at("apiVersions"), rule.APIVersions, "API versions")
	for i, version := range rule.APIVersions {
		p.at("apiVersions").index(i).present(version)
	}
	if len(rule.Resources) == 0 {
		p.at("resources").required("")
	}
	for i, resource := range rule.Resources {
		p.at("resources").index(i).present(resource)
	}
	isWhole := func(resource string) bool {
		return resource != "" && resource != "*" && !strings.Contains(resource, "/")
	}
	if slices.Contains(rule.Resources, "*") && slices.ContainsFunc(rule.Resources, isWhole) {
		p.at("resources").invalid(rule.Resources, "if '*' is present, must not specify other resources without subresources")
	}
	optionalOneOf(p.at("scope"), rule.Scope, admissionv1.AllScopes, admissionv1.ClusterScope, admissionv1.NamespacedScope)
}

// validateWildcard checks a list that needs an item, and in which "*" stands alone.
func validateWildcard[T ~string](p place, list []T, what string) {
	if len(list) == 0 {
		p.required("")
	}
	if len(list) > 1 && slices.Contains(list, "*") {
		p.invalid(list, "if '*' is present, must not specify other "+what)
	}
}

var webhookColumns = []table.Column{table.Name, table.Typed("integer", table.Count("Webhooks", "webhooks")), table.Age}

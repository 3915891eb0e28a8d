package builtin

import (
	"fmt"
	"slices"
	"strings"

	flowv1 "k8s.io/api/flowcontrol/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

var flowSchemaKind = define(Kind{Resource: "flowschemas", Subresources: []string{"status"}, generation: onSpec}, rulesOf[*flowv1.FlowSchema]{
	defaults: func(s *flowv1.FlowSchema) { fill(&s.Spec.MatchingPrecedence, 1000) },
	validate: func(p place, schema *flowv1.FlowSchema) {
		p, s := p.at("spec"), &schema.Spec
		switch p, n := p.at("matchingPrecedence"), s.MatchingPrecedence; {
		case n <= 0:
			p.invalid(n, "must be a positive value")
		case n > flowv1.FlowSchemaMaxMatchingPrecedence:
			p.invalid(n, "must not be greater than 10000")
		case n == 1 && schema.Name != flowv1.FlowSchemaNameExempt:
			p.invalid(n, "only the schema named 'exempt' may have matchingPrecedence 1")
		}
		if method := s.DistinguisherMethod; method != nil {
			if known := []flowv1.FlowDistinguisherMethodType{"ByNamespace", "ByUser"}; !slices.Contains(known, method.Type) {
				unsupported(p.at("distinguisherMethod", "type"), method, known)
			}
		}
		if p, level := p.at("priorityLevelConfiguration", "name"), s.PriorityLevelConfiguration.Name; level == "" {
			p.required("must reference a priority level")
		} else {
			p.subdomain(level)
		}
		for i := range s.Rules {
			validateFlowRule(p.at("rules").index(i), &s.Rules[i])
		}
	},
})

func validateFlowRule(p place, r *flowv1.PolicyRulesWithSubjects) {
	if len(r.Subjects) == 0 {
		p.at("subjects").required("subjects must contain at least one value")
	}
	for i := range r.Subjects {
		validateFlowSubject(p.at("subjects").index(i), &r.Subjects[i])
	}
	if len(r.ResourceRules)+len(r.NonResourceRules) == 0 {
		p.required("at least one of resourceRules and nonResourceRules has to be non-empty")
	}
	// list reports whether it holds particular values, which need checks of their own.
	list := func(p place, values []string, what, missing string) bool {
		if len(values) == 0 && missing != "" {
			p.required(missing)
		} else if len(values) > 1 {
			validateWildcard(p, values, what)
		}
		return !slices.Contains(values, "*")
	}
	verbs := func(p place, values []string) {
		known := []string{"create", "delete", "deletecollection", "get", "list", "patch", "proxy", "update", "watch"}
		if list(p, values, "verbs", "verbs must contain at least one value") && slices.ContainsFunc(values, func(v string) bool { return !slices.Contains(known, v) }) {
			unsupported(p, values, known)
		}
	}
	for i, rule := range r.ResourceRules {
		p, missing := p.at("resourceRules").index(i), "resource rules that are not cluster scoped must supply at least one namespace"
		verbs(p.at("verbs"), rule.Verbs)
		list(p.at("apiGroups"), rule.APIGroups, "api groups", "resource rules must supply at least one api group")
		list(p.at("resources"), rule.Resources, "resources", "resource rules must supply at least one resource")
		if rule.ClusterScope {
			missing = ""
		}
		if !list(p.at("namespaces"), rule.Namespaces, "namespaces", missing) {
			continue
		}
		for j, name := range rule.Namespaces {
			for _, problem := range validation.IsDNS1123Label(name) {
				p.at("namespaces").index(j).invalid(name, "each member of this list must be '*' or a DNS-1123 label; "+problem)
			}
		}
	}
	for i, rule := range r.NonResourceRules {
		p := p.at("nonResourceRules").index(i)
		verbs(p.at("verbs"), rule.Verbs)
		if !list(p.at("nonResourceURLs"), rule.NonResourceURLs, "non-resource URLs", "nonResourceURLs must contain at least one value") {
			continue
		}
		for j, url := range rule.NonResourceURLs {
			switch p := p.at("nonResourceURLs").index(j); {
			case url == "":
				p.invalid(url, "must not be empty")
			case url[0] != '/':
				p.invalid(url, "must start with slash")
			case strings.Contains(url, " "):
				p.invalid(url, "must not contain white-space")
			case strings.Contains(url, "//"):
				p.invalid(url, "must not contain double slash")
			case strings.Contains(strings.TrimSuffix(url, "/*"), "*"):
				p.invalid(url, "wildcard can only do suffix matching")
			}
		}
	}
}

func validateFlowSubject(p place, s *flowv1.Subject) {
	if !oneOf(p.at("kind"), s.Kind, flowv1.SubjectKindGroup, flowv1.SubjectKindServiceAccount, flowv1.SubjectKindUser) {
		return
	}
	// member reports whether the field is the one for the subject's kind, and is set.
	member := func(field string, kind flowv1.SubjectKind, set bool) bool {
		if set && s.Kind != kind {
			p.at(field).forbidden(field + " is forbidden when subject kind is not '" + string(kind) + "'")
		} else if !set && s.Kind == kind {
			p.at(field).required(field + " is required when subject kind is '" + string(kind) + "'")
		}
		return set && s.Kind == kind
	}
	if p, a := p.at("serviceAccount"), s.ServiceAccount; member("serviceAccount", flowv1.SubjectKindServiceAccount, a != nil) {
		if a.Name != flowv1.NameAll {
			p.at("name").named(a.Name, validation.IsDNS1123Subdomain)
		}
		if a.Namespace == "" {
			p.at("namespace").required("must specify namespace for service account")
		} else {
			p.at("namespace").dnsLabel(a.Namespace)
		}
	}
	if member("user", flowv1.SubjectKindUser, s.User != nil) {
		p.at("user", "name").present(s.User.Name)
	}
	if member("group", flowv1.SubjectKindGroup, s.Group != nil) {
		p.at("group", "name").present(s.Group.Name)
	}
}

var priorityLevelKind = define(Kind{
	Resource: "prioritylevelconfigurations", Subresources: []string{"status"}, generation: onSpec,
}, rulesOf[*flowv1.PriorityLevelConfiguration]{
	defaults: func(level *flowv1.PriorityLevelConfiguration) {
		if e := level.Spec.Exempt; e != nil {
			fillPointer(&e.NominalConcurrencyShares, 0)
			fillPointer(&e.LendablePercent, 0)
		}
		if l := level.Spec.Limited; l != nil {
			fillPointer(&l.NominalConcurrencyShares, 30)
			fillPointer(&l.LendablePercent, 0)
			if q := l.LimitResponse.Queuing; q != nil {
				fill(&q.HandSize, 8)
				fill(&q.Queues, 64)
				fill(&q.QueueLengthLimit, 50)
			}
		}
	},
	validate: func(p place, level *flowv1.PriorityLevelConfiguration) {
		p, s := p.at("spec"), &level.Spec
		exempt := s.Type == flowv1.PriorityLevelEnablementExempt
		if exempt != (level.Name == flowv1.PriorityLevelConfigurationNameExempt) {
			p.at("type").invalid(s.Type, "must be 'Exempt' if and only if `name` is 'exempt'")
		}
		switch {
		case !oneOf(p.at("type"), s.Type, flowv1.PriorityLevelEnablementExempt, flowv1.PriorityLevelEnablementLimited):
		case exempt && s.Limited != nil:
			p.at("limited").forbidden("must be nil if the type is not Limited")
		case exempt:
		case s.Exempt != nil:
			p.at("exempt").forbidden("must be nil if the type is Limited")
		case s.Limited == nil:
			p.at("limited").required("must not be empty when type is Limited")
		default:
			validateLimitedLevel(p.at("limited"), s.Limited)
		}
	},
})

func validateLimitedLevel(p place, l *flowv1.LimitedPriorityLevelConfiguration) {
	if n := *l.NominalConcurrencyShares; n < 0 {
		p.at("nominalConcurrencyShares").invalid(n, "must be a non-negative integer")
	}
	if n := *l.LendablePercent; n < 0 || n > 100 {
		p.at("lendablePercent").invalid(n, "must be between 0 and 100, inclusive")
	}
	if n := l.BorrowingLimitPercent; n != nil && *n < 0 {
		p.at("borrowingLimitPercent").invalid(*n, "if specified, must be a non-negative integer")
	}
	switch p, sort, q := p.at("limitResponse"), l.LimitResponse.Type, l.LimitResponse.Queuing; {
	case !oneOf(p.at("type"), sort, flowv1.LimitResponseTypeQueue, flowv1.LimitResponseTypeReject):
	case sort == flowv1.LimitResponseTypeReject && q != nil:
		p.at("queuing").forbidden("must be nil if limited.limitResponse.type is not Limited")
	case sort == flowv1.LimitResponseTypeReject:
	case q == nil:
		p.at("queuing").required("must not be empty if limited.limitResponse.type is Limited")
	default:
		for _, c := range []count{{"queueLengthLimit", q.QueueLengthLimit}, {"queues", q.Queues}, {"handSize", q.HandSize}} {
			if c.n <= 0 {
				p.at("queuing", c.name).invalid(c.n, "must be positive")
			}
		}
		if q.HandSize > 0 && q.HandSize > q.Queues {
			p.at("queuing", "handSize").invalid(q.HandSize, fmt.Sprintf("should not be greater than queues (%d)", q.Queues))
		}
	}
}

package builtin

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

var taintEffects = []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}

func validateTolerations(p place, tolerations []corev1.Toleration) {
	for i, t := range tolerations {
		p := p.index(i)
		if t.Key != "" {
			p.at("key").qualifiedName(t.Key)
		} else if t.Operator != corev1.TolerationOpExists {
			p.at("operator").invalid(t.Operator, "operator must be Exists when `key` is empty, which means \"match all values and all keys\"")
		}
		if t.TolerationSeconds != nil && t.Effect != corev1.TaintEffectNoExecute {
			p.at("effect").invalid(t.Effect, "effect must be 'NoExecute' when `tolerationSeconds` is set")
		}
		switch t.Operator {
		case corev1.TolerationOpEqual, "":
			if problems := validation.IsValidLabelValue(t.Value); len(problems) > 0 {
				p.at("operator").invalid(t.Value, strings.Join(problems, ";"))
			}
		case corev1.TolerationOpExists:
			if t.Value != "" {
				p.at("operator").invalid(t.Value, "value must be empty when `operator` is 'Exists'")
			}
		default:
			oneOf(p.at("operator"), t.Operator, corev1.TolerationOpEqual, corev1.TolerationOpExists)
		}
		if t.Effect != "" {
			oneOf(p.at("effect"), t.Effect, taintEffects...)
		}
	}
}

const (
	requiredTerms  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution"
)

func validateAffinity(p place, a *corev1.Affinity) {
	if a == nil {
		return
	}
	if a.NodeAffinity != nil {
		validateNodeAffinity(p.at("nodeAffinity"), a.NodeAffinity)
	}
	if a.PodAffinity != nil {
		validatePodAffinity(p.at("podAffinity"), a.PodAffinity)
	}
	if a.PodAntiAffinity != nil {
		validatePodAffinity(p.at("podAntiAffinity"), (*corev1.PodAffinity)(a.PodAntiAffinity))
	}
}

func validateNodeAffinity(p place, a *corev1.NodeAffinity) {
	if required := a.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		validateNodeSelector(p.at(requiredTerms), required)
	}
	for i, term := range a.PreferredDuringSchedulingIgnoredDuringExecution {
		p := p.at(preferredTerms).index(i)
		validateWeight(p, term.Weight)
		validateNodeTerm(p.at("preference"), term.Preference, false)
	}
}

func validateNodeSelector(p place, s *corev1.NodeSelector) {
	p = p.at("nodeSelectorTerms")
	if len(s.NodeSelectorTerms) == 0 {
		p.required("must have at least one node selector term")
	}
	for i, term := range s.NodeSelectorTerms {
		validateNodeTerm(p.index(i), term, true)
	}
}

func validateWeight(p place, weight int32) {
	if weight < 1 || weight > 100 {
		p.at("weight").invalid(weight, "must be in the range 1-100")
	}
}

func validateNodeTerm(p place, term corev1.NodeSelectorTerm, checkValues bool) {
	for i, e := range term.MatchExpressions {
		p := p.at("matchExpressions").index(i)
		switch e.Operator {
		case corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn:
			if len(e.Values) == 0 {
				p.at("values").required("must be specified when `operator` is 'In' or 'NotIn'")
			}
		case corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist:
			if len(e.Values) > 0 {
				p.at("values").forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
			}
		case corev1.NodeSelectorOpGt, corev1.NodeSelectorOpLt:
			if len(e.Values) != 1 {
				p.at("values").required("must be specified single value when `operator` is 'Lt' or 'Gt'")
			}
		default:
			p.at("operator").invalid(e.Operator, "not a valid selector operator")
		}
		p.at("key").qualifiedName(e.Key)
		for j, value := range e.Values {
			if checkValues {
				p.at("values").index(j).each(value, validation.IsValidLabelValue(value))
			}
		}
	}
	for i, e := range term.MatchFields {
		p := p.at("matchFields").index(i)
		if e.Operator != corev1.NodeSelectorOpIn && e.Operator != corev1.NodeSelectorOpNotIn {
			p.at("operator").invalid(e.Operator, "not a valid selector operator")
		} else if len(e.Values) != 1 {
			p.at("values").required("must be only one value when `operator` is 'In' or 'NotIn' for node field selector")
		}
		if e.Key != metav1.ObjectNameField {
			p.at("key").invalid(e.Key, "not a valid field selector key")
			continue
		}
		for j, value := range e.Values {
			p.at("values").index(j).subdomain(value)
		}
	}
}

func validatePodAffinity(p place, a *corev1.PodAffinity) {
	for i, term := range a.RequiredDuringSchedulingIgnoredDuringExecution {
		validatePodTerm(p.at(requiredTerms).index(i), term)
	}
	for i, term := range a.PreferredDuringSchedulingIgnoredDuringExecution {
		p := p.at(preferredTerms).index(i)
		validateWeight(p, term.Weight)
		validatePodTerm(p.at("podAffinityTerm"), term.PodAffinityTerm)
	}
}

func validatePodTerm(p place, term corev1.PodAffinityTerm) {
	p.at("labelSelector").selector(term.LabelSelector)
	p.at("namespaceSelector").selector(term.NamespaceSelector)
	for _, name := range term.Namespaces {
		p.at("namespace").dnsLabel(name)
	}
	validateLabelKeys(p.at("matchLabelKeys"), term.MatchLabelKeys, term.LabelSelector)
	validateLabelKeys(p.at("mismatchLabelKeys"), term.MismatchLabelKeys, term.LabelSelector)
	refuseRepeatedKeys(p, term.MatchLabelKeys, term.LabelSelector)
	for i, key := range term.MatchLabelKeys {
		if slices.Contains(term.MismatchLabelKeys, key) {
			p.at("matchLabelKeys").index(i).invalid(key, "exists in both matchLabelKeys and mismatchLabelKeys")
		}
	}
	if term.TopologyKey == "" {
		p.at("topologyKey").required("can not be empty")
	}
	p.at("topologyKey").qualifiedName(term.TopologyKey)
}

// refuseRepeatedKeys allows a selector one requirement on each of the keys, since a new pod's gains one.
func refuseRepeatedKeys(p place, keys []string, selector *metav1.LabelSelector) {
	if selector == nil {
		return
	}
	met := seen[string]{}
	for _, e := range selector.MatchExpressions {
		_, labelled := selector.MatchLabels[e.Key]
		if i := slices.Index(keys, e.Key); (met.again(e.Key) || labelled) && i >= 0 {
			p.index(i).invalid(e.Key, "exists in both matchLabelKeys and labelSelector")
		}
	}
}

func validateLabelKeys(p place, keys []string, selector *metav1.LabelSelector) {
	if len(keys) > 0 && selector == nil {
		p.forbidden("must not be specified when labelSelector is not set")
		return
	}
	for i, key := range keys {
		p.index(i).qualifiedName(key)
	}
}

func validateSpread(p place, constraints []corev1.TopologySpreadConstraint) {
	for i, c := range constraints {
		p := p.index(i)
		if c.MaxSkew <= 0 {
			p.at("maxSkew").invalid(c.MaxSkew, "must be greater than zero")
		}
		if c.TopologyKey == "" {
			p.at("topologyKey").required("can not be empty")
		}
		oneOf(p.at("whenUnsatisfiable"), c.WhenUnsatisfiable, corev1.DoNotSchedule, corev1.ScheduleAnyway)
		for _, later := range constraints[i+1:] {
			if later.TopologyKey == c.TopologyKey && later.WhenUnsatisfiable == c.WhenUnsatisfiable {
				p.at("{topologyKey, whenUnsatisfiable}").duplicate(fmt.Sprintf("{%v, %v}", c.TopologyKey, c.WhenUnsatisfiable))
				break
			}
		}
		if c.MinDomains != nil && *c.MinDomains <= 0 {
			p.at("minDomains").invalid(c.MinDomains, "must be greater than zero")
		}
		if c.MinDomains != nil && c.WhenUnsatisfiable != corev1.DoNotSchedule {
			p.at("minDomains").invalid(c.MinDomains, "can only use minDomains if whenUnsatisfiable=DoNotSchedule, not "+string(c.WhenUnsatisfiable))
		}
		optionalOneOf(p.at("nodeAffinityPolicy"), c.NodeAffinityPolicy, corev1.NodeInclusionPolicyHonor, corev1.NodeInclusionPolicyIgnore)
		optionalOneOf(p.at("nodeTaintsPolicy"), c.NodeTaintsPolicy, corev1.NodeInclusionPolicyHonor, corev1.NodeInclusionPolicyIgnore)
		validateLabelKeys(p.at("matchLabelKeys"), c.MatchLabelKeys, c.LabelSelector)
		refuseRepeatedKeys(p, c.MatchLabelKeys, c.LabelSelector)
		p.at("labelSelector").selector(c.LabelSelector)
	}
}

// resolveLabelKeys turns a new pod's matchLabelKeys and mismatchLabelKeys into requirements on its own labels' values.
func resolveLabelKeys(pod *corev1.Pod) {
	add := func(selector *metav1.LabelSelector, keys []string, op metav1.LabelSelectorOperator) {
		for _, key := range keys {
			if value, set := pod.Labels[key]; set && selector != nil {
				selector.MatchExpressions = append(selector.MatchExpressions, metav1.LabelSelectorRequirement{Key: key, Operator: op, Values: []string{value}})
			}
		}
	}
	resolve := func(term corev1.PodAffinityTerm) {
		add(term.LabelSelector, term.MatchLabelKeys, metav1.LabelSelectorOpIn)
		add(term.LabelSelector, term.MismatchLabelKeys, metav1.LabelSelectorOpNotIn)
	}
	for _, c := range pod.Spec.TopologySpreadConstraints {
		add(c.LabelSelector, c.MatchLabelKeys, metav1.LabelSelectorOpIn)
	}
	if pod.Spec.Affinity == nil {
		return
	}
	for _, a := range []*corev1.PodAffinity{pod.Spec.Affinity.PodAffinity, (*corev1.PodAffinity)(pod.Spec.Affinity.PodAntiAffinity)} {
		if a == nil {
			continue
		}
		for _, term := range a.RequiredDuringSchedulingIgnoredDuringExecution {
			resolve(term)
		}
		for _, term := range a.PreferredDuringSchedulingIgnoredDuringExecution {
			resolve(term.PodAffinityTerm)
		}
	}
}

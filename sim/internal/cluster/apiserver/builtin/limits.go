package builtin

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

var limitRangeKind = define(Kind{
	Resource: "limitranges", Namespaced: true, ShortNames: []string{"limits"},
	CreateOnUpdate: true,
}, rulesOf[*corev1.LimitRange]{
	defaults: func(r *corev1.LimitRange) {
		for i := range r.Spec.Limits {
			limit := &r.Spec.Limits[i]
			if roundUp(limit.Max, limit.Min, limit.Default, limit.DefaultRequest, limit.MaxLimitRequestRatio); limit.Type == corev1.LimitTypeContainer {
				fillQuantities(&limit.Default, limit.Max)
				fillQuantities(&limit.DefaultRequest, limit.Default)
				fillQuantities(&limit.DefaultRequest, limit.Min)
			}
		}
	},
	validate: func(p place, r *corev1.LimitRange) {
		types := seen[corev1.LimitType]{}
		for i := range r.Spec.Limits {
			p, limit := p.at("spec", "limits").index(i), &r.Spec.Limits[i]
			if validateLimit(p, limit); types.again(limit.Type) {
				p.at("type").duplicate(limit.Type)
			}
		}
	},
})

func validateLimit(p place, l *corev1.LimitRangeItem) {
	ofPods := l.Type == corev1.LimitTypePod || l.Type == corev1.LimitTypeContainer
	before := p.count()
	if p.at("type").qualifiedName(string(l.Type)); p.count() == before && !ofPods && l.Type != corev1.LimitTypePersistentVolumeClaim && !strings.Contains(string(l.Type), "/") {
		p.at("type").invalid(l.Type, "must be a standard limit type or fully qualified")
	}
	names, validateName := seen[corev1.ResourceName]{}, validateResourceName
	if ofPods {
		validateName = validateContainerResourceName
	}
	lists := map[string]corev1.ResourceList{"max": l.Max, "min": l.Min, "default": l.Default, "defaultRequest": l.DefaultRequest, "maxLimitRequestRatio": l.MaxLimitRequestRatio}
	for _, field := range sortedKeys(lists) {
		if l.Type == corev1.LimitTypePod && strings.HasPrefix(field, "default") && len(lists[field]) > 0 {
			p.at(field).forbidden("may not be specified when `type` is 'Pod'")
			delete(lists, field)
		}
		for _, name := range sortedKeys(lists[field]) {
			validateName(p.at(field).key(string(name)), name)
			names[name] = true
		}
	}
	_, hasLeast := l.Min[corev1.ResourceStorage]
	if _, hasMost := l.Max[corev1.ResourceStorage]; l.Type == corev1.LimitTypePersistentVolumeClaim && !hasLeast && !hasMost {
		p.at("limits").required("either minimum or maximum storage value is required, but neither was provided")
	}
	for _, name := range sortedKeys(names) {
		// ordered reports a pair that is out of order, at one of the two fields.
		ordered := func(low, high, at, format string) {
			a, hasLow := lists[low][name]
			if b, hasHigh := lists[high][name]; hasLow && hasHigh && a.Cmp(b) > 0 {
				blamed := lists[at][name]
				if at == "default" && low == "min" {
					blamed = a
				} else if at == "default" {
					blamed = b
				}
				p.at(at).key(string(name)).invalid(blamed, fmt.Sprintf(format, a.String(), b.String()))
			}
		}
		ordered("min", "max", "min", "min value %s is greater than max value %s")
		ordered("min", "defaultRequest", "defaultRequest", "min value %s is greater than default request value %s")
		ordered("defaultRequest", "max", "defaultRequest", "default request value %s is greater than max value %s")
		ordered("defaultRequest", "default", "defaultRequest", "default request value %s is greater than default limit value %s")
		ordered("min", "default", "default", "min value %s is greater than default value %s")
		ordered("default", "max", "default", "default value %s is greater than max value %s")
		limit, hasLimit := lists["default"][name]
		if request, asked := lists["defaultRequest"][name]; asked && hasLimit && (!isNative(name) || isHugePages(name)) && limit.Cmp(request) != 0 {
			p.at("defaultRequest").key(string(name)).invalid(request, fmt.Sprintf("default value %s must equal to defaultRequest value %s in %s", &limit, &request, name))
		}
		ratio, bounded := l.MaxLimitRequestRatio[name]
		least, most := l.Min[name], l.Max[name]
		if widest := most.AsApproximateFloat64() / least.AsApproximateFloat64(); bounded && ratio.CmpInt64(1) < 0 {
			p.at("maxLimitRequestRatio").key(string(name)).invalid(ratio, fmt.Sprintf("ratio %s is less than 1", ratio.String()))
		} else if bounded && !most.IsZero() && ratio.AsApproximateFloat64() > widest {
			p.at("maxLimitRequestRatio").key(string(name)).invalid(ratio, fmt.Sprintf("ratio %s is greater than max/min = %f", ratio.String(), widest))
		}
	}
}

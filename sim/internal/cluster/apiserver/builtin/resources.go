package builtin

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"
	resourcehelper "k8s.io/component-helpers/resource"
)

// sortedKeys gives errors a fixed order, where the real server's is random.
func sortedKeys[K ~string, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

func isHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

func isNative(name corev1.ResourceName) bool {
	return !strings.Contains(string(name), "/") || strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
}

func isExtended(name corev1.ResourceName) bool {
	return !isNative(name) && !strings.HasPrefix(string(name), corev1.DefaultResourceRequestsPrefix) &&
		len(validation.IsQualifiedName(corev1.DefaultResourceRequestsPrefix+string(name))) == 0
}

// countedResources are the standard resources that come in whole numbers.
var countedResources = []corev1.ResourceName{
	"pods", "resourcequotas", "services", "replicationcontrollers", "secrets", "configmaps",
	"persistentvolumeclaims", "services.nodeports", "services.loadbalancers",
}

func validateResourceName(p place, name corev1.ResourceName) {
	if problems := validation.IsQualifiedName(string(name)); len(problems) > 0 {
		p.each(name, problems)
		return
	}
	base := corev1.ResourceName(strings.TrimPrefix(strings.TrimPrefix(string(name), "requests."), "limits."))
	standard := isContainerResource(base) || base == corev1.ResourceStorage || slices.Contains(countedResources, name)
	if strings.HasPrefix(string(name), "limits.") && (base == corev1.ResourceStorage || isHugePages(base)) {
		standard = false
	}
	if !strings.Contains(string(name), "/") && !standard {
		p.invalid(name, "must be a standard resource type or fully qualified")
	}
}

func isContainerResource(name corev1.ResourceName) bool {
	return name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage || isHugePages(name)
}

func validateContainerResourceName(p place, name corev1.ResourceName) {
	if name == corev1.ResourceCPU || name == corev1.ResourceMemory {
		return
	}
	validateResourceName(p, name)
	if !strings.Contains(string(name), "/") {
		if !isContainerResource(name) {
			p.invalid(name, "must be a standard resource for containers")
		}
	} else if !isNative(name) && !isExtended(name) {
		p.invalid(name, "doesn't follow extended resource name standard")
	}
}

func validateQuantity(p place, name corev1.ResourceName, q resource.Quantity) {
	if q.Sign() < 0 {
		p.invalid(q.String(), nonNegativeText)
	}
	if q.MilliValue()%1000 != 0 && (slices.Contains(countedResources, name) || isExtended(name)) {
		p.invalid(q, "must be an integer")
	}
}

func validateResources(p place, r corev1.ResourceRequirements, claims []corev1.PodResourceClaim, validateName func(place, corev1.ResourceName)) {
	var hugePages, cpuOrMemory bool
	entry := func(p place, name corev1.ResourceName, q resource.Quantity) {
		p = p.key(string(name))
		validateName(p, name)
		validateQuantity(p, name, q)
		cpuOrMemory = cpuOrMemory || name == corev1.ResourceCPU || name == corev1.ResourceMemory
		if isHugePages(name) {
			hugePages = true
			size, err := resource.ParseQuantity(strings.TrimPrefix(string(name), corev1.ResourceHugePagesPrefix))
			if err != nil || size.Sign() <= 0 || q.Value()%size.Value() != 0 {
				p.invalid(q.String(), fmt.Sprintf("%s is not positive integer multiple of %s", q.String(), name))
			}
		}
	}
	for _, name := range sortedKeys(r.Limits) {
		entry(p.at("limits"), name, r.Limits[name])
	}
	for _, name := range sortedKeys(r.Requests) {
		request := r.Requests[name]
		entry(p.at("requests"), name, request)
		limit, limited := r.Limits[name]
		switch overcommits := isNative(name) && !isHugePages(name); {
		case !limited && !overcommits:
			p.at("limits").required("Limit must be set for non overcommitable resources")
		case limited && !overcommits && request.Cmp(limit) != 0:
			p.at("requests").invalid(request.String(), fmt.Sprintf("must be equal to %s limit of %s", name, limit.String()))
		case limited && request.Cmp(limit) > 0:
			p.at("requests").invalid(request.String(), fmt.Sprintf("must be less than or equal to %s limit of %s", name, limit.String()))
		}
	}
	if hugePages && !cpuOrMemory {
		p.forbidden("HugePages require cpu or memory")
	}
	validateClaimUses(p.at("claims"), r.Claims, claims)
}

func validateClaimUses(p place, uses []corev1.ResourceClaim, claims []corev1.PodResourceClaim) {
	used := seen[corev1.ResourceClaim]{}
	for i, use := range uses {
		p := p.index(i)
		if !p.present(use.Name) {
			continue
		}
		if used.again(use) {
			p.duplicate(strings.TrimSuffix(use.Name+"/"+use.Request, "/"))
		}
		if use.Request != "" {
			p.at("request").dnsLabel(use.Request)
		}
		var names []string
		for _, claim := range claims {
			if claim.Name != "" {
				names = append(names, claim.Name)
			}
		}
		if slices.Contains(names, use.Name) {
			continue
		}
		p.notFound(use.Name)
		detail := " which is empty"
		if len(names) > 0 {
			slices.Sort(names)
			detail = ": " + strings.Join(slices.Compact(names), ", ")
		}
		(*p.errs)[p.count()-1].Detail = "must be one of the names in pod.spec.resourceClaims" + detail
	}
}

// validatePodResources checks the resources of the pod as a whole against those of its containers.
func validatePodResources(spec place, s *corev1.PodSpec) {
	p := spec.at("resources")
	if s.Resources.Claims != nil {
		p.at("claims").forbidden("claims may not be set for Resources at pod-level")
	}
	validateResources(p, *s.Resources, s.ResourceClaims, func(p place, name corev1.ResourceName) {
		before := p.count()
		if validateResourceName(p, name); p.count() == before && !isHugePages(name) {
			oneOf(p, name, corev1.ResourceCPU, corev1.ResourceHugePagesPrefix, corev1.ResourceMemory)
		}
	})
	total := resourcehelper.AggregateContainerRequests(&corev1.Pod{Spec: *s}, resourcehelper.PodResourcesOptions{})
	for _, name := range sortedKeys(total) {
		if request, set := s.Resources.Requests[name]; set && request.Cmp(total[name]) < 0 {
			sum := total[name]
			p.at("requests").key(string(name)).invalid(request.String(), "must be greater than or equal to aggregate container requests of "+sum.String())
		}
	}
	for i, c := range s.Containers {
		for _, name := range sortedKeys(c.Resources.Limits) {
			if podLimit, set := s.Resources.Limits[name]; set && podLimit.Cmp(c.Resources.Limits[name]) < 0 {
				limit := c.Resources.Limits[name]
				p.at("containers").index(i).key(string(name)).at("limits").invalid(limit.String(), "must be less than or equal to pod limits of "+podLimit.String())
			}
		}
	}
}

// qosClass is Guaranteed if requests equal limits for both processor and memory, and BestEffort if there are none.
func qosClass(s *corev1.PodSpec) corev1.PodQOSClass {
	var all []corev1.ResourceRequirements
	if s.Resources != nil {
		all = append(all, *s.Resources)
	} else {
		for c := range containersOf(s) {
			all = append(all, c.Resources)
		}
	}
	some, guaranteed := false, true
	for _, r := range all {
		for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
			request, limit := r.Requests[name], r.Limits[name]
			some = some || request.Sign() > 0 || limit.Sign() > 0
			guaranteed = guaranteed && limit.Sign() > 0 && request.Cmp(limit) == 0
		}
	}
	switch {
	case !some:
		return corev1.PodQOSBestEffort
	case guaranteed:
		return corev1.PodQOSGuaranteed
	}
	return corev1.PodQOSBurstable
}

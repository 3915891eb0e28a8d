package builtin

import (
	"net/netip"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

var ipAddressKind = define(Kind{Resource: "ipaddresses", ShortNames: []string{"ip"}, ValidateName: canonicalAddress}, rulesOf[*networkingv1.IPAddress]{
	validate: validateParent,
	validateUpdate: func(p place, a, old *networkingv1.IPAddress) {
		validateParent(p, a)
		immutable(p.at("spec", "parentRef"), a.Spec.ParentRef, old.Spec.ParentRef)
	},
})

func canonicalAddress(name string, _ bool) (problems []string) {
	for _, err := range validation.IsValidIP(nil, name) {
		problems = append(problems, err.Detail)
	}
	return problems
}

func validateParent(p place, a *networkingv1.IPAddress) {
	p, ref := p.at("spec", "parentRef"), a.Spec.ParentRef
	if ref == nil {
		p.required("")
		return
	}
	if ref.Group != "" {
		p.at("group").subdomain(ref.Group)
	}
	segment := func(name string) []string { return pathSegmentName(name, false) }
	p.at("resource").named(ref.Resource, segment)
	p.at("name").named(ref.Name, segment)
	p.at("namespace").each(ref.Namespace, segment(ref.Namespace))
}

var serviceCIDRKind = define(Kind{Resource: "servicecidrs", Subresources: []string{"status"}}, rulesOf[*networkingv1.ServiceCIDR]{
	validate: validateRanges,
	validateUpdate: func(p place, c, old *networkingv1.ServiceCIDR) {
		ranges, was := c.Spec.CIDRs, old.Spec.CIDRs
		if validateRanges(p, c); len(ranges) < len(was) {
			p.at("spec", "cidrs").invalid(ranges, immutableText)
			return
		}
		for i := range was { // A second family may be added.
			immutable(p.at("spec", "cidrs").index(i), ranges[i], was[i])
		}
	},
})

func validateRanges(p place, c *networkingv1.ServiceCIDR) {
	const pair = "may specify no more than one IP for each IP family, i.e 192.168.0.0/24 and 2001:db8::/64"
	p, ranges := p.at("spec", "cidrs"), c.Spec.CIDRs
	switch {
	case len(ranges) == 0:
		p.required("at least one CIDR required")
	case len(ranges) > 2:
		p.invalid(c.Spec, "may only hold up to 2 values")
		return
	}
	families := seen[bool]{}
	for i, text := range ranges {
		p.add(validation.IsValidCIDR(p.index(i).path, text)...)
		if prefix, err := netip.ParsePrefix(text); err == nil && families.again(prefix.Addr().Is4()) {
			p.invalid(c.Spec, pair)
		}
	}
}

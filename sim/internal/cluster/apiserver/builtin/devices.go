package builtin

import (
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
)

// The kinds of dynamic resource allocation. A selector's expression is not compiled, and a device's attributes and a
// claim's allocation are not checked.

var deviceClassKind = define(Kind{Resource: "deviceclasses", ReturnsDeleted: true, generation: onSpec}, rulesOf[*resourcev1.DeviceClass]{
	validate: func(p place, c *resourcev1.DeviceClass) {
		validateDeviceSelectors(p.at("spec", "selectors"), c.Spec.Selectors)
		for i, config := range c.Spec.Config {
			validateDeviceConfig(p.at("spec", "config").index(i), config.Opaque)
		}
	},
})

var resourceClaimKind = define(Kind{
	Resource: "resourceclaims", Namespaced: true, Subresources: []string{"status"}, ReturnsDeleted: true,
}, rulesOf[*resourcev1.ResourceClaim]{
	defaults: func(c *resourcev1.ResourceClaim) { defaultDevices(&c.Spec.Devices) },
	validate: func(p place, c *resourcev1.ResourceClaim) {
		validateDeviceClaim(p.at("spec", "devices"), &c.Spec.Devices)
	},
	validateUpdate: func(p place, c, old *resourcev1.ResourceClaim) { immutable(p.at("spec"), c.Spec, old.Spec) },
})

var claimTemplateKind = define(Kind{Resource: "resourceclaimtemplates", Namespaced: true, ReturnsDeleted: true}, rulesOf[*resourcev1.ResourceClaimTemplate]{
	defaults: func(t *resourcev1.ResourceClaimTemplate) { defaultDevices(&t.Spec.Spec.Devices) },
	validate: func(p place, t *resourcev1.ResourceClaimTemplate) {
		p.at("spec", "metadata", "labels").labels(t.Spec.Labels)
		p.at("spec", "metadata", "annotations").annotations(t.Spec.Annotations)
		validateDeviceClaim(p.at("spec", "spec", "devices"), &t.Spec.Spec.Devices)
	},
	validateUpdate: func(p place, t, old *resourcev1.ResourceClaimTemplate) { immutable(p.at("spec"), t.Spec, old.Spec) },
})

func defaultDevices(c *resourcev1.DeviceClaim) {
	amount := func(mode *resourcev1.DeviceAllocationMode, n *int64) {
		if fill(mode, resourcev1.DeviceAllocationModeExactCount); *mode == resourcev1.DeviceAllocationModeExactCount {
			fill(n, 1)
		}
	}
	for _, r := range c.Requests {
		if r.Exactly != nil {
			amount(&r.Exactly.AllocationMode, &r.Exactly.Count)
		}
		for i := range r.FirstAvailable {
			amount(&r.FirstAvailable[i].AllocationMode, &r.FirstAvailable[i].Count)
		}
	}
}

func validateDeviceClaim(p place, c *resourcev1.DeviceClaim) {
	names := seen[string]{}
	for i, r := range c.Requests {
		p := p.at("requests").index(i)
		if p.at("name").dnsLabel(r.Name); names.again(r.Name) {
			p.at("name").duplicate(r.Name)
		}
		switch e := r.Exactly; {
		case e == nil && len(r.FirstAvailable) == 0:
			p.required("exactly one of `exactly` or `firstAvailable` is required")
		case e != nil && len(r.FirstAvailable) > 0:
			p.invalid(nil, "exactly one of `exactly` or `firstAvailable` is required, but multiple fields are set")
		case e != nil:
			validateDeviceRequest(p.at("exactly"), e.DeviceClassName, e.Selectors, e.AllocationMode, e.Count)
		}
		for j, option := range r.FirstAvailable {
			p := p.at("firstAvailable").index(j)
			if p.at("name").dnsLabel(option.Name); names.again(r.Name + "/" + option.Name) {
				p.at("name").duplicate(option.Name)
			}
			validateDeviceRequest(p, option.DeviceClassName, option.Selectors, option.AllocationMode, option.Count)
		}
	}
	refer := func(p place, requests []string) {
		for i, name := range requests {
			if !names[name] {
				p.at("requests").index(i).invalid(name, "must be the name of a request in the claim or the name of a request and a subrequest separated by '/'")
			}
		}
	}
	for i, constraint := range c.Constraints {
		if refer(p.at("constraints").index(i), constraint.Requests); constraint.MatchAttribute == nil {
			p.at("constraints").index(i).at("matchAttribute").required("")
		}
	}
	for i, config := range c.Config {
		refer(p.at("config").index(i), config.Requests)
		validateDeviceConfig(p.at("config").index(i), config.Opaque)
	}
}

func validateDeviceRequest(p place, class string, selectors []resourcev1.DeviceSelector, mode resourcev1.DeviceAllocationMode, n int64) {
	p.at("deviceClassName").named(class, validation.IsDNS1123Subdomain)
	validateDeviceSelectors(p.at("selectors"), selectors)
	switch {
	case !oneOf(p.at("allocationMode"), mode, resourcev1.DeviceAllocationModeAll, resourcev1.DeviceAllocationModeExactCount):
	case mode == resourcev1.DeviceAllocationModeAll && n != 0:
		p.at("count").invalid(n, "must not be specified when allocationMode is 'All'")
	case n < 0:
		p.at("count").invalid(n, "must be greater than zero")
	}
}

func validateDeviceSelectors(p place, selectors []resourcev1.DeviceSelector) {
	for i, s := range selectors {
		if s.CEL == nil {
			p.index(i).at("cel").required("")
		}
	}
}

func validateDeviceConfig(p place, opaque *resourcev1.OpaqueDeviceConfiguration) {
	if opaque == nil {
		p.at("opaque").required("")
		return
	}
	if validateDriverName(p.at("opaque", "driver"), opaque.Driver); len(opaque.Parameters.Raw) == 0 {
		p.at("opaque", "parameters").required("")
	}
}

var resourceSliceKind = define(Kind{Resource: "resourceslices", ReturnsDeleted: true, generation: onSpec}, rulesOf[*resourcev1.ResourceSlice]{
	validate: validateResourceSlice,
	validateUpdate: func(p place, s, old *resourcev1.ResourceSlice) {
		validateResourceSlice(p, s)
		immutable(p.at("spec", "pool", "name"), s.Spec.Pool.Name, old.Spec.Pool.Name)
		immutable(p.at("spec", "driver"), s.Spec.Driver, old.Spec.Driver)
		immutable(p.at("spec", "nodeName"), s.Spec.NodeName, old.Spec.NodeName)
	},
	fields: func(s *resourcev1.ResourceSlice) fields.Set {
		return fields.Set{"spec.nodeName": ptr.Deref(s.Spec.NodeName, ""), "spec.driver": s.Spec.Driver}
	},
})

func validateResourceSlice(p place, slice *resourcev1.ResourceSlice) {
	p, s := p.at("spec"), &slice.Spec
	validateDriverName(p.at("driver"), s.Driver)
	p.at("pool", "name").present(s.Pool.Name)
	if s.Pool.ResourceSliceCount <= 0 {
		p.at("pool", "resourceSliceCount").invalid(s.Pool.ResourceSliceCount, "must be greater than zero")
	}
	nonNegative(p.at("pool", "generation"), &s.Pool.Generation)
	places := slices.DeleteFunc([]bool{s.NodeName != nil, s.NodeSelector != nil, s.AllNodes != nil}, func(set bool) bool { return !set })
	const choice = "exactly one of `nodeName`, `nodeSelector`, `allNodes`, `perDeviceNodeSelection` is required"
	if len(places) == 0 {
		p.required(choice)
	} else if len(places) > 1 {
		p.invalid(nil, choice+", but multiple fields are set")
	}
	names := seen[string]{}
	for i, d := range s.Devices {
		if p.at("devices").index(i).at("name").dnsLabel(d.Name); names.again(d.Name) {
			p.at("devices").index(i).at("name").duplicate(d.Name)
		}
	}
}

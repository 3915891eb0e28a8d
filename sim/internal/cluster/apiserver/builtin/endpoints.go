package builtin

import (
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var endpointsKind = define(Kind{
	Resource: "endpoints", Namespaced: true, ShortNames: []string{"ep"},
	CreateOnUpdate: true,
	Deprecation:    "v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice",
	Columns:        []table.Column{table.Name, table.Computed("Endpoints", endpointAddresses), table.Age},
}, rulesOf[*corev1.Endpoints]{
	defaults: func(e *corev1.Endpoints) {
		for _, subset := range e.Subsets {
			for i := range subset.Ports {
				fill(&subset.Ports[i].Protocol, corev1.ProtocolTCP)
			}
		}
	},
	validate: func(p place, e *corev1.Endpoints) {
		for i, subset := range e.Subsets {
			validateSubset(p.at("subsets").index(i), subset)
		}
	},
})

func validateSubset(p place, s corev1.EndpointSubset) {
	if len(s.Addresses)+len(s.NotReadyAddresses) == 0 {
		p.required("must specify `addresses` or `notReadyAddresses`")
	}
	validateSubsetAddresses(p.at("addresses"), s.Addresses)
	validateSubsetAddresses(p.at("notReadyAddresses"), s.NotReadyAddresses)
	for i, port := range s.Ports {
		p := p.at("ports").index(i)
		if port.Name != "" {
			p.at("name").dnsLabel(port.Name)
		} else if len(s.Ports) > 1 {
			p.at("name").required("")
		}
		p.at("port").portNumber(port.Port)
		oneOf(p.at("protocol"), port.Protocol, protocols...)
		if port.AppProtocol != nil {
			p.at("appProtocol").qualifiedName(*port.AppProtocol)
		}
	}
}

func validateSubsetAddresses(p place, addresses []corev1.EndpointAddress) {
	for i, a := range addresses {
		p := p.index(i)
		validateRoutableIP(p.at("ip"), a.IP)
		if netutils.ParseIPSloppy(a.IP) == nil {
			p.at("ip").invalid(a.IP, "must be a valid IP address")
		}
		if a.Hostname != "" {
			p.at("hostname").dnsLabel(a.Hostname)
		}
		if a.NodeName != nil {
			p.at("nodeName").subdomain(*a.NodeName)
		}
	}
}

var endpointSliceKind = define(Kind{
	Resource: "endpointslices", Namespaced: true, generation: onBodyOrLabels,
	Columns: []table.Column{
		table.Name, table.Text("AddressType", "addressType", ""), table.Computed("Ports", slicePorts), table.Computed("Endpoints", sliceAddresses), table.Age,
	},
}, rulesOf[*discoveryv1.EndpointSlice]{
	defaults: func(s *discoveryv1.EndpointSlice) {
		for i := range s.Ports {
			fillPointer(&s.Ports[i].Name, "")
			fillPointer(&s.Ports[i].Protocol, corev1.ProtocolTCP)
		}
	},
	prepareCreate: dropTopology,
	prepareUpdate: func(s, _ *discoveryv1.EndpointSlice) { dropTopology(s) },
	validate: func(p place, s *discoveryv1.EndpointSlice) {
		validateSlice(p, s)
	},
	validateUpdate: func(p place, s, old *discoveryv1.EndpointSlice) {
		validateSlice(p, s)
		immutable(p.at("addressType"), s.AddressType, old.AddressType)
	},
})

func dropTopology(s *discoveryv1.EndpointSlice) {
	for i := range s.Endpoints {
		s.Endpoints[i].DeprecatedTopology = nil
	}
}

func validateSlice(p place, s *discoveryv1.EndpointSlice) {
	const mostEndpoints = 1000
	requiredOneOf(p.at("addressType"), s.AddressType, discoveryv1.AddressTypeFQDN, discoveryv1.AddressTypeIPv4, discoveryv1.AddressTypeIPv6)
	if len(s.Endpoints) > mostEndpoints {
		p.at("endpoints").tooMany(len(s.Endpoints), mostEndpoints)
	}
	for i, e := range s.Endpoints {
		p := p.at("endpoints").index(i)
		validateSliceAddresses(p.at("addresses"), e.Addresses, s.AddressType)
		if e.NodeName != nil {
			p.at("nodeName").subdomain(*e.NodeName)
		}
		if e.Hostname != nil {
			p.at("hostname").dnsLabel(*e.Hostname)
		}
		if e.Hints != nil {
			validateHints(p.at("hints"), e.Hints)
		}
	}
	names := seen[string]{}
	for i, port := range s.Ports {
		p := p.at("ports").index(i)
		if *port.Name != "" {
			p.at("name").dnsLabel(*port.Name)
		}
		if names.again(*port.Name) {
			p.at("name").duplicate(*port.Name)
		}
		optionalOneOf(p.at("protocol"), port.Protocol, protocols...)
		if port.AppProtocol != nil {
			p.at("appProtocol").qualifiedName(*port.AppProtocol)
		}
	}
}

func validateHints(p place, hints *discoveryv1.EndpointHints) {
	zones, nodes := seen[string]{}, seen[string]{}
	for i, zone := range hints.ForZones {
		p := p.at("forZones").index(i).at("name")
		if zones.again(zone.Name) {
			p.duplicate(zone.Name)
		}
		p.each(zone.Name, validation.IsValidLabelValue(zone.Name))
	}
	for i, node := range hints.ForNodes {
		p := p.at("forNodes").index(i).at("name")
		if nodes.again(node.Name) {
			p.duplicate(node.Name)
		}
		p.subdomain(node.Name)
	}
}

func validateSliceAddresses(p place, addresses []string, family discoveryv1.AddressType) {
	if len(addresses) == 0 {
		p.required("must contain at least 1 address")
	}
	for i, address := range addresses {
		switch family {
		case discoveryv1.AddressTypeFQDN:
			p.add(validation.IsFullyQualifiedDomainName(p.index(i).path, address)...)
		case discoveryv1.AddressTypeIPv4, discoveryv1.AddressTypeIPv6:
			validateRoutableIP(p.index(i), address)
			if ip := netutils.ParseIPSloppy(address); ip != nil && netutils.IsIPv4(ip) != (family == discoveryv1.AddressTypeIPv4) {
				p.invalid(address, "must be an "+string(family)+" address")
			}
		}
	}
}

package builtin

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	netutils "k8s.io/utils/net"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

// The addresses, IP families and node ports of a Service are allocated by the server, before validation.
var serviceKind = define(Kind{
	Resource: "services", Namespaced: true, ShortNames: []string{"svc"},
	Categories: []string{"all"}, Subresources: []string{"proxy", "status"}, CreateOnUpdate: true,
	ReturnsDeleted: true, ValidateName: apivalidation.NameIsDNS1035Label,
	Columns: []table.Column{
		table.Name, table.Text("Type", "spec.type", ""), table.Text("Cluster-IP", "spec.clusterIP", table.None), table.Computed("External-IP", externalAddress),
		table.Computed("Port(s)", servicePorts), table.Age, table.Wide(table.Selector("Selector", "spec.selector")),
	},
}, rulesOf[*corev1.Service]{
	defaults:      defaultService,
	prepareUpdate: dropFieldsOfOldType,
	validate: func(p place, s *corev1.Service) {
		validateService(p.at("spec"), &s.Spec)
	},
	validateUpdate: func(p place, s, old *corev1.Service) {
		validateServiceChange(p.at("spec"), &s.Spec, &old.Spec)
		validateService(p.at("spec"), &s.Spec)
	},
	validateStatus: func(p place, s, _ *corev1.Service) {
		validateServiceStatus(p.at("status", "loadBalancer", "ingress"), s)
	},
	warnings: serviceWarnings,
	fields: func(s *corev1.Service) fields.Set {
		return fields.Set{"spec.clusterIP": s.Spec.ClusterIP, "spec.type": string(s.Spec.Type)}
	},
})

func isBalanced(s *corev1.ServiceSpec) bool { return s.Type == corev1.ServiceTypeLoadBalancer }
func isAlias(s *corev1.ServiceSpec) bool    { return s.Type == corev1.ServiceTypeExternalName }
func isHeadless(s *corev1.ServiceSpec) bool { return s.ClusterIP == corev1.ClusterIPNone }

func hasNodePorts(s *corev1.ServiceSpec) bool {
	return isBalanced(s) || s.Type == corev1.ServiceTypeNodePort
}

func isExternal(s *corev1.ServiceSpec) bool {
	return hasNodePorts(s) || s.Type == corev1.ServiceTypeClusterIP && len(s.ExternalIPs) > 0
}

func hasHealthCheck(s *corev1.ServiceSpec) bool {
	return isBalanced(s) && s.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}

func defaultService(service *corev1.Service) {
	s := &service.Spec
	fill(&s.Type, corev1.ServiceTypeClusterIP)
	fill(&s.SessionAffinity, corev1.ServiceAffinityNone)
	switch s.SessionAffinity {
	case corev1.ServiceAffinityNone:
		s.SessionAffinityConfig = nil
	case corev1.ServiceAffinityClientIP:
		fillPointer(&s.SessionAffinityConfig, corev1.SessionAffinityConfig{})
		fillPointer(&s.SessionAffinityConfig.ClientIP, corev1.ClientIPConfig{})
		fillPointer(&s.SessionAffinityConfig.ClientIP.TimeoutSeconds, corev1.DefaultClientIPServiceAffinitySeconds)
	}
	for i := range s.Ports {
		port := &s.Ports[i]
		fill(&port.Protocol, corev1.ProtocolTCP)
		if port.TargetPort == intstr.FromInt32(0) || port.TargetPort == intstr.FromString("") {
			port.TargetPort = intstr.FromInt32(port.Port)
		}
	}
	if isExternal(s) {
		fill(&s.ExternalTrafficPolicy, corev1.ServiceExternalTrafficPolicyCluster)
	}
	if !isAlias(s) {
		fillPointer(&s.InternalTrafficPolicy, corev1.ServiceInternalTrafficPolicyCluster)
	}
	if isBalanced(s) {
		fillPointer(&s.AllocateLoadBalancerNodePorts, true)
		for i := range service.Status.LoadBalancer.Ingress {
			if ingress := &service.Status.LoadBalancer.Ingress[i]; ingress.IP != "" {
				fillPointer(&ingress.IPMode, corev1.LoadBalancerIPModeVIP)
			}
		}
	}
}

// dropFieldsOfOldType clears what only the old type of Service needed, unless the client changed it too.
func dropFieldsOfOldType(service, oldService *corev1.Service) {
	s, old := &service.Spec, &oldService.Spec
	if isAlias(s) && !isAlias(old) {
		if s.ClusterIP == old.ClusterIP && slices.Equal(s.ClusterIPs, old.ClusterIPs) {
			s.ClusterIP, s.ClusterIPs = "", nil
		}
		dropUnchanged(&s.IPFamilies, old.IPFamilies)
		dropUnchanged(&s.IPFamilyPolicy, old.IPFamilyPolicy)
	}
	if isAlias(s) {
		s.InternalTrafficPolicy = nil
	}
	isNew := func(port corev1.ServicePort) bool {
		return port.NodePort != 0 && !slices.ContainsFunc(old.Ports, func(was corev1.ServicePort) bool { return was.NodePort == port.NodePort })
	}
	if hasNodePorts(old) && !hasNodePorts(s) && !slices.ContainsFunc(s.Ports, isNew) {
		for i := range s.Ports {
			s.Ports[i].NodePort = 0
		}
	}
	if hasHealthCheck(old) && !hasHealthCheck(s) {
		dropUnchanged(&s.HealthCheckNodePort, old.HealthCheckNodePort)
	}
	if isBalanced(old) && !isBalanced(s) {
		dropUnchanged(&s.AllocateLoadBalancerNodePorts, old.AllocateLoadBalancerNodePorts)
		dropUnchanged(&s.LoadBalancerClass, old.LoadBalancerClass)
	}
	if isExternal(old) && !isExternal(s) {
		dropUnchanged(&s.ExternalTrafficPolicy, old.ExternalTrafficPolicy)
	}
	if !isBalanced(s) {
		service.Status.LoadBalancer = corev1.LoadBalancerStatus{}
	}
}

func dropUnchanged[T any](field *T, old T) {
	if same(*field, old) {
		var zero T
		*field = zero
	}
}

func validateService(p place, s *corev1.ServiceSpec) {
	if len(s.Ports) == 0 && !isHeadless(s) && !isAlias(s) {
		p.at("ports").required("")
	}
	if hasNodePorts(s) && isHeadless(s) {
		p.at("clusterIPs").index(0).invalid(s.ClusterIP, fmt.Sprintf("may not be set to 'None' for %s services", s.Type))
	}
	if isAlias(s) {
		validateAlias(p, s)
	} else {
		validateClusterIPs(p, s)
	}
	validateServicePorts(p.at("ports"), s)
	p.at("selector").labels(s.Selector)
	oneOf(p.at("sessionAffinity"), s.SessionAffinity, corev1.ServiceAffinityClientIP, corev1.ServiceAffinityNone)
	if s.SessionAffinity == corev1.ServiceAffinityClientIP {
		if seconds := *s.SessionAffinityConfig.ClientIP.TimeoutSeconds; seconds <= 0 || seconds > 86400 {
			p.at("sessionAffinityConfig", "clientIP", "timeoutSeconds").invalid(seconds, "must be greater than 0 and less than 86400")
		}
	}
	for i, ip := range s.ExternalIPs {
		validateRoutableIP(p.at("externalIPs").index(i), ip)
	}
	oneOf(p.at("type"), s.Type, corev1.ServiceTypeClusterIP, corev1.ServiceTypeExternalName, corev1.ServiceTypeLoadBalancer, corev1.ServiceTypeNodePort)
	validateBalancerFields(p, s)
	validateTrafficPolicies(p, s)
}

func validateAlias(p place, s *corev1.ServiceSpec) {
	const refused = "may not be set for ExternalName services"
	if len(s.ClusterIPs) > 0 {
		p.at("clusterIPs").forbidden(refused)
	}
	if len(s.IPFamilies) > 0 {
		p.at("ipFamilies").forbidden(refused)
	}
	if s.IPFamilyPolicy != nil {
		p.at("ipFamilyPolicy").forbidden(refused)
	}
	if name := strings.TrimSuffix(s.ExternalName, "."); p.at("externalName").present(name) {
		p.at("externalName").subdomain(name)
	}
}

// ValidateClusterIPs checks the fields that must make sense before a Service's addresses are allocated.
func ValidateClusterIPs(s *corev1.Service) field.ErrorList {
	return collect(func(p place) { validateClusterIPs(p.at("spec"), &s.Spec) })
}

func validateClusterIPs(p place, s *corev1.ServiceSpec) {
	switch {
	case s.ClusterIP == "" && len(s.ClusterIPs) > 0:
		p.at("clusterIPs").invalid(s.ClusterIPs, "must be empty when `clusterIP` is not specified")
	case len(s.ClusterIPs) > 0 && s.ClusterIPs[0] != s.ClusterIP:
		p.at("clusterIPs").invalid(s.ClusterIPs, "first value must match `clusterIP`")
	}
	families := seen[corev1.IPFamily]{}
	for i, family := range s.IPFamilies {
		oneOf(p.at("ipFamilies").index(i), family, corev1.IPv4Protocol, corev1.IPv6Protocol)
		if families.again(family) {
			p.at("ipFamilies").index(i).duplicate(family)
		}
	}
	optionalOneOf(p.at("ipFamilyPolicy"), s.IPFamilyPolicy, corev1.IPFamilyPolicyPreferDualStack, corev1.IPFamilyPolicyRequireDualStack, corev1.IPFamilyPolicySingleStack)
	for i, ip := range s.ClusterIPs {
		if ip != corev1.ClusterIPNone {
			p.at("clusterIPs").index(i).ip(ip)
		} else if i == 0 && len(s.ClusterIPs) > 1 {
			p.at("clusterIPs").invalid(s.ClusterIPs, "'None' must be the first and only value")
		}
	}
	if dual, err := netutils.IsDualStackIPStrings(s.ClusterIPs); len(s.ClusterIPs) > 1 && err == nil && !dual {
		p.at("clusterIPs").invalid(s.ClusterIPs, "may specify no more than one IP for each IP family")
	}
}

func validateServicePorts(p place, s *corev1.ServiceSpec) {
	names, ports, nodePorts := seen[string]{}, seen[corev1.ServicePort]{}, seen[corev1.ServicePort]{}
	for i, port := range s.Ports {
		p := p.index(i)
		if port.Name != "" {
			p.at("name").dnsLabel(port.Name)
			if names.again(port.Name) {
				p.at("name").duplicate(port.Name)
			}
		} else if len(s.Ports) > 1 {
			p.at("name").required("")
		}
		p.at("port").portNumber(port.Port)
		oneOf(p.at("protocol"), port.Protocol, protocols...)
		p.at("targetPort").portNumberOrName(port.TargetPort)
		if port.AppProtocol != nil {
			p.at("appProtocol").qualifiedName(*port.AppProtocol)
		}
		if port.NodePort != 0 && s.Type == corev1.ServiceTypeClusterIP {
			p.at("nodePort").forbidden("may not be used when `type` is 'ClusterIP'")
		}
		if port.NodePort != 0 && nodePorts.again(corev1.ServicePort{Protocol: port.Protocol, NodePort: port.NodePort}) {
			p.at("nodePort").duplicate(port.NodePort)
		}
		if key := (corev1.ServicePort{Protocol: port.Protocol, Port: port.Port}); ports.again(key) {
			p.duplicate(key)
		}
	}
}

func validateRoutableIP(p place, text string) {
	switch ip := netutils.ParseIPSloppy(text); {
	case ip == nil:
		p.ip(text)
	case ip.IsUnspecified():
		p.invalid(text, fmt.Sprintf("may not be unspecified (%v)", text))
	case ip.IsLoopback():
		p.invalid(text, "may not be in the loopback range (127.0.0.0/8, ::1/128)")
	case ip.IsLinkLocalUnicast():
		p.invalid(text, "may not be in the link-local range (169.254.0.0/16, fe80::/10)")
	case ip.IsLinkLocalMulticast():
		p.invalid(text, "may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)")
	}
}

func validateBalancerFields(p place, s *corev1.ServiceSpec) {
	const onlyBalancers = "may only be used when `type` is 'LoadBalancer'"
	if len(s.LoadBalancerSourceRanges) > 0 && !isBalanced(s) {
		p.at("LoadBalancerSourceRanges").forbidden(onlyBalancers)
	}
	for i, cidr := range s.LoadBalancerSourceRanges {
		p.at("LoadBalancerSourceRanges").index(i).cidr(strings.TrimSpace(cidr))
	}
	if s.AllocateLoadBalancerNodePorts != nil && !isBalanced(s) {
		p.at("allocateLoadBalancerNodePorts").forbidden(onlyBalancers)
	}
	if class := s.LoadBalancerClass; class != nil && isBalanced(s) {
		p.at("loadBalancerClass").qualifiedName(*class)
	} else if class != nil {
		p.at("loadBalancerClass").forbidden(onlyBalancers)
	}
}

func validateTrafficPolicies(p place, s *corev1.ServiceSpec) {
	if isExternal(s) {
		oneOf(p.at("externalTrafficPolicy"), s.ExternalTrafficPolicy, "Cluster", "Local")
	} else if s.ExternalTrafficPolicy != "" {
		p.at("externalTrafficPolicy").invalid(s.ExternalTrafficPolicy, "may only be set for externally-accessible services")
	}
	if s.HealthCheckNodePort != 0 && hasHealthCheck(s) {
		p.at("healthCheckNodePort").portNumber(s.HealthCheckNodePort)
	} else if s.HealthCheckNodePort != 0 {
		p.at("healthCheckNodePort").invalid(s.HealthCheckNodePort, "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'")
	}
	optionalOneOf(p.at("internalTrafficPolicy"), s.InternalTrafficPolicy, "Cluster", "Local")
	optionalOneOf(p.at("trafficDistribution"), s.TrafficDistribution, "PreferClose", "PreferSameZone", "PreferSameNode")
}

func validateServiceChange(p place, s, old *corev1.ServiceSpec) {
	const fixed = "may not change once set"
	if !isAlias(s) && !isAlias(old) {
		if len(s.ClusterIPs) > 0 && len(old.ClusterIPs) > 0 && s.ClusterIPs[0] != old.ClusterIPs[0] {
			p.at("clusterIPs").index(0).invalid(s.ClusterIPs, fixed)
		}
		if len(s.IPFamilies) > 0 && len(old.IPFamilies) > 0 && s.IPFamilies[0] != old.IPFamilies[0] && !isHeadless(s) && !isHeadless(old) {
			p.at("ipFamilies").index(0).invalid(s.IPFamilies, fixed)
		}
	}
	if isBalanced(s) && isBalanced(old) && !ptr.Equal(s.LoadBalancerClass, old.LoadBalancerClass) {
		p.at("loadBalancerClass").invalid(s.LoadBalancerClass, fixed)
	}
	if hasHealthCheck(s) && hasHealthCheck(old) && s.HealthCheckNodePort != old.HealthCheckNodePort {
		p.at("healthCheckNodePort").forbidden(immutableText)
	}
}

func validateServiceStatus(p place, s *corev1.Service) {
	if len(s.Status.LoadBalancer.Ingress) > 0 && !isBalanced(&s.Spec) {
		p.forbidden("may only be used when `spec.type` is 'LoadBalancer'")
		return
	}
	for i, ingress := range s.Status.LoadBalancer.Ingress {
		validateBalancerAddress(p.index(i), ingress.IP, ingress.Hostname)
		if ingress.IPMode == nil && ingress.IP != "" {
			p.index(i).at("ipMode").required("must be specified when `ip` is set")
		} else if ingress.IPMode != nil && ingress.IP == "" {
			p.index(i).at("ipMode").forbidden("may not be specified when `ip` is not set")
		} else {
			optionalOneOf(p.index(i).at("ipMode"), ingress.IPMode, corev1.LoadBalancerIPModeProxy, corev1.LoadBalancerIPModeVIP)
		}
	}
}

func validateBalancerAddress(p place, ip, hostname string) {
	if ip != "" {
		p.at("ip").ip(ip)
	}
	if hostname != "" {
		p.at("hostname").subdomain(hostname)
		if netutils.ParseIPSloppy(hostname) != nil {
			p.at("hostname").invalid(hostname, "must be a DNS name, not an IP address")
		}
	}
}

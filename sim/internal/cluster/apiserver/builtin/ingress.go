package builtin

import (
	"fmt"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

const ingressClassAnnotation = "kubernetes.io/ingress.class"

var ingressKind = define(Kind{
	Resource: "ingresses", Namespaced: true, ShortNames: []string{"ing"},
	Subresources: []string{"status"}, generation: onSpec,
	Columns: []table.Column{
		table.Name, table.Text("Class", "spec.ingressClassName", table.None), table.Each("Hosts", "spec.rules", "*", "host"),
		table.Each("Address", "status.loadBalancer.ingress", "", "ip", "hostname"), table.Computed("Ports", ingressPorts), table.Age,
	},
}, rulesOf[*networkingv1.Ingress]{
	validate: func(p place, i *networkingv1.Ingress) {
		validateIngress(p.at("spec"), &i.Spec)
		if class, set := i.Annotations[ingressClassAnnotation]; set && i.Spec.IngressClassName != nil && class != *i.Spec.IngressClassName {
			p.at("annotations", ingressClassAnnotation).invalid(class, "must match `ingressClassName` when both are specified")
		}
	},
	validateUpdate: func(p place, i, _ *networkingv1.Ingress) {
		validateIngress(p.at("spec"), &i.Spec)
	},
	warnings: func(i *networkingv1.Ingress) []string {
		if _, annotated := i.Annotations[ingressClassAnnotation]; !annotated || i.Spec.IngressClassName != nil || i.Generation > 1 {
			return nil
		}
		return []string{`annotation "` + ingressClassAnnotation + `" is deprecated, please use 'spec.ingressClassName' instead`}
	},
	validateStatus: func(p place, i, _ *networkingv1.Ingress) {
		for n, ingress := range i.Status.LoadBalancer.Ingress {
			validateBalancerAddress(p.at("status", "loadBalancer", "ingress").index(n), ingress.IP, ingress.Hostname)
		}
	},
})

func validateIngress(p place, s *networkingv1.IngressSpec) {
	if len(s.Rules) == 0 && s.DefaultBackend == nil {
		p.invalid(s.Rules, "either `defaultBackend` or `rules` must be specified")
	}
	if s.DefaultBackend != nil {
		validateBackend(p.at("defaultBackend"), s.DefaultBackend)
	}
	for i, rule := range s.Rules {
		p := p.at("rules").index(i)
		if rule.Host != "" {
			if netutils.ParseIPSloppy(rule.Host) != nil {
				p.at("host").invalid(rule.Host, "must be a DNS name, not an IP address")
			}
			validateHost(p.at("host"), rule.Host)
		}
		if rule.HTTP == nil {
			continue
		}
		if len(rule.HTTP.Paths) == 0 {
			p.at("http", "paths").required("")
		}
		for j := range rule.HTTP.Paths {
			validateIngressPath(p.at("http", "paths").index(j), &rule.HTTP.Paths[j])
		}
	}
	for i, tls := range s.TLS {
		for j, host := range tls.Hosts {
			validateHost(p.at("tls").index(i).at("hosts").index(j), host)
		}
		if tls.SecretName != "" {
			p.at("tls").index(i).at("secretName").subdomain(tls.SecretName)
		}
	}
	if s.IngressClassName != nil {
		p.at("ingressClassName").subdomain(*s.IngressClassName)
	}
}

func validateHost(p place, host string) {
	if strings.Contains(host, "*") {
		p.each(host, validation.IsWildcardDNS1123Subdomain(host))
	} else {
		p.subdomain(host)
	}
}

func validateIngressPath(p place, route *networkingv1.HTTPIngressPath) {
	if route.PathType == nil {
		p.at("pathType").required("pathType must be specified")
		return
	}
	path, loose := route.Path, *route.PathType == networkingv1.PathTypeImplementationSpecific
	known := oneOf(p.at("pathType"), *route.PathType, "Exact", "ImplementationSpecific", "Prefix")
	if known && !strings.HasPrefix(path, "/") && (!loose || path != "") {
		p.at("path").invalid(path, "must be an absolute path")
	}
	if known && !loose {
		for _, part := range []string{"//", "/./", "/../", "%2f", "%2F"} {
			if strings.Contains(path, part) {
				p.at("path").invalid(path, fmt.Sprintf("must not contain '%s'", part))
			}
		}
		for _, end := range []string{"/..", "/."} {
			if strings.HasSuffix(path, end) {
				p.at("path").invalid(path, fmt.Sprintf("cannot end with '%s'", end))
			}
		}
	}
	validateBackend(p.at("backend"), &route.Backend)
}

func validateBackend(p place, b *networkingv1.IngressBackend) {
	switch {
	case b.Resource != nil && b.Service != nil:
		p.invalid("", "cannot set both resource and service backends")
	case b.Resource != nil:
		if b.Resource.APIGroup != nil {
			p.at("resource", "apiGroup").subdomain(*b.Resource.APIGroup)
		}
		validateSegment(p.at("resource", "kind"), b.Resource.Kind)
		validateSegment(p.at("resource", "name"), b.Resource.Name)
	case b.Service != nil:
		if name := b.Service.Name; p.at("service", "name").present(name) {
			p.at("service", "name").each(name, validation.IsDNS1035Label(name))
		}
		switch port := b.Service.Port; {
		case port.Name != "" && port.Number != 0:
			p.invalid("", "cannot set both port name & port number")
		case port.Name != "":
			p.at("service", "port", "name").each(port.Name, validation.IsValidPortName(port.Name))
		case port.Number != 0:
			p.at("service", "port", "number").portNumber(port.Number)
		default:
			p.required("port name or number is required")
		}
	default:
		p.invalid("", "resource or service backend is required")
	}
}

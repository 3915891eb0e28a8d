package builtin

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	netutils "k8s.io/utils/net"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var networkPolicyKind = define(Kind{
	Resource: "networkpolicies", Namespaced: true, ShortNames: []string{"netpol"},
	generation: onSpecAsSent,
	Columns:    []table.Column{table.Name, table.Selector("Pod-Selector", "spec.podSelector"), table.Age},
}, rulesOf[*networkingv1.NetworkPolicy]{
	defaults: func(n *networkingv1.NetworkPolicy) {
		s := &n.Spec
		if len(s.PolicyTypes) == 0 {
			s.PolicyTypes = []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}
			if len(s.Egress) > 0 {
				s.PolicyTypes = append(s.PolicyTypes, networkingv1.PolicyTypeEgress)
			}
		}
		for _, rule := range s.Ingress {
			defaultPolicyPorts(rule.Ports)
		}
		for _, rule := range s.Egress {
			defaultPolicyPorts(rule.Ports)
		}
	},
	validate: func(p place, n *networkingv1.NetworkPolicy) {
		validateNetworkPolicy(p.at("spec"), &n.Spec)
	},
})

func defaultPolicyPorts(ports []networkingv1.NetworkPolicyPort) {
	for i := range ports {
		fillPointer(&ports[i].Protocol, corev1.ProtocolTCP)
	}
}

func validateNetworkPolicy(p place, s *networkingv1.NetworkPolicySpec) {
	p.at("podSelector").selector(&s.PodSelector)
	for i, rule := range s.Ingress {
		validatePolicyPorts(p.at("ingress").index(i).at("ports"), rule.Ports)
		validatePeers(p.at("ingress").index(i).at("from"), rule.From)
	}
	for i, rule := range s.Egress {
		validatePolicyPorts(p.at("egress").index(i).at("ports"), rule.Ports)
		validatePeers(p.at("egress").index(i).at("to"), rule.To)
	}
	if len(s.PolicyTypes) > 2 {
		p.at("policyTypes").invalid(s.PolicyTypes, "may not specify more than two policyTypes")
		return
	}
	for i, direction := range s.PolicyTypes {
		oneOf(p.at("policyTypes").index(i), direction, networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress)
	}
}

func validatePolicyPorts(p place, ports []networkingv1.NetworkPolicyPort) {
	for i, port := range ports {
		p := p.index(i)
		optionalOneOf(p.at("protocol"), port.Protocol, corev1.ProtocolTCP, corev1.ProtocolUDP, corev1.ProtocolSCTP)
		if port.Port != nil {
			p.at("port").portNumberOrName(*port.Port)
		}
		switch end := port.EndPort; {
		case end == nil:
		case port.Port == nil:
			p.at("endPort").invalid(*end, "may not be specified when `port` is not specified")
		case port.Port.Type == intstr.String:
			p.at("endPort").invalid(*end, "may not be specified when `port` is non-numeric")
		default:
			if *end < port.Port.IntVal {
				p.at("endPort").invalid(port.Port.IntVal, "must be greater than or equal to `port`")
			}
			p.at("endPort").portNumber(*end)
		}
	}
}

func validatePeers(p place, peers []networkingv1.NetworkPolicyPeer) {
	for i, peer := range peers {
		p := p.index(i)
		p.at("podSelector").selector(peer.PodSelector)
		p.at("namespaceSelector").selector(peer.NamespaceSelector)
		selects := peer.PodSelector != nil || peer.NamespaceSelector != nil
		if peer.IPBlock != nil {
			validateIPBlock(p.at("ipBlock"), peer.IPBlock)
			if selects {
				p.forbidden("may not specify both ipBlock and another peer")
			}
		} else if !selects {
			p.required("must specify a peer")
		}
	}
}

func validateIPBlock(p place, block *networkingv1.IPBlock) {
	if !p.at("cidr").present(block.CIDR) {
		return
	}
	p.at("cidr").cidr(block.CIDR)
	_, network, err := netutils.ParseCIDRSloppy(block.CIDR)
	if err != nil {
		return
	}
	bits, _ := network.Mask.Size()
	for i, text := range block.Except {
		p := p.at("except").index(i)
		p.cidr(text)
		if _, hole, err := netutils.ParseCIDRSloppy(text); err == nil {
			if holeBits, _ := hole.Mask.Size(); holeBits <= bits || !network.Contains(hole.IP) {
				p.invalid(text, "must be a strict subset of `cidr`")
			}
		}
	}
}

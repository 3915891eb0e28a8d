package kube

import (
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
)

var mirroringRole = role{name: "endpointslice-mirroring", manager: controllerManager, watch: watchMirroring, sync: mirrorEndpoints}

func watchMirroring(w waker, ch change) {
	name := ch.Name
	if ref := ch.controller(); endpointSlices.is(ch.key) && endpoints.refersTo(ref) {
		name = ref.Name
	} else if !services.is(ch.key) && !endpoints.is(ch.key) {
		return
	}
	// The actor's own Endpoints change with every pod, and have no mirror.
	if key := endpoints.key(ch.Namespace, name); w.objects[key] != nil && (ch.author == nil || !endpoints.is(ch.key)) {
		w.wake(key)
	}
}

// mirrorEndpoints copies the Endpoints of a Service with no selector into EndpointSlices.
func mirrorEndpoints(p *reconcile, key Key) error {
	source, svc := endpoints.get(p.Cluster, key.Namespace, key.Name), services.get(p.Cluster, key.Namespace, key.Name)
	if source == nil || source.DeletionTimestamp != nil {
		return nil
	}
	var wanted []sliceContent
	if svc != nil && svc.Spec.Selector == nil && source.Labels[discoveryv1.LabelSkipMirror] != "true" {
		for _, subset := range source.Subsets {
			var content sliceContent
			for _, port := range subset.Ports {
				content.ports = append(content.ports, discoveryv1.EndpointPort{Name: &port.Name, Port: &port.Port, Protocol: &port.Protocol, AppProtocol: port.AppProtocol})
			}
			content.endpoints = append(mirrorAddresses(subset.Addresses, true), mirrorAddresses(subset.NotReadyAddresses, false)...)
			if len(content.endpoints) > 0 {
				wanted = append(wanted, content)
			}
		}
	}
	const manager = "endpointslicemirroring-controller.k8s.io"
	set := withEntry(source.Labels, discoveryv1.LabelManagedBy, manager)
	set[discoveryv1.LabelServiceName] = source.Name
	own := filter(endpointSlices.controlledBy(p.Cluster, source), func(s *discoveryv1.EndpointSlice) bool {
		return s.Labels[discoveryv1.LabelManagedBy] == manager && s.DeletionTimestamp == nil && s.AddressType == discoveryv1.AddressTypeIPv4
	})
	return p.writeSlices(source.Namespace, endpoints.ref(source), set, wanted, own)
}

func mirrorAddresses(addresses []corev1.EndpointAddress, ready bool) (mirrored []discoveryv1.Endpoint) {
	for _, address := range addresses {
		if ip, err := netip.ParseAddr(address.IP); err != nil || !ip.Is4() {
			continue
		}
		endpoint := discoveryv1.Endpoint{
			Addresses: []string{address.IP}, Conditions: discoveryv1.EndpointConditions{Ready: &ready},
			TargetRef: address.TargetRef, NodeName: address.NodeName,
		}
		if address.Hostname != "" {
			endpoint.Hostname = &address.Hostname
		}
		mirrored = append(mirrored, endpoint)
	}
	return mirrored
}

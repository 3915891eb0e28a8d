package kube

import (
	"net/netip"

	corev1 "k8s.io/api/core/v1"
)

var loadBalancerRole = role{name: "load-balancer", manager: "cloud-controller-manager", watch: watchLoadBalancers, sync: syncLoadBalancer}

// lacksLoadBalancer leaves a Service with a class to the controller of that class.
func lacksLoadBalancer(svc *corev1.Service) bool {
	return svc != nil && svc.Spec.Type == corev1.ServiceTypeLoadBalancer && svc.Spec.LoadBalancerClass == nil &&
		svc.DeletionTimestamp == nil && len(svc.Status.LoadBalancer.Ingress) == 0
}

func watchLoadBalancers(w waker, ch change) {
	if lacksLoadBalancer(services.of(ch.new)) {
		w.wake(ch.key)
	}
}

func syncLoadBalancer(p *reconcile, key Key) error {
	svc := services.get(p.Cluster, key.Namespace, key.Name)
	if !lacksLoadBalancer(svc) {
		return nil
	}
	address := p.freeAddress(loadBalancerRange, key)
	if asked, err := netip.ParseAddr(svc.Spec.LoadBalancerIP); err == nil {
		address = asked.String()
	}
	_, err := services.edit(p, "status", svc, func(svc *corev1.Service) {
		svc.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{IP: address, IPMode: new(corev1.LoadBalancerIPModeVIP)}}
	})
	return err
}

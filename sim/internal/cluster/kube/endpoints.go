//nolint:staticcheck // Endpoints are deprecated, but real clusters still keep them and operators still read them.
package kube

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var endpointsRole = role{name: "endpoints", manager: controllerManager, watch: watchEndpoints, sync: syncEndpoints}

func watchEndpoints(w waker, ch change) {
	watchBackends(w, ch)
	if key := services.key(ch.Namespace, ch.Name); endpoints.is(ch.key) && ch.new == nil && w.objects[key] != nil {
		w.wake(key)
	}
}

func syncEndpoints(p *reconcile, key Key) error {
	svc, stored := services.get(p.Cluster, key.Namespace, key.Name), endpoints.get(p.Cluster, key.Namespace, key.Name)
	if svc == nil && stored != nil && stored.DeletionTimestamp == nil {
		return endpoints.delete(p, stored)
	}
	if svc == nil || !selectsPods(svc) {
		return nil
	}
	fill := func(e *corev1.Endpoints) {
		e.Labels, e.Subsets = backendLabels(svc, "endpoints.kubernetes.io/managed-by", "endpoint-controller"), p.subsets(svc)
	}
	if stored != nil {
		_, err := endpoints.edit(p, "", stored, fill)
		return err
	}
	if p.terminating(svc.Namespace) {
		return nil
	}
	created := &corev1.Endpoints{ObjectMeta: metav1.ObjectMeta{Namespace: svc.Namespace, Name: svc.Name}}
	fill(created)
	_, err := endpoints.create(p, created)
	return err
}

func (c *Cluster) subsets(svc *corev1.Service) (subsets []corev1.EndpointSubset) {
	for _, group := range c.backends(svc) {
		var subset corev1.EndpointSubset
		for _, port := range group.ports {
			subset.Ports = append(subset.Ports, corev1.EndpointPort{Name: *port.Name, Port: *port.Port, Protocol: *port.Protocol, AppProtocol: port.AppProtocol})
		}
		for _, pod := range group.pods {
			address := corev1.EndpointAddress{IP: pod.Status.PodIP, Hostname: hostnameIn(svc, pod), NodeName: new(pod.Spec.NodeName), TargetRef: podRef(pod)}
			switch {
			case svc.Spec.PublishNotReadyAddresses || pod.DeletionTimestamp == nil && podReady(pod):
				subset.Addresses = append(subset.Addresses, address)
			case pod.DeletionTimestamp == nil:
				subset.NotReadyAddresses = append(subset.NotReadyAddresses, address)
			}
		}
		if len(subset.Addresses)+len(subset.NotReadyAddresses) > 0 && (len(subset.Ports) > 0 || len(svc.Spec.Ports) == 0) {
			subsets = append(subsets, subset)
		}
	}
	return subsets
}

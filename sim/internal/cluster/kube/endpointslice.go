package kube

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
)

var endpointSliceRole = role{name: "endpointslice", manager: controllerManager, watch: watchEndpointSlices, sync: syncEndpointSlices}

const (
	sliceManager      = "endpointslice-controller.k8s.io"
	endpointsPerSlice = 100
)

func selectsPods(svc *corev1.Service) bool {
	return len(svc.Spec.Selector) > 0 && svc.Spec.Type != corev1.ServiceTypeExternalName
}

// watchBackends queues a Service when it changes, or a pod behind it does.
func watchBackends(w waker, ch change) {
	if services.is(ch.key) {
		w.wake(ch.key)
	}
	for _, version := range ch.versions() {
		if pod := pods.of(version); pod != nil && pod.Status.PodIP != "" {
			w.wake(w.selecting(scope{services.Kind, ch.Namespace}, pod.Labels)...)
		}
	}
}

func watchEndpointSlices(w waker, ch change) {
	watchBackends(w, ch)
	if ref := ch.controller(); endpointSlices.is(ch.key) && services.refersTo(ref) {
		w.wake(services.key(ch.Namespace, ref.Name))
	}
}

// A backendGroup is the pods behind a Service that have the same ports.
type backendGroup struct {
	ports []discoveryv1.EndpointPort
	pods  []*corev1.Pod
}

func (c *Cluster) backends(svc *corev1.Service) (groups []backendGroup) {
	for _, pod := range pods.matching(c, svc.Namespace, labels.SelectorFromValidatedSet(svc.Spec.Selector)) {
		if pod.Status.PodIP == "" || podFinished(pod) {
			continue
		}
		var ports []discoveryv1.EndpointPort
		for _, port := range svc.Spec.Ports {
			if number, ok := targetPort(pod, port); ok {
				ports = append(ports, discoveryv1.EndpointPort{Name: &port.Name, Port: &number, Protocol: &port.Protocol, AppProtocol: port.AppProtocol})
			}
		}
		i := slices.IndexFunc(groups, func(g backendGroup) bool { return samePorts(g.ports, ports) })
		if i < 0 {
			i, groups = len(groups), append(groups, backendGroup{ports: ports})
		}
		groups[i].pods = append(groups[i].pods, pod)
	}
	return groups
}

func samePorts(a, b []discoveryv1.EndpointPort) bool {
	return slices.EqualFunc(a, b, func(a, b discoveryv1.EndpointPort) bool {
		return valueOr(a.Name, "") == valueOr(b.Name, "") && valueOr(a.Port, 0) == valueOr(b.Port, 0)
	})
}

func targetPort(pod *corev1.Pod, port corev1.ServicePort) (int32, bool) {
	if port.TargetPort.Type == intstr.Int {
		return cmp.Or(port.TargetPort.IntVal, port.Port), true
	}
	for _, container := range slices.Concat(pod.Spec.Containers, filter(pod.Spec.InitContainers, isSidecar)) {
		for _, own := range container.Ports {
			if own.Name == port.TargetPort.StrVal && own.Protocol == port.Protocol {
				return own.ContainerPort, true
			}
		}
	}
	return 0, false
}

func podRef(pod *corev1.Pod) *corev1.ObjectReference {
	return &corev1.ObjectReference{Kind: pods.Kind, Namespace: pod.Namespace, Name: pod.Name, UID: pod.UID}
}

// hostnameIn gives the name that a pod has under a Service's domain, or "".
func hostnameIn(svc *corev1.Service, pod *corev1.Pod) string {
	if pod.Spec.Subdomain == svc.Name {
		return pod.Spec.Hostname
	}
	return ""
}

// backendLabels gives the labels of what lists a Service's pods.
func backendLabels(svc *corev1.Service, managedBy, manager string) map[string]string {
	set := withEntry(svc.Labels, managedBy, manager)
	delete(set, corev1.IsHeadlessService)
	if svc.Spec.ClusterIP == corev1.ClusterIPNone {
		set[corev1.IsHeadlessService] = ""
	}
	return set
}

func (c *Cluster) endpointOf(svc *corev1.Service, pod *corev1.Pod) discoveryv1.Endpoint {
	serving, terminating := podReady(pod), pod.DeletionTimestamp != nil
	endpoint := discoveryv1.Endpoint{
		Addresses: []string{pod.Status.PodIP}, TargetRef: podRef(pod), NodeName: new(pod.Spec.NodeName),
		Conditions: discoveryv1.EndpointConditions{
			Ready: new(svc.Spec.PublishNotReadyAddresses || serving && !terminating), Serving: &serving, Terminating: &terminating,
		},
	}
	if node := nodes.get(c, "", pod.Spec.NodeName); node != nil && node.Labels[corev1.LabelTopologyZone] != "" {
		endpoint.Zone = new(node.Labels[corev1.LabelTopologyZone])
	}
	if name := hostnameIn(svc, pod); name != "" {
		endpoint.Hostname = &name
	}
	return endpoint
}

func syncEndpointSlices(p *reconcile, key Key) error {
	svc := services.get(p.Cluster, key.Namespace, key.Name)
	if svc == nil || !selectsPods(svc) || svc.DeletionTimestamp != nil {
		return nil
	}
	spare := filter(endpointSlices.controlledBy(p.Cluster, svc), func(s *discoveryv1.EndpointSlice) bool {
		return s.Labels[discoveryv1.LabelManagedBy] == sliceManager && s.DeletionTimestamp == nil && s.AddressType == discoveryv1.AddressTypeIPv4
	})
	wanted := p.layOutSlices(svc, spare)
	set := backendLabels(svc, discoveryv1.LabelManagedBy, sliceManager)
	set[discoveryv1.LabelServiceName] = svc.Name
	return p.writeSlices(svc.Namespace, services.ref(svc), set, wanted, spare)
}

// writeSlices makes an owner's slices hold what is wanted. spare are those that it has.
func (p *reconcile) writeSlices(namespace string, owner []metav1.OwnerReference, set map[string]string, wanted []sliceContent, spare []*discoveryv1.EndpointSlice) error {
	for _, content := range wanted {
		spare = slices.DeleteFunc(spare, func(s *discoveryv1.EndpointSlice) bool { return s == content.home })
	}
	for _, content := range wanted {
		if content.home == nil && len(spare) > 0 {
			content.home, spare = spare[0], spare[1:]
		}
		fill := func(s *discoveryv1.EndpointSlice) {
			s.Labels, s.Ports, s.Endpoints = maps.Clone(set), content.ports, content.endpoints
		}
		var err error
		if content.home != nil {
			_, err = endpointSlices.edit(p, "", content.home, fill)
		} else {
			created := &discoveryv1.EndpointSlice{
				ObjectMeta:  metav1.ObjectMeta{Namespace: namespace, GenerateName: owner[0].Name + "-", OwnerReferences: slices.Clone(owner)},
				AddressType: discoveryv1.AddressTypeIPv4,
			}
			fill(created)
			_, err = endpointSlices.create(p, created)
		}
		if err != nil {
			return ignoreTerminating(err)
		}
	}
	for _, s := range spare {
		if err := endpointSlices.delete(p, s); err != nil {
			return err
		}
	}
	return nil
}

// sliceContent is what one EndpointSlice should hold. home is the slice that holds some of it now.
type sliceContent struct {
	home      *discoveryv1.EndpointSlice
	ports     []discoveryv1.EndpointPort
	endpoints []discoveryv1.Endpoint
}

// layOutSlices keeps each pod in the slice that has it, so that a change rewrites one slice.
func (c *Cluster) layOutSlices(svc *corev1.Service, existing []*discoveryv1.EndpointSlice) (all []sliceContent) {
	for _, group := range c.backends(svc) {
		left := map[string]*corev1.Pod{}
		for _, pod := range group.pods {
			if ip, err := netip.ParseAddr(pod.Status.PodIP); err == nil && ip.Is4() {
				left[pod.Name] = pod
			}
		}
		var contents []sliceContent
		for _, s := range filter(existing, func(s *discoveryv1.EndpointSlice) bool { return samePorts(s.Ports, group.ports) }) {
			content := sliceContent{home: s, ports: group.ports}
			for _, endpoint := range s.Endpoints {
				if name := valueOr(endpoint.TargetRef, corev1.ObjectReference{}).Name; left[name] != nil {
					content.endpoints = append(content.endpoints, c.endpointOf(svc, left[name]))
					delete(left, name)
				}
			}
			if len(content.endpoints) > 0 {
				contents = append(contents, content)
			}
		}
		i := 0
		for _, name := range slices.Sorted(maps.Keys(left)) {
			for i < len(contents) && len(contents[i].endpoints) >= endpointsPerSlice {
				i++
			}
			if i == len(contents) {
				contents = append(contents, sliceContent{ports: group.ports})
			}
			contents[i].endpoints = append(contents[i].endpoints, c.endpointOf(svc, left[name]))
		}
		all = append(all, contents...)
	}
	if len(all) == 0 {
		return []sliceContent{{}} // a Service with no pods has one empty slice
	}
	return all
}

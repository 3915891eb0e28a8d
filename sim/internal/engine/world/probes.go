package world

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/engine/stub"
)

// probe asks the stubs whether a container is ready: those of the pod's service, and then those for pods.
func (c *cluster) probe(pod *corev1.Pod, container string) (passes, answered bool) {
	handlers := []http.Handler{c.world.operands}
	if s, found := stub.Route(c.world.services, (*service).patterns, &url.URL{Host: pod.Name + "." + pod.Namespace + ".pod"}, pod.Status.PodIP); found {
		handlers = slices.Insert(handlers, 0, s.Handler)
	}
	for _, handler := range handlers {
		if stubs, ok := handler.(*stub.Server); ok && stubs.Probes() {
			if passes, answered = stubs.Probe(c.describe(pod), container); answered {
				break
			}
		}
	}
	return passes, answered
}

func (c *cluster) describe(pod *corev1.Pod) stub.Pod {
	described := stub.Pod{Namespace: pod.Namespace, Name: pod.Name, IP: pod.Status.PodIP, UID: string(pod.UID)}
	i := slices.IndexFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim != nil })
	if i < 0 {
		return described
	}
	for _, o := range c.server.List(schema.GroupKind{Kind: "PersistentVolumeClaim"}, pod.Namespace) {
		if claim, ok := o.Typed().(*corev1.PersistentVolumeClaim); ok && o.Name == pod.Spec.Volumes[i].PersistentVolumeClaim.ClaimName {
			described.ClaimUID = string(claim.UID)
		}
	}
	return described
}

// toPod tells the stubs of a handler which pod a request reaches, if its host is a pod's address or begins with a pod's name.
func (w *World) toPod(handler http.Handler, request *http.Request, host string) *http.Request {
	if _, isStub := handler.(*stub.Server); !isStub {
		return request
	}
	name, domain, _ := strings.Cut(host, ".")
	for _, c := range w.clusters {
		for _, o := range c.server.List(schema.GroupKind{Kind: "Pod"}, "") {
			if pod, ok := o.Typed().(*corev1.Pod); ok && (pod.Status.PodIP == host || name == pod.Spec.Hostname && strings.HasPrefix(domain+".", pod.Spec.Subdomain+".")) {
				return stub.ForPod(request, c.describe(pod))
			}
		}
	}
	return request
}

// serveCall has a service answer a request, and the kubelets probe again if that may have changed what they find.
func (w *World) serveCall(s *service, answer *reply, request *http.Request, body []byte) {
	answer.serve(s.Handler, w.toPod(s.Handler, request, request.URL.Hostname()), body)
	if !answer.unchanged {
		w.probeAgain(s.Handler)
	}
}

func (w *World) probeAgain(changed http.Handler) {
	if stubs, ok := changed.(*stub.Server); ok && stubs.Probes() {
		for _, c := range w.clusters {
			c.actors.ProbeAgain()
		}
	}
}

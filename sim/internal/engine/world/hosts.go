package world

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/engine/stub"
)

func (s *service) patterns() []string { return append([]string{s.Name}, s.Hosts...) }

// serviceAt gives the service that answers for a URL, or nil.
func (w *World) serviceAt(u *url.URL) *service {
	if u.Hostname() == "" { // as for a pod that has no address yet
		return &service{Service: Service{Name: "no host", Handler: http.NotFoundHandler()}, outages: 1}
	}
	aliases := w.clusterNames(u.Hostname())
	s, found := stub.Route(w.services, (*service).patterns, u, aliases...)
	if address, err := netip.ParseAddr(u.Hostname()); found || len(aliases) > 0 || err != nil || !kube.IsPodAddress(address) {
		return s
	}
	// The pod has gone, and its address is still in someone's cache.
	for _, s := range w.services {
		if slices.ContainsFunc(s.Hosts, func(host string) bool { return strings.Contains(host, ".pod") }) {
			return &service{Service: Service{Name: s.Name, Latency: s.Latency, Handler: http.NotFoundHandler()}, outages: 1}
		}
	}
	return nil
}

// webhookService gives the service that answers an API server's call to a webhook, or nil.
// Within a cluster it must name the host, so that one for "*.svc" leaves the operator its own.
func (w *World) webhookService(u *url.URL) *service {
	inCluster := strings.HasSuffix(stub.ShortHost(u.Hostname()), ".svc")
	s, _ := stub.Route(w.services, func(s *service) []string {
		return slices.DeleteFunc(s.patterns(), func(host string) bool { return inCluster && strings.Contains(host, "*") })
	}, u)
	return s
}

// clusterNames gives what a host may stand for in a cluster: NAME.NAMESPACE.pod for a pod's
// address, and NAME.NAMESPACE.svc for a Service's address or short name.
func (w *World) clusterNames(host string) (names []string) {
	_, err := netip.ParseAddr(host)
	isAddress := err == nil
	for _, c := range w.clusters {
		for _, o := range c.server.List(schema.GroupKind{Kind: "Service"}, "") {
			s, _ := o.Typed().(*corev1.Service)
			switch {
			case isAddress && s != nil && s.Spec.ClusterIP == host:
				names = append(names, o.Name+"."+o.Namespace+".svc")
			case strings.HasSuffix("."+host, "."+o.Name+"."+o.Namespace):
				names = append(names, host+".svc")
			case strings.HasSuffix("."+host, "."+o.Name) && strings.Count(host, ".") < 2:
				names = append(names, host+"."+o.Namespace+".svc")
			}
		}
		if !isAddress {
			continue
		}
		for _, o := range c.server.List(schema.GroupKind{Kind: "Pod"}, "") {
			if p, ok := o.Typed().(*corev1.Pod); ok && p.Status.PodIP == host {
				names = append(names, o.Name+"."+o.Namespace+".pod")
			}
		}
	}
	return names
}

// suggestService gives the YAML that would answer a request for which there is no service.
func (w *World) suggestService(method string, u *url.URL) string {
	steady := url.URL{Host: u.Host, Path: w.trace.secrets.Hide(u.Path)}
	if names := w.clusterNames(u.Hostname()); len(names) > 0 {
		steady.Host = names[0]
	}
	return stub.Suggest(method, &steady)
}

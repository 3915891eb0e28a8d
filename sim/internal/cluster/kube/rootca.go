package kube

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/standard"
)

var rootCARole = role{name: "root-ca-publisher", manager: controllerManager, watch: watchRootCertificates, sync: publishRootCertificate, resume: resumeNamespace}

func watchRootCertificates(w waker, ch change) {
	if namespaces.is(ch.key) && ch.old == nil || configMaps.is(ch.key) && ch.Name == standard.RootCertificate && (ch.new == nil || !ch.Standard) {
		w.wake(ch.key)
	}
}

// publishRootCertificate gives a new namespace its ConfigMap as a standard object, which no trace shows.
// Only the undoing of someone's change is a write like any other.
func publishRootCertificate(p *reconcile, key Key) error {
	namespace := key.Namespace
	if namespaces.is(key) {
		namespace = key.Name
	}
	if ns := p.objects[namespaces.key("", namespace)]; ns == nil || ns.deleting {
		return nil
	}
	fill := func(m *corev1.ConfigMap) {
		const description = "kubernetes.io/description"
		if m.Data = map[string]string{"ca.crt": standard.Authority}; m.Annotations[description] == "" {
			metav1.SetMetaDataAnnotation(&m.ObjectMeta, description, "Contains a CA bundle that can be used to verify the kube-apiserver when using internal endpoints "+
				"such as the internal service IP or kubernetes.default.svc. No other usage is guaranteed across distributions of Kubernetes clusters.")
		}
	}
	stored := configMaps.of(p.lookUp(configMaps.key(namespace, standard.RootCertificate)))
	fresh := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: standard.RootCertificate}}
	fill(fresh)
	var err error
	switch {
	case stored == nil && namespaces.is(key):
		err = p.server.AddStandard(p.manager, fresh)
	case stored == nil:
		_, err = configMaps.create(p, fresh)
	case !namespaces.is(key):
		_, err = configMaps.edit(p, "", stored, fill)
	}
	return err
}

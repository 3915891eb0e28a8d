package apiserver

import (
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/restmapper"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/removed"
)

func TestAnOlderClusterServesRemovedVersions(t *testing.T) {
	const pod = "{metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}"
	for _, c := range []struct {
		object string
		// old and stored are paths that must be set in the two versions.
		old, stored []string
	}{
		{"{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {maxUnavailable: 1}}",
			[]string{"spec", "maxUnavailable"}, []string{"spec", "maxUnavailable"}},
		{"{apiVersion: extensions/v1beta1, kind: Deployment, metadata: {name: a}, spec: {template: " + pod + "}}",
			[]string{"spec", "replicas"}, []string{"spec", "selector", "matchLabels"}},
		{"{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a}, spec: {backend: {serviceName: s, servicePort: web}}}",
			[]string{"spec", "backend", "servicePort"}, []string{"spec", "defaultBackend", "service", "port", "name"}},
		{"{apiVersion: rbac.authorization.k8s.io/v1beta1, kind: Role, metadata: {name: a}, rules: [{apiGroups: [a], resources: [b], verbs: [get]}]}",
			[]string{"rules"}, []string{"rules"}},
		{"{apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, metadata: {name: cogs.old.io}, spec: {group: old.io, version: v1, names: {kind: Cog, plural: cogs}}}",
			[]string{"spec", "version"}, []string{"spec", "versions"}},
	} {
		given := parse(t, c.object)
		gvk := given.GroupVersionKind()
		t.Run(gvk.Kind, func(t *testing.T) {
			ctx, f := t.Context(), newFixture(t, Options{APIsOf: 15})
			mapper := restmapper.NewDiscoveryRESTMapper(must(restmapper.GetAPIGroupResources(must(discovery.NewDiscoveryClientForConfig(f.config())))))
			mapping, namespace := must(mapper.RESTMapping(gvk.GroupKind(), gvk.Version)), ""
			if mapping.Scope == meta.RESTScopeNamespace {
				namespace = "default"
			}
			client := must(dynamic.NewForConfig(f.config())).Resource(mapping.Resource).Namespace(namespace)
			events := must(client.Watch(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + given.GetName()})).ResultChan()
			must(client.Create(ctx, given, metav1.CreateOptions{}))
			if seen := (<-events).Object.(*unstructured.Unstructured); seen.GroupVersionKind() != gvk || content.Get(seen.Object, c.old...) == nil {
				t.Errorf("the watch gave %v", seen)
			}
			live := must(client.Get(ctx, given.GetName(), metav1.GetOptions{}))
			if again := must(client.Update(ctx, live, metav1.UpdateOptions{})); again.GetGeneration() != live.GetGeneration() {
				t.Errorf("writing back what was read changed it to %v", again)
			}
			if stored := f.Get(f.byKind(gvk.GroupKind()).home, namespace, given.GetName()); content.Get(stored.Content, c.stored...) == nil {
				t.Errorf("it is stored as %v", stored.Content)
			}
			if err := client.Delete(ctx, given.GetName(), metav1.DeleteOptions{}); err != nil {
				t.Error(err)
			}

			later := must(dynamic.NewForConfig(newFixture(t, Options{APIsOf: removed.Find(given.GetAPIVersion(), gvk.Kind).In}).config()))
			if _, err := later.Resource(mapping.Resource).List(ctx, metav1.ListOptions{}); !apierrors.IsNotFound(err) {
				t.Errorf("the release that removed it gave %v", err)
			}
		})
	}
}

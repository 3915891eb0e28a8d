package apiserver

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var widgetResource = schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "widgets"}

func TestTypedClient(t *testing.T) {
	for _, contentType := range []string{jsonType, protobufType} {
		t.Run(contentType, func(t *testing.T) {
			ctx, config := t.Context(), newFixture(t, Options{}).config()
			config.ContentType = contentType
			client := must(kubernetes.NewForConfig(config)).CoreV1().ConfigMaps("default")
			own := metav1.ListOptions{FieldSelector: "metadata.name!=kube-root-ca.crt"}
			events := must(client.Watch(ctx, own)).ResultChan()

			first := must(client.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Data: map[string]string{"k": "u"}}, metav1.CreateOptions{}))
			first.Data = map[string]string{"k": "v"}
			second := must(client.Update(ctx, first, metav1.UpdateOptions{}))
			if again := must(client.Update(ctx, second, metav1.UpdateOptions{})); again.ResourceVersion != second.ResourceVersion {
				t.Errorf("an update that changes nothing made version %s", again.ResourceVersion)
			}
			if _, err := client.Update(ctx, first, metav1.UpdateOptions{}); !apierrors.IsConflict(err) {
				t.Errorf("a stale update gave %v", err)
			}
			if got := string(second.ManagedFields[0].FieldsV1.Raw); got != `{"f:data":{".":{},"f:k":{}}}` {
				t.Errorf("the client owns %s", got)
			}
			if list := must(client.List(ctx, own)); len(list.Items) != 1 || list.Items[0].Data["k"] != "v" {
				t.Errorf("listed %v", list)
			}
			if err := client.Delete(ctx, "a", metav1.DeleteOptions{}); err != nil {
				t.Fatal(err)
			}
			for _, want := range []watch.EventType{watch.Added, watch.Modified, watch.Deleted} {
				if e := <-events; e.Type != want || e.Object.(*corev1.ConfigMap).UID != first.UID {
					t.Fatalf("got %s %v, want %s", e.Type, e.Object, want)
				}
			}
		})
	}
}

func TestDynamicAndMetadataClients(t *testing.T) {
	ctx, config := t.Context(), newFixture(t, Options{}).config()
	client := must(dynamic.NewForConfig(config)).Resource(widgetResource).Namespace("default")
	partial := must(metadata.NewForConfig(config)).Resource(widgetResource).Namespace("default")
	events := must(partial.Watch(ctx, metav1.ListOptions{})).ResultChan()

	made := must(client.Create(ctx, parse(t, widget("a", "{colour: red}")), metav1.CreateOptions{}))
	made.Object["status"] = map[string]any{"size": int64(2)}
	if got := must(client.UpdateStatus(ctx, made, metav1.UpdateOptions{})); got.GetGeneration() != 1 || len(got.GetManagedFields()) != 2 {
		t.Errorf("after a status update: %v", got)
	}
	if seen := (<-events).Object.(*metav1.PartialObjectMetadata); seen.UID != made.GetUID() || len(seen.ManagedFields) != 1 {
		t.Errorf("watched %v", seen)
	}
	if list := must(partial.List(ctx, metav1.ListOptions{})); len(list.Items) != 1 || list.Items[0].Name != "a" {
		t.Errorf("listed %v", list)
	}
}

func TestDiscovery(t *testing.T) {
	for _, legacy := range []bool{false, true} {
		client := must(discovery.NewDiscoveryClientForConfig(newFixture(t, Options{}).config()))
		client.UseLegacyDiscovery = legacy
		_, lists, err := client.ServerGroupsAndResources()
		if err != nil {
			t.Fatal(err)
		}
		found := map[string]string{}
		for _, list := range lists {
			for _, r := range list.APIResources {
				found[list.GroupVersion+"/"+r.Name] = r.Kind
			}
		}
		for path, kind := range map[string]string{
			"v1/pods/eviction": "Eviction", "apps/v1/deployments": "Deployment", "example.com/v1/widgets/scale": "Scale",
		} {
			if found[path] != kind {
				t.Errorf("legacy %t: %s is a %q, want %s", legacy, path, found[path], kind)
			}
		}
		if v := must(client.ServerVersion()); v.Minor != "34" {
			t.Errorf("version %v", v)
		}
	}
}

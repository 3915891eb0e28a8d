package plan

import (
	"cmp"
	"context"
	"encoding/json"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	autoscalingv2 "k8s.io/client-go/kubernetes/typed/autoscaling/v2"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/program"
)

// NeighbourName is the process that a plan's Neighbour runs as.
const NeighbourName = "another-tool"

const neighbourAnnotation = "reconsim.dev/neighbour"

// An addition is a field that real tools add to others' objects.
type addition struct {
	path  []string
	value any
}

var (
	annotation = addition{[]string{"metadata", "annotations", neighbourAnnotation}, "true"}
	// As "kubectl rollout restart" and reloaders do.
	templateAnnotation = addition{[]string{"spec", "template", "metadata", "annotations", neighbourAnnotation}, "true"}
	// As OpenShift does.
	pullSecret = addition{[]string{"imagePullSecrets"}, []any{map[string]any{"name": "registry"}}}

	furtherAdditions = map[schema.GroupKind]addition{
		{Group: "apps", Kind: "Deployment"}:  templateAnnotation,
		{Group: "apps", Kind: "StatefulSet"}: templateAnnotation,
		{Group: "apps", Kind: "DaemonSet"}:   templateAnnotation,
		{Kind: "ServiceAccount"}:             pullSecret,
	}
)

// neighbour starts a process that adds its own fields to the owned objects of some kinds,
// and adds them again whenever they go. It also plays the part of any HorizontalPodAutoscaler.
type neighbour struct {
	kinds    []Kind
	clusters []string
	// keeps, if set, is a [Keep], which is then all that the process does.
	keeps *Edit
}

func (n neighbour) Do(w *world.World) error {
	return w.Start(world.Process{Name: NeighbourName, Program: n.main, Clusters: n.clusters, Neighbour: true, QPS: 50, Burst: 50})
}

func (n neighbour) String() string {
	return "start " + NeighbourName + ", which keeps adding its own annotations and fields to children"
}

func (n neighbour) main(ctx context.Context, env *program.Env) error {
	var watchers sync.WaitGroup
	defer watchers.Wait()
	for _, kind := range n.kinds {
		config := env.Configs[cmp.Or(kind.Cluster, n.clusters[0])]
		if config == nil {
			continue
		}
		watchers.Go(func() {
			for ctx.Err() == nil {
				if err := n.decorate(ctx, config, schema.ParseGroupKind(kind.Kind)); meta.IsNoMatchError(err) {
					<-ctx.Done()
				}
				select {
				case <-ctx.Done():
				case <-time.After(time.Second):
				}
			}
		})
	}
	<-ctx.Done()
	return nil
}

// decorate acts on one watch until it ends.
func (n neighbour) decorate(ctx context.Context, config *rest.Config, kind schema.GroupKind) error {
	resource, err := resourceOf(config, kind)
	if err != nil {
		return err
	}
	scales := scaleTargets(ctx, config, kind)
	events, err := resource.Watch(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	defer events.Stop()
	for event := range events.ResultChan() {
		object, ok := event.Object.(*unstructured.Unstructured)
		if !ok || event.Type == watch.Deleted || object.GetDeletionTimestamp() != nil {
			continue
		}
		var patch []byte
		switch e := n.keeps; {
		case e == nil && len(object.GetOwnerReferences()) > 0:
			patch = missing(object, kind, scales)
		case e != nil && e.names(object) && content.String(object.Object, e.Path()...) == "":
			// There is none if the field's list has lost its item.
			patch, _ = e.mergePatch(object.Object)
		}
		if patch != nil {
			// An object that has gone, or that refuses the field, is left alone.
			_, _ = resource.Namespace(object.GetNamespace()).Patch(ctx, object.GetName(), types.MergePatchType, patch,
				metav1.PatchOptions{FieldManager: NeighbourName})
		}
	}
	return nil
}

// scaleTargets gives a number of replicas for each object of a kind that a
// HorizontalPodAutoscaler is aimed at: one that it might choose under load.
func scaleTargets(ctx context.Context, config *rest.Config, kind schema.GroupKind) map[types.NamespacedName]int64 {
	client, err := autoscalingv2.NewForConfig(config)
	if err != nil {
		return nil
	}
	autoscalers, err := client.HorizontalPodAutoscalers("").List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil
	}
	scales := map[types.NamespacedName]int64{}
	for _, a := range autoscalers.Items {
		if target := a.Spec.ScaleTargetRef; target.Kind == kind.Kind {
			scales[types.NamespacedName{Namespace: a.Namespace, Name: target.Name}] = int64(min(a.Spec.MaxReplicas, ptr.Deref(a.Spec.MinReplicas, 1)+5))
		}
	}
	return scales
}

func resourceOf(config *rest.Config, kind schema.GroupKind) (dynamic.NamespaceableResourceInterface, error) {
	discoverer, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	groups, err := restmapper.GetAPIGroupResources(discoverer)
	if err != nil {
		return nil, err
	}
	mapping, err := restmapper.NewDiscoveryRESTMapper(groups).RESTMapping(kind)
	if err != nil {
		return nil, err
	}
	client, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	return client.Resource(mapping.Resource), nil
}

// missing gives the merge patch that adds what the object lacks, or nil.
func missing(object *unstructured.Unstructured, kind schema.GroupKind, scales map[types.NamespacedName]int64) []byte {
	additions := []addition{annotation}
	if further, ok := furtherAdditions[kind]; ok {
		additions = append(additions, further)
	}
	patch := map[string]any{}
	for _, a := range additions {
		if _, found, _ := unstructured.NestedFieldNoCopy(object.Object, a.path...); !found {
			// The paths lead through maps only, so this cannot fail.
			_ = unstructured.SetNestedField(patch, runtime.DeepCopyJSONValue(a.value), a.path...)
		}
	}
	replicas, _, _ := unstructured.NestedInt64(object.Object, "spec", "replicas")
	if wanted, scaled := scales[types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()}]; scaled && replicas != wanted {
		_ = unstructured.SetNestedField(patch, wanted, "spec", "replicas")
	}
	encoded, err := json.Marshal(patch)
	if err != nil || len(patch) == 0 {
		return nil
	}
	return encoded
}

package sound

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type fleet = resource[fleetSpec]

type fleetSpec struct {
	Image   string `json:"image"`
	Members int    `json:"members"`
}

const (
	fleetLabel = "sound.reconsim.dev/fleet"
	// imageAnnotation holds the image that a pod was asked to run. A webhook may have given it another.
	imageAnnotation = "sound.reconsim.dev/image"
)

var fleetResource = groupVersion.WithResource("fleets")

// Fleets keeps numbered pods for each Fleet, with plain client-go, until ctx ends.
func Fleets(ctx context.Context, config *rest.Config) error {
	c := &fleetController{core: kubernetes.NewForConfigOrDie(config), custom: dynamic.NewForConfigOrDie(config),
		queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]())}
	context.AfterFunc(ctx, c.queue.ShutDown)
	fleets := dynamicinformer.NewFilteredDynamicInformer(c.custom, fleetResource, "", 0, nil, nil)
	pods := informers.NewSharedInformerFactory(c.core, 0).Core().V1().Pods()
	c.fleets, c.pods = fleets.Lister(), pods.Lister()
	_, err := fleets.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    c.fleetChanged,
		UpdateFunc: func(_, updated any) { c.fleetChanged(updated) },
	})
	utilruntime.Must(err)
	_, err = pods.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    c.podChanged,
		UpdateFunc: func(old, updated any) { c.podChanged(old); c.podChanged(updated) },
		DeleteFunc: c.podChanged,
	})
	utilruntime.Must(err)
	go fleets.Informer().Run(ctx.Done())
	go pods.Informer().Run(ctx.Done())
	cache.WaitForCacheSync(ctx.Done(), fleets.Informer().HasSynced, pods.Informer().HasSynced)
	for key, stopped := c.queue.Get(); !stopped; key, stopped = c.queue.Get() {
		if err := c.sync(ctx, key); err != nil {
			utilruntime.HandleError(err)
			c.queue.AddRateLimited(key)
		} else {
			c.queue.Forget(key)
		}
		c.queue.Done(key)
	}
	return nil
}

type fleetController struct {
	core   kubernetes.Interface
	custom dynamic.Interface
	fleets cache.GenericLister
	pods   corelisters.PodLister
	queue  workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

func (c *fleetController) fleetChanged(object any) {
	c.queue.Add(cache.MetaObjectToName(object.(metav1.Object)))
}

func (c *fleetController) podChanged(object any) {
	if tombstone, ok := object.(cache.DeletedFinalStateUnknown); ok {
		object = tombstone.Obj
	}
	if pod := object.(*corev1.Pod); pod.Labels[fleetLabel] != "" {
		c.queue.Add(cache.NewObjectName(pod.Namespace, pod.Labels[fleetLabel]))
	}
}

func (c *fleetController) sync(ctx context.Context, key cache.ObjectName) error {
	cached, err := c.fleets.ByNamespace(key.Namespace).Get(key.Name)
	if apierrors.IsNotFound(err) {
		return nil
	}
	f := &fleet{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(cached.(*unstructured.Unstructured).Object, f); err != nil {
		return err
	}
	running, err := c.scale(ctx, f)
	if err != nil {
		return err
	}
	changed := meta.SetStatusCondition(&f.Status.Conditions, readiness(int(running) == f.Spec.Members, "Counted"))
	if !changed && f.Status.Replicas == running {
		return nil
	}
	f.Status.Replicas = running
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(f)
	utilruntime.Must(err)
	_, err = c.custom.Resource(fleetResource).Namespace(f.Namespace).UpdateStatus(ctx, &unstructured.Unstructured{Object: content}, metav1.UpdateOptions{})
	return err
}

// scale replaces the pods that are out of date, and counts the others that run.
func (c *fleetController) scale(ctx context.Context, f *fleet) (running int32, err error) {
	live, selector := c.core.CoreV1().Pods(f.Namespace), labels.Set{fleetLabel: f.Name}
	// A lister does not fail.
	pods, _ := c.pods.Pods(f.Namespace).List(selector.AsSelector())
	surplus := map[string]*corev1.Pod{}
	for _, pod := range pods {
		surplus[pod.Name] = pod
	}
	for i := range f.Spec.Members {
		name := fmt.Sprint(f.Name, "-", i)
		if pod := surplus[name]; pod == nil {
			if _, err := live.Create(ctx, member(f, name, selector), metav1.CreateOptions{}); err != nil {
				return 0, err
			}
		} else if pod.Annotations[imageAnnotation] == f.Spec.Image {
			delete(surplus, name)
			if pod.Status.Phase == corev1.PodRunning {
				running++
			}
		}
	}
	for _, pod := range pods {
		if surplus[pod.Name] != nil && pod.DeletionTimestamp == nil {
			if err := live.Delete(ctx, pod.Name, *metav1.NewPreconditionDeleteOptions(string(pod.UID))); err != nil {
				return 0, err
			}
		}
	}
	return running, nil
}

func member(f *fleet, name string, labels map[string]string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels, Annotations: map[string]string{imageAnnotation: f.Spec.Image},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(f, groupVersion.WithKind("Fleet"))}},
		Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "member", Image: f.Spec.Image}}},
	}
}

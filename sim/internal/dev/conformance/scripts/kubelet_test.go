package scripts

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

// Images with these names misbehave, on both sides.
const (
	crashingImage = "crash"
	unreadyImage  = "never-ready"
)

// standInForKubelets starts, ends and removes the real cluster's pods. It shares no code
// with the simulator's kubelet.
func standInForKubelets(t *testing.T, config *rest.Config) {
	k := &standIn{client: kubernetes.NewForConfigOrDie(config)}
	factory := informers.NewSharedInformerFactory(k.client, 0)
	pods := factory.Core().V1().Pods().Informer()
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	enqueue := func(obj any) { queue.Add(cache.MetaObjectToName(obj.(*corev1.Pod)).String()) }
	if _, err := pods.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: enqueue, UpdateFunc: func(_, obj any) { enqueue(obj) }}); err != nil {
		t.Fatal(err)
	}
	factory.Start(t.Context().Done())
	context.AfterFunc(t.Context(), queue.ShutDown)
	for range 8 {
		go func() {
			for key, done := queue.Get(); !done; key, done = queue.Get() {
				if pod, exists, _ := pods.GetStore().GetByKey(key); exists {
					if err := k.tend(t.Context(), pod.(*corev1.Pod).DeepCopy()); err != nil && !apierrors.IsNotFound(err) {
						queue.AddRateLimited(key)
					}
				}
				queue.Done(key)
			}
		}()
	}
}

type standIn struct {
	client    kubernetes.Interface
	addresses atomic.Int32
}

func (k *standIn) tend(ctx context.Context, pod *corev1.Pod) error {
	client, s := k.client.CoreV1().Pods(pod.Namespace), &pod.Status
	ended, image := s.Phase == corev1.PodSucceeded || s.Phase == corev1.PodFailed, pod.Spec.Containers[0].Image
	switch {
	case pod.Spec.NodeName == "":
		return nil
	case ended && pod.DeletionTimestamp != nil && *pod.DeletionGracePeriodSeconds > 0:
		return client.Delete(ctx, pod.Name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0)), Preconditions: metav1.NewUIDPreconditions(string(pod.UID))})
	case ended:
		return nil
	case pod.DeletionTimestamp != nil:
		end(pod, 137)
	case s.Phase == corev1.PodPending:
		n := k.addresses.Add(1)
		s.Phase, s.PodIP = corev1.PodRunning, fmt.Sprintf("10.128.%d.%d", n/200, n%200+1)
		setReady(pod, image != crashingImage && image != unreadyImage)
	case pod.Spec.RestartPolicy == corev1.RestartPolicyAlways, image == unreadyImage:
		return nil
	case image != crashingImage:
		end(pod, 0)
	case pod.Spec.RestartPolicy == corev1.RestartPolicyNever:
		end(pod, 1)
	case len(s.ContainerStatuses) == 0:
		s.ContainerStatuses = []corev1.ContainerStatus{{Name: pod.Spec.Containers[0].Name, Image: image, RestartCount: 1}}
	default:
		return nil
	}
	_, err := client.UpdateStatus(ctx, pod, metav1.UpdateOptions{})
	return err
}

func end(pod *corev1.Pod, code int32) {
	pod.Status.Phase = corev1.PodFailed
	if code == 0 {
		pod.Status.Phase = corev1.PodSucceeded
	}
	setReady(pod, false)
	pod.Status.ContainerStatuses = []corev1.ContainerStatus{{
		Name: pod.Spec.Containers[0].Name, Image: pod.Spec.Containers[0].Image,
		State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: code, FinishedAt: metav1.Now()}},
	}}
}

func setReady(pod *corev1.Pod, ready bool) {
	c := corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionFalse, LastTransitionTime: metav1.Now()}
	if ready {
		c.Status = corev1.ConditionTrue
	}
	pod.Status.Conditions = append(slices.DeleteFunc(pod.Status.Conditions, func(old corev1.PodCondition) bool { return old.Type == c.Type }), c)
}

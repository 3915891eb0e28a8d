package machineapi

import (
	"context"
	"time"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/cloud"
)

// AddKubelets adds a controller that stands for the kubelet of every instance: once an instance
// has had time to boot, it registers a ready Node. A Machine only tells it when to look; all
// that the Node says comes from the instance.
func AddKubelets(mgr manager.Manager, api cloud.Client, boot time.Duration) error {
	unlinked := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectNew.(*machinev1.Machine).Status.NodeRef == nil
	}}
	return builder.ControllerManagedBy(mgr).Named("kubelets").
		For(&machinev1.Machine{}, builder.WithPredicates(unlinked)).
		Complete(&kubelets{client: mgr.GetClient(), cloud: api, boot: boot})
}

type kubelets struct {
	client client.Client
	cloud  cloud.Client
	boot   time.Duration
}

func (k *kubelets) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if err := k.client.Get(ctx, client.ObjectKey{Name: req.Name}, &corev1.Node{}); !apierrors.IsNotFound(err) {
		return reconcile.Result{}, err
	}
	instance, err := k.cloud.Guest(ctx, req.Name)
	if instance == nil {
		return reconcile.Result{}, err
	}
	if left := k.boot - time.Since(instance.Launched); left > 0 {
		return reconcile.Result{RequeueAfter: left}, nil
	}
	return reconcile.Result{}, client.IgnoreAlreadyExists(k.client.Create(ctx, nodeOf(instance)))
}

func nodeOf(instance *cloud.Instance) *corev1.Node {
	labels := map[string]string{
		corev1.LabelHostname:                       instance.Name,
		corev1.LabelOSStable:                       "linux",
		corev1.LabelArchStable:                     instance.Arch,
		corev1.LabelInstanceTypeStable:             instance.Type,
		"node-role.kubernetes.io/" + instance.Role: "",
	}
	if instance.Zone != "" {
		labels[corev1.LabelTopologyZone] = instance.Zone
	}
	capacity := corev1.ResourceList{
		corev1.ResourceCPU:    *resource.NewQuantity(int64(instance.CPUs), resource.DecimalSI),
		corev1.ResourceMemory: *resource.NewQuantity(int64(instance.MemoryMiB)<<20, resource.BinarySI),
		corev1.ResourcePods:   resource.MustParse("250"),
	}
	now := metav1.Now()
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: instance.Name, Labels: labels},
		Spec:       corev1.NodeSpec{ProviderID: instance.ProviderID},
		Status: corev1.NodeStatus{
			Capacity:    capacity,
			Allocatable: capacity,
			Addresses:   []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: instance.Address}},
			NodeInfo:    corev1.NodeSystemInfo{Architecture: instance.Arch, OperatingSystem: "linux"},
			Conditions: []corev1.NodeCondition{{
				Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady",
				LastHeartbeatTime: now, LastTransitionTime: now,
			}},
		},
	}
}

// Package work holds the controllers of the benchmark's reference work, to be linked, built as a binary, or run on envtest.
package work

import (
	"context"
	"errors"
	"sync"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/reconsim/reconsim/controllers/cloud"
	"github.com/reconsim/reconsim/controllers/machineapi"
)

// Scheme has the kinds that the controllers use.
func Scheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(errors.Join(corev1.AddToScheme(scheme), machinev1.Install(scheme)))
	return scheme
}

// AddControllers sets them up.
func AddControllers(mgr manager.Manager) error {
	return errors.Join(machineapi.AddMachines(mgr, &instantCloud{client: mgr.GetClient()}), machineapi.AddSets(mgr))
}

// An instantCloud is an actuator whose instances boot and join the cluster at once.
type instantCloud struct {
	client    client.Client
	instances sync.Map
}

func (c *instantCloud) Exists(_ context.Context, m *machinev1.Machine) (bool, error) {
	_, found := c.instances.Load(m.Name)
	return found, nil
}

func (c *instantCloud) Create(ctx context.Context, m *machinev1.Machine) error {
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: m.Name},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}},
	}
	if err := c.client.Create(ctx, node); err != nil {
		return err
	}
	c.instances.Store(m.Name, true)
	return c.Update(ctx, m)
}

func (c *instantCloud) Update(ctx context.Context, m *machinev1.Machine) error {
	instance := &cloud.Instance{ProviderID: "instant://" + m.Name, Address: "10.0.0.1"}
	if err := machineapi.RecordChanges(c.client)(ctx, m, instance); err != nil || m.Status.NodeRef != nil {
		return err
	}
	patch := client.MergeFrom(m.DeepCopy())
	m.Status.NodeRef = &corev1.ObjectReference{Kind: "Node", Name: m.Name}
	return c.client.Status().Patch(ctx, m, patch)
}

func (c *instantCloud) Delete(_ context.Context, m *machinev1.Machine) error {
	c.instances.Delete(m.Name)
	return nil
}

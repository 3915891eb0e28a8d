package main

import (
	"context"
	"errors"
	"io/fs"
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
	"github.com/reconsim/reconsim/scenarios"
)

// The reference work is what this file describes. The simulator and envtest are given just this.
const referenceMachines = 7

func newScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(errors.Join(corev1.AddToScheme(scheme), machinev1.Install(scheme)))
	return scheme
}

func addControllers(mgr manager.Manager) error {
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

func readCRDs() (manifests [][]byte, err error) {
	for _, name := range []string{"machines", "machinesets"} {
		data, err := fs.ReadFile(scenarios.Registry().Scenarios, "files/crds/"+name+".yaml")
		if err != nil {
			return nil, err
		}
		manifests = append(manifests, data)
	}
	return manifests, nil
}

func newMachineSet(replicas int) *machinev1.MachineSet {
	labels := map[string]string{machinev1.MachineClusterIDLabel: "bench", machineapi.RoleLabel: "worker", machineapi.SetLabel: "workers"}
	return &machinev1.MachineSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: machinev1.GroupVersion.String(), Kind: "MachineSet"},
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "workers", Labels: labels},
		Spec: machinev1.MachineSetSpec{
			Replicas: new(int32(replicas)),
			Selector: metav1.LabelSelector{MatchLabels: labels},
			Template: machinev1.MachineTemplateSpec{
				ObjectMeta: machinev1.ObjectMeta{Labels: labels},
				Spec: machinev1.MachineSpec{ProviderSpec: machinev1.ProviderSpec{
					Value: &runtime.RawExtension{Raw: []byte(`{"template_name":"rhcos"}`)},
				}},
			},
		},
	}
}

package machineapi

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	"github.com/openshift/machine-api-operator/pkg/controller/machine"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/controllers/cloud"
)

// An Actuator backs each Machine with the instance of the same name. Its fields are the parts
// that differ between providers.
type Actuator struct {
	// Connect returns the client with which to manage a Machine's instance.
	Connect func(context.Context, *machinev1.Machine) (cloud.Client, error)
	// Describe reads the type, image and zone from a provider spec.
	Describe func(machinev1.ProviderSpec) (cloud.Spec, error)
	// Record writes what is known about an instance to its Machine.
	Record Recorder
}

// A Recorder writes what is known about an instance to its Machine.
type Recorder func(context.Context, *machinev1.Machine, *cloud.Instance) error

// Exists implements [machine.Actuator].
func (a *Actuator) Exists(ctx context.Context, m *machinev1.Machine) (bool, error) {
	instance, err := a.find(ctx, m)
	return instance != nil, err
}

// Create implements [machine.Actuator].
func (a *Actuator) Create(ctx context.Context, m *machinev1.Machine) error {
	spec, err := a.Describe(m.Spec.ProviderSpec)
	if err != nil {
		return machine.InvalidMachineConfiguration("%v", err)
	}
	spec.Name, spec.Role = m.Name, m.Labels[RoleLabel]
	api, err := a.Connect(ctx, m)
	if err != nil {
		return err
	}
	instance, err := api.Launch(ctx, spec)
	if cloud.Refused(err, http.StatusBadRequest) {
		return machine.InvalidMachineConfiguration("%v", err)
	}
	if err != nil {
		return fmt.Errorf("launching instance %s: %w", m.Name, err)
	}
	return a.Record(ctx, m, instance)
}

// Update implements [machine.Actuator].
func (a *Actuator) Update(ctx context.Context, m *machinev1.Machine) error {
	instance, err := a.find(ctx, m)
	if err != nil {
		return err
	}
	if instance == nil {
		return fmt.Errorf("instance %s has disappeared", m.Name)
	}
	return a.Record(ctx, m, instance)
}

// Delete implements [machine.Actuator].
func (a *Actuator) Delete(ctx context.Context, m *machinev1.Machine) error {
	api, err := a.Connect(ctx, m)
	if err != nil {
		return err
	}
	return api.Terminate(ctx, m.Name)
}

func (a *Actuator) find(ctx context.Context, m *machinev1.Machine) (*cloud.Instance, error) {
	api, err := a.Connect(ctx, m)
	if err != nil {
		return nil, err
	}
	return api.Instance(ctx, m.Name)
}

// RecordChanges returns a Recorder that patches a Machine's provider ID, zone, type and
// addresses, each only when it differs.
func RecordChanges(c client.Client) Recorder {
	return func(ctx context.Context, m *machinev1.Machine, instance *cloud.Instance) error {
		before := m.DeepCopy()
		m.Spec.ProviderID = &instance.ProviderID
		metav1.SetMetaDataLabel(&m.ObjectMeta, machine.MachineAZLabelName, instance.Zone)
		metav1.SetMetaDataLabel(&m.ObjectMeta, machine.MachineInstanceTypeLabelName, instance.Type)
		if ptr.Deref(before.Spec.ProviderID, "") != instance.ProviderID || !maps.Equal(before.Labels, m.Labels) {
			if err := c.Patch(ctx, m, client.MergeFrom(before)); err != nil {
				return err
			}
		}
		addresses := []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: instance.Address}}
		if slices.Equal(m.Status.Addresses, addresses) {
			return nil
		}
		patch := client.MergeFrom(m.DeepCopy())
		m.Status.Addresses = addresses
		return c.Status().Patch(ctx, m, patch)
	}
}

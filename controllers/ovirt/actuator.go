// Package ovirt models OpenShift's oVirt machine provider as it was in 4.5, when it reconciled
// idle Machines for ever, and two fixes. See docs/cases/ovirt-status-loop.md.
package ovirt

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	"github.com/openshift/machine-api-operator/pkg/controller/machine"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/record"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/reconsim/reconsim/controllers/cloud"
	"github.com/reconsim/reconsim/controllers/machineapi"
)

// InstanceStatus is the annotation that holds a copy of the Machine as it was last acted on.
const InstanceStatus = "instance-status"

// Services are what the provider calls.
type Services struct {
	Engine, DNS cloud.Client
}

// AddBuggy adds a Machine controller whose actuator writes on every reconcile.
func AddBuggy(mgr manager.Manager, s Services) error {
	p := newProvider(mgr, s)
	return machineapi.AddMachines(mgr, p.actuator(p.recordAlways))
}

// AddFixed adds a Machine controller whose actuator writes only what differs.
func AddFixed(mgr manager.Manager, s Services) error {
	p := newProvider(mgr, s)
	return machineapi.AddMachines(mgr, p.actuator(p.recordChanges))
}

// AddUpstreamFix adds the buggy controller with the fix that upstream shipped.
func AddUpstreamFix(mgr manager.Manager, s Services) error {
	p := newProvider(mgr, s)
	return machineapi.AddMachines(mgr, skipKnownSpec{p.actuator(p.recordAlways)})
}

// skipKnownSpec ends the loop, but also stops looking at the VM.
type skipKnownSpec struct{ machine.Actuator }

func (a skipKnownSpec) Update(ctx context.Context, m *machinev1.Machine) error {
	if specIsRecorded(m) {
		return nil
	}
	return a.Actuator.Update(ctx, m)
}

type provider struct {
	Services
	client client.Client
	live   client.Reader
	events record.EventRecorder
}

func newProvider(mgr manager.Manager, s Services) *provider {
	return &provider{Services: s, client: mgr.GetClient(), live: mgr.GetAPIReader(), events: mgr.GetEventRecorderFor("ovirt-provider")}
}

func (p *provider) actuator(record machineapi.Recorder) machine.Actuator {
	return &machineapi.Actuator{
		Connect:  func(context.Context, *machinev1.Machine) (cloud.Client, error) { return p.Engine, nil },
		Describe: describe,
		Record:   record,
	}
}

func describe(spec machinev1.ProviderSpec) (cloud.Spec, error) {
	config, err := machineapi.Decode[ProviderSpec](spec)
	if err != nil {
		return cloud.Spec{}, err
	}
	return cloud.Spec{Type: vmType, Image: config.TemplateName}, nil
}

// recordAlways is the fault. The copy holds the resourceVersion, which the previous copy's own
// write has just raised, so the annotation is new every time.
func (p *provider) recordAlways(ctx context.Context, m *machinev1.Machine, vm *cloud.Instance) error {
	addresses, err := p.addresses(ctx, vm)
	if err != nil {
		return err
	}
	if err := p.writeStatus(ctx, m, vm, addresses); err != nil {
		return err
	}
	m.Spec.ProviderID = &vm.ProviderID
	snapshot := m.DeepCopy()
	metav1.SetMetaDataAnnotation(&snapshot.ObjectMeta, InstanceStatus, "")
	return p.writeSnapshot(ctx, m, snapshot)
}

func (p *provider) recordChanges(ctx context.Context, m *machinev1.Machine, vm *cloud.Instance) error {
	addresses, err := p.addresses(ctx, vm)
	if err != nil {
		return err
	}
	if !slices.Equal(m.Status.Addresses, addresses) || recordedVM(m) != vm.ProviderID {
		if err := p.writeStatus(ctx, m, vm, addresses); err != nil {
			return err
		}
	}
	if ptr.Deref(m.Spec.ProviderID, "") == vm.ProviderID && specIsRecorded(m) {
		return nil
	}
	m.Spec.ProviderID = &vm.ProviderID
	return p.writeSnapshot(ctx, m, &machinev1.Machine{Spec: m.Spec})
}

func (p *provider) addresses(ctx context.Context, vm *cloud.Instance) ([]corev1.NodeAddress, error) {
	var host string
	if err := p.DNS.Do(ctx, http.MethodGet, "/names/"+vm.Address, nil, &host); err != nil {
		return nil, fmt.Errorf("looking up the name of %s: %w", vm.Address, err)
	}
	return []corev1.NodeAddress{
		{Type: corev1.NodeInternalIP, Address: vm.Address},
		{Type: corev1.NodeInternalDNS, Address: host},
	}, nil
}

func (p *provider) writeStatus(ctx context.Context, m *machinev1.Machine, vm *cloud.Instance, addresses []corev1.NodeAddress) error {
	now := metav1.Now()
	raw, err := json.Marshal(providerStatus{
		InstanceID: vm.ProviderID,
		Conditions: []condition{{Type: "MachineCreated", Status: metav1.ConditionTrue, LastTransitionTime: now}},
	})
	if err != nil {
		return err
	}
	m.Status.Addresses = addresses
	m.Status.ProviderStatus = &runtime.RawExtension{Raw: raw}
	m.Status.LastUpdated = &now
	return p.client.Status().Update(ctx, m)
}

// writeSnapshot stores snapshot, and m's provider ID, in the live Machine.
func (p *provider) writeSnapshot(ctx context.Context, m, snapshot *machinev1.Machine) error {
	raw, err := json.Marshal(snapshot)
	if err != nil {
		return err
	}
	var current machinev1.Machine
	if err := p.live.Get(ctx, client.ObjectKeyFromObject(m), &current); err != nil {
		return err
	}
	current.Spec.ProviderID = m.Spec.ProviderID
	metav1.SetMetaDataAnnotation(&current.ObjectMeta, InstanceStatus, string(raw))
	if err := p.client.Update(ctx, &current); err != nil {
		return err
	}
	p.events.Eventf(&current, corev1.EventTypeNormal, "Update", "Updated Machine %s", m.Name)
	return nil
}

// specIsRecorded reports whether the annotation's copy has the Machine's present spec.
func specIsRecorded(m *machinev1.Machine) bool {
	var snapshot machinev1.Machine
	return json.Unmarshal([]byte(m.Annotations[InstanceStatus]), &snapshot) == nil &&
		equality.Semantic.DeepEqual(snapshot.Spec, m.Spec)
}

// recordedVM returns the ID in the provider status, or "" if there is none that can be read.
func recordedVM(m *machinev1.Machine) string {
	var status providerStatus
	if m.Status.ProviderStatus == nil || json.Unmarshal(m.Status.ProviderStatus.Raw, &status) != nil {
		return ""
	}
	return status.InstanceID
}
